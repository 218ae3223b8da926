//! One round on a batch of nodes: it draws conclusions in all lanes at once, and picks branches.
//!
//! A batch is half as wide as the kernel's, so that its planes stay in the nearest cache.

use fearless_simd::{Simd, SimdBase, SimdMask, u64x4};

use super::tables::{CHOSEN, ITEMS, PLANE_WORDS, Place, Tables};
use crate::engines::bits::plane::{exchange, ones};

pub(super) const LANES: usize = 64 * PLANE_WORDS;
/// Any place is within this many words, so that no read needs a check. Most are never touched.
const WORDS: usize = CHOSEN + (1 << Place::BITS) + PLANE_WORDS;

type Vector<S> = u64x4<S>;

/// One bit for each lane.
#[derive(Clone, Copy)]
pub(super) struct LaneSet([u64; PLANE_WORDS]);

impl LaneSet {
    pub(super) fn has(&self, lane: usize) -> bool {
        self.0[lane / 64] >> (lane % 64) & 1 == 1
    }
}

pub(super) struct Verdict {
    pub(super) dead: LaneSet,
    /// The last sweep still ruled out an option.
    pub(super) changed: LaneSet,
    /// An item has several options.
    pub(super) open: LaneSet,
    /// The item to branch on, in the lanes that are open and neither dead nor changed.
    pub(super) branches: [u16; LANES],
}

/// Between rounds, each block of 64 planes holds one word of every node.
pub(super) struct Batch {
    words: Vec<u64>,
    /// The first word that is aligned for a vector.
    start: usize,
}

impl Batch {
    pub(super) fn new() -> Self {
        let words = vec![0_u64; WORDS + PLANE_WORDS];
        let start = words.as_ptr().addr().wrapping_neg() / size_of::<u64>() % PLANE_WORDS;
        Self { words, start }
    }

    fn first_word(&self, lane: usize) -> usize {
        self.start + lane % 64 * PLANE_WORDS + lane / 64
    }

    pub(super) fn put(&mut self, lane: usize, node: &[u64]) {
        let first = self.first_word(lane);
        let blocks = self.words[first..].as_chunks_mut::<LANES>().0;
        blocks.iter_mut().zip(node).for_each(|(block, &word)| block[0] = word);
    }

    pub(super) fn get(&self, lane: usize, words: usize) -> impl Iterator<Item = u64> {
        self.words[self.first_word(lane)..].as_chunks::<LANES>().0[..words]
            .iter()
            .map(|block| block[0])
    }

    pub(super) fn is_live(&self, lane: usize, option: usize) -> bool {
        self.words[self.first_word(lane) + option / 64 * LANES] >> (option % 64) & 1 == 1
    }

    /// What it says of the lanes from `lanes` on means nothing.
    #[inline(always)]
    pub(super) fn round<S: Simd>(&mut self, simd: S, tables: &Tables, lanes: usize) -> Verdict {
        let words = self.words[self.start..].first_chunk_mut().expect("there is room to align");
        let (mut planes, zero) = (Planes { simd, words }, Vector::splat(simd, 0));
        let unused = |word: usize| (u128::MAX << lanes.saturating_sub(64 * word).min(64)) as u64;
        let mut dead = Vector::load_array(simd, std::array::from_fn(unused));
        let (mut open, mut changed) = (zero, zero);
        planes.transpose(tables.words());
        for left in (0..tables.sweeps).rev() {
            if left == 0 {
                planes.confine(tables);
            }
            (open, changed) = planes.sweep(tables, &mut dead);
        }
        let branches = planes.branches(tables, open & !changed & !dead);
        planes.transpose(tables.words());
        let [dead, changed, open] = [dead, changed, open].map(|lanes| LaneSet(lanes.to_array()));
        Verdict { dead, changed, open, branches }
    }
}

struct Planes<'a, S> {
    simd: S,
    words: &'a mut [u64; WORDS],
}

