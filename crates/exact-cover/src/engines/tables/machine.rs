//! Runs a schedule on a stack of tables, and pauses between any two parts of an operation.

use std::ops::Range;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use cover_util::Random;

use super::batch::{Batch, Bucket, Scratch, Shapes};
use super::join::Join;
use super::key::Key;
use super::log::Log;
use super::lookahead::Lookahead;
use super::program::{Program, Step, Tracer};
use super::schedule::{Action, Schedule};
use super::table::{Costs, Table, with_limbs};
use super::tuning::Tuning;
use crate::control::{Monitor, Outcome, Work, lock};
use crate::engines::Turn;
use crate::matrix::Matrix;
use crate::model::Count;

/// The table that is read, the one that is written, and one that a checkpoint holds on to.
const COPIES: usize = 3;

pub(super) struct Machine<K> {
    pub(super) matrix: Arc<Matrix>,
    pub(super) schedule: Arc<Schedule>,
    /// The operations before this one have made the stack.
    pub(super) next: usize,
    pub(super) stack: Vec<Table<K>>,
    /// It stops before this one.
    pub(super) end: usize,
    pub(super) costs: Costs,
    /// If solutions are to be traced back.
    pub(super) log: Option<Log<K>>,
    /// The bytes of all tables but the top one.
    below: usize,
    under_way: Option<UnderWay<K>>,
    pub(super) tuning: Tuning,
    small: (Program<K>, Tracer<K>),
    last_batch: Option<Arc<Batch<K>>>,
}

enum UnderWay<K> {
    /// The top table has been dealt into the buckets.
    Batch {
        batch: Arc<Batch<K>>,
        buckets: Vec<Bucket<K>>,
        made: Table<K>,
    },
    Join(Join<K>),
}

impl<K: Key> Machine<K> {
    pub(super) fn new(
        matrix: Arc<Matrix>,
        schedule: Arc<Schedule>,
        next: usize,
        stack: Vec<Table<K>>,
        tuning: Tuning,
    ) -> Self {
        let below = stack.iter().rev().skip(1).map(Table::bytes).sum();
        Self {
            end: schedule.operations.len(),
            costs: Costs::default(),
            log: None,
            matrix,
            schedule,
            next,
            stack,
            below,
            under_way: None,
            tuning,
            small: Default::default(),
            last_batch: None,
        }
    }

    /// One table without a state shows that there is no solution.
    pub(super) fn is_done(&self) -> bool {
        self.next == self.end || self.stack.last().is_some_and(|top| top.len() == 0)
    }

    /// With all its copies, and a weight as long as they are likely to get.
    pub(super) fn bytes_per_state(&self) -> f64 {
        let bits = self.stack.last().map_or(0, Table::bits) * self.end / self.next.max(1);
        (COPIES * (size_of::<K>() + 8 * self.costs.limbs(bits))) as f64
    }

    /// About what the next operation takes, unless it has begun.
    pub(super) fn least_work(&self) -> Work {
        match (&self.under_way, &self.schedule.operations[self.next].action, self.stack.last()) {
            (None, Action::Step(moves), Some(top)) => (top.len() * moves.len() * 8) as Work,
            _ => 0,
        }
    }

