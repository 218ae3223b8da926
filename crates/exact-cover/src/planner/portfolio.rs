//! The methods that can enter a race. A new engine is a folder in `engines/`, and a line here.

use crate::control::{Engine, Memo, Outcome, StopReason};
use crate::engines::{self, Goal, Method, Query};

/// On equal terms, the earlier one has the first turn.
const PORTFOLIO: &[Method] = &[
    engines::tables::METHOD,
    engines::links::MEMOISING,
    engines::sieve::METHOD,
    engines::lookup::METHOD,
    engines::local::METHOD,
    engines::cdcl::METHOD,
    engines::arguments::COUNTING,
    engines::arguments::PARITY,
    engines::branch_and_bound::METHOD,
    engines::column_generation::METHOD,
];

impl Engine {
    /// Every value, each with a [`name`](Self::name) of its own.
    pub fn all() -> Vec<Self> {
        let mut all = vec![Self::Auto, Self::Links, Self::Bits];
        all.extend(PORTFOLIO.iter().map(|method| method.engine).filter(|engine| engine.is_alone()));
        all.dedup();
        all
    }
}

/// Whether the query's settings let a method run.
pub(super) fn is_allowed(method: &Method, query: &Query) -> bool {
    [Engine::Auto, method.engine].contains(&query.settings.engine)
        && !(query.settings.memo == Memo::Off && method.memoises)
}

/// Those that race for a goal.
pub(super) fn admitted(goal: Goal, query: &Query) -> impl Iterator<Item = &'static Method> + Clone {
    let has_goal = move |method: &Method| match goal {
        Goal::Count => method.count.is_some(),
        Goal::Chart => method.charts,
        Goal::Find => method.find.is_some(),
        // By itself, one that is not complete would never end a list.
        Goal::List => {
            method.find.is_some() && (method.is_complete || !query.settings.engine.is_alone())
        }
        Goal::Cheapest => method.optimise.is_some(),
    };
    PORTFOLIO.iter().filter(move |method| has_goal(method) && is_allowed(method, query))
}

/// Fails if an engine is to run by itself, and does not have this goal.
pub(super) fn require_goal(goal: Goal, query: &Query) -> Outcome<()> {
    let engine = query.settings.engine;
    if !engine.is_alone() || admitted(goal, query).next().is_some() {
        return Ok(());
    }
    let why = match goal {
        _ if !Engine::all().contains(&engine) => "there is none of that name",
        _ if query.settings.memo == Memo::Off
            && PORTFOLIO.iter().any(|method| method.engine == engine && method.memoises) =>
        {
            "memoising is off"
        }
        Goal::Count => "it does not count",
        Goal::Chart => "it keeps no chart of the solutions",
        Goal::Find => "it does not look for solutions without costs",
        Goal::List => "it does not list solutions",
        Goal::Cheapest => "it does not heed costs",
    };
    Err(decline(query, why))
}

pub(super) fn decline(query: &Query, why: &str) -> StopReason {
    query.monitor.decline(format!("the engine `{}` declines: {why}", query.settings.engine.name()))
}
