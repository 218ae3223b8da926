//! The thread pool, which is started only once the work has proved worth it.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::{Arc, LazyLock, Mutex, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use exact_cover::Counter;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::{Session, lock};
use crate::error::{Error, Result};

/// A batch that is over sooner than this would gain nothing from threads.
const SHORT: Duration = Duration::from_millis(2);

impl Session {
    pub(super) fn threads(&self) -> usize {
        // Asking reads files, which takes longer than a small puzzle.
        static CORES: LazyLock<usize> =
            LazyLock::new(|| thread::available_parallelism().map_or(1, NonZeroUsize::get));
        self.settings.threads.unwrap_or_else(|| *CORES)
    }

    fn pool(&self) -> Option<&ThreadPool> {
        let start = || {
            let threads = self.threads();
            let warn =
                |error: &_| self.warn(&format!("using one thread, as {threads} failed: {error}"));
            let builder = (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads))?;
            builder.build().inspect_err(warn).ok()
        };
        self.pool.get_or_init(start).as_ref()
    }

    pub(super) fn threads_started(&self) -> usize {
        self.pool.get().and_then(Option::as_ref).map_or(1, ThreadPool::current_num_threads)
    }

    /// Works on a count until it ends, together with every thread that is or becomes free.
    pub(super) fn work_on(&self, counter: &Arc<Counter>) {
        if counter.prepare()
            && let Some(pool) = self.pool()
        {
            for _ in 1..pool.current_num_threads() {
                // Nobody waits for a worker, and one that comes too late keeps no memory alive.
                let counter = Arc::downgrade(counter);
                pool.spawn(move || counter.upgrade().iter().for_each(|counter| counter.work()));
            }
        }
        counter.work();
    }

    /// Answers the jobs, several at once if there are enough, and delivers the answers in order.
    /// The first failure in that order ends it all.
    pub(crate) fn in_order<J: Send, A: Send, E: From<Error>>(
        &self,
        mut jobs: impl Iterator<Item = Result<J>> + Send,
        answer: impl Fn(J) -> Result<A> + Sync,
        mut deliver: impl FnMut(A) -> Result<(), E>,
    ) -> Result<(), E> {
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
                ahead.extend(jobs.by_ref().take(pool.current_num_threads() - 1));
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

    fn in_parallel<J: Send, A: Send, E: From<Error>>(
        &self,
        pool: &ThreadPool,
        workers: usize,
        jobs: impl Iterator<Item = Result<J>> + Send,
        answer: impl Fn(J) -> Result<A> + Sync,
        mut deliver: impl FnMut(A) -> Result<(), E>,
    ) -> Result<(), E> {
        let jobs = Mutex::new(jobs.fuse().enumerate());
        let take = || lock(&jobs).next();
        pool.in_place_scope(|scope| {
            let (sender, answers) = mpsc::channel();
            for sender in std::iter::repeat_n(sender, workers) {
                let (take, answer) = (&take, &answer);
                scope.spawn(move |_| {
                    while let Some((place, job)) = take() {
                        let answer = self.go_on().and(job).and_then(answer);
                        let has_failed = answer.is_err();
                        if sender.send((place, answer)).is_err() || has_failed {
                            break;
                        }
                    }
                });
            }
            let (mut early, mut due) = (BTreeMap::new(), 0);
            for (place, answer) in answers {
                early.insert(place, answer);
                while let Some(answer) = early.remove(&due) {
                    let delivered = answer.map_err(E::from).and_then(&mut deliver);
                    delivered.inspect_err(|_| self.settings.cancel.cancel())?;
                    due += 1;
                }
            }
            Ok(())
        })
    }
}
