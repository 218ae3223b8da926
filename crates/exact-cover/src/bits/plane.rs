//! One bit for each node of a batch. Node `n` is bit `n / 8` of word `n % 8`.

use fearless_simd::{Simd, SimdBase, SimdMask, u64x8};

pub(super) const LANES: usize = 512;

#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(super) struct Plane(pub(super) [u64; 8]);

/// One word of each node of a batch.
#[derive(Clone)]
#[repr(align(64))]
pub(super) struct Words(pub(super) [u64; LANES]);

pub(super) type Vector<S> = u64x8<S>;

impl Plane {
    /// The first `lanes` nodes.
    pub(super) fn first(lanes: usize) -> Self {
        Self(std::array::from_fn(|word| ((1_u128 << ((lanes + 7 - word) / 8)) - 1) as u64))
    }

    #[inline(always)]
    pub(super) fn load<S: Simd>(&self, simd: S) -> Vector<S> {
        Vector::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub(super) fn store<S: Simd>(&mut self, vector: Vector<S>) {
        vector.store_array(&mut self.0);
    }

    pub(super) fn count(&self) -> u64 {
        self.0.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    pub(super) fn lanes(self) -> impl Iterator<Item = usize> {
        (0..8).flat_map(move |word| {
            let rests = std::iter::successors(Some(self.0[word]), |r| Some(r & r.wrapping_sub(1)));
            rests.take_while(|&rest| rest != 0).map(move |r| r.trailing_zeros() as usize * 8 + word)
        })
    }
}

#[inline(always)]
pub(super) fn any<S: Simd>(vector: Vector<S>) -> bool {
    vector.simd_ne(0).any_true()
}

/// Turns one word of every node into 64 planes.
#[inline(always)]
pub(super) fn to_planes<S: Simd>(simd: S, words: &Words, planes: &mut [Plane; 64]) {
    for (plane, chunk) in planes.iter_mut().zip(words.0.as_chunks().0) {
        plane.0 = *chunk;
    }
    transpose(simd, planes);
}

/// The reverse of `to_planes`. It spoils the planes.
#[inline(always)]
pub(super) fn to_words<S: Simd>(simd: S, planes: &mut [Plane; 64], words: &mut Words) {
    transpose(simd, planes);
    for (plane, chunk) in planes.iter().zip(words.0.as_chunks_mut().0) {
        *chunk = plane.0;
    }
}

/// Transposes eight 64 by 64 bit matrices side by side, in two passes that each stay in registers.
#[inline(always)]
fn transpose<S: Simd>(simd: S, planes: &mut [Plane; 64]) {
    for start in 0..8 {
        transpose_blocks::<S, 8>(simd, planes, start);
    }
    for start in 0..8 {
        transpose_blocks::<S, 1>(simd, planes, start * 8);
    }
}

#[inline(always)]
fn transpose_blocks<S: Simd, const STEP: usize>(simd: S, planes: &mut [Plane; 64], start: usize) {
    let mut rows = [Vector::splat(simd, 0); 8];
    for (place, row) in rows.iter_mut().enumerate() {
        *row = planes[start + place * STEP].load(simd);
    }
    for distance in [4, 2, 1] {
        let shift = (distance * STEP) as u32;
        let low = Vector::splat(simd, u64::MAX / ((1 << shift) + 1));
        for pair in 0..4 {
            let upper = pair / distance * 2 * distance + pair % distance;
            let (a, b) = (rows[upper], rows[upper + distance]);
            rows[upper] = (a & low) | ((b << shift) & !low);
            rows[upper + distance] = ((a >> shift) & low) | (b & !low);
        }
    }
    for (place, &row) in rows.iter().enumerate() {
        planes[start + place * STEP].store(row);
    }
}
