//! The upper bounds that stand in the way of a solution, and how far they fall short.

use crate::control::Outcome;
use crate::engines::Query;
use crate::model::{Cost, ItemId, Problem};
use crate::questions::optimise::{Derived, Optimisation};
use crate::questions::tuning::Tuning;

#[derive(Clone, Debug, Default)]
pub(super) struct Limits {
    /// With each of these bounds higher by so much, there is a solution.
    pub(super) raises: Vec<(ItemId, u32)>,
    /// No less in all will do.
    pub(super) least: u64,
}

/// Looks for the least raise in all. There is none if a short search finds none.
pub(super) fn find(query: &Query) -> Outcome<Limits> {
    let (problem, supplies) = (&query.problem, query.problem.supplies());
    // An item that is covered exactly once is a job to be done, and no capacity.
    let raise = |item: ItemId| {
        let most = *problem.bounds(item).filter(|bounds| *bounds != (1..=1))?.end();
        let more = supplies[item.index()]
            .min(u64::from(Problem::UNBOUNDED - 1))
            .checked_sub(most.into())?;
        (more > 0).then_some((item, more as u32))
    };
    let mut raises = Vec::from_iter(problem.items().filter_map(raise));
    if raises.is_empty() {
        return Ok(Limits::default());
    }
    let raised = Derived::with_raised_bounds(query, &raises)?;
    let gain = |option| Cost::from_steps(-raised.weight(option).steps());
    let Some(mut run) = Optimisation::open(&raised.query, 1, gain)? else {
        return Ok(Limits::default());
    };
    // What it has found before a stop is true all the same.
    let _: Outcome<()> = run.run(Tuning::of(query).why_limits, |_| false);
    let Some((_, solution)) = run.best() else { return Ok(Limits::default()) };
    let all: u64 = raises.iter().map(|raise| u64::from(raise.1)).sum();
    let spare = (-run.standing().1.steps() / Cost::ONE.steps()) as u64;
    let mut loads = vec![0; problem.items().len()];
    for entry in raised.own(&solution).into_iter().flat_map(|option| problem.entries(option)) {
        loads[entry.item().index()] += u64::from(entry.weight());
    }
    for (item, more) in &mut raises {
        let most = problem.bounds(*item).map_or(0, |bounds| *bounds.end());
        *more = loads[item.index()].saturating_sub(most.into()) as u32;
    }
    raises.retain(|raise| raise.1 > 0);
    Ok(Limits { raises, least: all.saturating_sub(spare).max(1) })
}
