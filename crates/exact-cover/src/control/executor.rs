//! The threads of one question. This is the only place that starts any, and with a limit of one
//! thread it never does.
//!
//! A thread that has nothing to do *stands by*, and runs the routines that the others hand out. The
//! threads of a count are the caller's. Any other question has some started for a while.

use std::collections::VecDeque;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, Weak, mpsc};
use std::thread::{self, JoinHandle};

use super::{Outcome, StopReason, lock};

/// Falling asleep and waking takes longer than many a wait, so a thread first looks this often.
const LOOKS: usize = 300;

type Routine<C> = dyn Fn(&C) + Send + Sync;

#[derive(Debug)]
struct Requests<C> {
    /// One for each helper that is wanted. A routine is over when its owner has let go of it.
    routines: Vec<Weak<Routine<C>>>,
    wakings: u64,
}

/// `C` is the context that every thread has, and that routines are run in.
#[derive(Debug)]
pub(crate) struct Executor<C> {
    pub(crate) members: AtomicUsize,
    /// Whether one job is all that is left, so that no other can begin before it ends.
    pub(crate) has_one_job: AtomicBool,
    idle: AtomicUsize,
    requests: Mutex<Requests<C>>,
    wakeup: Condvar,
}

impl<C: 'static> Executor<C> {
    pub(crate) fn new() -> Self {
        let (members, has_one_job, idle, wakeup) = Default::default();
        let requests = Mutex::new(Requests { routines: Vec::new(), wakings: 0 });
        Self { members, has_one_job, idle, requests, wakeup }
    }

    /// How many jobs may want memory at once.
    pub(crate) fn jobs_at_once(&self) -> usize {
        if self.has_one_job.load(Relaxed) { 1 } else { self.members.load(Relaxed).max(1) }
    }

    /// How many threads a job can hope for.
    pub(crate) fn threads_per_job(&self) -> usize {
        (self.members.load(Relaxed) / self.jobs_at_once()).max(1)
    }

    /// A job's part of the threads that have none.
    pub(crate) fn helpers_per_job(&self) -> usize {
        let idle = self.idle.load(Relaxed);
        idle.div_ceil(self.members.load(Relaxed).saturating_sub(idle).max(1))
    }

    pub(crate) fn has_idle(&self) -> bool {
        self.idle.load(Relaxed) > 0
    }

    /// Lets go of `guard` and runs routines until a thread that has held it since calls `wake`.
    pub(crate) fn stand_by<T>(&self, guard: MutexGuard<'_, T>, context: &C) {
        self.idle.fetch_add(1, Relaxed);
        let mut requests = lock(&self.requests);
        let wakings = requests.wakings;
        drop(guard);
        let mut looks = 0;
        while requests.wakings == wakings {
            if let Some(routine) = requests.routines.pop() {
                drop(requests);
                routine.upgrade().into_iter().for_each(|routine| routine(context));
                (requests, looks) = (lock(&self.requests), 0);
            } else if looks < LOOKS {
                drop(requests);
                thread::yield_now();
                (requests, looks) = (lock(&self.requests), looks + 1);
            } else {
                requests = self.wakeup.wait(requests).unwrap_or_else(PoisonError::into_inner);
            }
        }
        self.idle.fetch_sub(1, Relaxed);
    }

    pub(crate) fn wake(&self) {
        if self.has_idle() {
            lock(&self.requests).wakings += 1;
            self.wakeup.notify_all();
        }
    }

    /// Runs `routine` here and on new threads, `threads` in all. If the system has none to give, this
    /// one does the work.
    pub(crate) fn on_threads(threads: usize, routine: impl Fn() + Sync) {
        thread::scope(|scope| {
            (1..threads).for_each(|_| drop(thread::Builder::new().spawn_scoped(scope, &routine)));
            routine();
        });
    }

    /// Runs `job` here while new threads stand by, `threads` in all.
    pub(crate) fn with_helpers<R>(&self, threads: usize, context: &C, job: impl FnOnce() -> R) -> R
    where
        C: Sync,
    {
        if threads <= 1 {
            return job();
        }
        let is_over = Mutex::new(false);
        let help = || {
            while let Some(guard) = Some(lock(&is_over)).filter(|is_over| !**is_over) {
                self.stand_by(guard, context);
            }
        };
        thread::scope(|scope| {
            let _guard = Dismiss(self, &is_over);
            self.members.store(threads, Relaxed);
            self.has_one_job.store(true, Relaxed);
            (1..threads).for_each(|_| drop(thread::Builder::new().spawn_scoped(scope, help)));
            job()
        })
    }

    /// Runs `routine` here and on idle threads, `most` in all, and waits for those that began it.
    pub(crate) fn together(
        &self,
        context: &C,
        most: usize,
        routine: impl Fn(&C) + Send + Sync + 'static,
    ) {
        if most <= 1 || self.members.load(Relaxed) <= 1 {
            return routine(context);
        }
        let (held, released) = mpsc::channel::<()>();
        let routine: Arc<Routine<C>> = Arc::new(move |context: &C| {
            let _ = &held;
            routine(context);
        });
        let (helpers, mut requests) = (most.saturating_sub(1), lock(&self.requests));
        requests.routines.retain(|routine| routine.strong_count() > 0);
        requests.routines.extend(std::iter::repeat_n(Arc::downgrade(&routine), helpers));
        drop(requests);
        (0..helpers.min(self.idle.load(Relaxed))).for_each(|_| self.wakeup.notify_one());
        routine(context);
        drop(routine);
        // Nothing is ever sent: the channel closes once the last helper has dropped the routine.
        let is_held = |_: &usize| released.try_recv() == Err(mpsc::TryRecvError::Empty);
        (0..LOOKS).take_while(is_held).for_each(|_| thread::yield_now());
        let _ = released.recv();
    }

    /// What `convert` makes of each value, in their order, whichever threads help.
    pub(crate) fn map<T: Send + 'static, R: Send + 'static>(
        &self,
        context: &C,
        values: Vec<T>,
        convert: impl Fn(T, &C) -> Outcome<R> + Send + Sync + 'static,
    ) -> Outcome<Vec<R>> {
        let length = values.len();
        if length <= 1 || self.members.load(Relaxed) <= 1 {
            return values.into_iter().map(|value| convert(value, context)).collect();
        }
        let waiting = Mutex::new(values.into_iter().enumerate().collect::<VecDeque<_>>());
        let (sender, results) = mpsc::channel();
        self.together(context, length, move |context| {
            let next = || lock(&waiting).pop_front();
            while let Some((place, value)) = next() {
                let result = convert(value, context);
                if result.is_err() {
                    lock(&waiting).clear();
                }
                let _ = sender.send((place, result));
            }
        });
        let mut results: Vec<_> = results.try_iter().collect();
        results.sort_unstable_by_key(|&(place, _)| place);
        let results: Vec<R> = results.into_iter().map(|pair| pair.1).collect::<Outcome<_>>()?;
        // One is missing if the caller's callback panicked on a helper.
        if results.len() == length { Ok(results) } else { Err(StopReason::Cancelled) }
    }
}

