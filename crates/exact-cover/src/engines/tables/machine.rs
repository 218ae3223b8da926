//! Runs a schedule on a stack of tables, and pauses between any two parts of an operation.

use std::sync::Arc;

use cover_util::Random;

use super::batching::{Batching, Run};
use super::join::Join;
use super::key::Key;
use super::log::Log;
use super::program::{Program, Tracer};
use super::schedule::Action;
use super::setup::Setup;
use super::step::Step;
use super::table::{Table, bit_length, most_states, with_limbs};
use crate::control::{Monitor, Outcome, Work};
use crate::engines::Turn;
use crate::model::Count;

/// The table that is read and the one that is written, with the room that is left in their chunks.
const COPIES: f64 = 2.25;

pub(super) struct Machine<K> {
    pub(super) setup: Setup,
    /// The operations before this one have made the stack.
    pub(super) next: usize,
    pub(super) stack: Vec<Table<K>>,
    /// It stops before this one.
    pub(super) end: usize,
    /// If solutions are to be traced back.
    pub(super) log: Option<Log<K>>,
    /// The bytes of all tables but the top one.
    below: usize,
    under_way: Option<UnderWay<K>>,
    small: (Program<K>, Tracer<K>),
    batching: Batching<K>,
}

enum UnderWay<K> {
    Batch(Run<K>),
    Join(Join<K>),
}

impl<K: Key> Machine<K> {
    pub(super) fn new(setup: Setup, next: usize, stack: Vec<Table<K>>) -> Self {
        let (below, end) =
            (stack.iter().rev().skip(1).map(Table::bytes).sum(), setup.schedule.operations.len());
        let (log, under_way, small, batching) = Default::default();
        Self { setup, next, stack, end, log, below, under_way, small, batching }
    }

    /// One table without a state shows that there is no solution.
    pub(super) fn is_done(&self) -> bool {
        self.next == self.end || self.stack.last().is_some_and(|top| top.len() == 0)
    }

    /// With all its copies, and a weight as long as they are likely to get.
    pub(super) fn bytes_per_state(&self) -> f64 {
        let bits = self.stack.last().map_or(0, Table::bits) as u64;
        let bits = (bits * self.end as u64 / self.next.max(1) as u64) as usize;
        COPIES * (size_of::<K>() + 8 * self.setup.costs.limbs(bits)) as f64
    }

    /// About what the next operation takes, unless it has begun.
    pub(super) fn least_work(&self) -> Work {
        match (
            &self.under_way,
            &self.setup.schedule.operations[self.next].action,
            self.stack.last(),
        ) {
            (None, Action::Step(moves), Some(top)) => (top.len() * moves.len() * 8) as Work,
            _ => 0,
        }
    }

    /// Does a little, and returns the work. `None` if that takes more than the memory.
    pub(super) fn advance(&mut self, memory: usize, turn: Turn<'_>) -> Outcome<Option<Work>> {
        if let Some(log) = self.log.as_mut().filter(|_| self.under_way.is_none()) {
            log.note(self.next, &self.setup.schedule.operations[self.next].action, &self.stack);
        }
        let memory = memory.saturating_sub(self.log.as_ref().map_or(0, Log::bytes));
        let (schedule, top) = (Arc::clone(&self.setup.schedule), self.stack.last());
        let room = memory.saturating_sub(self.below);
        let operation = &schedule.operations[self.next];
        match (&mut self.under_way, &operation.action, &self.stack[..]) {
            (Some(UnderWay::Batch(run)), ..) => {
                let work = self.batching.advance(run, room, turn)?;
                let is_done = run.is_done();
                if work.is_none() {
                    // With more memory, it would begin again.
                    self.under_way = None;
                } else if let Some(UnderWay::Batch(run)) = self.under_way.take_if(|_| is_done) {
                    let (table, steps) = self.batching.end(run, &self.setup);
                    self.replace_top(table, steps);
                }
                Ok(work)
            }
            (Some(UnderWay::Join(join)), _, [.., lower, top]) => {
                if join.bytes() + top.bytes() > room {
                    return Ok(None);
                } else if let Some(work) = join.advance(lower, turn.monitor)? {
                    return Ok(Some(work));
                }
                self.below -= lower.bytes();
                self.stack.pop();
                if let Some(UnderWay::Join(join)) = self.under_way.take() {
                    self.replace_top(join.finish(), 1);
                }
                Ok(Some(1000))
            }
            (_, Action::Join(_), [.., top]) if 5 * top.bytes() > room => Ok(None),
            (_, Action::Join(fields), [.., lower, top]) => {
                self.under_way = Some(UnderWay::Join(Join::new(
                    lower,
                    top,
                    fields,
                    &operation.check,
                    &self.setup.costs,
                    self.setup.tuning.short_join,
                )));
                Ok(Some((top.len() * (60 + 8 * fields.len())) as Work))
            }
            (_, Action::Step(_), [.., top]) if top.len() <= self.setup.tuning.small_table => {
                self.advance_small(room, turn)
            }
            (_, Action::Step(_), [.., top]) if COPIES * top.bytes() as f64 > room as f64 => {
                Ok(None)
            }
            (_, Action::Step(_), _) => self.begin_batch(turn).map(Some),
            _ if room == 0 => Ok(None),
            _ => {
                self.below += top.map_or(0, Table::bytes);
                self.stack.push(Table::unit(&self.setup.costs));
                self.next += 1;
                Ok(Some(300))
            }
        }
    }