impl<S: Simd> Planes<'_, S> {
    #[inline(always)]
    fn load(&self, part: usize, place: Place) -> Vector<S> {
        Vector::from_slice(self.simd, &self.words[part + usize::from(place)..][..PLANE_WORDS])
    }

    #[inline(always)]
    fn store(&mut self, part: usize, place: Place, plane: Vector<S>) {
        plane.store_slice(&mut self.words[part + usize::from(place)..][..PLANE_WORDS]);
    }

    /// The lanes in which at least one of the planes holds, at least two, and so on.
    #[inline(always)]
    fn at_least<const MOST: usize, const N: usize>(
        &self,
        part: usize,
        blocks: &[[Place; N]],
    ) -> [Vector<S>; MOST] {
        let mut at_least = [Vector::splat(self.simd, 0); MOST];
        for block in blocks {
            for &place in block {
                let plane = self.load(part, place);
                for more in (1..MOST).rev() {
                    at_least[more] |= at_least[more - 1] & plane;
                }
                at_least[0] |= plane;
            }
        }
        at_least
    }

    /// An item with one live option chooses it, which rules out its rivals. Returns the lanes in
    /// which an item had several, and those in which an option was ruled out.
    #[inline(always)]
    fn sweep(&mut self, tables: &Tables, dead: &mut Vector<S>) -> (Vector<S>, Vector<S>) {
        let (mut open, mut changed) = (Vector::splat(self.simd, 0), Vector::splat(self.simd, 0));
        for (item, column) in tables.columns.iter().enumerate() {
            let [one, two] = self.at_least(0, column);
            self.store(ITEMS, place(item), !two);
            (*dead, open) = (*dead | !one, open | two);
        }
        for (option, items) in tables.options.iter().enumerate() {
            let [is_alone] = self.at_least(0, items);
            self.store(CHOSEN, place(option), self.load(0, place(option)) & is_alone);
        }
        for (item, column) in tables.columns.iter().enumerate() {
            let [is_taken, clash] = self.at_least(CHOSEN, column);
            self.store(ITEMS, place(item), is_taken);
            *dead |= clash;
        }
        for (option, items) in tables.options.iter().enumerate() {
            let ([is_taken], live) = (self.at_least(0, items), self.load(0, place(option)));
            let lost = live & is_taken & !self.load(CHOSEN, place(option));
            self.store(0, place(option), live ^ lost);
            changed |= lost;
        }
        (open, changed)
    }

    /// Where all live options of one item hold another, the rest of that one's are ruled out.
    #[inline(always)]
    fn confine(&mut self, tables: &Tables) {
        let mut lists = tables.overlaps.iter();
        while let (Some(first), Some(second)) = (lists.next(), lists.next()) {
            let ([own], [other]) = (self.at_least(0, first), self.at_least(0, second));
            for (&first, &second) in first.as_flattened().iter().zip(second.as_flattened()) {
                self.store(0, first, self.load(0, first) & other);
                self.store(0, second, self.load(0, second) & own);
            }
        }
    }

    /// The first item with two options, or else with three, or else with any choice.
    #[inline(always)]
    fn branches(&self, tables: &Tables, mut waiting: Vector<S>) -> [u16; LANES] {
        let mut branches = [0; LANES];
        for most in 2..=4 {
            for (column, item) in tables.columns.iter().zip(0..) {
                if waiting.simd_eq(0).all_true() {
                    return branches;
                }
                let [_, two, three, four] = self.at_least(0, column);
                let too_many = [three, four, Vector::splat(self.simd, 0)][most - 2];
                let found = waiting & two & !too_many;
                waiting &= !found;
                for (word, lanes) in found.to_array().into_iter().enumerate() {
                    ones(lanes).for_each(|lane| branches[64 * word + lane] = item);
                }
            }
        }
        branches
    }

    /// Between the words of the nodes and the planes of their live options, either way.
    #[inline(always)]
    fn transpose(&mut self, blocks: usize) {
        for block in 0..blocks {
            for first in 0..8 {
                self.exchange::<8, 32, 16, 8>(64 * block + first);
            }
            for first in 0..8 {
                self.exchange::<1, 4, 2, 1>(64 * block + 8 * first);
            }
        }
    }

    /// Three steps of that, on eight planes that are `STEP` apart.
    #[inline(always)]
    fn exchange<const STEP: usize, const WIDE: u32, const MIDDLE: u32, const NARROW: u32>(
        &mut self,
        first: usize,
    ) {
        let mut rows = [Vector::splat(self.simd, 0); 8];
        for (row, plane) in rows.iter_mut().enumerate() {
            *plane = self.load(0, place(first + STEP * row));
        }
        exchange::<S, _, 4, WIDE>(self.simd, &mut rows);
        exchange::<S, _, 2, MIDDLE>(self.simd, &mut rows);
        exchange::<S, _, 1, NARROW>(self.simd, &mut rows);
        for (row, plane) in rows.into_iter().enumerate() {
            self.store(0, place(first + STEP * row), plane);
        }
    }
}

#[inline(always)]
fn place(plane: usize) -> Place {
    (plane * PLANE_WORDS) as Place
}
