//! One bit for each node of a batch. Node `n` is bit `n / 8` of word `n % 8`.

use fearless_simd::{Simd, SimdBase, SimdInt, SimdMask, SimdSplit, u64x8};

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

    pub(super) fn or(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    pub(super) fn without(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }

    pub(super) fn has(&self, lane: usize) -> bool {
        self.0[lane % 8] >> (lane / 8) & 1 == 1
    }

    pub(super) fn count(&self) -> u64 {
        self.0.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    pub(super) fn lanes(self) -> impl Iterator<Item = usize> + Clone {
        (0..8).flat_map(move |word| ones(self.0[word]).map(move |bit| bit * 8 + word))
    }
}

/// The places of the bits that are set.
pub(super) fn ones(word: u64) -> impl Iterator<Item = usize> + Clone {
    let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}

impl<S: Simd> From<Vector<S>> for Plane {
    #[inline(always)]
    fn from(vector: Vector<S>) -> Self {
        Self(vector.to_array())
    }
}

#[inline(always)]
pub(super) fn any<S: Simd>(vector: Vector<S>) -> bool {
    if S::u64s::LEN == 8 {
        return vector.simd_ne(0).any_true();
    }
    let (low, high) = vector.split();
    (low | high).simd_eq(0).any_false()
}

/// Loops over eight rows are written out, since the compiler does not always unroll them.
macro_rules! for_each {
    ($name:ident in $($value:literal)*, $body:block) => { $({ let $name: usize = $value; $body })* };
}

/// Turns one word of every node into 64 planes: eight 64 by 64 bit matrices side by side are
/// transposed, in two passes that each stay in registers. Whole planes would not fit those of AVX2.
#[inline(always)]
pub(super) fn to_planes<S: Simd>(simd: S, words: &[u64; LANES], planes: &mut [Plane; 64]) {
    transpose(simd, |row| &words.as_chunks::<8>().0[row], planes, |plane| &mut plane.0);
}

/// The reverse of `to_planes`.
#[inline(always)]
pub(super) fn to_words<S: Simd>(simd: S, planes: &[Plane; 64], words: &mut [u64; LANES]) {
    transpose(simd, |row| &planes[row].0, &mut words.as_chunks_mut::<8>().0[..64], |words| words);
}

#[inline(always)]
fn transpose<'a, S: Simd, T>(
    simd: S,
    from: impl Fn(usize) -> &'a [u64; 8],
    to: &mut [T],
    open: impl Fn(&mut T) -> &mut [u64; 8],
) {
    for start in 0..8 {
        for word in (0..8 / S::u64s::LEN).map(|part| part * S::u64s::LEN) {
            let mut rows = [S::u64s::splat(simd, 0); 8];
            for_each!(row in 0 1 2 3 4 5 6 7, {
                rows[row] = S::u64s::from_slice(simd, &from(start + row * 8)[word..][..S::u64s::LEN]);
            });
            exchange::<S, _, 4, 32>(simd, &mut rows);
            exchange::<S, _, 2, 16>(simd, &mut rows);
            exchange::<S, _, 1, 8>(simd, &mut rows);
            for_each!(row in 0 1 2 3 4 5 6 7, {
                rows[row].store_slice(&mut open(&mut to[start + row * 8])[word..][..S::u64s::LEN]);
            });
        }
    }
    for to in to.as_chunks_mut::<8>().0 {
        for word in (0..8 / S::u64s::LEN).map(|part| part * S::u64s::LEN) {
            let mut rows = [S::u64s::splat(simd, 0); 8];
            for_each!(row in 0 1 2 3 4 5 6 7, {
                rows[row] = S::u64s::from_slice(simd, &open(&mut to[row])[word..][..S::u64s::LEN]);
            });
            exchange::<S, _, 4, 4>(simd, &mut rows);
            exchange::<S, _, 2, 2>(simd, &mut rows);
            exchange::<S, _, 1, 1>(simd, &mut rows);
            for_each!(row in 0 1 2 3 4 5 6 7, {
                rows[row].store_slice(&mut open(&mut to[row])[word..][..S::u64s::LEN]);
            });
        }
    }
}

/// Swaps the odd fields of `WIDTH` bits in each row with the even ones `DISTANCE` rows below.
#[inline(always)]
pub(super) fn exchange<
    S: Simd,
    V: SimdInt<S, Element = u64>,
    const DISTANCE: usize,
    const WIDTH: u32,
>(
    simd: S,
    rows: &mut [V; 8],
) {
    let low = V::splat(simd, const { u64::MAX / ((1 << WIDTH) + 1) });
    for_each!(pair in 0 1 2 3, {
        let upper = pair / DISTANCE * 2 * DISTANCE + pair % DISTANCE;
        let (a, b) = (rows[upper], rows[upper + DISTANCE]);
        // Masks become one instruction with three inputs, or a blend where fields are wide.
        if S::u64s::LEN == 8 || WIDTH >= 16 {
            rows[upper] = (a & low) | ((b << WIDTH) & !low);
            rows[upper + DISTANCE] = ((a >> WIDTH) & low) | (b & !low);
        } else {
            let change = ((a >> WIDTH) ^ b) & low;
            (rows[upper], rows[upper + DISTANCE]) = (a ^ (change << WIDTH), b ^ change);
        }
    });
}
