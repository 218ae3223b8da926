//! How an engine is started, afresh or from a state that it has saved.

use std::sync::Arc;

use cover_util::Random;

use super::objective::Objective;
use super::query::Query;
use super::{Counts, Finds, Optimises, Search};
use crate::control::{Engine, Forecast, Outcome, Work};
use crate::matrix::{Matrix, Rule};
use crate::model::Count;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    Count,
    /// The count, with all solutions as a chart.
    Chart,
    /// One solution. The search may end there.
    Find,
    List,
    /// The solutions that an [`Objective`] wants, and the proof.
    Cheapest,
}

/// What an engine is asked to do.
#[derive(Clone)]
pub(crate) struct Request {
    pub(crate) matrix: Arc<Matrix>,
    pub(crate) goal: Goal,
    pub(crate) objective: Option<Arc<Objective>>,
    /// What some engine has saved of this count.
    pub(crate) state: Option<Arc<dyn State>>,
    /// The bytes that it may spend on remembering.
    pub(crate) memory: usize,
    /// How the kernel branches on this matrix, and what probes expect of walking its tree so.
    pub(crate) rule: Rule,
    pub(crate) walked: Forecast,
}

impl Request {
    /// For a matrix that has not been probed.
    pub(crate) fn new(matrix: Arc<Matrix>, goal: Goal, query: &Query) -> Self {
        let (objective, state, rule, walked) = Default::default();
        Self { matrix, goal, objective, state, memory: query.memory(), rule, walked }
    }
}

/// An engine at work, or `None` if it declines.
pub(crate) type Started<S> = Outcome<Option<Box<S>>>;
type Start<S> = fn(&Request, &Query) -> Started<S>;

/// One way to run an engine.
pub(crate) struct Method {
    pub(crate) engine: Engine,
    /// As the trace calls it. No two have the same.
    pub(crate) name: &'static str,
    pub(crate) memory: MemoryUse,
    pub(crate) count: Option<Start<dyn Counts>>,
    pub(crate) find: Option<Start<dyn Finds>>,
    pub(crate) optimise: Option<Start<dyn Optimises>>,
    /// Whether it comes to every solution, once, if it is left to run.
    pub(crate) is_complete: bool,
    /// Whether it lives on counting equal subproblems once.
    pub(crate) memoises: bool,
    /// Whether it can tell its cost without probes. It then has a look at a count before the plan
    /// is made, and if it gives up, the count is planned again without it.
    pub(crate) needs_no_plan: bool,
    /// Whether its count can keep all solutions, and so serves [`Goal::Chart`] by itself.
    pub(crate) charts: bool,
    /// Whether it walks the tree. A count then gives it cubes, and no trial.
    pub(crate) walks: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum MemoryUse {
    /// It gains from all that it can get.
    Large,
    Small,
    Nothing,
}

impl Method {
    /// With no goal yet.
    pub(crate) const fn new(engine: Engine, name: &'static str, memory: MemoryUse) -> Self {
        Self {
            engine,
            name,
            memory,
            count: None,
            find: None,
            optimise: None,
            is_complete: true,
            memoises: false,
            needs_no_plan: false,
            charts: false,
            walks: false,
        }
    }
}

impl PartialEq for Method {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

/// A count in mid-course, which only the engine that saved it understands.
pub(crate) trait State: Send + Sync {
    fn method(&self) -> &'static Method;

    /// Appends the numbers that it is stored as.
    fn write(&self, to: &mut Vec<u32>);

    /// Goes on with the count, unless the state does not fit. If it does, the request becomes
    /// the equal one that the engine works on.
    fn resume(self: Arc<Self>, request: &mut Request, query: &Query) -> Started<dyn Counts>;

    /// An unbiased guess at the whole count for about so much work, if it has a better way than probes.
    fn guess(&self, _work: Work, _: &mut Random, _: &Query) -> Outcome<Option<Count>> {
        Ok(None)
    }
}

/// The trait of one goal.
pub(crate) trait Role: Search {
    fn start(method: &Method, request: &mut Request, query: &Query) -> Started<Self>;
}

impl Role for dyn Counts {
    fn start(method: &Method, request: &mut Request, query: &Query) -> Started<Self> {
        if let Some(state) = request.state.take().filter(|state| state.method() == method)
            && let Some(search) = state.resume(request, query)?
        {
            return Ok(Some(search));
        }
        method.count.map_or(Ok(None), |start| start(request, query))
    }
}

impl Role for dyn Finds {
    fn start(method: &Method, request: &mut Request, query: &Query) -> Started<Self> {
        method.find.map_or(Ok(None), |start| start(request, query))
    }
}

impl Role for dyn Optimises {
    fn start(method: &Method, request: &mut Request, query: &Query) -> Started<Self> {
        method.optimise.map_or(Ok(None), |start| start(request, query))
    }
}
