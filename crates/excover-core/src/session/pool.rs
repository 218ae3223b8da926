//! Shares counts and batches among threads, which start only once the work has proved worth it.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;

use exact_cover::{Count, Counter, Problem, Stopped};
use web_time::Instant;

use super::{Job, Pool, Session, lock};
use crate::error::Result;

/// A batch that is over sooner than this would gain nothing from threads.
const SHORT: Duration = Duration::from_millis(2);

impl Session {
    pub(super) fn threads(&self) -> usize {
        self.settings.threads.as_ref().map_or(1, |threads| threads.count().max(1))
    }

    pub(super) fn pool(&self) -> Option<&dyn Pool> {
        let start = || {
            let threads = self.settings.threads.as_ref().filter(|threads| threads.count() > 1)?;
            let warn = |error: &_| {
                self.warn(&format!("using one thread, as {} failed: {error}", threads.count()))
            };
            threads.start().inspect_err(warn).ok()
        };
        self.pool.get_or_init(start).as_deref()
    }

    pub(super) fn threads_started(&self) -> usize {
        if matches!(self.pool.get(), Some(Some(_))) { self.threads() } else { 1 }
    }

    /// Works on a count until it ends, together with every thread that is or becomes free.
    pub(super) fn work_on(&self, counter: &Arc<Counter>) {
        if counter.prepare()
            && let Some(pool) = self.pool()
        {
            for _ in 1..self.threads() {
                // Nobody waits for a worker, and one that comes too late keeps no memory alive.
                let counter = Arc::downgrade(counter);
                let work = move || counter.upgrade().iter().for_each(|counter| counter.work());
                pool.spawn(Box::new(work));
            }
        }
        counter.work();
    }

    /// The count of a problem that tells no progress, on all threads.
    pub(crate) fn count_of(&self, problem: &Problem) -> Result<Count, Stopped> {
        self.search_with(self.memory_of_count(), self.sharp(), problem, |solver| {
            let counter = Arc::new(solver.counter());
            self.work_on(&counter);
            counter.result()
        })
    }

    /// Answers the jobs, several at once if there are enough, and delivers the answers in order.
    /// The first failure in that order ends it all.
    pub(crate) fn in_order<J: Send, A: Send>(
        &self,
        mut jobs: impl Iterator<Item = Result<J>> + Send,
        answer: impl Fn(J) -> Result<A> + Sync,
        mut deliver: impl FnMut(A) -> Result<()>,
    ) -> Result<()> {
        let start = Instant::now();
        let mut next = jobs.next();
        while let Some(job) = next {
            deliver(answer(job?)?)?;
            next = jobs.next().map(|job| self.go_on().and(job));
            if next.is_some()
                && start.elapsed() > SHORT
                && let Some(pool) = self.pool()
            {
                let mut ahead = Vec::from_iter(next);
                ahead.extend(jobs.by_ref().take(self.threads() - 1));
                let workers = ahead.len();
                *lock(&self.puzzles_at_once) = workers;
                let jobs = ahead.into_iter().chain(jobs);
                let done = self.in_parallel(pool, workers, jobs, answer, deliver);
                *lock(&self.puzzles_at_once) = 1;
                return done;
            }
        }
        Ok(())
    }

    fn in_parallel<J: Send, A: Send>(
        &self,
        pool: &dyn Pool,
        workers: usize,
        jobs: impl Iterator<Item = Result<J>> + Send,
        answer: impl Fn(J) -> Result<A> + Sync,
        mut deliver: impl FnMut(A) -> Result<()>,
    ) -> Result<()> {
        let jobs = Mutex::new(jobs.fuse().enumerate());
        let take = || lock(&jobs).next();
        let (sender, answers) = mpsc::channel();
        let (take, answer) = (&take, &answer);
        let worker = |sender: mpsc::Sender<_>| -> Job<'_> {
            Box::new(move || {
                while let Some((place, job)) = take() {
                    let answer = self.go_on().and(job).and_then(answer);
                    let has_failed = answer.is_err();
                    if sender.send((place, answer)).is_err() || has_failed {
                        break;
                    }
                }
            })
        };
        let workers = std::iter::repeat_n(sender, workers).map(worker).collect();
        let deliver_all = move || {
            let (mut early, mut due) = (BTreeMap::new(), 0);
            for (place, answer) in answers {
                early.insert(place, answer);
                while let Some(answer) = early.remove(&due) {
                    answer.and_then(&mut deliver).inspect_err(|_| self.settings.cancel.cancel())?;
                    due += 1;
                }
            }
            Ok(())
        };
        let mut delivered = Ok(());
        pool.scope(workers, Box::new(|| delivered = deliver_all()));
        delivered
    }
}
