//! The policy for counts: which methods have a trial, and how they share the memory.

use super::orders::{Order, merging_orders};
use super::plan::Plan;
use super::portfolio::MemoryUse::{Large, Nothing, Small};
use super::portfolio::{MERGING, admitted, require_goal};
use super::scheduler::{Race, trial_budget};
use crate::control::{Forecast, Memo, Outcome};
use crate::engines::{Goal, Query, Request, bits};

/// A method with a small use of memory gets one part in this many.
const SMALL_USES: usize = 32;

/// The trials of a count. `walk_work` is the work of walking the tree.
pub(super) fn race_for_count(
    plan: &Plan,
    goal: Goal,
    walk_work: f64,
    may_choose_early: bool,
    query: &Query,
) -> Outcome<Race> {
    let (tuning, memo, mut entrants) = (query.tuning(), query.settings.memo, Vec::new());
    let set_up = plan.matrix.entries() as f64 * tuning.trial_per_entry;
    let is_affordable = trial_budget(walk_work, tuning) > set_up;
    if !is_affordable {
        query.monitor.trace(|| "the walk is too short to pay for a trial of other engines".into());
    }
    let request = plan.request(goal, query);
    if bits::suits(&plan.matrix, query) && (memo == Memo::On || memo == Memo::Auto && is_affordable)
    {
        // How much merges depends on the order of the items, so each good order has an entrant.
        for Order { matrix, rule, walked } in
            merging_orders(plan, walk_work, may_choose_early, query)?
        {
            entrants.push((&MERGING, Request { matrix, rule, walked, ..request.clone() }));
        }
    }
    let others = || admitted(Goal::Count, query).filter(|_| is_affordable);
    let with = |memory| others().filter(move |other| other.memory == memory);
    let small = query.memory() / SMALL_USES;
    entrants.extend(with(Large).map(|method| (method, request.clone())));
    let memory = (query.memory() - small * with(Small).count()) / entrants.len().max(1);
    entrants.iter_mut().for_each(|(_, request)| request.memory = memory);
    // These have no trial, and are judged by forecast. Symmetry may gain as much again below the root.
    let further = (plan.forecast.work / walk_work).clamp(1.0, tuning.deeper_symmetry);
    let walked = Forecast { work: walk_work / further, ..plan.forecast };
    entrants.extend(with(Nothing).map(|method| (method, Request { walked, ..request.clone() })));
    // These cannot chart, and pay for each solution.
    let request = Request { memory: small, goal: Goal::Count, ..request };
    let few = with(Small).filter(|_| plan.forecast.solutions < tuning.many_solutions);
    entrants.extend(few.map(|method| (method, request.clone())));
    let mut race = Race::new(entrants, Some(walk_work));
    race.may_choose_early = may_choose_early;
    Ok(race)
}

/// The count by an engine that runs by itself, as if the walk would never end.
pub(super) fn race_alone(mut request: Request, query: &Query) -> Outcome<Race> {
    require_goal(request.goal, query)?;
    request.walked.work = f64::MAX;
    let entrants = admitted(request.goal, query).map(|method| (method, request.clone()));
    Ok(Race::new(entrants.collect(), None))
}
