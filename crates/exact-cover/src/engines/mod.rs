//! The engines, each in a folder of its own, behind one trait.
//!
//! An engine is given a matrix, a goal and a budget of work. It may decline; otherwise it pauses,
//! finishes, or describes what it has left as tasks.

pub(crate) mod arguments;
pub(crate) mod bits;
pub(crate) mod branch_and_bound;
pub(crate) mod cdcl;
pub(crate) mod links;
pub(crate) mod local;
mod objective;
mod query;
pub(crate) mod sieve;
mod simd;
pub(crate) mod sweep;

use std::sync::Arc;

pub(crate) use objective::{Objective, Prices};
pub(crate) use query::Query;

use crate::control::{Forecast, Monitor, Outcome, Tuning, Work};
use crate::diagram::Diagram;
use crate::matrix::{Matrix, Rule};
use crate::model::{Count, Frontier, OptionId, Snapshot};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    Count,
    /// One solution. The search may end there.
    Find,
    List,
    /// The count, with all solutions as a [`Diagram`].
    Chart,
    /// The solutions that an [`Objective`] wants, and the proof. They go there as they are found.
    Cheapest,
}

/// What an engine is asked to do.
#[derive(Clone)]
pub(crate) struct Request {
    pub(crate) matrix: Arc<Matrix>,
    pub(crate) goal: Goal,
    pub(crate) objective: Option<Arc<Objective>>,
    /// The bytes that it may spend on remembering.
    pub(crate) memory: usize,
    /// How the kernel branches on this matrix, and what probes expect of walking its tree so.
    pub(crate) rule: Rule,
    pub(crate) walked: Forecast,
}

impl Request {
    /// For a matrix that has not been probed.
    pub(crate) fn new(matrix: Arc<Matrix>, goal: Goal, query: &Query) -> Self {
        let (rule, walked) = Default::default();
        Self { matrix, goal, objective: None, memory: query.memory(), rule, walked }
    }
}

/// An engine at work, or `None` if it declines.
pub(crate) type Started = Outcome<Option<Box<dyn Search>>>;
pub(crate) type Start = fn(&Request, &Query) -> Started;

/// How a run of an engine ended.
#[derive(Debug, PartialEq)]
pub(crate) enum Step {
    /// The budget is spent.
    Paused,
    /// `next_solution` has solutions. They must be taken before the next run.
    Found,
    /// The search is over, with so many solutions in all. `next_solution` has those not yet taken.
    Done(Count),
    /// It cannot go on, as when it has run out of memory.
    GaveUp,
}

pub(crate) trait Search: Send + Sync {
    /// Goes on until `work` reaches `until`. After an error it can only be described.
    fn run(&mut self, until: Work, monitor: &Monitor) -> Outcome<Step>;

    /// The same for an engine that has a job to itself, and can share it with idle threads.
    fn run_with_helpers(&mut self, until: Work, query: &Query) -> Outcome<Step> {
        self.run(until, &query.monitor)
    }

    /// All its work so far, setting up included.
    fn work(&self) -> Work;

    /// What [`Stats::strategy`](crate::Stats::strategy) says when it wins a race.
    fn describe(&self) -> Option<&str> {
        None
    }

    /// How far it has come, in a few words for someone who waits.
    fn status(&self) -> Option<String> {
        None
    }

    /// Appends the options of a solution that it has ready.
    fn next_solution(&mut self, _solution: &mut Vec<OptionId>) -> bool {
        false
    }

    /// Whether it comes to every solution, once, if it is left to run.
    fn is_complete(&self) -> bool {
        true
    }

    /// What it has counted and what is left. `None` if its work is lost when it is stopped.
    fn frontier(&self) -> Option<Snapshot> {
        None
    }

    /// How far it has come, if it merges and gains much by that.
    fn merged(&mut self) -> Option<Arc<Frontier>> {
        None
    }

    /// Once it is done with a chart.
    fn take_diagram(&mut self) -> Option<Diagram> {
        None
    }

    /// The part of its search that seems to be behind it.
    fn fraction(&self) -> f64 {
        0.0
    }

    /// Whether most of its gain comes from meeting subproblems again.
    fn reuses_much(&self) -> bool {
        false
    }

    /// Whether the parts of its count would together take far longer than the whole.
    fn loses_by_cutting(&self) -> bool {
        self.reuses_much()
    }

    /// Whether starting afresh on the tasks of its frontier would lose little.
    fn splits_well(&self) -> bool {
        false
    }

    /// What its progress lets one expect of the whole count or list.
    fn forecast(&self, walked: Forecast) -> Forecast {
        Forecast { work: f64::MAX, ..walked }
    }

    /// In a trial: how many trial budgets it has earned. `lead` is the best forecast of any method
    /// over its own.
    fn trials(&self, _lead: f64) -> f64 {
        1.0
    }

    /// In a trial, and only if it merges: the work that is left if its depths get no wider.
    fn work_left(&self) -> Option<f64> {
        None
    }

    /// In a trial: whether it may yet end the count by showing that there is no solution.
    fn may_refute(&self) -> bool {
        false
    }

    /// In a race for solutions: its weight in the sharing of the work, from its own state alone.
    fn share(&self) -> f64 {
        1.0
    }

    /// In a race for solutions: whether its turns keep all threads busy.
    fn has_helpers(&self) -> bool {
        false
    }

    fn set_memory(&mut self, _bytes: usize) {}
}

/// The share of an engine that mostly succeeds within `patience` or never.
pub(crate) fn fading(work: Work, patience: Work, tuning: &Tuning) -> f64 {
    (patience as f64 / (work + 1) as f64).clamp(tuning.least_share, 1.0)
}
