//! Turns the planes of a batch's branches into a list of its children.

use std::ops::Range;

use fearless_simd::{Simd, SimdBase, SimdInt, SimdMask};

use super::rows::{RowTests, for_each_row};
use super::tables::Tables;
use crate::engines::plane::{LANES, Plane, Vector, any};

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
#[derive(Clone, Default)]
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

    /// The moves that some node makes.
    pub(super) fn moves(&self) -> impl Iterator<Item = usize> {
        self.hit_moves[..self.hit_count].iter().map(|&step| step as usize)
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
        let mut hits = self.room_for(entries.len());
        let rows = tables.slots.of(entries.clone(), live).runs::<1>().0;
        for (row, &step) in rows.zip(&tables.moves[entries]) {
            hits.add(row.any::<S, 1>(nodes.simd, 0) & nodes, step);
        }
        self.hit_count = hits.count;
    }

    /// The same for all plain columns at once, where `chosen` has their nodes by their facts.
    #[inline(always)]
    pub(super) fn branch_by_rows<S: Simd>(
        &mut self,
        simd: S,
        tests: &RowTests,
        live: &[Plane],
        chosen: &[Plane],
    ) {
        let mut hits = self.room_for(tests.rows.len());
        for (slots, length, facts) in tests.runs(chosen) {
            let rows = live[slots.clone()].iter().zip(&tests.rows[slots]);
            for_each_row!(simd, length, facts, rows, |(live, &row), nodes| hits
                .add(live.load(simd) & nodes, row));
        }
        self.hit_count = hits.count;
    }

    /// Notes that `nodes` make one move.
    #[inline(always)]
    pub(super) fn add<S: Simd>(&mut self, nodes: Vector<S>, step: u32) {
        let mut hits = self.room_for(1);
        hits.add(nodes, step);
        self.hit_count = hits.count;
    }

    #[inline(always)]
    fn room_for(&mut self, more: usize) -> Hits<'_> {
        let room = self.hit_count + more;
        reserve(&mut self.hits, room);
        reserve(&mut self.hit_moves, room);
        Hits {
            nodes: &mut self.hits[..room],
            moves: &mut self.hit_moves[..room],
            count: self.hit_count,
        }
    }

    pub(super) fn hits(&self) -> usize {
        self.hit_count
    }

    /// Lists the children of all branches, unless there are more than about `most`.
    #[inline(always)]
    pub(super) fn list<S: Simd>(&mut self, simd: S, most: usize) -> bool {
        // Narrower vectors cannot compress in one instruction.
        if S::u64s::LEN < 8 {
            return self.list_by_words(simd, most);
        }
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

    /// The same children in the same order.
    #[inline(always)]
    fn list_by_words<S: Simd>(&mut self, simd: S, most: usize) -> bool {
        let mut left = 0;
        reserve(&mut self.words, 2 * (self.hit_count * 8 + 64));
        reserve(&mut self.found, self.hit_count * 8 + 64);
        let words = self.words.as_chunks_mut::<2>().0;
        let eights = self.hits.as_chunks::<8>().0.iter().zip(self.hit_moves.as_chunks::<8>().0);
        for (first, (hits, moves)) in (0..self.hit_count).step_by(8).zip(eights) {
            let mut empty = 0;
            for (place, hit) in hits.iter().enumerate() {
                empty |= hit.load(simd).simd_eq(0).to_bitmask() << (8 * place);
            }
            let mut filled = !empty & u64::MAX >> (64 - 8 * (self.hit_count - first).min(8));
            let found = &mut self.found[self.count..][..filled.count_ones() as usize];
            let (rests, mut kept) = (&mut words[left..][..64], 0);
            for child in &mut *found {
                let place = filled.trailing_zeros() as usize % 64;
                filled &= filled.wrapping_sub(1);
                let word =
                    [hits[place / 8].0[place % 8], Child::new(place % 8, moves[place / 8]).0];
                kept += take_lowest(word, child, &mut rests[kept % 64]);
            }
            (self.count, left) = (self.count + found.len(), left + kept);
        }
        loop {
            if left == 0 || self.count > most {
                return left == 0;
            }
            reserve(&mut self.found, self.count + left);
            let (words, mut kept) = (&mut words[..left], 0);
            for (place, child) in self.found[self.count..][..left].iter_mut().enumerate() {
                kept += take_lowest(words[place], child, &mut words[kept]);
            }
            (self.count, left) = (self.count + left, kept);
        }
    }
}

/// Makes a child of the lowest bit of a word. Returns 1 if the rest has more.
#[inline(always)]
fn take_lowest([word, base]: [u64; 2], child: &mut u64, rest: &mut [u64; 2]) -> usize {
    *child = base + u64::from(word.trailing_zeros()) * 8;
    *rest = [word & word.wrapping_sub(1), base];
    usize::from(rest[0] != 0)
}

/// The hits of a batch while they are gathered.
struct Hits<'a> {
    nodes: &'a mut [Plane],
    moves: &'a mut [u32],
    count: usize,
}

impl Hits<'_> {
    #[inline(always)]
    fn add<S: Simd>(&mut self, nodes: Vector<S>, step: u32) {
        self.nodes[self.count].store(nodes);
        self.moves[self.count] = step;
        self.count += usize::from(any(nodes));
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
