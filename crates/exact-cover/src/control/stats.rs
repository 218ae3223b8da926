//! What searches report about themselves.

use crate::model::{Cost, Count};

/// The work that a solver and its clones have done.
///
/// ```
/// use exact_cover::{Problem, Solver};
///
/// let solver = Solver::new(&Problem::from_dlx("a\na\na")?);
/// solver.count()?;
/// assert_eq!(solver.stats().nodes(), 3);
/// assert!(solver.stats().strategy().contains("links"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    pub(crate) nodes: u64,
    pub(crate) memo_hits: u64,
    pub(crate) strategy: std::borrow::Cow<'static, str>,
    pub(crate) declined: Option<String>,
}

impl Stats {
    /// The nodes of search trees that were visited, probes included.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The subproblems that were met again and not searched.
    pub fn memo_hits(&self) -> u64 {
        self.memo_hits
    }

    /// The engine last chosen, and why, in words for people. The wording may change.
    pub fn strategy(&self) -> &str {
        &self.strategy
    }

    /// Why the [engine that was asked for](crate::Solver::engine) gave no answer, if it did not.
    pub fn declined(&self) -> Option<&str> {
        self.declined.as_deref()
    }
}

/// How far a search has come.
///
/// ```
/// use exact_cover::{Problem, Solver};
///
/// let counter = Solver::new(&Problem::from_dlx("a\na\na")?).counter();
/// assert_eq!(counter.progress().fraction(), 0.0);
/// counter.work();
/// assert_eq!(counter.progress().fraction(), 1.0);
/// assert_eq!(*counter.progress().solutions(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Progress {
    pub(crate) fraction: f64,
    pub(crate) solutions: Count,
    pub(crate) nodes: u64,
    pub(crate) status: String,
    pub(crate) best_cost: Option<Cost>,
    pub(crate) bound: Option<Cost>,
}

impl Progress {
    /// The estimated part of the work that is done, from 0 to 1. It never falls.
    pub fn fraction(&self) -> f64 {
        self.fraction
    }

    /// The solutions accounted for so far.
    pub fn solutions(&self) -> &Count {
        &self.solutions
    }

    /// What the engines that look for solutions are doing, in words for people. It may be empty,
    /// and the wording may change.
    pub fn status(&self) -> &str {
        &self.status
    }

    /// In a search for the cheapest solution, the cost of the best so far.
    pub fn best_cost(&self) -> Option<Cost> {
        self.best_cost
    }

    /// In a search for the cheapest solution, a cost that none is below.
    pub fn bound(&self) -> Option<Cost> {
        self.bound
    }

    /// The nodes visited so far.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }
}
