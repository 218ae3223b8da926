//! The threads at work on one question. Those without a job help the others to plan.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, Weak, mpsc};

use crate::control::{Outcome, StopReason, lock};
use crate::engines::Query;

type Errand = dyn Fn(&Query) + Send + Sync;

#[derive(Debug, Default)]
struct Board {
    /// One for each helper that is wanted. An errand is over when its owner has let go of it.
    calls: Vec<Weak<Errand>>,
    wakings: u64,
}

#[derive(Debug, Default)]
pub(crate) struct Pool {
    pub(crate) members: AtomicUsize,
    /// Whether one job is all that is left, so that no other can begin before it ends.
    pub(crate) has_one_job: AtomicBool,
    idle: AtomicUsize,
    board: Mutex<Board>,
    bell: Condvar,
}

impl Pool {
    /// How many jobs may want memory at once.
    pub(crate) fn jobs_at_once(&self) -> usize {
        if self.has_one_job.load(Relaxed) { 1 } else { self.members.load(Relaxed).max(1) }
    }

    pub(crate) fn has_idle(&self) -> bool {
        self.idle.load(Relaxed) > 0
    }

    /// Lets go of `books` and runs errands until a thread that has held them since calls `wake`.
    pub(crate) fn stand_by<T>(&self, books: MutexGuard<'_, T>, query: &Query) {
        self.idle.fetch_add(1, Relaxed);
        let mut board = lock(&self.board);
        let wakings = board.wakings;
        drop(books);
        while board.wakings == wakings {
            if let Some(call) = board.calls.pop() {
                drop(board);
                call.upgrade().into_iter().for_each(|errand| errand(query));
                board = lock(&self.board);
            } else {
                board = self.bell.wait(board).unwrap_or_else(PoisonError::into_inner);
            }
        }
        self.idle.fetch_sub(1, Relaxed);
    }

    pub(crate) fn wake(&self) {
        if self.has_idle() {
            lock(&self.board).wakings += 1;
            self.bell.notify_all();
        }
    }

    fn call(&self, errand: &Arc<Errand>, helpers: usize) {
        let mut board = lock(&self.board);
        board.calls.retain(|call| call.strong_count() > 0);
        board.calls.extend(std::iter::repeat_n(Arc::downgrade(errand), helpers));
        drop(board);
        (0..helpers.min(self.idle.load(Relaxed))).for_each(|_| self.bell.notify_one());
    }
}

/// Runs `errand` here and on idle threads, `most` in all, and waits for those that began it.
pub(crate) fn together(
    query: &Query,
    most: usize,
    errand: impl Fn(&Query) + Send + Sync + 'static,
) {
    let (held, released) = mpsc::channel::<()>();
    let errand: Arc<Errand> = Arc::new(move |query: &Query| {
        let _ = &held;
        errand(query);
    });
    query.pool.call(&errand, most.saturating_sub(1));
    errand(query);
    drop(errand);
    // Nothing is ever sent: this returns once the last helper has dropped the errand.
    let _ = released.recv();
}

/// What `convert` makes of each value, in their order, whichever threads help.
pub(crate) fn map<T: Send + 'static, R: Send + 'static>(
    query: &Query,
    values: Vec<T>,
    convert: impl Fn(T, &Query) -> Outcome<R> + Send + Sync + 'static,
) -> Outcome<Vec<R>> {
    let length = values.len();
    let waiting = Mutex::new(values.into_iter().enumerate().collect::<VecDeque<_>>());
    let (sender, results) = mpsc::channel();
    together(query, length, move |query| {
        let next = || lock(&waiting).pop_front();
        while let Some((place, value)) = next() {
            let result = convert(value, query);
            if result.is_err() {
                lock(&waiting).clear();
            }
            let _ = sender.send((place, result));
        }
    });
    let mut results: Vec<_> = results.try_iter().collect();
    results.sort_unstable_by_key(|&(place, _)| place);
    let results: Vec<R> = results.into_iter().map(|(_, result)| result).collect::<Outcome<_>>()?;
    // One is missing if the caller's callback panicked on a helper.
    if results.len() == length { Ok(results) } else { Err(StopReason::Cancelled) }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;
    use std::thread;

    use super::*;
    use crate::{Problem, Solver};

    /// Maps two values, neither of which is converted until a second thread has taken the other.
    fn map_with_a_helper(convert: fn(u32, bool) -> Outcome<u32>) -> Outcome<Vec<u32>> {
        let query = Solver::new(&Problem::from_dlx("a\na").unwrap()).query();
        let (books, both, owner) = (Mutex::new(()), Barrier::new(2), thread::current().id());
        thread::scope(|scope| {
            let helper = scope.spawn(|| query.pool.stand_by(lock(&books), &query));
            let results = map(&query, vec![1, 2], move |value, _| {
                both.wait();
                convert(value, thread::current().id() != owner)
            });
            query.pool.wake();
            drop(helper.join());
            results
        })
    }

    #[test]
    fn an_idle_thread_helps_and_the_order_is_kept() {
        assert_eq!(map_with_a_helper(|value, _| Ok(10 * value)), Ok(vec![10, 20]));
    }

    #[test]
    fn a_stop_on_the_helper_reaches_the_owner() {
        let stop = |value, helps| if helps { Err(StopReason::TimeLimit) } else { Ok(value) };
        assert_eq!(map_with_a_helper(stop), Err(StopReason::TimeLimit));
    }

    #[test]
    fn a_panic_on_the_helper_neither_hangs_nor_loses_a_value_unseen() {
        let panic = |value, helps| if helps { panic!("callback") } else { Ok(value) };
        assert_eq!(map_with_a_helper(panic), Err(StopReason::Cancelled));
    }
}