/// Sends the helpers home, also if their job panics.
struct Dismiss<'a, C: 'static>(&'a Executor<C>, &'a Mutex<bool>);

impl<C> Drop for Dismiss<'_, C> {
    fn drop(&mut self) {
        *lock(self.1) = true;
        self.0.members.store(0, Relaxed);
        self.0.wake();
    }
}

/// Threads that go on while the caller does other things.
pub(crate) struct Background(Vec<JoinHandle<()>>);

impl Background {
    /// One for each routine, as far as the system has any to give.
    pub(crate) fn start(routines: impl Iterator<Item = impl FnOnce() + Send + 'static>) -> Self {
        Self(routines.map_while(|routine| thread::Builder::new().spawn(routine).ok()).collect())
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Waits for all of them, and returns the first panic.
    pub(crate) fn join(&mut self) -> thread::Result<()> {
        Vec::from_iter(self.0.drain(..).map(JoinHandle::join)).into_iter().collect()
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    /// Maps two values, neither of which is converted until a second thread has taken the other.
    fn map_with_a_helper(convert: fn(u32, bool) -> Outcome<u32>) -> Outcome<Vec<u32>> {
        let executor = Executor::new();
        executor.members.store(2, Relaxed);
        let (guarded, both, owner) = (Mutex::new(()), Barrier::new(2), thread::current().id());
        thread::scope(|scope| {
            let helper = scope.spawn(|| executor.stand_by(lock(&guarded), &()));
            let results = executor.map(&(), vec![1, 2], move |value, _| {
                both.wait();
                convert(value, thread::current().id() != owner)
            });
            executor.wake();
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