    /// Does a little, and returns the work. `None` if that takes more than the memory.
    pub(super) fn advance(&mut self, memory: usize, turn: Turn<'_>) -> Outcome<Option<Work>> {
        if let Some(log) = self.log.as_mut().filter(|_| self.under_way.is_none()) {
            log.note(self.next, &self.schedule.operations[self.next].action, &self.stack);
        }
        let memory = memory.saturating_sub(self.log.as_ref().map_or(0, Log::bytes));
        let (schedule, top) = (Arc::clone(&self.schedule), self.stack.last());
        let room = memory.saturating_sub(self.below);
        let operation = &schedule.operations[self.next];
        match (&mut self.under_way, &operation.action, &self.stack[..]) {
            (Some(UnderWay::Batch { .. }), ..) => self.advance_batch(room, turn),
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
                    &self.costs,
                    self.tuning.short_join,
                )));
                Ok(Some((top.len() * (60 + 8 * fields.len())) as Work))
            }
            (_, Action::Step(_), [.., top]) if top.len() <= self.tuning.small_table => {
                self.advance_small(room, turn)
            }
            (_, Action::Step(_), [.., top]) if COPIES * top.bytes() > room => Ok(None),
            (_, Action::Step(_), _) => self.begin_batch(turn).map(Some),
            _ if room == 0 => Ok(None),
            _ => {
                self.below += top.map_or(0, Table::bytes);
                self.stack.push(Table::unit(&self.costs));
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

    /// The operations that may be taken at once.
    fn coming(&self) -> Range<usize> {
        self.next..self.end.min(self.next + 64)
    }

    /// Takes steps for as long as the table stays small, with all of it as one block.
    fn advance_small(&mut self, room: usize, turn: Turn<'_>) -> Outcome<Option<Work>> {
        let coming = self.coming();
        let ((program, tracer), [.., top]) = (&mut self.small, &self.stack[..]) else {
            return Ok(None);
        };
        program.begin(top.iter().map(|(key, _)| key), self.costs.are_given());
        let (mut bits, mut taken) = (top.bits() + bit_length(top.len()), 0);
        for (step, _) in Step::all(&self.schedule, coming) {
            bits += bit_length(step.moves.len());
            if !tracer.extend(
                program,
                &step,
                most_states::<K>(room, self.costs.limbs(bits)),
                turn.monitor,
            )? {
                return Ok(None);
            }
            taken += 1;
            if program.outputs.len() > self.tuning.small_table
                || tracer.work > self.tuning.small_table as Work * 256
            {
                break;
            }
        }
        let limbs = self.costs.limbs(bits);
        let mut registers = vec![0; program.registers * limbs];
        for (register, (_, weight)) in registers.chunks_exact_mut(limbs).zip(top.iter()) {
            register[..weight.len()].copy_from_slice(weight);
        }
        with_limbs!(limbs, program.run::<LIMBS>(&mut registers, limbs, &self.costs));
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
        let Some(top) = self.stack.pop() else { return Ok(0) };
        let (states, (steps, touched)) = (top.len(), self.batch_steps(&top, turn)?);
        let growth: usize = steps.iter().map(|step| bit_length(step.moves.len())).sum();
        let bits = top.bits() + bit_length(states) + growth;
        let mut scratches =
            self.last_batch.take().map(|last| std::mem::take(&mut *lock(&last.scratches)));
        scratches.iter_mut().flatten().for_each(Scratch::forget_shapes);
        let shapes = Shapes::new(states / 8 + 64, self.tuning.kept_instructions).into();
        let (limbs, scratches) =
            (self.costs.limbs(bits), Mutex::new(scratches.unwrap_or_default()));
        let batch = Batch { steps, touched, limbs, costs: self.costs.clone(), shapes, scratches };
        let lookahead = self.lookahead(&top);
        let work =
            lookahead.as_ref().map_or(0, |lookahead| lookahead.work) + 12 + 2 * limbs as Work;
        // Even a small table has enough for threads to end together.
        let shared = (8 * states / self.tuning.bucket_states).min(self.tuning.least_buckets);
        let buckets = states.div_ceil(self.tuning.bucket_states).max(shared);
        let buckets = batch.deal(top, lookahead, buckets, turn)?;
        self.stack.push(Table { limbs, chunks: buckets.concat() });
        let made = Table { limbs, chunks: Vec::with_capacity(buckets.len()) };
        self.under_way = Some(UnderWay::Batch { batch: batch.into(), buckets, made });
        Ok(states as Work * work)
    }

    /// The steps of the next batch, and the fields that they touch.
    fn batch_steps(&mut self, table: &Table<K>, turn: Turn<'_>) -> Outcome<(Vec<Step<K>>, K)> {
        let states = bit_length(table.len()) as f64;
        let entropy = states / f64::from(self.schedule.widths[self.next].max(1));
        // Too few blocks would share no shapes.
        let most = self.tuning.block_bits.min(states - 4.0);
        let (mut steps, mut masks) = (Vec::new(), vec![K::zero()]);
        for (step, touched) in Step::all(&self.schedule, self.coming()) {
            let wider = masks[steps.len()] | touched;
            if !steps.is_empty() && entropy * f64::from(wider.count_ones()) > most {
                break;
            }
            steps.push(step);
            masks.push(wider);
        }
        // A bucket cannot pause, so its blocks must not grow without bounds.
        let (touched, (program, tracer)) = (masks[steps.len()], &mut self.small);
        let sample =
            table.chunks.iter().filter_map(|chunk| chunk.keys.get(chunk.keys.len() / 2)).next();
        if let Some(&sample) = sample.filter(|_| steps.len() > 1) {
            let block = turn.map(table.chunks.clone(), move |chunk, _| {
                let alike = chunk.keys.iter().filter(|&&key| ((key ^ sample) & !touched).is_zero());
                Ok(Vec::from_iter(alike.map(|&key| key & touched)))
            })?;
            program.begin(block.into_iter().flatten().take(1 << 12), false);
            let most = self.tuning.batch_growth * (program.outputs.len() + 8);
            for taken in 1..steps.len() {
                let fits = tracer.extend(program, &steps[taken - 1], 8 * most, turn.monitor)?;
                if !fits || program.outputs.len() > most || program.outputs.is_empty() {
                    steps.truncate(taken);
                    break;
                }
            }
        }
        let touched = masks[steps.len()];
        Ok((steps, touched))
    }

    /// `None` unless a sample shows that it pays.
    fn lookahead(&self, table: &Table<K>) -> Option<Lookahead> {
        let states = Some(table.len()).filter(|&states| states >= self.tuning.pruned_table)?;
        let lookahead = Lookahead::new(&self.matrix, &self.schedule, self.next)?;
        let keys = table
            .chunks
            .iter()
            .flat_map(|chunk| chunk.keys.iter().copied().step_by(states / 256 + 1));
        let sample = Vec::from_iter(keys.take(256));
        let dead = lookahead.dead(&sample);
        let dead =
            (0..sample.len()).filter(|place| dead[place / 64] >> (place % 64) & 1 == 1).count();
        (dead as f64 * self.tuning.dead_state > (sample.len() as Work * lookahead.work) as f64)
            .then_some(lookahead)
    }

    fn advance_batch(&mut self, room: usize, turn: Turn<'_>) -> Outcome<Option<Work>> {
        let Some(UnderWay::Batch { batch, buckets, made }) = &mut self.under_way else {
            return Ok(None);
        };
        let round = if turn.threads() > 1 { 32 * turn.threads() } else { 1 };
        let round = Vec::from_iter(buckets[made.chunks.len()..].iter().take(round).cloned());
        let left = room.saturating_sub(made.bytes() + self.stack.last().map_or(0, Table::bytes));
        let is_busy = |bucket: &&Bucket<K>| bucket.iter().any(|part| !part.keys.is_empty());
        let at_once = turn.threads().min(round.iter().filter(is_busy).count()).max(1);
        let (shared, taken, mut work) = (Arc::clone(batch), AtomicUsize::new(0), 0);
        let advance = move |bucket: Bucket<K>, monitor: &Monitor| {
            let most =
                most_states::<K>(left.saturating_sub(taken.load(Relaxed)) / at_once, shared.limbs);
            let made = shared.advance(&bucket, most, at_once, monitor)?;
            taken.fetch_add(made.as_ref().map_or(0, |(chunk, _)| chunk.bytes()), Relaxed);
            Ok(made)
        };
        for result in turn.map(round, advance)? {
            let Some((chunk, own)) = result else { return Ok(None) };
            made.chunks.push(chunk.into());
            work += own;
        }
        if made.chunks.len() == buckets.len()
            && let Some(UnderWay::Batch { batch, made, .. }) = self.under_way.take()
        {
            self.replace_top(made, batch.steps.len());
            self.last_batch = Some(batch);
        }
        Ok(Some(work))
    }
}

/// A choice among so many moves, or none, makes weights longer by at most this.
fn bit_length(number: usize) -> usize {
    (usize::BITS - number.leading_zeros()) as usize
}

/// What fits in so many bytes, with a register, a place in the tracer and one in the table each.
fn most_states<K>(bytes: usize, limbs: usize) -> usize {
    (bytes / (8 * size_of::<K>() + 16 * limbs)).min(1 << 30)
}
