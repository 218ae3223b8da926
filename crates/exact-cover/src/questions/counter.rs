//! One count, shared by any number of the caller's threads.

use std::fmt;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard};

use super::frequencies::{Frequencies, Tally};
use super::ledger::{Ledger, Ticket};
use super::tuning::Tuning;
use crate::control::{Executor, Progress, StopReason, Stopped, lock};
use crate::engines::{Goal, Query};
use crate::model::{Count, Task};
use crate::planner::{Job, JobResult, Snapshot, Subtree, weigh};

/// A count that threads work on together, and that can be saved while it runs.
///
/// ```
/// use exact_cover::{Problem, Solver};
///
/// let counter = Solver::new(&Problem::from_dlx("a b\na\nb\na b")?).counter();
/// std::thread::scope(|scope| {
///     scope.spawn(|| counter.work());
///     counter.work();
/// });
/// assert_eq!(counter.result()?, 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Counter {
    query: Query,
    ledger: Mutex<Ledger>,
    /// Where the options of the solutions are counted too.
    tally: Option<Tally>,
}

impl fmt::Debug for Counter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Counter").field("progress", &self.progress()).finish_non_exhaustive()
    }
}

impl Counter {
    pub(crate) fn new(query: Query, snapshot: Snapshot) -> Self {
        query.monitor.publish(if snapshot.tasks.is_empty() { 1.0 } else { 0.0 }, &snapshot.counted);
        snapshot.head_start.0.advice.iter().for_each(|advice| _ = query.advice.set(advice.clone()));
        Self { query, ledger: Mutex::new(Ledger::new(snapshot.into())), tally: None }
    }

    pub(crate) fn frequencies(query: Query) -> Result<Frequencies, Stopped> {
        let jobs = vec![Job::charting(Subtree::new(Task::whole()), Goal::List)];
        let ledger = Mutex::new(Ledger::new(JobResult { jobs, ..JobResult::default() }));
        let counter = Self { tally: Some(Tally::new(&query)), query, ledger };
        let threads = if counter.prepare() { counter.query.settings.threads } else { 1 };
        Executor::<Query>::on_threads(threads, || counter.work());
        let total = counter.result()?;
        Ok(counter
            .tally
            .unwrap_or_else(|| Tally::new(&counter.query))
            .finish(total, &counter.query))
    }

    /// Does the first moments of the work, and tells whether more threads could help with the rest.
    /// Calling it is optional: it spares small problems the cost of starting threads.
    pub fn prepare(&self) -> bool {
        self.weigh_tasks();
        let until = self.query.monitor.spent() + Tuning::of(&self.query).short_question;
        let take = || self.take(&mut lock(&self.ledger));
        while let Some((ticket, job)) = take() {
            self.run(ticket, job, true);
            let left = until.saturating_sub(self.query.monitor.spent());
            if lock(&self.ledger).next_work() >= left as f64 {
                break;
            }
        }
        let ledger = lock(&self.ledger);
        ledger.stopped.is_none() && (ledger.has_waiting() || ledger.has_running())
    }

    /// Works on the count until it has ended or was stopped. Threads may join at any time.
    pub fn work(&self) {
        self.weigh_tasks();
        self.query.executor.members.fetch_add(1, Relaxed);
        let mut ledger = lock(&self.ledger);
        loop {
            if let Some((ticket, job)) = self.take(&mut ledger) {
                drop(ledger);
                self.run(ticket, job, false);
                ledger = lock(&self.ledger);
            } else if ledger.has_running() {
                self.query.executor.stand_by(ledger, &self.query);
                ledger = lock(&self.ledger);
            } else {
                break;
            }
        }
        self.query.executor.members.fetch_sub(1, Relaxed);
    }

    /// The total. It does whatever work is left first.
    ///
    /// # Errors
    /// A limit stopped the count. [`snapshot`](Self::snapshot) has what is left.
    pub fn result(&self) -> Result<Count, Stopped> {
        self.work();
        let ledger = lock(&self.ledger);
        match ledger.stopped.filter(|_| ledger.has_waiting()) {
            Some(reason) => Err(Stopped::new(reason, ledger.snapshot().counted)),
            None => Ok(ledger.solutions()),
        }
    }

