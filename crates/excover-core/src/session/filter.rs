//! Tests the solutions of a search on all threads, and hands on those that pass in their order.
//!
//! One job lists solutions into a queue, and the others take them from it a few at a time. The
//! calling thread only delivers, so what has passed never waits for the search's next solution.

use std::collections::{BTreeMap, VecDeque};
use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use disassembly::{Halt, Limits};
use exact_cover::{CancelToken, Solution, Solver, Stopped};
use web_time::Instant;

use super::{Job, Pool, Session, lock};

/// A waiting thread looks this often for what it was not woken for.
const PATIENCE: Duration = Duration::from_millis(5);
/// A thread takes as many solutions as it can test in about this time.
const TURN: Duration = Duration::from_micros(500);
const MOST_AT_ONCE: usize = 128;
/// Of the results that wait for an earlier one. A solution that passed counts as [`PASSED`].
const MOST_HELD: usize = 1 << 16;
const PASSED: usize = 64;

/// The threads and the memory that the tests of one puzzle share.
pub struct Filter<'a> {
    session: &'a Session,
    pool: Option<&'a dyn Pool>,
    threads: usize,
    /// Half of the session's, as the search has the other.
    memory: usize,
    stop: CancelToken,
}

type Tested = (Vec<Solution>, Result<(), Halt>);

#[derive(Default)]
struct Queue {
    waiting: VecDeque<Solution>,
    /// How the search ended, if it has.
    end: Option<Result<(), Halt>>,
    turns: usize,
    /// By turn.
    tested: BTreeMap<usize, Tested>,
    held: usize,
}

#[derive(Default)]
struct Shared {
    queue: Mutex<Queue>,
    has_waiting: Condvar,
    has_tested: Condvar,
}

fn wait<'a>(on: &Condvar, queue: MutexGuard<'a, Queue>) -> MutexGuard<'a, Queue> {
    on.wait_timeout(queue, PATIENCE).unwrap_or_else(PoisonError::into_inner).0
}

impl Session {
    pub(crate) fn filter(&self) -> Filter<'_> {
        let threads = self.threads() / *lock(&self.puzzles_at_once);
        let pool = (threads > 1).then(|| self.pool()).flatten();
        let (memory, stop) = (self.settings.memory / 2, CancelToken::new());
        Filter { session: self, pool, threads, memory, stop }
    }
}

