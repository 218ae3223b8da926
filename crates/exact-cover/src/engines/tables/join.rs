//! The product of two tables whose rows differ: each pair of states that go together makes one.

use std::ops::Range;

use foldhash::HashMap;

use super::key::{Check, Key, Kind, Move};
use super::table::{Costs, Table, add_product, cost_of};
use crate::control::{Monitor, Outcome, Work};

pub(super) struct Join<K> {
    check: Check<K>,
    /// The items that exactly one of the two states must have.
    exact: K,
    /// The states of the top table as moves, each with its place there, in order of their `exact` bits.
    moves: Vec<(Move<K>, usize)>,
    /// If those are many: for each 64 of them and each bit of a key, the ones that conflict with it.
    conflicts: Vec<u64>,
    factors: Vec<u64>,
    factor_limbs: usize,
    /// The chunk of the lower table that comes next, and the place in it.
    next: (usize, usize),
    places: HashMap<K, u32>,
    keys: Vec<K>,
    weights: Vec<u64>,
    limbs: usize,
    has_costs: bool,
    short: usize,
}

impl<K: Key> Join<K> {
    pub(super) fn new(
        lower: &Table<K>,
        top: &Table<K>,
        fields: &[(Kind, u32, u32)],
        check: &Check<u128>,
        costs: &Costs,
        short: usize,
    ) -> Self {
        let is_exact = |field: &&(Kind, u32, u32)| field.0 == Kind::Once { is_needed: true };
        let exact = K::narrow(
            fields.iter().filter(is_exact).fold(0, |exact, field| exact | 1 << field.2)
                & check.needed,
        );
        let (mut moves, mut factors) = (Vec::with_capacity(top.len()), Vec::new());
        for (key, weight) in top.iter() {
            let mut own = Move::default();
            fields.iter().for_each(|&(kind, from, to)| {
                kind.enter(key.widen() >> from & kind.mask(), to, &mut own)
            });
            moves.push((own.narrow::<K>(), moves.len()));
            factors.extend_from_slice(weight);
        }
        moves.sort_unstable_by_key(|&(own, place)| (own.set & exact, place));
        let mut conflicts = Vec::new();
        for moves in moves.chunks(64).filter(|_| top.len().min(lower.len()) > 4 * short) {
            let start = conflicts.len();
            conflicts.resize(start + 8 * size_of::<K>(), 0);
            for (place, (own, _)) in moves.iter().enumerate() {
                ones(own.conflict.widen()).for_each(|bit| conflicts[start + bit] |= 1 << place);
            }
        }
        let pairs = (lower.len() as u64 * top.len() as u64).max(1);
        let limbs = costs.limbs(lower.bits() + top.bits() + pairs.ilog2() as usize + 1);
        let (next, places, keys, weights) = Default::default();
        let factor_limbs = top.bits().div_ceil(64);
        Self {
            check: check.narrow(),
            exact,
            moves,
            conflicts,
            factors,
            factor_limbs,
            next,
            places,
            keys,
            weights,
            limbs,
            has_costs: costs.are_given(),
            short,
        }
    }

    pub(super) fn bytes(&self) -> usize {
        // Vectors and the table of places may just have doubled.
        2 * self.keys.len() * (3 * size_of::<K>() + 8 * self.limbs)
            + size_of_val(&self.moves[..])
            + size_of_val(&self.factors[..])
    }

    /// The moves that may suit a state of the lower table.
    #[inline]
    fn candidates(&self, key: K) -> Range<usize> {
        let (moves, wanted) = (&self.moves, !key & self.exact);
        if moves.len() <= self.short {
            return 0..moves.len();
        }
        let first = moves.partition_point(|own| own.0.set & self.exact < wanted);
        first..first + moves[first..].partition_point(|own| own.0.set & self.exact == wanted)
    }

    /// Lists what a state of the lower table makes with those of the top one, and their places there.
    /// Returns the work.
    #[inline]
    pub(super) fn partners(&self, key: K, found: &mut Vec<(K, usize)>) -> usize {
        let (range, bits) = (self.candidates(key), 8 * size_of::<K>());
        let made = |(own, place): &(Move<K>, usize)| Some((self.check.after(key, own)?, *place));
        found.clear();
        if self.conflicts.is_empty() || range.len() <= self.short {
            let moves = self.moves[range.clone()].iter();
            found.extend(moves.filter(|own| (key & own.0.conflict).is_zero()).filter_map(made));
            return 60 + 3 * range.len();
        }
        // A move outside the range has the wrong exact bits, so it conflicts or fails the check.
        for word in range.start / 64..range.end.div_ceil(64) {
            let conflicts = &self.conflicts[word * bits..][..bits];
            let barred = ones(key.widen()).fold(0, |barred, bit| barred | conflicts[bit]);
            let fitting = ones((!barred).into()).map_while(|bit| self.moves.get(64 * word + bit));
            found.extend(fitting.filter_map(made));
        }
        100 + range.len() / 2
    }

    /// Takes the next few states of the lower table. Returns the work, or `None` if it is done.
    pub(super) fn advance(&mut self, lower: &Table<K>, monitor: &Monitor) -> Outcome<Option<Work>> {
        let Some(chunk) = lower.chunks.get(self.next.0) else { return Ok(None) };
        let (mut work, used, mut found) = (0, chunk.bits.div_ceil(64), Vec::new());
        while work < 1 << 18
            && let Some(&key) = chunk.keys.get(self.next.1)
        {
            let weight = &chunk.weights[self.next.1 * lower.limbs..][..used];
            work += self.partners(key, &mut found);
            for &(next, factor) in &found {
                let place = *self.places.entry(next).or_insert(self.keys.len() as u32) as usize;
                let is_new = place == self.keys.len();
                if is_new {
                    self.keys.push(next);
                    self.weights.resize(self.keys.len() * self.limbs, 0);
                }
                let (sum, factor) = (
                    &mut self.weights[place * self.limbs..][..self.limbs],
                    &self.factors[factor * self.factor_limbs..][..self.factor_limbs],
                );
                if self.has_costs {
                    let least = if is_new { i128::MAX } else { cost_of(sum) };
                    let least = least.min(cost_of(weight) + cost_of(factor));
                    sum.copy_from_slice(&[least as u64, (least >> 64) as u64]);
                } else if factor.len() < weight.len() {
                    add_product(sum, weight, factor)
                } else {
                    add_product(sum, factor, weight)
                }
                work += 70 + 3 * used * self.factor_limbs;
            }
            self.next.1 += 1;
        }
        if self.next.1 == chunk.keys.len() {
            self.next = (self.next.0 + 1, 0);
        }
        if work >= 1 << 18 {
            monitor.poll()?;
        }
        Ok(Some(work as Work))
    }

    pub(super) fn finish(self) -> Table<K> {
        Table::of(self.keys, self.weights, self.limbs)
    }
}

/// The places of the bits that are set.
#[inline]
fn ones(mut bits: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then_some(bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lowest)
    })
}
