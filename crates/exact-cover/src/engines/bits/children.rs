//! Turns the planes of a batch's branches into a list of its children.

use std::ops::Range;

use fearless_simd::{Simd, SimdBase, SimdInt, SimdMask};

use super::plane::{LANES, Plane, Vector, any};
use super::tables::Tables;

/// A move and the lane of the node that it is made from.
#[derive(Clone, Copy)]
pub(super) struct Child(pub(super) u64);

impl Child {
    pub(super) fn new(lane: usize, step: u32) -> Self {
        Self(u64::from(step) * LANES as u64 + lane as u64)
    }

    #[inline]
    pub(super) fn lane(self) -> usize {
        self.0 as usize % LANES
    }

    #[inline]
    pub(super) fn step(self) -> usize {
        (self.0 / LANES as u64) as usize
    }
}

/// The vectors only grow; the counts say how much of them is in use.
#[derive(Default)]
pub(super) struct Children {
    /// For each move that some node makes, those nodes.
    hits: Vec<Plane>,
    hit_moves: Vec<u32>,
    hit_count: usize,
    /// The words of `hits` that are not 0, each with the child that its bit 0 would be.
    words: Vec<u64>,
    bases: Vec<u64>,
    pub(super) found: Vec<u64>,
    pub(super) count: usize,
}

fn reserve<T: Clone + Default>(values: &mut Vec<T>, length: usize) {
    if values.len() < length {
        values.resize(length.next_multiple_of(LANES), T::default());
    }
}

impl Children {
    pub(super) fn clear(&mut self) {
        (self.hit_count, self.count) = (0, 0);
    }

    /// Notes that `nodes` branch on a column.
    #[inline(always)]
    pub(super) fn branch<S: Simd>(
        &mut self,
        tables: &Tables,
        live: &[Plane],
        entries: Range<usize>,
        nodes: Vector<S>,
    ) {
        let mut count = self.hit_count;
        reserve(&mut self.hits, count + entries.len());
        reserve(&mut self.hit_moves, self.hits.len());
        let (hits, moves) = (&mut self.hits[..], &mut self.hit_moves[..]);
        for (&slot, &step) in tables.slots[entries.clone()].iter().zip(&tables.moves[entries]) {
            let hit = live[slot as usize].load(nodes.simd) & nodes;
            hits[count].store(hit);
            moves[count] = step;
            count += usize::from(any(hit));
        }
        self.hit_count = count;
    }

    pub(super) fn hits(&self) -> usize {
        self.hit_count
    }

    /// Lists the children of all branches, unless there are more than about `most`.
    #[inline(always)]
    pub(super) fn list<S: Simd>(&mut self, simd: S, most: usize) -> bool {
        reserve(&mut self.words, self.hit_count * 8 + 8);
        reserve(&mut self.bases, self.hit_count * 8 + 8);
        let (words, bases) = (&mut self.words[..], &mut self.bases[..]);
        let first_lanes = Vector::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]);
        let mut left = 0;
        for (hit, &step) in self.hits[..self.hit_count].iter().zip(&self.hit_moves) {
            left += keep(hit.load(simd), first_lanes + Child::new(0, step).0, words, bases, left);
        }
        // Each round takes the lowest bit of every word, so no branch depends on a word.
        while left > 0 {
            if self.count > most {
                return false;
            }
            reserve(&mut self.found, self.count + left + 8);
            words[left..][..8].fill(0);
            let mut kept = 0;
            for start in (0..left).step_by(8) {
                let word = Vector::from_slice(simd, &words[start..][..8]);
                let base = Vector::from_slice(simd, &bases[start..][..8]);
                let below = word - 1;
                let child = base + ((below & !word).count_ones() << 3);
                child.store_slice(&mut self.found[self.count + start..][..8]);
                kept += keep(word & below, base, words, bases, kept);
            }
            self.count += left;
            left = kept;
        }
        true
    }
}

/// Stores the words that are not 0 from place `at`, with their bases, and tells how many they are.
#[inline(always)]
fn keep<S: Simd>(
    word: Vector<S>,
    base: Vector<S>,
    words: &mut [u64],
    bases: &mut [u64],
    at: usize,
) -> usize {
    let kept = word.simd_ne(0);
    word.compress(kept).store_slice(&mut words[at..][..8]);
    base.compress(kept).store_slice(&mut bases[at..][..8]);
    kept.to_bitmask().count_ones() as usize
}
