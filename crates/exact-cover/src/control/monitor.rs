//! The limits of one question, which every loop of every engine polls.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use web_time::Instant;

use crate::control::{CancelToken, Progress, Stats, StopReason, Work};
use crate::model::{Cost, Count};

const REPORT_EVERY: Duration = Duration::from_millis(100);
/// A question of many jobs would repeat itself without end.
const MOST_TRACED_LINES: u64 = 200;
/// Steps of a linear pass between two polls.
const STEPS_PER_POLL: usize = 1 << 12;

pub(crate) type Outcome<T> = Result<T, StopReason>;
pub(crate) type Callback = Arc<dyn Fn(&Progress) + Send + Sync>;
pub(crate) type Tracer = Arc<dyn Fn(&str) + Send + Sync>;

/// No lock here guards an invariant that a panic in a caller's callback could break.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Clone, Default)]
pub(crate) struct Limits {
    pub(crate) time: Option<Duration>,
    pub(crate) nodes: Option<u64>,
    pub(crate) token: Option<CancelToken>,
    pub(crate) callback: Option<Callback>,
    pub(crate) tracer: Option<Tracer>,
}

impl fmt::Debug for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut limits = f.debug_struct("Limits");
        limits.field("time", &self.time).field("nodes", &self.nodes).finish_non_exhaustive()
    }
}

/// The running totals behind [`Stats`].
#[derive(Debug, Default)]
pub(crate) struct Totals {
    nodes: AtomicU64,
    memo_hits: AtomicU64,
    strategy: Mutex<Cow<'static, str>>,
    declined: Mutex<Option<String>>,
}

impl Totals {
    pub(crate) fn read(&self) -> Stats {
        Stats {
            nodes: self.nodes.load(Relaxed),
            memo_hits: self.memo_hits.load(Relaxed),
            strategy: lock(&self.strategy).clone(),
            declined: lock(&self.declined).clone(),
        }
    }
}

#[derive(Debug)]
pub(crate) struct Monitor {
    shared: Arc<Shared>,
    work: AtomicU64,
    /// Whether its polls leave the reports of progress to others.
    pub(crate) is_quiet: bool,
    /// Whether its search only serves an engine, so that its methods are not the question's.
    pub(crate) is_inner: bool,
}

#[derive(Debug)]
struct Shared {
    limits: Limits,
    totals: Arc<Totals>,
    /// The clock is only read when a limit or a callback needs it.
    started: Option<Instant>,
    nodes: AtomicU64,
    reports: AtomicU64,
    traced: AtomicU64,
    progress: Mutex<Progress>,
}

impl Monitor {
    pub(crate) fn new(limits: &Limits, totals: &Arc<Totals>) -> Self {
        let started = (limits.time.is_some() || limits.callback.is_some()).then(Instant::now);
        let (nodes, reports, traced, progress, work, is_quiet, is_inner) = Default::default();
        let (limits, totals) = (limits.clone(), Arc::clone(totals));
        let shared = Shared { limits, totals, started, nodes, reports, traced, progress }.into();
        Self { shared, work, is_quiet, is_inner }
    }

    /// The same limits, with a count of work that no other thread adds to.
    pub(crate) fn fork(&self) -> Self {
        Self { shared: Arc::clone(&self.shared), work: AtomicU64::new(0), ..*self }
    }

    pub(crate) fn record(&self, nodes: u64, memo_hits: u64) {
        self.shared.nodes.fetch_add(nodes, Relaxed);
        self.shared.totals.nodes.fetch_add(nodes, Relaxed);
        if memo_hits > 0 {
            self.shared.totals.memo_hits.fetch_add(memo_hits, Relaxed);
        }
    }

    pub(crate) fn spend(&self, work: Work) {
        self.work.fetch_add(work, Relaxed);
    }

    pub(crate) fn spent(&self) -> Work {
        self.work.load(Relaxed)
    }

