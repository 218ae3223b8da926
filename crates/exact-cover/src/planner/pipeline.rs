//! The jobs of a list, whose solutions come out in one order however many threads work ahead.
//!
//! What a job does in a step depends on that job alone. Steps are handed out in the order of the
//! tree, and the work of each counts only then.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::panic::resume_unwind;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use cover_util::Lists;

use super::job::{Job, JobResult};
use super::tuning::Tuning;
use crate::control::{Background, Outcome, StopReason, Work, lock, shares};
use crate::engines::Query;
use crate::model::{Count, OptionId};
use crate::symmetry::Orbit;

/// How often a caller that waits for a helper reports progress.
const POLL_EVERY: Duration = Duration::from_millis(10);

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

/// The helpers go on while the caller deals with solutions, but not for long. They end with it.
pub(super) struct Pipeline {
    shared: Arc<Shared>,
    helpers: Option<Background>,
}

struct Shared {
    slots: Mutex<Slots>,
    changed: Condvar,
}

#[derive(Default)]
struct Slots {
    /// The last comes first.
    slots: Vec<Slot>,
    ids: u64,
    /// The size of all that waits to be handed out.
    waiting: usize,
    /// The work of all steps so far, and the amount after which helpers wait for the caller.
    worked: Work,
    horizon: Work,
    stopped: Option<StopReason>,
}

impl Pipeline {
    pub(super) fn new(jobs: Vec<Job>) -> Self {
        let mut slots = Slots::default();
        slots.insert(0, jobs, 1.0);
        Self {
            shared: Shared { slots: slots.into(), changed: Condvar::new() }.into(),
            helpers: None,
        }
    }

    pub(super) fn has_helpers(&self) -> bool {
        self.helpers.as_ref().is_some_and(|helpers| !helpers.is_empty())
    }

    /// Only the first call starts any.
    pub(super) fn start_helpers(&mut self, query: &Query) {
        let start = |_| {
            let (shared, mut query) = (Arc::clone(&self.shared), query.fork());
            // The caller may hold what its callback needs, and wait for a helper to end.
            query.monitor.is_quiet = true;
            move || shared.help(&query)
        };
        self.helpers
            .get_or_insert_with(|| Background::start((1..query.settings.threads).map(start)));
    }

    /// The next step, or `None` after the last.
    pub(super) fn next(&mut self, query: &Query) -> Outcome<Option<Yield>> {
        let shared = Arc::clone(&self.shared);
        let mut slots = lock(&shared.slots);
        loop {
            // The lead grows, so that a short list is not overrun by far.
            let lead =
                Tuning::of(query).listing_lead.saturating_mul(query.settings.threads as Work);
            slots.horizon = slots.worked + slots.worked.min(lead);
            shared.changed.notify_all();
            let Some(first) = slots.slots.last_mut() else { return Ok(None) };
            if let Some(next) = first.yields.pop_front() {
                slots.waiting -= next.size();
                return Ok(Some(next));
            } else if first.is_over {
                slots.slots.pop();
            } else if let Some(reason) = slots.stopped {
                drop(slots);
                self.end_helpers().unwrap_or_else(|panic| resume_unwind(panic));
                return Err(reason);
            } else if let Some((id, job)) = slots.take(query) {
                drop(slots);
                slots = shared.step(id, job, query);
            } else {
                drop(shared.changed.wait_timeout(slots, POLL_EVERY));
                query.monitor.poll()?;
                slots = lock(&shared.slots);
            }
        }
    }

    fn end_helpers(&mut self) -> thread::Result<()> {
        self.shared.stop();
        self.helpers.as_mut().map_or(Ok(()), Background::join)
    }
}

impl Drop for Pipeline {
    fn drop(&mut self) {
        drop(self.end_helpers());
    }
}

impl Shared {
    fn help(&self, query: &Query) {
        let _guard = StopOnExit(self);
        let mut slots = lock(&self.slots);
        while slots.stopped.is_none() {
            if slots.worked < slots.horizon
                && let Some((id, job)) = slots.take(query)
            {
                drop(slots);
                slots = self.step(id, job, query);
            } else {
                slots = self.changed.wait(slots).unwrap_or_else(PoisonError::into_inner);
            }
        }
    }

    fn step(&self, id: u64, mut job: Job, query: &Query) -> MutexGuard<'_, Slots> {
        let stepped = step(&mut job, query);
        let mut slots = lock(&self.slots);
        slots.put_back(id, job, stepped);
        self.changed.notify_all();
        slots
    }

    fn stop(&self) {
        lock(&self.slots).stopped.get_or_insert(StopReason::Cancelled);
        self.changed.notify_all();
    }
}

impl Slots {
    /// The first job that no thread has, unless too much is waiting already.
    fn take(&mut self, query: &Query) -> Option<(u64, Job)> {
        let first = self.slots.last()?;
        let is_needed = first.job.is_some() && first.yields.is_empty();
        let has_room = self.waiting < Tuning::of(query).listing_buffer.min(query.memory() / 16);
        let slot = self
            .slots
            .iter_mut()
            .rfind(|slot| slot.job.is_some())
            .filter(|_| is_needed || has_room)?;
        Some((slot.id, slot.job.take()?))
    }

    fn put_back(&mut self, id: u64, job: Job, stepped: Outcome<(Yield, Option<JobResult>)>) {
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
    let tuning = Tuning::of(&query);
    let mut keep = |solution: &[OptionId]| {
        solutions.push(solution.iter().copied());
        let is_enough = solutions.values().len() > tuning.listing_buffer / 64;
        if is_enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let result = job.advance_by(tuning.listing_step, &mut keep, &query)?;
    if result.as_ref().is_some_and(|result| result.chart.is_some()) {
        // A cube without rows.
        solutions.push(job.subtree.task.forced.iter().copied());
    }
    let (work, orbit) = (query.monitor.spent(), job.subtree.orbit.clone());
    Ok((Yield { work, done: 0.0, counted: Count::ZERO, solutions, orbit }, result))
}

/// A helper that panics must not leave the caller waiting for its step.
struct StopOnExit<'a>(&'a Shared);

impl Drop for StopOnExit<'_> {
    fn drop(&mut self) {
        self.0.stop();
    }
}
