//! How many solutions hold each row: the ways to a state, times the ways on from where the row leads.

use foldhash::HashMap;

use super::key::Key;
use super::program::{Edge, NO_MOVE};
use super::retrace::{Block, Record, States, Visitor};
use super::table::{add, add_product, trimmed, with_limbs};
use crate::control::{Monitor, Outcome};
use crate::model::Count;

/// States, each with the ways to complete it.
#[derive(Default)]
struct Onward<K> {
    keys: Vec<K>,
    ways: Vec<u64>,
}

impl<K: Key> Onward<K> {
    /// Leaves out those that have none.
    fn extend(&mut self, states: &States<'_, K>, ways: &[u64], limbs: usize) {
        for (state, ways) in states.iter().zip(ways.chunks_exact(limbs)) {
            if ways.iter().any(|&limb| limb != 0) {
                self.keys.push(state.0);
                self.ways.extend_from_slice(ways);
            }
        }
    }
}

struct Tally<K> {
    limbs: usize,
    /// By move.
    sums: Vec<u64>,
    top: Onward<K>,
    lower: Vec<Onward<K>>,
    next: Onward<K>,
    registers: Vec<u64>,
}

impl<K: Key> Record<K> {
    /// By move.
    pub(super) fn tally(&self, monitor: &Monitor) -> Outcome<Vec<Count>> {
        let (limbs, (lower, next, registers)) = (self.total.len(), Default::default());
        let top = Onward {
            keys: vec![K::zero()],
            ways: (0..limbs).map(|limb| (limb == 0).into()).collect(),
        };
        let sums = vec![0; self.setup.schedule.moves.len() * limbs];
        let mut tally = Tally { limbs, sums, top, lower, next, registers };
        self.retrace(&mut tally, monitor)?;
        Ok(tally.sums.chunks_exact(limbs).map(Count::from_limbs).collect())
    }
}

impl<K: Key> Tally<K> {
    fn back_through<const LIMBS: usize>(&mut self, block: &Block<'_, K>) {
        let limbs = if LIMBS > 0 { LIMBS } else { self.limbs };
        let (registers, at) = (&mut self.registers, |place: u32| place as usize * limbs);
        registers.clear();
        registers.resize(block.weights.len(), 0);
        for &(register, place) in block.targets {
            registers[at(register)..][..limbs]
                .copy_from_slice(&self.top.ways[at(place)..][..limbs]);
        }
        for &Edge { from, to, by } in block.shape.program.edges.iter().rev() {
            let (earlier, onward) = registers.split_at_mut(at(to));
            let (onward, ways) = (&onward[..limbs], &block.weights[at(from)..][..limbs]);
            add(&mut earlier[at(from)..][..limbs], onward);
            if by != NO_MOVE {
                let ways = if LIMBS > 0 { ways } else { trimmed(ways) };
                add_product(&mut self.sums[at(by)..][..limbs], ways, onward);
            }
        }
        self.next.extend(block.inputs, registers, limbs);
    }
}

impl<K: Key> Visitor<K> for Tally<K> {
    fn held(&self) -> impl ExactSizeIterator<Item = K> {
        self.top.keys.iter().copied()
    }

    fn block(&mut self, block: &Block<'_, K>) -> Outcome<()> {
        with_limbs!(self.limbs, self.back_through::<LIMBS>(block));
        Ok(())
    }

    fn end_steps(&mut self) {
        self.top = std::mem::take(&mut self.next);
    }

    fn join(
        &mut self,
        lower: &States<'_, K>,
        top: &States<'_, K>,
        pairs: impl Iterator<Item = Outcome<(K, usize, usize)>>,
    ) -> Outcome<()> {
        let (limbs, made) = (self.limbs, std::mem::take(&mut self.top));
        let made =
            HashMap::from_iter(made.keys.iter().zip(made.ways.chunks_exact(limbs).map(trimmed)));
        let [mut lower_ways, mut top_ways] =
            [lower, top].map(|states| vec![0; states.len() * limbs]);
        for pair in pairs {
            let (key, own, other) = pair?;
            let Some(onward) = made.get(&key) else { continue };
            add_product(&mut lower_ways[own * limbs..][..limbs], onward, trimmed(top[other].1));
            add_product(&mut top_ways[other * limbs..][..limbs], onward, trimmed(lower[own].1));
        }
        let mut below = Onward::default();
        below.extend(lower, &lower_ways, limbs);
        self.lower.push(below);
        self.top.extend(top, &top_ways, limbs);
        Ok(())
    }

    fn pop(&mut self) {
        self.top = self.lower.pop().unwrap_or_default();
    }
}
