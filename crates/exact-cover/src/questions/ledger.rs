//! The ledger of a count: every solution is counted, or in exactly one job that waits or runs.

use std::collections::BTreeMap;

use crate::control::{Forecast, StopReason, shares};
use crate::model::{Count, Task};
use crate::planner::{Job, JobResult, Snapshot};

/// A job that a thread has taken, as it last described itself.
struct Running {
    snapshot: Snapshot,
    share: f64,
    fraction: f64,
    is_alone: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Ticket(u64);

#[derive(Default)]
pub(crate) struct Ledger {
    counted: Count,
    /// A stack, which keeps snapshots short. Each job has its share of the whole work.
    waiting: Vec<(Job, f64)>,
    running: BTreeMap<Ticket, Running>,
    tickets: u64,
    done: f64,
    is_weighed: bool,
    pub(crate) stopped: Option<StopReason>,
}

impl Ledger {
    pub(crate) fn new(result: JobResult) -> Self {
        let mut ledger = Self::default();
        ledger.enter(result, 1.0);
        ledger
    }

    fn enter(&mut self, JobResult { counted, jobs, .. }: JobResult, share: f64) {
        self.counted += &counted;
        if jobs.is_empty() {
            self.done += share;
        }
        let shares = shares(jobs.iter().map(|job| job.subtree.forecast), share);
        let start = self.waiting.len();
        self.waiting.extend(jobs.into_iter().zip(shares));
        // The largest goes first, so that threads end together on small ones.
        self.waiting[start..].sort_by(|a, b| a.1.total_cmp(&b.1));
        debug_assert!((self.shares() - 1.0).abs() < 1e-6, "the shares add up to {}", self.shares());
    }

    /// The whole work, as the sum of what is done, running and waiting.
    fn shares(&self) -> f64 {
        let running = self.running.values().map(|job| job.share);
        self.done + self.waiting.iter().map(|job| job.1).chain(running).sum::<f64>()
    }

    pub(crate) fn take(&mut self) -> Option<(Ticket, Job)> {
        let is_open = self.stopped.is_none() && !self.running.values().any(|job| job.is_alone);
        let may_begin =
            |(job, _): &mut (Job, f64)| is_open && (!job.runs_alone || self.running.is_empty());
        let (job, share) = self.waiting.pop_if(may_begin)?;
        self.tickets += 1;
        let running = Running {
            snapshot: job.snapshot(false),
            share,
            fraction: job.fraction,
            is_alone: job.runs_alone,
        };
        self.running.insert(Ticket(self.tickets), running);
        Some((Ticket(self.tickets), job))
    }

    pub(crate) fn update(&mut self, ticket: Ticket, snapshot: Snapshot, fraction: f64) {
        if let Some(running) = self.running.get_mut(&ticket) {
            (running.snapshot, running.fraction) = (snapshot, fraction);
        }
    }

    /// Replaces a running job by what it came to.
    pub(crate) fn settle(&mut self, ticket: Ticket, result: JobResult) {
        debug_assert!(self.running.contains_key(&ticket), "a job is settled once");
        if let Some(Running { share, fraction, .. }) = self.running.remove(&ticket) {
            self.done += share * fraction;
            self.enter(result, share * (1.0 - fraction));
        }
    }

    pub(crate) fn put_back(&mut self, ticket: Ticket, job: Job) {
        self.waiting.extend(self.running.remove(&ticket).map(|running| (job, running.share)));
    }

    /// Replaces a running job by its last description.
    pub(crate) fn abandon(&mut self, ticket: Ticket, reason: StopReason) {
        self.stopped.get_or_insert(reason);
        let snapshot = self.running.get_mut(&ticket).map(|job| std::mem::take(&mut job.snapshot));
        self.settle(ticket, snapshot.unwrap_or_default().into());
    }

    pub(crate) fn has_waiting(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// The work that is forecast for the job that would be taken next.
    pub(crate) fn next_work(&self) -> f64 {
        self.waiting.last().map_or(0.0, |(job, _)| job.subtree.forecast.work)
    }

    pub(crate) fn has_running(&self) -> bool {
        !self.running.is_empty()
    }

    pub(crate) fn solutions(&self) -> Count {
        self.running.values().fold(self.counted.clone(), |sum, job| sum + &job.snapshot.counted)
    }

    pub(crate) fn fraction(&self) -> f64 {
        self.done + self.running.values().map(|job| job.share * job.fraction).sum::<f64>()
    }

    pub(crate) fn snapshot(&self) -> Snapshot {
        let mut whole = Snapshot::new(self.counted.clone(), Vec::new());
        let running = self.running.values().map(|job| job.snapshot.clone());
        for part in self.waiting.iter().map(|(job, _)| job.snapshot(false)).chain(running) {
            whole.absorb(part);
        }
        whole
    }

    /// The tasks that the count began with, once, and only if there are several.
    pub(crate) fn unweighed_tasks(&mut self) -> Option<Vec<Task>> {
        let is_new = !std::mem::replace(&mut self.is_weighed, true) && self.waiting.len() > 1;
        is_new.then(|| self.snapshot().tasks)
    }

    /// Gives those tasks their shares, unless another thread has begun on them.
    pub(crate) fn reweigh(&mut self, forecasts: &[Forecast]) {
        if self.tickets == 0 {
            let shares = shares(forecasts.iter().copied(), 1.0);
            self.waiting.iter_mut().zip(shares).for_each(|(job, share)| job.1 = share);
        }
    }
}