impl Filter<'_> {
    /// That of the search.
    pub fn memory(&self) -> usize {
        self.memory
    }

    /// The solver whose solutions are to be tested.
    pub fn adopt(&self, solver: &Solver) -> Solver {
        let solver = solver.clone().memory(self.memory);
        if self.pool.is_some() { solver.cancel_token(&self.stop) } else { solver }
    }

    /// Runs a test within this thread's share of the memory, or else within all of it.
    pub fn within<T>(
        &self,
        mut test: impl FnMut(Limits<'_>) -> Result<T, Halt>,
    ) -> Result<T, Halt> {
        let go_on = &|| !self.stop.is_cancelled() && !self.session.token().is_cancelled();
        let sharers = self.session.threads() + 1;
        let shared = self.session.all_memory.read();
        let tested = test(Limits { memory: self.memory / sharers, go_on });
        drop(shared);
        match tested {
            Err(Halt::Memory) => {
                let _alone = self.session.all_memory.write();
                test(Limits { memory: self.memory, go_on })
            }
            other => other,
        }
    }

    /// Shows `visit` what the test makes of each solution that passes. Each thread makes its own
    /// test. `report` hears how many were tested, and how many more are known to wait.
    pub fn run<T: FnMut(Solution) -> Result<Option<Solution>, Halt>>(
        &self,
        solutions: impl Iterator<Item = Result<Solution, Stopped>> + Send,
        new_test: impl Fn() -> T + Sync,
        report: impl Fn(usize, usize) + Sync,
        mut visit: impl FnMut(Solution) -> Result<ControlFlow<()>, Halt>,
    ) -> Result<(), Halt> {
        let Some(pool) = self.pool else {
            let mut test = new_test();
            for solution in solutions {
                let passed = test(solution.map_err(|_| Halt::Stopped)?)?;
                report(1, 0);
                if passed.map(&mut visit).transpose()?.is_some_and(|flow| flow.is_break()) {
                    break;
                }
                self.session.go_on().map_err(|_| Halt::Stopped)?;
            }
            return Ok(());
        };
        let (shared, solutions) = (Shared::default(), Mutex::new(Some(solutions)));
        // Whichever job starts first searches, since the pool may not have room for all.
        let work = || {
            let _guard = StopOnPanic(&self.stop);
            let solutions = lock(&solutions).take();
            self.work(&shared, solutions, new_test(), &report);
        };
        let jobs = (0..self.threads).map(|_| Box::new(&work) as Job<'_>).collect();
        let mut delivered = Ok(());
        let deliver = || {
            let _guard = StopOnPanic(&self.stop);
            delivered = self.deliver(&shared, visit);
            self.stop.cancel();
            shared.has_waiting.notify_all();
        };
        pool.scope(jobs, Box::new(deliver));
        delivered
    }

    fn work(
        &self,
        shared: &Shared,
        mut solutions: Option<impl Iterator<Item = Result<Solution, Stopped>>>,
        mut test: impl FnMut(Solution) -> Result<Option<Solution>, Halt>,
        report: &impl Fn(usize, usize),
    ) {
        let (mut at_once, mut taken) = (1, Vec::new());
        let mut queue = lock(&shared.queue);
        while !self.stop.is_cancelled() {
            let is_short = queue.waiting.len() < 2 * MOST_AT_ONCE * self.threads;
            if let Some(search) = solutions.as_mut().filter(|_| is_short) {
                drop(queue);
                let next = search.next();
                queue = lock(&shared.queue);
                match next {
                    Some(Ok(solution)) => queue.waiting.push_back(solution),
                    end => {
                        (queue.end, solutions) =
                            (Some(end.map_or(Ok(()), |_| Err(Halt::Stopped))), None);
                        shared.has_waiting.notify_all();
                        shared.has_tested.notify_one();
                    }
                }
                if queue.waiting.len().is_multiple_of(MOST_AT_ONCE) {
                    shared.has_waiting.notify_one();
                }
            } else if queue.waiting.is_empty() || queue.held > MOST_HELD {
                queue = wait(&shared.has_waiting, queue);
            } else {
                let (turn, some) = (queue.turns, at_once.min(queue.waiting.len()));
                taken.extend(queue.waiting.drain(..some));
                queue.turns += 1;
                drop(queue);
                let (start, mut passed) = (Instant::now(), Vec::new());
                let end =
                    taken.drain(..).try_for_each(|next| test(next).map(|own| passed.extend(own)));
                at_once =
                    if start.elapsed() < TURN { 2 * some } else { some / 2 }.clamp(1, MOST_AT_ONCE);
                queue = lock(&shared.queue);
                report(some, queue.waiting.len());
                if !passed.is_empty() || queue.waiting.is_empty() && queue.end.is_some() {
                    shared.has_tested.notify_one();
                }
                queue.held += 1 + PASSED * passed.len();
                queue.tested.insert(turn, (passed, end));
            }
        }
    }

    fn deliver(
        &self,
        shared: &Shared,
        mut visit: impl FnMut(Solution) -> Result<ControlFlow<()>, Halt>,
    ) -> Result<(), Halt> {
        for turn in 0.. {
            let mut queue = lock(&shared.queue);
            let (passed, end) = loop {
                if self.stop.is_cancelled() || self.session.go_on().is_err() {
                    return Err(Halt::Stopped);
                }
                match (queue.tested.remove(&turn), queue.end) {
                    (Some(tested), _) => break tested,
                    (None, Some(end)) if turn == queue.turns && queue.waiting.is_empty() => {
                        return end;
                    }
                    (None, _) => queue = wait(&shared.has_tested, queue),
                }
            };
            queue.held -= 1 + PASSED * passed.len();
            drop(queue);
            for solution in passed {
                if visit(solution)?.is_break() {
                    return Ok(());
                }
            }
            end?;
        }
        Ok(())
    }
}

/// The other threads would wait for ever for one that has panicked.
struct StopOnPanic<'a>(&'a CancelToken);

impl Drop for StopOnPanic<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.cancel();
        }
    }
}