    /// An unbiased guess at the count, from tables that are thinned out to `most` states.
    pub(super) fn guess(
        mut self,
        most: usize,
        random: &mut Random,
        monitor: &Monitor,
    ) -> Outcome<Count> {
        let turn = Turn { until: Work::MAX, monitor, helpers: None };
        while !self.is_done() {
            match self.stack.last_mut() {
                Some(top) if self.under_way.is_none() && top.len() > most => {
                    monitor.spend(20 * top.len() as Work);
                    *top = top.thinned(most, random);
                }
                _ => monitor.spend(self.advance(usize::MAX, turn)?.unwrap_or(0)),
            }
        }
        Ok(self.stack.last().map(Table::total).unwrap_or_default())
    }

    fn replace_top(&mut self, table: Table<K>, operations: usize) {
        self.stack.pop();
        self.stack.push(table);
        self.next += operations;
    }

    /// Takes steps for as long as the table stays small, with all of it as one block.
    fn advance_small(&mut self, room: usize, turn: Turn<'_>) -> Outcome<Option<Work>> {
        let coming = self.next..self.end.min(self.next + 64);
        let ((program, tracer), [.., top]) = (&mut self.small, &self.stack[..]) else {
            return Ok(None);
        };
        program.begin(top.iter().map(|(key, _)| key), self.setup.costs.are_given());
        let (mut bits, mut taken) = (top.bits() + bit_length(top.len()), 0);
        for (step, _) in Step::all(&self.setup.schedule, coming) {
            bits += bit_length(step.moves.len());
            if !tracer.extend(
                program,
                &step,
                most_states::<K>(room, self.setup.costs.limbs(bits)),
                turn.monitor,
            )? {
                return Ok(None);
            }
            taken += 1;
            if program.outputs.len() > self.setup.tuning.small_table
                || tracer.work > self.setup.tuning.small_table as Work * 256
            {
                break;
            }
        }
        let limbs = self.setup.costs.limbs(bits);
        let mut registers = vec![0; program.registers * limbs];
        for (register, (_, weight)) in registers.chunks_exact_mut(limbs).zip(top.iter()) {
            register[..weight.len()].copy_from_slice(weight);
        }
        with_limbs!(limbs, program.run::<LIMBS>(&mut registers, limbs, &self.setup.costs));
        let (keys, mut weights) =
            (program.outputs.iter().map(|output| output.0).collect(), Vec::new());
        weights.reserve_exact(program.outputs.len() * limbs);
        program
            .outputs
            .iter()
            .for_each(|output| weights.extend(&registers[output.1 as usize * limbs..][..limbs]));
        let work = std::mem::take(&mut tracer.work) + (1000 + 3 * registers.len()) as Work;
        self.replace_top(Table::of(keys, weights, limbs), taken);
        Ok(Some(work))
    }

    fn begin_batch(&mut self, turn: Turn<'_>) -> Outcome<Work> {
        let Some(top) = self.stack.last_mut() else { return Ok(0) };
        let (run, work) = self.batching.begin(top, self.next..self.end, &self.setup, turn)?;
        self.under_way = Some(UnderWay::Batch(run));
        Ok(work)
    }
}
