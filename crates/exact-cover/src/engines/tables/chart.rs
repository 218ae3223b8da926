//! All solutions as the log of a count.

use std::sync::Arc;

use cover_util::Random;

use super::descents::Choice;
use super::key::Key;
use super::log::Log;
use super::machine::Machine;
use super::retrace::{Block, Record, States, Visitor};
use crate::control::{Monitor, Outcome, Work};
use crate::diagram::{Chart, ZddBuilder};
use crate::engines::Turn;
use crate::model::{Count, OptionId, Zdd};

pub(super) struct Logged<K> {
    record: Record<K>,
    /// The solutions that are traced and not handed out, the next last; and all that are traced.
    ready: Vec<Vec<u32>>,
    traced: u64,
}

impl<K: Key> Logged<K> {
    pub(super) fn new(record: Record<K>) -> Self {
        Self { record, ready: Vec::new(), traced: 0 }
    }
}

impl<K: Key> Chart for Logged<K> {
    fn total(&self) -> Count {
        Count::from_limbs(&self.record.total)
    }

    fn bytes(&self) -> usize {
        self.record.log.bytes()
    }

    fn draw(
        &self,
        draws: usize,
        random: &mut Random,
        monitor: &Monitor,
    ) -> Outcome<Vec<Vec<OptionId>>> {
        let (mut drawn, most) = (Vec::with_capacity(draws), 4 * self.record.most_descents());
        while drawn.len() < draws {
            let choice = Choice::AtRandom((draws - drawn.len()).min(most), random);
            let rows = self.record.descend(choice, monitor)?;
            drawn.extend(rows.iter().map(|rows| self.record.matrix.options_of(rows)));
        }
        Ok(drawn)
    }

    fn next(&mut self, solution: &mut Vec<OptionId>, monitor: &Monitor) -> Outcome<bool> {
        if self.ready.is_empty() {
            let end = self.traced + (2 + 15 * self.traced).min(self.record.most_descents() as u64);
            let ranks = self.traced..end.min(self.total().to_u64().unwrap_or(u64::MAX));
            (self.ready, self.traced) =
                (self.record.descend(Choice::ByRank(ranks.clone()), monitor)?, ranks.end);
            self.ready.reverse();
        }
        let rows = self.ready.pop();
        Ok(rows.map(|rows| solution.extend(self.record.matrix.options_of(&rows))).is_some())
    }

    fn tally(&self, monitor: &Monitor) -> Outcome<Vec<(OptionId, Count)>> {
        let options = self.record.matrix.options_of(&self.record.schedule.move_rows());
        Ok(options.into_iter().zip(self.record.tally(monitor)?).collect())
    }

    fn zdd(
        self: Box<Self>,
        builder: &mut ZddBuilder<'_>,
        monitor: &Monitor,
    ) -> Outcome<Option<u32>> {
        let Some(record) = self.record.along_a_path(monitor)? else { return Ok(None) };
        let options = record.matrix.options_of(&record.schedule.move_rows());
        let (held, (next, registers)) = (vec![(K::zero(), Zdd::EMPTY_SET)], Default::default());
        let mut nodes = Nodes { builder, options, held, next, registers };
        record.retrace(&mut nodes, monitor)?;
        Ok(nodes.held.first().map(|root| root.1))
    }
}

impl<K: Key> Record<K> {
    /// For a machine that has come to its end with a log and a solution.
    pub(super) fn of(machine: &mut Machine<K>) -> Option<Self> {
        let mut total = machine.stack.last()?.iter().next()?.1.to_vec();
        total.resize(machine.costs.limbs(64 * total.len()), 0);
        let (matrix, schedule) = (Arc::clone(&machine.matrix), Arc::clone(&machine.schedule));
        let (costs, tuning, log) = (machine.costs.clone(), machine.tuning, machine.log.take()?);
        Some(Self { matrix, schedule, costs, tuning, log, total })
    }

    /// Each takes memory for every operation.
    fn most_descents(&self) -> usize {
        2 + self.tuning.traced_operations.min(self.log.memory / 64) / self.schedule.operations.len()
    }

    /// A ZDD has no joins, so it needs the count in one table. `None` if that does not fit.
    fn along_a_path(self, monitor: &Monitor) -> Outcome<Option<Self>> {
        if self.schedule.order.is_path {
            return Ok(Some(self));
        }
        let (Self { matrix, schedule, tuning, .. }, memory) = (&self, self.log.memory);
        let path = schedule.as_path().compile(matrix, tuning, monitor)?;
        let Some(path) = path.filter(|path| !path.is_wide() || size_of::<K>() > 8) else {
            return Ok(None);
        };
        let mut machine = Machine::new(Arc::clone(matrix), path.into(), 0, Vec::new(), *tuning);
        machine.log = Some(Log::new(memory));
        drop(self);
        while !machine.is_done() {
            let turn = Turn { until: Work::MAX, monitor, helpers: None };
            let Some(work) = machine.advance(memory.saturating_mul(2), turn)? else {
                return Ok(None);
            };
            monitor.spend(work);
        }
        Ok(Self::of(&mut machine))
    }
}

/// The node of a ZDD for each state, which stands for the ways to complete it.
struct Nodes<'a, 'b, K> {
    builder: &'a mut ZddBuilder<'b>,
    /// By move.
    options: Vec<OptionId>,
    held: Vec<(K, u32)>,
    next: Vec<(K, u32)>,
    registers: Vec<u32>,
}

impl<K: Key> Visitor<K> for Nodes<'_, '_, K> {
    fn held(&self) -> impl ExactSizeIterator<Item = K> {
        self.held.iter().map(|state| state.0)
    }

    fn block(&mut self, block: &Block<'_, K>) -> Outcome<()> {
        let Self { builder, options, held, next, registers } = self;
        registers.clear();
        registers.resize(block.shape.program.registers, Zdd::NONE);
        block
            .targets
            .iter()
            .for_each(|&(own, place)| registers[own as usize] = held[place as usize].1);
        // The edge that takes no move is a state's first.
        for edges in block.shape.program.edges.chunk_by(|a, b| a.from == b.from).rev() {
            registers[edges[0].from as usize] = edges.iter().fold(Zdd::NONE, |others, edge| {
                let onward = registers[edge.to as usize];
                options
                    .get(edge.by as usize)
                    .map_or(onward, |&own| builder.node(own, others, onward))
            });
        }
        let states = block.inputs.iter().map(|input| input.0).zip(registers.iter().copied());
        next.extend(states.filter(|state| state.1 != Zdd::NONE));
        builder.make_room()
    }

    fn end_steps(&mut self) {
        self.held = std::mem::take(&mut self.next);
    }

    fn join(
        &mut self,
        _: &States<'_, K>,
        _: &States<'_, K>,
        _: impl Iterator<Item = Outcome<(K, usize, usize)>>,
    ) -> Outcome<()> {
        unreachable!("a path has no joins")
    }

    fn pop(&mut self) {}
}
