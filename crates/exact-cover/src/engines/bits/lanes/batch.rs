//! A node in each lane: as words between rounds, and as one plane for each option within a round.
//!
//! A batch is half as wide as the kernel's, so that its planes stay near the first cache.

use std::ops::{BitAnd, Not};

use fearless_simd::{Simd, SimdBase, u64x4};

use super::tables::{OPTION_WORDS, PLANE_WORDS, Place};
use crate::engines::plane::{exchange, ones};

pub(super) const LANES: usize = 64 * PLANE_WORDS;
/// Any place is within this many words, so that no read needs a check. Most are never touched.
const WORDS: usize = (1 << Place::BITS) + OPTION_WORDS;
/// One word of every node. It is no power of two, so that a node's words fall in different cache sets.
type Row = [u64; LANES + 8];

/// Where an option's two planes are, from its place.
pub(super) const LIVE: usize = 0;
pub(super) const CHOSEN: usize = PLANE_WORDS;

pub(super) type Vector<S> = u64x4<S>;

/// One bit for each lane.
#[derive(Clone, Copy, Default)]
pub(super) struct LaneSet(pub(super) [u64; PLANE_WORDS]);

impl LaneSet {
    pub(super) fn has(&self, lane: usize) -> bool {
        self.0[lane / 64] >> (lane % 64) & 1 == 1
    }

    pub(super) fn set(&mut self, lane: usize, is_in: bool) {
        let word = &mut self.0[lane / 64];
        *word = *word & !(1 << (lane % 64)) | u64::from(is_in) << (lane % 64);
    }

    pub(super) fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub(super) fn lanes(self) -> impl Iterator<Item = usize> {
        (0..PLANE_WORDS).flat_map(move |word| ones(self.0[word]).map(move |bit| 64 * word + bit))
    }
}

impl Not for LaneSet {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}

impl BitAnd for LaneSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

pub(super) struct Batch {
    rows: Vec<Row>,
    planes: Vec<u64>,
}

/// The place of a lane in a row.
fn slot(lane: usize) -> usize {
    lane % 64 * PLANE_WORDS + lane / 64 % PLANE_WORDS
}

impl Batch {
    /// For nodes of so many words.
    pub(super) fn new(words: usize) -> Self {
        Self { rows: vec![[0; _]; words], planes: vec![0; WORDS + OPTION_WORDS] }
    }

    #[inline(always)]
    pub(super) fn put(&mut self, lane: usize, node: &[u64]) {
        self.rows.iter_mut().zip(node).for_each(|(row, &word)| row[slot(lane)] = word);
    }

    #[inline(always)]
    pub(super) fn get(&self, lane: usize) -> impl Iterator<Item = u64> {
        self.rows.iter().map(move |row| row[slot(lane)])
    }

    pub(super) fn is_live(&self, lane: usize, option: usize) -> bool {
        self.rows[option / 64][slot(lane)] >> (option % 64) & 1 == 1
    }

    /// The nodes as planes, which [`Planes::write_back`] makes nodes again.
    #[inline(always)]
    pub(super) fn planes<S: Simd>(&mut self, simd: S) -> Planes<'_, S> {
        let start = self.planes.as_ptr().addr().wrapping_neg() / size_of::<u64>() % OPTION_WORDS;
        let words = self.planes[start..].first_chunk_mut().expect("there is room to align");
        let mut planes = Planes { simd, words, rows: &mut [] };
        for (block, row) in self.rows.iter().enumerate() {
            planes.fill(block, row);
        }
        Planes { rows: &mut self.rows, ..planes }
    }
}

pub(super) struct Planes<'a, S> {
    pub(super) simd: S,
    words: &'a mut [u64; WORDS],
    rows: &'a mut [Row],
}

impl<S: Simd> Planes<'_, S> {
    #[inline(always)]
    pub(super) fn load(&self, part: usize, place: Place) -> Vector<S> {
        Vector::from_slice(self.simd, &self.words[part + usize::from(place)..][..PLANE_WORDS])
    }

    #[inline(always)]
    pub(super) fn store(&mut self, part: usize, place: Place, plane: Vector<S>) {
        plane.store_slice(&mut self.words[part + usize::from(place)..][..PLANE_WORDS]);
    }

    #[inline(always)]
    pub(super) fn write_back(mut self) {
        for (block, row) in std::mem::take(&mut self.rows).iter_mut().enumerate() {
            self.drain(block, row);
        }
    }

    /// Transposes one word of every node into the planes of its 64 options, none of them chosen.
    #[inline(always)]
    fn fill(&mut self, block: usize, row: &Row) {
        let (simd, zero) = (self.simd, Vector::splat(self.simd, 0));
        let mut vectors = [zero; 8];
        for first in 0..8 {
            for (nth, vector) in vectors.iter_mut().enumerate() {
                *vector = Vector::from_slice(
                    simd,
                    &row[(first + 8 * nth) * PLANE_WORDS..][..PLANE_WORDS],
                );
            }
            exchange_three::<S, 32, 16, 8>(simd, &mut vectors);
            for (nth, &vector) in vectors.iter().enumerate() {
                self.store(LIVE, place(block, first + 8 * nth), vector);
            }
        }
        for first in 0..8 {
            for (nth, vector) in vectors.iter_mut().enumerate() {
                *vector = self.load(LIVE, place(block, 8 * first + nth));
            }
            exchange_three::<S, 4, 2, 1>(simd, &mut vectors);
            for (nth, &vector) in vectors.iter().enumerate() {
                self.store(LIVE, place(block, 8 * first + nth), vector);
                self.store(CHOSEN, place(block, 8 * first + nth), zero);
            }
        }
    }

    /// The other way.
    #[inline(always)]
    fn drain(&mut self, block: usize, row: &mut Row) {
        let (simd, mut vectors) = (self.simd, [Vector::splat(self.simd, 0); 8]);
        for first in 0..8 {
            for (nth, vector) in vectors.iter_mut().enumerate() {
                *vector = self.load(LIVE, place(block, 8 * first + nth));
            }
            exchange_three::<S, 4, 2, 1>(simd, &mut vectors);
            for (nth, &vector) in vectors.iter().enumerate() {
                self.store(LIVE, place(block, 8 * first + nth), vector);
            }
        }
        for first in 0..8 {
            for (nth, vector) in vectors.iter_mut().enumerate() {
                *vector = self.load(LIVE, place(block, first + 8 * nth));
            }
            exchange_three::<S, 32, 16, 8>(simd, &mut vectors);
            for (nth, &vector) in vectors.iter().enumerate() {
                vector.store_slice(&mut row[(first + 8 * nth) * PLANE_WORDS..][..PLANE_WORDS]);
            }
        }
    }
}

/// Three of the six steps of a transposition.
#[inline(always)]
fn exchange_three<S: Simd, const WIDE: u32, const MIDDLE: u32, const NARROW: u32>(
    simd: S,
    vectors: &mut [Vector<S>; 8],
) {
    exchange::<S, _, 4, WIDE>(simd, vectors);
    exchange::<S, _, 2, MIDDLE>(simd, vectors);
    exchange::<S, _, 1, NARROW>(simd, vectors);
}

#[inline(always)]
fn place(block: usize, option: usize) -> Place {
    ((64 * block + option) * OPTION_WORDS) as Place
}