    /// What has been counted and what is left, for [`Solver::resume`](crate::Solver::resume).
    /// The threads at work wait only while it is copied.
    pub fn snapshot(&self) -> Snapshot {
        let mut snapshot = lock(&self.ledger).snapshot().of(&self.query.problem);
        if !snapshot.tasks.is_empty() {
            snapshot.head_start.0.advice = self.query.advice.get().cloned();
        }
        snapshot
    }

    /// How far the count has come.
    pub fn progress(&self) -> Progress {
        self.query.monitor.progress()
    }

    /// The tasks of a snapshot differ vastly in size, which the progress should allow for.
    fn weigh_tasks(&self) {
        let Some(tasks) = lock(&self.ledger).unweighed_tasks() else { return };
        // A limit on nodes is better spent on the count. A stop is met again by the first job.
        if self.query.monitor.allowance() == Ok(u64::MAX)
            && let Ok(forecasts) = weigh(tasks, &self.query)
        {
            lock(&self.ledger).reweigh(&forecasts);
        }
    }

    fn take(&self, ledger: &mut Ledger) -> Option<(Ticket, Job)> {
        let is_first = !ledger.has_running();
        let taken = ledger.take()?;
        let is_alone = taken.1.runs_alone || is_first && !ledger.has_waiting();
        self.query.executor.has_one_job.store(is_alone, Relaxed);
        Some(taken)
    }

    fn run(&self, ticket: Ticket, mut job: Job, one_step: bool) {
        let _guard = AbandonOnPanic(self, ticket);
        let mut listed = Vec::new();
        loop {
            let outcome = match &self.tally {
                Some(tally) => tally.advance(&mut job, &mut listed, &self.query),
                None => job.advance(&self.query),
            };
            if let Ok(Some(result)) = outcome {
                let mut ledger = lock(&self.ledger);
                ledger.settle(ticket, result);
                return self.announce(ledger);
            }
            let snapshot = job.snapshot(matches!(outcome, Err(StopReason::NodeLimit)));
            let mut ledger = lock(&self.ledger);
            ledger.update(ticket, snapshot, job.fraction);
            if let Some(reason) = outcome.err().or(ledger.stopped) {
                ledger.abandon(ticket, reason);
                return self.announce(ledger);
            } else if one_step && listed.is_empty() {
                ledger.put_back(ticket, job);
                return self.announce(ledger);
            }
            self.query.monitor.publish(ledger.fraction(), &ledger.solutions());
        }
    }

    fn announce(&self, ledger: MutexGuard<'_, Ledger>) {
        let (fraction, solutions) = (ledger.fraction(), ledger.solutions());
        let is_finished = !ledger.has_waiting() && !ledger.has_running();
        self.query.executor.wake();
        drop(ledger);
        match is_finished {
            true => self.query.monitor.finish(&solutions),
            false => self.query.monitor.publish(fraction, &solutions),
        }
    }
}

/// A panic in the caller's callback must not leave other threads waiting for the job.
struct AbandonOnPanic<'a>(&'a Counter, Ticket);

impl Drop for AbandonOnPanic<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            lock(&self.0.ledger).abandon(self.1, StopReason::Cancelled);
            self.0.query.executor.wake();
        }
    }
}

#[test]
fn a_lone_job_gets_all_the_memory_however_many_threads_wait() {
    let solver = crate::Solver::new(&crate::Problem::from_dlx("a\na\na").unwrap()).memory(6400);
    for (jobs, share) in [(1, 6400), (2, 62)] {
        let tasks = vec![crate::Task::whole(); jobs];
        let counter = solver.resume(Snapshot::new(Count::ZERO, tasks)).unwrap();
        counter.query.executor.members.store(64, Relaxed);
        while counter.take(&mut lock(&counter.ledger)).is_some() {
            assert_eq!(counter.query.memory(), share);
        }
    }
}

#[test]
fn parts_that_were_conditioned_get_all_the_memory_in_turn() {
    let solver = crate::Solver::new(&crate::tests::problems::dominoes(18, 18)).memory(400_000);
    let counter = solver.counter();
    counter.query.executor.members.store(4, Relaxed);
    let mut parts = 0;
    let take = || counter.take(&mut lock(&counter.ledger));
    while let Some((ticket, job)) = take().filter(|_| parts < 3) {
        parts += usize::from(job.runs_alone);
        assert!(take().is_none() && counter.query.memory() == 400_000);
        counter.run(ticket, job, false);
    }
    assert_eq!(parts, 3);
}
