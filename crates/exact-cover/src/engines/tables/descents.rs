//! Solutions that are traced back through the tables: by rank, at random, or the cheapest first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use cover_util::Random;
use foldhash::HashMap;

use super::key::Key;
use super::program::NO_MOVE;
use super::retrace::{Block, Record, States, Visitor};
use super::table::{Costs, add, add_product, cost_of, trimmed};
use crate::control::{Monitor, Outcome};

pub(super) enum Choice<'a> {
    /// The ways to a state are in a fixed order, so solutions have ranks.
    ByRank(std::ops::Range<u64>),
    AtRandom(usize, &'a mut Random),
    /// The weights tell exactly what a way adds to the least cost, so no more than this need be held.
    Cheapest(usize),
}

/// The end of a list whose links are places in a vector.
const END: u32 = u32::MAX;

/// The last part of a solution, from a state of the top table on.
#[derive(Clone, Copy)]
struct Descent<K> {
    key: K,
    /// Its rank among the ways to that state, or what it costs above the cheapest.
    value: i128,
    /// Its first entries in `lower` and `moves`.
    lower: u32,
    moves: u32,
    /// It tells the order of those that were asked for.
    number: u32,
}

struct Descents<'a, K> {
    choice: Choice<'a>,
    monitor: &'a Monitor,
    costs: &'a Costs,
    limbs: usize,
    held: Vec<Descent<K>>,
    next: Vec<Descent<K>>,
    /// Linked lists: of states in the tables below the top one with their ranks, and of moves.
    lower: Vec<(K, u64, u32)>,
    moves: Vec<(u32, u32)>,
    rank: Vec<u64>,
    /// Once `next` has as many as are wanted, none that costs this much is needed.
    ceiling: i128,
}

impl<K: Key> Record<K> {
    /// The rows of some solutions.
    pub(super) fn descend<'a>(
        &'a self,
        choice: Choice<'a>,
        monitor: &'a Monitor,
    ) -> Outcome<Vec<Vec<u32>>> {
        let values = match &choice {
            Choice::ByRank(ranks) => Vec::from_iter(ranks.clone().map(i128::from)),
            Choice::AtRandom(draws, _) => vec![0; *draws],
            Choice::Cheapest(_) => vec![0],
        };
        if values.is_empty() {
            return Ok(Vec::new());
        }
        let start =
            |(value, number)| Descent { key: K::zero(), value, lower: END, moves: END, number };
        let held = values.into_iter().zip(0..).map(start).collect();
        let (costs, limbs, (next, lower, moves, rank)) =
            (&self.setup.costs, self.total.len(), Default::default());
        let mut descents = Descents {
            choice,
            monitor,
            costs,
            limbs,
            held,
            next,
            lower,
            moves,
            rank,
            ceiling: i128::MAX,
        };
        self.retrace(&mut descents, monitor)?;
        let (Descents { mut held, moves, .. }, rows) = (descents, self.setup.schedule.move_rows());
        held.sort_by_key(|descent| (descent.number, descent.value));
        let solution = |descent: &Descent<K>| {
            let first = moves.get(descent.moves as usize);
            let links = std::iter::successors(first, |link| moves.get(link.1 as usize));
            monitor.poll().map(|()| links.map(|link| rows[link.0 as usize]).collect())
        };
        held.iter().map(solution).collect()
    }
}

impl<K: Key> Descents<'_, K> {
    /// Sets the rank that a descent has among so many ways.
    fn rank_among(&mut self, descent: &Descent<K>, ways: &[u64]) {
        let (ways, rank) = (trimmed(ways), &mut self.rank);
        rank.clear();
        rank.resize(ways.len(), 0);
        let Choice::AtRandom(_, random) = &mut self.choice else {
            return rank[0] = descent.value as u64;
        };
        loop {
            rank.fill_with(|| random.word());
            rank[ways.len() - 1] >>= ways[ways.len() - 1].leading_zeros();
            if rank.iter().rev().lt(ways.iter().rev()) {
                return;
            }
        }
    }

    /// Whether the rank is among so many ways. If not, it passes them.
    fn is_among(&mut self, ways: &[u64]) -> bool {
        let (ways, mut borrow) = (&ways[..self.rank.len()], false);
        let is_among = self.rank.iter().rev().lt(ways.iter().rev());
        for (own, &other) in self.rank.iter_mut().zip(ways).take_while(|_| !is_among) {
            (*own, borrow) = own.borrowing_sub(other, borrow);
        }
        is_among
    }

    fn with_move(&mut self, mut descent: Descent<K>, by: u32) -> Descent<K> {
        if by != NO_MOVE {
            self.moves.push((by, descent.moves));
            descent.moves = self.moves.len() as u32 - 1;
        }
        descent
    }

    fn with_lower(&mut self, descent: Descent<K>, key: K, rank: u64) -> Descent<K> {
        self.lower.push((key, rank, descent.lower));
        Descent { lower: self.lower.len() as u32 - 1, ..descent }
    }

    /// Best first, and of equals the one that is furthest back.
    fn cheapest_through(&mut self, block: &Block<'_, K>, wanted: usize) -> Outcome<()> {
        let cost = |register: u32| cost_of(&block.weights[2 * register as usize..][..2]);
        let start = |&(register, place): &(u32, u32)| {
            let Descent { value, moves, .. } = self.held[place as usize];
            Reverse((value, register, place, moves, NO_MOVE))
        };
        let (mut open, end) =
            (BinaryHeap::from_iter(block.targets.iter().map(start)), self.next.len() + wanted);
        while self.next.len() < end
            && let Some(Reverse((value, register, place, moves, by))) = open.pop()
            && value < self.ceiling
        {
            self.monitor.step(self.moves.len() + self.next.len())?;
            let descent = self.with_move(Descent { value, moves, ..self.held[place as usize] }, by);
            self.next.extend(
                block
                    .inputs
                    .get(register as usize)
                    .map(|input| Descent { key: input.0, ..descent }),
            );
            open.extend(block.shape.incoming()[register as usize].iter().map(|edge| {
                let extra = cost(edge.from) + self.costs.of(edge.by) - cost(register);
                Reverse((value + extra, edge.from, place, descent.moves, edge.by))
            }));
        }
        Ok(())
    }

    /// The first time that there are enough, and then whenever there are `slack` times as many.
    fn keep_the_cheapest(&mut self, slack: usize) {
        if let Choice::Cheapest(wanted) = self.choice
            && self.next.len() >= wanted * if self.ceiling == i128::MAX { 1 } else { slack }
        {
            self.next.sort_by_key(|descent| descent.value);
            self.next.truncate(wanted);
            self.ceiling = self.next[wanted - 1].value;
        }
    }
}

