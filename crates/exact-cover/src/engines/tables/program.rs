//! What some steps do to one block of states, as a list of additions.
//!
//! Finding out takes a look-up for each move of each state. The additions then serve every block
//! that has the same states, and a state that is reached in one way only needs none.

use std::hint::select_unpredictable;

use super::key::{Key, Move};
use super::places::Places;
use super::step::{Step, ruled_out};
use super::table::{Costs, add, cost_of};
use crate::control::{Monitor, Outcome, Work};

/// The limits are polled after so many ways.
const LOT: usize = 1 << 16;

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

/// An edge whose state has no register yet.
#[derive(Clone, Copy, Default)]
struct Way<K> {
    key: K,
    from: u32,
    by: u32,
}

/// Its buffers serve one program after another.
#[derive(Default)]
pub(super) struct Tracer<K> {
    /// The states that may take a move, and where each move of each state leads.
    open: Vec<(K, u32)>,
    ways: Vec<Way<K>>,
    places: Places<K>,
    /// By place: the register of a state.
    sums: Vec<u32>,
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
        let Some(most) = most.checked_sub(program.instructions()) else { return Ok(false) };
        if !self.find_ways(&program.outputs, step, most, monitor)? {
            return Ok(false);
        }
        self.work += (200 + 6 * program.outputs.len() + 30 * self.ways.len()) as Work;
        self.places.clear(self.ways.len());
        match program.is_labelled {
            true => self.write_edges(program, monitor)?,
            false => self.write_additions(program, monitor)?,
        }
        Ok(true)
    }

    /// Read backwards, a state's ways take no move and then each in turn, as a ZDD needs them.
    fn find_ways(
        &mut self,
        states: &[(K, u32)],
        step: &Step<K>,
        most: usize,
        monitor: &Monitor,
    ) -> Outcome<bool> {
        let Self { open, ways, work, .. } = self;
        let (check, mut opened) = (step.check, 0);
        open.resize(open.len().max(states.len()), Default::default());
        for &state in states {
            open[opened] = state;
            opened += usize::from((state.0 & step.common).is_zero());
        }
        ways.clear();
        let conflicts = step.conflicts(opened);
        for (group, moves) in step.moves.chunks(64).enumerate().rev() {
            let (first, all) =
                (step.first_move + 64 * group as u32, u64::MAX >> (64 - moves.len()));
            for (place, &(key, from)) in open[..opened].iter().enumerate() {
                monitor.step(place)?;
                if ways.len() > most {
                    return Ok(false);
                }
                let barred = conflicts.get(group).map(|own| own.of(key));
                let mut fitting = all & !barred.unwrap_or_else(|| ruled_out(moves, key));
                while let Some(last) = fitting.checked_ilog2() {
                    let key = check.after(key, &moves[last as usize]);
                    ways.extend(key.map(|key| Way { key, from, by: first + last }));
                    fitting ^= 1 << last;
                }
            }
            *work += (opened * (10 + moves.len().min(16))) as Work;
        }
        let mut end = ways.len();
        ways.resize(end + states.len(), Way::default());
        for &(key, from) in states {
            let (key, is_valid) = check.verdict(key, &Move::default());
            ways[end] = Way { key, from, by: NO_MOVE };
            end += usize::from(is_valid);
        }
        ways.truncate(end);
        Ok(end <= most)
    }

    fn write_edges(&mut self, program: &mut Program<K>, monitor: &Monitor) -> Outcome<()> {
        let first = program.registers as u32;
        for (lot, ways) in self.ways.chunks(LOT).enumerate() {
            (lot > 0).then(|| monitor.poll()).transpose()?;
            self.places.number(
                ways,
                |way| way.key,
                |&Way { from, by, .. }, place| {
                    program.edges.push(Edge { from, to: first + place, by });
                },
            );
        }
        program.outputs.clear();
        program.outputs.extend(self.places.keys().iter().copied().zip(first..));
        program.registers += program.outputs.len();
        Ok(())
    }

    /// A state's first way lends it its register. That may stand for other states too, so a sum gets a new one.
    fn write_additions(&mut self, program: &mut Program<K>, monitor: &Monitor) -> Outcome<()> {
        let (first, mut end) = (program.registers as u32, program.additions.len());
        let (mut registers, mut states) = (first, 0);
        program.additions.resize(end + self.ways.len(), [0; 3]);
        self.sums.resize(self.sums.len().max(self.ways.len()), 0);
        let (additions, sums) = (&mut program.additions[..], &mut self.sums[..]);
        for (lot, ways) in self.ways.chunks(LOT).enumerate() {
            (lot > 0).then(|| monitor.poll()).transpose()?;
            self.places.number(
                ways,
                |way| way.key,
                |way, place| {
                    let (is_new, before) = (place == states, sums[place as usize]);
                    let sum = select_unpredictable(before < first, registers, before);
                    additions[end] = [sum, before, way.from];
                    sums[place as usize] = select_unpredictable(is_new, way.from, sum);
                    registers += u32::from(!is_new & (before < first));
                    (end, states) = (end + usize::from(!is_new), states + u32::from(is_new));
                },
            );
        }
        program.additions.truncate(end);
        program.outputs.clear();
        program.outputs.extend(self.places.keys().iter().copied().zip(sums.iter().copied()));
        program.registers = registers as usize;
        Ok(())
    }
}
