//! What some steps do to one block of states, as a list of additions.
//!
//! Finding out takes a look-up for each move of each state. The additions then serve every block
//! that has the same states, and a state that is reached in one way only needs none.

use std::ops::Range;

use foldhash::HashMap;

use super::key::{Check, Key, Move};
use super::schedule::{Action, Schedule};
use super::table::{Costs, add, cost_of};
use crate::control::{Monitor, Outcome, Work};

pub(super) struct Step<K> {
    pub(super) moves: Vec<Move<K>>,
    /// The bits that conflict with all of them.
    pub(super) common: K,
    pub(super) check: Check<K>,
    /// The number of the first move in the schedule.
    pub(super) first_move: u32,
}

impl<K: Key> Step<K> {
    /// The steps among some operations, up to the first that is none, each with the fields that it touches.
    pub(super) fn all(schedule: &Schedule, range: Range<usize>) -> impl Iterator<Item = (Self, K)> {
        schedule.operations[range].iter().map_while(|operation| {
            let Action::Step(range) = &operation.action else { return None };
            let moves = Vec::from_iter(schedule.moves[range.clone()].iter().map(Move::narrow::<K>));
            let common = moves.iter().fold(!K::zero(), |common, own| common & own.conflict);
            let (check, first_move) = (operation.check.narrow(), range.start as u32);
            Some((Self { moves, common, check, first_move }, K::narrow(operation.touched)))
        })
    }
}

/// One way from a state to one after the next step, by their registers.
#[derive(Clone, Copy, Default)]
pub(super) struct Edge {
    pub(super) from: u32,
    pub(super) to: u32,
    /// The number of its move, or `NO_MOVE`.
    pub(super) by: u32,
}

pub(super) const NO_MOVE: u32 = u32::MAX;

/// The weights of the block's states are its first registers.
#[derive(Clone, Default)]
pub(super) struct Program<K> {
    /// Each puts the sum of its last two registers into its first.
    pub(super) additions: Vec<[u32; 3]>,
    /// If it is labelled, it has these instead, and a register for each state of each step.
    pub(super) edges: Vec<Edge>,
    is_labelled: bool,
    pub(super) registers: usize,
    /// The states that it comes to, with their registers.
    pub(super) outputs: Vec<(K, u32)>,
}

/// Its buffers serve one program after another.
#[derive(Default)]
pub(super) struct Tracer<K> {
    places: HashMap<K, u32>,
    states: Vec<(K, u32)>,
    pub(super) work: Work,
}

impl<K: Key> Program<K> {
    pub(super) fn begin(&mut self, keys: impl Iterator<Item = K>, is_labelled: bool) {
        self.is_labelled = is_labelled;
        self.edges.clear();
        self.outputs.clear();
        self.outputs.extend(keys.zip(0..));
        self.additions.clear();
        self.registers = self.outputs.len();
    }

    pub(super) fn instructions(&self) -> usize {
        self.additions.len() + self.edges.len()
    }

    /// `weights` has the first registers. `LIMBS` is as `with_limbs` gives it.
    #[inline]
    pub(super) fn run<const LIMBS: usize>(&self, weights: &mut [u64], limbs: usize, costs: &Costs) {
        let limbs = if LIMBS > 0 { LIMBS } else { limbs };
        // Registers are numbered as they are first written.
        let mut fresh = self.edges.first().map_or(0, |edge| edge.to);
        for &Edge { from, to, by } in &self.edges {
            let (earlier, own) = weights.split_at_mut(to as usize * limbs);
            let (source, own) = (&earlier[from as usize * limbs..][..limbs], &mut own[..limbs]);
            match costs.are_given() {
                true => {
                    let least = if to == fresh { i128::MAX } else { cost_of(own) };
                    let least = least.min(cost_of(source) + costs.of(by));
                    own.copy_from_slice(&[least as u64, (least >> 64) as u64]);
                }
                false if to == fresh => own.copy_from_slice(source),
                false => add(own, source),
            }
            fresh += u32::from(to == fresh);
        }
        for &[sum, left, right] in &self.additions {
            let [sum, left, right] = [sum, left, right].map(|register| register as usize * limbs);
            let mut carry = false;
            if LIMBS > 0 {
                let (left, right, mut own) =
                    (&weights[left..][..LIMBS], &weights[right..][..LIMBS], [0; LIMBS]);
                (0..LIMBS).for_each(|limb| {
                    (own[limb], carry) = left[limb].carrying_add(right[limb], carry)
                });
                weights[sum..][..LIMBS].copy_from_slice(&own);
            } else {
                for limb in 0..limbs {
                    (weights[sum + limb], carry) =
                        weights[left + limb].carrying_add(weights[right + limb], carry);
                }
            }
        }
    }
}

impl<K: Key> Tracer<K> {
    /// Appends a step to a program. Returns false if that comes to more than `most` states and additions.
    pub(super) fn extend(
        &mut self,
        program: &mut Program<K>,
        step: &Step<K>,
        most: usize,
        monitor: &Monitor,
    ) -> Outcome<bool> {
        let Self { places, states, work } = self;
        let first_instruction = program.additions.len() + program.edges.len() / 2;
        let Program { additions, edges, is_labelled, registers, outputs } = program;
        std::mem::swap(states, outputs);
        outputs.clear();
        // Clearing takes time in proportion to the room.
        if places.capacity() > 16 * states.len() + 256 {
            *places = HashMap::default();
        }
        places.clear();
        let first_own = *registers as u32;
        for (place, &(key, register)) in states.iter().enumerate() {
            monitor.step(place)?;
            if outputs.len() + additions.len() + edges.len() > most {
                return Ok(false);
            }
            let mut take = |own: &Move<K>, by: u32| {
                let Some(next) = step.check.after(key, own) else { return };
                let place = *places.entry(next).or_insert(outputs.len() as u32) as usize;
                if *is_labelled {
                    let to = first_own + place as u32;
                    outputs.extend((place == outputs.len()).then_some((next, to)));
                    *registers = first_own as usize + outputs.len();
                    return edges.push(Edge { from: register, to, by });
                }
                let Some((_, sum)) = outputs.get_mut(place) else {
                    return outputs.push((next, register));
                };
                let before = *sum;
                // A register of an earlier step may stand for other states too.
                if before < first_own {
                    (*sum, *registers) = (*registers as u32, *registers + 1);
                }
                additions.push([*sum, before, register]);
            };
            take(&Move::default(), NO_MOVE);
            let chunks = step.moves.chunks(64).zip((step.first_move..).step_by(64));
            for (moves, first) in chunks.take_while(|_| (key & step.common).is_zero()) {
                let fits = |fitting, own: &Move<K>| {
                    fitting << 1 | u64::from((key & own.conflict).is_zero())
                };
                let mut fitting: u64 = moves.iter().rev().fold(0, fits);
                *work += 2 * moves.len() as Work;
                while fitting != 0 {
                    take(
                        &moves[fitting.trailing_zeros() as usize],
                        first + fitting.trailing_zeros(),
                    );
                    fitting &= fitting - 1;
                }
            }
        }
        let made = program.outputs.len() + program.additions.len() + program.edges.len() / 2;
        *work += (300 + 10 * states.len() + 60 * (made - first_instruction)) as Work;
        Ok(true)
    }
}
