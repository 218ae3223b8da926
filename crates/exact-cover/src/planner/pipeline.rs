//! The jobs of a list, whose solutions come out in one order however many threads work ahead.
//!
//! What a job does in a step depends on that job alone. Steps are handed out in the order of the
//! tree, and the work of each counts only then.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex, PoisonError};

use super::job::{Job, JobResult};
use crate::control::{Outcome, StopReason, Work, in_parallel, lock, shares};
use crate::engines::Query;
use crate::model::{Count, OptionId};
use crate::symmetry::Orbit;
use crate::util::Lists;

/// What one step of a job came to.
pub(super) struct Yield {
    pub(super) work: Work,
    /// The part of the whole tree that it finished, and the solutions of that part.
    pub(super) done: f64,
    pub(super) counted: Count,
    /// Each stands for all its images in the orbit.
    pub(super) solutions: Lists<OptionId>,
    pub(super) orbit: Orbit,
}

impl Yield {
    fn size(&self) -> usize {
        self.solutions.values().len() + self.solutions.len() + 64
    }
}

struct Slot {
    id: u64,
    /// `None` while a thread has it, and once it is over.
    job: Option<Job>,
    is_over: bool,
    share: f64,
    yields: VecDeque<Yield>,
}

#[derive(Default)]
pub(super) struct Pipeline {
    /// The last comes first.
    slots: Vec<Slot>,
    ids: u64,
    /// The size of all that waits to be handed out.
    waiting: usize,
    /// The work of all steps so far.
    worked: Work,
    busy: usize,
    stopped: Option<StopReason>,
}

impl Pipeline {
    pub(super) fn new(jobs: Vec<Job>) -> Self {
        let mut pipeline = Self::default();
        pipeline.insert(0, jobs, 1.0);
        pipeline
    }

    /// The next step, or `None` after the last.
    pub(super) fn next(&mut self, threads: usize, query: &Query) -> Outcome<Option<Yield>> {
        while let Some(slot) = self.slots.last_mut() {
            if let Some(next) = slot.yields.pop_front() {
                self.waiting -= next.size();
                return Ok(Some(next));
            } else if slot.is_over {
                self.slots.pop();
            } else if let Some(reason) = self.stopped {
                return Err(reason);
            } else if threads > 1 {
                self.work_ahead(threads, query);
            } else if let Some((id, mut job)) = self.take(true, query) {
                let stepped = step(&mut job, query);
                self.put_back(id, job, stepped);
            }
        }
        Ok(None)
    }

    /// A round on all threads. Rounds grow, so that the first solutions do not wait long.
    fn work_ahead(&mut self, threads: usize, query: &Query) {
        let end =
            self.worked + (self.worked / 2).min(query.tuning().listing_round * threads as Work);
        let (shared, step_ended) = (Mutex::new((self, true)), Condvar::new());
        in_parallel(threads, vec![(); threads], &mut Vec::new(), |(), (): &mut ()| {
            let _guard = WakeOnPanic(&shared, &step_ended);
            let mut round = lock(&shared);
            while round.0.stopped.is_none() && (round.1 || round.0.worked < end) {
                let is_first = std::mem::take(&mut round.1);
                if let Some((id, mut job)) = round.0.take(is_first, query) {
                    drop(round);
                    let stepped = step(&mut job, query);
                    round = lock(&shared);
                    round.0.put_back(id, job, stepped);
                    step_ended.notify_all();
                } else if round.0.busy > 0 {
                    round = step_ended.wait(round).unwrap_or_else(PoisonError::into_inner);
                } else {
                    break;
                }
            }
        });
    }

    /// The first job that no thread has, unless too much is waiting already.
    fn take(&mut self, is_needed: bool, query: &Query) -> Option<(u64, Job)> {
        let has_room = self.waiting < query.tuning().listing_buffer.min(query.memory() / 16);
        let slot = self
            .slots
            .iter_mut()
            .rfind(|slot| slot.job.is_some())
            .filter(|_| is_needed || has_room)?;
        self.busy += 1;
        Some((slot.id, slot.job.take()?))
    }

    fn put_back(&mut self, id: u64, job: Job, stepped: Outcome<(Yield, Option<JobResult>)>) {
        self.busy -= 1;
        let Some(place) = self.slots.iter().rposition(|slot| slot.id == id) else { return };
        let (mut made, result) = match stepped {
            Ok(stepped) => stepped,
            Err(reason) => return self.stopped = self.stopped.or(Some(reason)),
        };
        let (slot, mut jobs) = (&mut self.slots[place], Vec::new());
        match result {
            None => slot.job = Some(job),
            Some(result) => {
                made.done = if result.jobs.is_empty() { slot.share } else { 0.0 };
                (slot.is_over, made.counted, jobs) = (true, result.counted, result.jobs);
            }
        }
        (self.worked, self.waiting) = (self.worked + made.work, self.waiting + made.size());
        slot.yields.push_back(made);
        let share = slot.share;
        self.insert(place, jobs, share);
    }

    fn insert(&mut self, place: usize, jobs: Vec<Job>, share: f64) {
        let shares = shares(jobs.iter().map(|job| job.subtree.forecast), share);
        let slots = jobs.into_iter().zip(shares).rev().map(|(job, share)| {
            self.ids += 1;
            Slot { id: self.ids, job: Some(job), is_over: false, share, yields: VecDeque::new() }
        });
        self.slots.splice(place..place, slots);
    }
}

fn step(job: &mut Job, query: &Query) -> Outcome<(Yield, Option<JobResult>)> {
    let (query, mut solutions) = (query.fork(), Lists::with_capacity(0, 0));
    let tuning = query.tuning();
    let mut keep = |solution: &[OptionId]| {
        solutions.push(solution.iter().copied());
        let is_enough = solutions.values().len() > tuning.listing_buffer / 64;
        if is_enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let result = job.advance_by(tuning.listing_step, &mut keep, &query)?;
    if result.as_ref().is_some_and(|result| result.diagram.is_some()) {
        // A cube without rows.
        solutions.push(job.subtree.task.forced.iter().copied());
    }
    let (work, orbit) = (query.monitor.spent(), job.subtree.orbit.clone());
    Ok((Yield { work, done: 0.0, counted: Count::ZERO, solutions, orbit }, result))
}

/// A panic in the caller's callback must not leave other threads waiting for the step.
struct WakeOnPanic<'a, 'b>(&'a Mutex<(&'b mut Pipeline, bool)>, &'a Condvar);

impl Drop for WakeOnPanic<'_, '_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            lock(self.0).0.stopped = Some(StopReason::Cancelled);
            self.1.notify_all();
        }
    }
}