impl<K: Key> Visitor<K> for Descents<'_, K> {
    fn held(&self) -> impl ExactSizeIterator<Item = K> {
        self.held.iter().map(|descent| descent.key)
    }

    fn block(&mut self, block: &Block<'_, K>) -> Outcome<()> {
        if let Choice::Cheapest(wanted) = self.choice {
            self.cheapest_through(block, wanted)?;
            self.keep_the_cheapest(2);
            return Ok(());
        }
        let (incoming, limbs) = (block.shape.incoming(), self.limbs);
        let ways = |register: u32| &block.weights[register as usize * limbs..][..limbs];
        for &(mut register, place) in block.targets {
            self.monitor.step(self.next.len())?;
            let mut descent = self.held[place as usize];
            self.rank_among(&descent, ways(register));
            while let Some((last, others)) = incoming[register as usize].split_last() {
                let edge =
                    others.iter().find(|edge| self.is_among(ways(edge.from))).unwrap_or(last);
                (descent, register) = (self.with_move(descent, edge.by), edge.from);
            }
            let (key, value) = (block.inputs[register as usize].0, self.rank[0].into());
            self.next.push(Descent { key, value, ..descent });
        }
        Ok(())
    }

    fn end_steps(&mut self) {
        self.keep_the_cheapest(1);
        std::mem::swap(&mut self.held, &mut self.next);
        self.next.clear();
        self.ceiling = i128::MAX;
    }

    fn join(
        &mut self,
        lower: &States<'_, K>,
        top: &States<'_, K>,
        pairs: impl Iterator<Item = Outcome<(K, usize, usize)>>,
    ) -> Outcome<()> {
        let mut held = std::mem::take(&mut self.held);
        held.sort_by_key(|descent| (descent.key, descent.value));
        let mut ways = HashMap::from_iter(held.iter().map(|descent| (descent.key, Vec::new())));
        for pair in pairs {
            let (key, own, other) = pair?;
            ways.entry(key).and_modify(|ways| ways.push((own as u32, other as u32)));
        }
        for held in held.chunk_by(|a, b| a.key == b.key) {
            self.monitor.step(self.next.len())?;
            let ways = ways.remove(&held[0].key).into_iter().flatten();
            let mut ways =
                Vec::from_iter(ways.map(|(own, other)| (lower[own as usize], top[other as usize])));
            if let Choice::Cheapest(wanted) = self.choice {
                let cost = |&((_, lower), (_, top)): &_| cost_of(lower) + cost_of(top);
                ways.sort_by_key(cost);
                // Of sums in a sorted table, only those under a hyperbola can be among the least.
                for (&descent, place) in held.iter().zip(1..) {
                    for way in ways.iter().take(wanted / place) {
                        let value = descent.value + cost(way) - cost(&ways[0]);
                        if value >= self.ceiling {
                            break;
                        }
                        let descent = self.with_lower(descent, way.0.0, 0);
                        self.next.push(Descent { key: way.1.0, value, ..descent });
                    }
                }
                self.keep_the_cheapest(2);
                continue;
            }
            let limbs = self.limbs.min(ways[0].0.1.len() + ways[0].1.1.len() + 1);
            let (mut products, mut sum) = (vec![0; ways.len() * limbs], vec![0; limbs]);
            for (product, way) in products.chunks_exact_mut(limbs).zip(&ways) {
                add_product(product, way.0.1, trimmed(way.1.1));
                add(&mut sum, product);
            }
            for descent in held {
                self.rank_among(descent, &sum);
                let place = products.chunks_exact(limbs).position(|own| self.is_among(own));
                let (rank, (lower, top)) = (self.rank[0], ways[place.unwrap_or(0)]);
                let (above, own) = match *trimmed(top.1) {
                    [ways] => (rank / ways, rank % ways),
                    _ => (0, rank),
                };
                let descent = self.with_lower(*descent, lower.0, above);
                self.next.push(Descent { key: top.0, value: own.into(), ..descent });
            }
        }
        self.end_steps();
        Ok(())
    }

    fn pop(&mut self) {
        for descent in &mut self.held {
            let Some(&(key, rank, lower)) = self.lower.get(descent.lower as usize) else {
                continue;
            };
            let value = if self.costs.are_given() { descent.value } else { rank.into() };
            *descent = Descent { key, value, lower, ..*descent };
        }
    }
}
