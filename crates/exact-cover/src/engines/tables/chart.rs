//! All solutions as the log of a count.

use cover_util::Random;

use super::descents::Choice;
use super::key::Key;
use super::log::Log;
use super::machine::Machine;
use super::retrace::{Block, Record, States, Visitor};
use super::setup::Setup;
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
            drawn.extend(rows.iter().map(|rows| self.record.setup.matrix.options_of(rows)));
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
        Ok(rows.map(|rows| solution.extend(self.record.setup.matrix.options_of(&rows))).is_some())
    }

    fn tally(&self, monitor: &Monitor) -> Outcome<Vec<(OptionId, Count)>> {
        let options = self.record.setup.matrix.options_of(&self.record.setup.schedule.move_rows());
        Ok(options.into_iter().zip(self.record.tally(monitor)?).collect())
    }

    fn zdd(
        self: Box<Self>,
        builder: &mut ZddBuilder<'_>,
        monitor: &Monitor,
    ) -> Outcome<Option<u32>> {
        let Some(record) = self.record.along_a_path(monitor)? else { return Ok(None) };
        let options = record.setup.matrix.options_of(&record.setup.schedule.move_rows());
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
        total.resize(machine.setup.costs.limbs(64 * total.len()), 0);
        Some(Self { setup: machine.setup.clone(), log: machine.log.take()?, total })
    }

    /// Each takes memory for every operation.
    fn most_descents(&self) -> usize {
        2 + self.setup.tuning.traced_operations.min(self.log.memory / 64)
            / self.setup.schedule.operations.len()
    }

    /// A ZDD has no joins, so it needs the count in one table. `None` if that does not fit.
    fn along_a_path(self, monitor: &Monitor) -> Outcome<Option<Self>> {
        if self.setup.schedule.order.is_path {
            return Ok(Some(self));
        }
        let (Setup { matrix, schedule, tuning, .. }, memory) = (&self.setup, self.log.memory);
        let path = schedule.as_path().compile(matrix, tuning, monitor)?;
        let Some(path) = path.filter(|path| !path.is_wide() || size_of::<K>() > 8) else {
            return Ok(None);
        };
        let mut machine =
            Machine::new(Setup { schedule: path.into(), ..self.setup.clone() }, 0, Vec::new());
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
        for edge in block.shape.program.edges.iter().rev() {
            let (others, onward) = (registers[edge.from as usize], registers[edge.to as usize]);
            let node = options.get(edge.by as usize).map(|&own| builder.node(own, others, onward));
            registers[edge.from as usize] = node.unwrap_or(onward);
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