    /// The nodes that may still be visited, which is never 0.
    pub(crate) fn allowance(&self) -> Outcome<u64> {
        self.poll()?;
        match self.shared.limits.nodes.map_or(u64::MAX, |most| most.saturating_sub(self.nodes())) {
            0 => Err(StopReason::NodeLimit),
            left => Ok(left),
        }
    }

    /// Checks the token and the clock, and reports progress when that is due.
    pub(crate) fn poll(&self) -> Outcome<()> {
        if self.shared.limits.token.as_ref().is_some_and(CancelToken::is_cancelled) {
            return Err(StopReason::Cancelled);
        }
        let Some(elapsed) = self.shared.started.map(|started| started.elapsed()) else {
            return Ok(());
        };
        if let Some(callback) = self.shared.limits.callback.as_ref().filter(|_| !self.is_quiet) {
            let due = (elapsed.as_millis() / REPORT_EVERY.as_millis()) as u64;
            if self.shared.reports.load(Relaxed) < due
                && self.shared.reports.fetch_max(due, Relaxed) < due
            {
                callback(&self.progress());
            }
        }
        match self.shared.limits.time {
            Some(limit) if elapsed >= limit => Err(StopReason::TimeLimit),
            _ => Ok(()),
        }
    }

    /// Polls now and then during a linear pass.
    #[inline]
    pub(crate) fn step(&self, step: usize) -> Outcome<()> {
        if step % STEPS_PER_POLL == STEPS_PER_POLL - 1 { self.poll() } else { Ok(()) }
    }

    pub(crate) fn nodes(&self) -> u64 {
        self.shared.nodes.load(Relaxed)
    }

    /// Raises the progress shown; it never falls.
    pub(crate) fn publish(&self, fraction: f64, solutions: &Count) {
        let mut progress = lock(&self.shared.progress);
        progress.fraction = progress.fraction.max(fraction.clamp(0.0, 1.0));
        if *solutions > progress.solutions {
            progress.solutions = solutions.clone();
        }
    }

    /// Whether anyone is told of the progress.
    pub(crate) fn is_watched(&self) -> bool {
        self.shared.limits.callback.is_some()
    }

    pub(crate) fn publish_status(&self, status: String) {
        lock(&self.shared.progress).status = status;
    }

    pub(crate) fn publish_costs(&self, best: Option<Cost>, bound: Cost) {
        let mut progress = lock(&self.shared.progress);
        (progress.best_cost, progress.bound) = (best, Some(bound));
    }

    pub(crate) fn progress(&self) -> Progress {
        Progress { nodes: self.nodes(), ..lock(&self.shared.progress).clone() }
    }

    /// The closing report, so that a callback always sees the end.
    pub(crate) fn finish(&self, solutions: &Count) {
        self.publish(1.0, solutions);
        if let Some(callback) = &self.shared.limits.callback {
            callback(&self.progress());
        }
    }

    /// Tells whoever follows the planner, if anyone does.
    pub(crate) fn trace(&self, line: impl FnOnce() -> String) {
        let Some(tracer) = self.shared.limits.tracer.as_ref().filter(|_| !self.is_inner) else {
            return;
        };
        match self.shared.traced.fetch_add(1, Relaxed).cmp(&MOST_TRACED_LINES) {
            Ordering::Less => tracer(&line()),
            Ordering::Equal => tracer("further steps are not shown"),
            Ordering::Greater => {}
        }
    }

    /// Notes a choice, for the statistics and the trace.
    pub(crate) fn choose(&self, strategy: impl Into<Cow<'static, str>>) {
        let strategy = strategy.into();
        self.trace(|| format!("chose {strategy}"));
        self.explain(strategy);
    }

    pub(crate) fn decline(&self, why: String) -> StopReason {
        *lock(&self.shared.totals.declined) = Some(why);
        StopReason::Declined
    }

    /// Says what is at work, for the statistics alone.
    pub(crate) fn explain(&self, strategy: impl Into<Cow<'static, str>>) {
        if !self.is_inner {
            *lock(&self.shared.totals.strategy) = strategy.into();
        }
    }
}
