//! What some steps do to one block of states, as a list of additions.
//!
//! Finding out takes a look-up for each move of each state. The additions then serve every block
//! that has the same states, and a state that is reached in one way only needs none.

use foldhash::HashMap;

use super::key::{Check, Key, Move};
use crate::control::{Monitor, Outcome, Work};

pub(super) struct Step<K> {
    pub(super) moves: Vec<Move<K>>,
    /// The bits that conflict with all of them.
    pub(super) common: K,
    pub(super) check: Check<K>,
}

/// The weights of the block's states are its first registers.
#[derive(Clone, Default)]
pub(super) struct Program<K> {
    /// Each puts the sum of its last two registers into its first.
    pub(super) additions: Vec<[u32; 3]>,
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
    pub(super) fn begin(&mut self, keys: impl Iterator<Item = K>) {
        self.outputs.clear();
        self.outputs.extend(keys.zip(0..));
        self.additions.clear();
        self.registers = self.outputs.len();
    }

    /// `weights` has the first registers. `LIMBS` is as `with_limbs` gives it.
    #[inline]
    pub(super) fn run<const LIMBS: usize>(&self, weights: &mut [u64], limbs: usize) {
        let limbs = if LIMBS > 0 { LIMBS } else { limbs };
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
        let Program { additions, registers, outputs } = program;
        std::mem::swap(states, outputs);
        outputs.clear();
        // Clearing takes time in proportion to the room.
        if places.capacity() > 16 * states.len() + 256 {
            *places = HashMap::default();
        }
        places.clear();
        let (first_own, first_addition) = (*registers as u32, additions.len());
        for (place, &(key, register)) in states.iter().enumerate() {
            monitor.step(place)?;
            if outputs.len() + additions.len() > most {
                return Ok(false);
            }
            let mut take = |own: &Move<K>| {
                let Some(next) = step.check.after(key, own) else { return };
                let place = *places.entry(next).or_insert(outputs.len() as u32) as usize;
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
            take(&Move::default());
            for moves in step.moves.chunks(64).filter(|_| (key & step.common).is_zero()) {
                let fits = |fitting, own: &Move<K>| {
                    fitting << 1 | u64::from((key & own.conflict).is_zero())
                };
                let mut fitting: u64 = moves.iter().rev().fold(0, fits);
                *work += 2 * moves.len() as Work;
                while fitting != 0 {
                    take(&moves[fitting.trailing_zeros() as usize]);
                    fitting &= fitting - 1;
                }
            }
        }
        *work += (300 + 10 * states.len() + 60 * (outputs.len() + additions.len() - first_addition))
            as Work;
        Ok(true)
    }
}
