//! Stopping a search early, and what is known when it has stopped.

use std::fmt;
use std::panic::RefUnwindSafe;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::model::Count;

/// Stops searches from another thread. Clones share one flag.
///
/// ```
/// use exact_cover::{CancelToken, Problem, Solver};
///
/// let token = CancelToken::new();
/// let solver = Solver::new(&Problem::from_dlx("a\na")?).cancel_token(&token);
/// token.cancel();
/// assert!(solver.count().is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default)]
pub struct CancelToken {
    flag: Arc<AtomicBool>,
    should_stop: Option<Arc<dyn Fn() -> bool + Send + Sync + RefUnwindSafe>>,
}

impl fmt::Debug for CancelToken {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("CancelToken").field(&self.flag).finish()
    }
}

impl CancelToken {
    /// A token that has not been cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// A token that is cancelled once `should_stop` says so, for a program that has no second
    /// thread. Searches ask it very often, so it must be quick.
    ///
    /// ```
    /// use exact_cover::{CancelToken, Problem, Solver};
    ///
    /// let solver = Solver::new(&Problem::from_dlx("a\na")?);
    /// assert!(solver.clone().cancel_token(&CancelToken::asking(|| false)).count().is_ok());
    /// assert!(solver.cancel_token(&CancelToken::asking(|| true)).count().is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn asking(should_stop: impl Fn() -> bool + Send + Sync + RefUnwindSafe + 'static) -> Self {
        Self { flag: Arc::default(), should_stop: Some(Arc::new(should_stop)) }
    }

    /// Stops every search that holds this token, now or later.
    pub fn cancel(&self) {
        self.flag.store(true, Ordering::Relaxed);
    }

    /// Whether it has been cancelled.
    pub fn is_cancelled(&self) -> bool {
        let is_set = || self.flag.load(Ordering::Relaxed);
        if self.should_stop.as_ref().is_some_and(|should_stop| !is_set() && should_stop()) {
            self.cancel();
        }
        is_set()
    }
}

/// Wraps a flag that something else sets, such as a signal handler.
impl From<Arc<AtomicBool>> for CancelToken {
    fn from(flag: Arc<AtomicBool>) -> Self {
        Self { flag, should_stop: None }
    }
}

/// The limit that stopped a search.
///
/// ```
/// use exact_cover::{Problem, Solver, StopReason};
///
/// let solver = Solver::new(&Problem::from_dlx("a\na\na")?).node_limit(0);
/// assert_eq!(solver.count().unwrap_err().reason(), StopReason::NodeLimit);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StopReason {
    /// The time ran out.
    TimeLimit,
    /// The nodes ran out.
    NodeLimit,
    /// The token was cancelled.
    Cancelled,
    /// The [engine that was asked for](crate::Solver::engine) cannot answer. [`Stats`](crate::Stats::declined) says why.
    Declined,
    /// The best cost came as near to the bound as [was asked](crate::Solver::gap).
    Gap,
}

impl fmt::Display for StopReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::TimeLimit => "the time limit was reached",
            Self::NodeLimit => "the node limit was reached",
            Self::Cancelled => "the search was cancelled",
            Self::Declined => "the engine declined",
            Self::Gap => "the gap is as small as was asked",
        })
    }
}

/// A search that ended before it had its answer.
///
/// ```
/// use exact_cover::{Problem, Solver};
///
/// let solver = Solver::new(&Problem::from_dlx("a\na\na\na")?).node_limit(3);
/// assert_eq!(*solver.count().unwrap_err().at_least(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason}; there are at least {at_least} solutions")]
pub struct Stopped {
    reason: StopReason,
    at_least: Count,
}

impl Stopped {
    pub(crate) fn new(reason: StopReason, at_least: Count) -> Self {
        Self { reason, at_least }
    }

    /// Stopped with no solution to its name.
    pub(crate) fn bare(reason: StopReason) -> Self {
        Self::new(reason, Count::ZERO)
    }

    /// The limit that stopped it.
    pub fn reason(&self) -> StopReason {
        self.reason
    }

    /// The solutions it had accounted for. This is no total.
    pub fn at_least(&self) -> &Count {
        &self.at_least
    }
}
