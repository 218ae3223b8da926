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

    pub(super) fn has(&self, lane: usize) -> bool {
        self.0[lane % 8] >> (lane / 8) & 1 == 1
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

/// Turns one word of every node into 64 planes: eight 64 by 64 bit matrices side by side are
/// transposed, in two passes that each stay in registers.
#[inline(always)]
pub(super) fn to_planes<S: Simd>(simd: S, words: &Words, planes: &mut [Plane; 64]) {
    let chunks = words.0.as_chunks::<8>().0;
    for (start, word) in blocks::<S>() {
        let rows = transposed::<S, 8>(simd, |row| &chunks[start + row * 8][word..]);
        store_rows::<S>(rows, word, planes[start..].iter_mut().step_by(8));
    }
    for (start, word) in blocks::<S>() {
        let rows = transposed::<S, 1>(simd, |row| &planes[start * 8 + row].0[word..]);
        store_rows::<S>(rows, word, planes[start * 8..].iter_mut());
    }
}

/// The reverse of `to_planes`. It spoils the planes.
#[inline(always)]
pub(super) fn to_words<S: Simd>(simd: S, planes: &mut [Plane; 64], words: &mut Words) {
    let copy = |planes: &[Plane; 64], words: &mut Words| {
        words.0.as_chunks_mut().0.iter_mut().zip(planes).for_each(|(to, plane)| *to = plane.0);
    };
    copy(planes, words);
    to_planes(simd, words, planes);
    copy(planes, words);
}

/// Each of eight blocks of rows, one register wide: whole planes would not fit those of AVX2.
#[inline(always)]
fn blocks<S: Simd>() -> impl Iterator<Item = (usize, usize)> {
    let parts = 8 / S::u64s::LEN;
    (0..8 * parts).map(move |block| (block / parts, block % parts * S::u64s::LEN))
}

#[inline(always)]
fn store_rows<'a, S: Simd>(
    rows: [S::u64s; 8],
    word: usize,
    planes: impl Iterator<Item = &'a mut Plane>,
) {
    for (row, plane) in rows.iter().zip(planes) {
        row.store_slice(&mut plane.0[word..][..S::u64s::LEN]);
    }
}

/// Transposes eight rows as a matrix of fields that are `STEP` bits wide.
#[inline(always)]
fn transposed<'a, S: Simd, const STEP: usize>(
    simd: S,
    source: impl Fn(usize) -> &'a [u64],
) -> [S::u64s; 8] {
    let mut rows = [S::u64s::splat(simd, 0); 8];
    for (place, row) in rows.iter_mut().enumerate() {
        *row = S::u64s::from_slice(simd, &source(place)[..S::u64s::LEN]);
    }
    for distance in [4, 2, 1] {
        let shift = (distance * STEP) as u32;
        let low = S::u64s::splat(simd, u64::MAX / ((1 << shift) + 1));
        for pair in 0..4 {
            let upper = pair / distance * 2 * distance + pair % distance;
            let (a, b) = (rows[upper], rows[upper + distance]);
            // Masks become one instruction with three inputs, or a blend where fields are wide.
            if S::u64s::LEN == 8 || shift >= 16 {
                rows[upper] = (a & low) | ((b << shift) & !low);
                rows[upper + distance] = ((a >> shift) & low) | (b & !low);
            } else {
                let change = ((a >> shift) ^ b) & low;
                (rows[upper], rows[upper + distance]) = (a ^ (change << shift), b ^ change);
            }
        }
    }
    rows
}
