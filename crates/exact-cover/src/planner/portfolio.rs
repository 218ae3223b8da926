//! The methods that can enter a race. A new engine is a folder in `engines/`, and a line here.

use crate::control::{Engine, Memo, Outcome, StopReason};
use crate::engines::Goal::{self, Cheapest, Count, Find, List};
use crate::engines::{
    Query, Start, arguments, bits, branch_and_bound, cdcl, links, local, sieve, sweep,
};

use MemoryUse::{Large, Nothing, Small};

/// One way to run an engine.
pub(crate) struct Method {
    /// As the trace calls it.
    pub(super) name: &'static str,
    engine: Engine,
    /// Those that it races for.
    goals: &'static [Goal],
    pub(super) memory: MemoryUse,
    pub(super) start: Start,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum MemoryUse {
    /// It gains from all that it can get.
    Large,
    Small,
    Nothing,
}

const fn method(
    name: &'static str,
    engine: Engine,
    goals: &'static [Goal],
    memory: MemoryUse,
    start: Start,
) -> Method {
    Method { name, engine, goals, memory, start }
}

/// On equal terms, the earlier one has the first turn.
#[rustfmt::skip]
static PORTFOLIO: &[Method] = &[
    MEMOISING,
    method("dancing links led by its failures", Engine::Auto, &[Count], Large, links::weighted),
    method("the sieve", Engine::Sieve, &[Count], Nothing, sieve::start),
    method("local search", Engine::Local, &[Find, List], Small, local::start),
    method("clause learning", Engine::Cdcl, &[Count, Find, List], Small, cdcl::start),
    method("a counting argument", Engine::Arguments, &[Count, Find, List], Small, arguments::farkas),
    method("a parity argument", Engine::Arguments, &[Count, Find, List], Small, arguments::parity),
    method("branch and bound", Engine::BranchAndBound, &[Cheapest], Large, branch_and_bound::start),
    method("the sweep", Engine::Sweep, &[Cheapest], Large, sweep::start),
];

// The planner also starts these by name.
pub(super) const MEMOISING: Method =
    method("dancing links with a memo", Engine::Links, &[Count], Large, links::memoising);
pub(super) const STREAMING: Method = own("dancing links", links::streaming);
pub(super) const MERGING: Method = own("merging equal nodes", bits::merging);

/// A method that a policy enters itself.
pub(super) const fn own(name: &'static str, start: Start) -> Method {
    method(name, Engine::Auto, &[], Large, start)
}

/// Those that race for a goal under the query's settings.
pub(super) fn admitted(goal: Goal, query: &Query) -> impl Iterator<Item = &'static Method> + Clone {
    let (engine, memo) = (query.settings.engine, query.settings.memo);
    PORTFOLIO.iter().filter(move |method| {
        // By itself, local search would never end a list.
        let is_ruled_out = method.engine == Engine::Links && memo == Memo::Off
            || engine == Engine::Local && goal == List;
        method.goals.contains(&goal)
            && [Engine::Auto, method.engine].contains(&engine)
            && !is_ruled_out
    })
}

/// Fails if an engine is to run by itself, and does not have this goal.
pub(super) fn require_goal(goal: Goal, query: &Query) -> Outcome<()> {
    if !query.settings.engine.is_alone() || admitted(goal, query).next().is_some() {
        return Ok(());
    }
    Err(decline(
        query,
        match goal {
            Count => "it does not count",
            Find => "it does not look for solutions without costs",
            List => "it does not list solutions",
            Goal::Chart => "it keeps no diagram of the solutions",
            Cheapest => "it does not heed costs",
        },
    ))
}

pub(super) fn decline(query: &Query, why: &str) -> StopReason {
    query.monitor.decline(format!("the engine `{}` declines: {why}", query.settings.engine.name()))
}
