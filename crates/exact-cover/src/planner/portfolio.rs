//! Which engines race for which goal.

use std::sync::Arc;

use super::orders::{Order, merging_orders};
use super::plan::{FINISHED_OPENING, OPENING, Plan, opening_descent};
use super::scheduler::{Entrant, Race, trial_budget};
use super::{Subtree, enumeration, walk};
use crate::control::{Engine, Forecast, Memo, Outcome, Settings};
use crate::engines::{
    Goal, Objective, Query, Request, Start, Step, arguments, bits, branch_and_bound, cdcl, links,
    local, sieve, sweep,
};
use crate::matrix::Matrix;
use crate::model::Task;

use Appetite::{Large, Nothing, Small};

type Admits = fn(Goal, &Settings) -> bool;

/// Whether an engine gains from all the memory that it can get.
#[derive(Clone, Copy, PartialEq)]
enum Appetite {
    Large,
    Small,
    /// It has no use for any.
    Nothing,
}

/// A new engine is one more line here. On equal terms, the earlier one has the first turn.
const PORTFOLIO: &[(Start, Appetite, Admits)] = &[
    (walk::start, Large, |goal, _| matches!(goal, Goal::Find | Goal::List)),
    (links::memoising, Large, |goal, s| {
        goal == Goal::Count && s.engine != Engine::Bits && s.memo != Memo::Off
    }),
    (links::weighted, Large, |goal, s| goal == Goal::Count && s.engine == Engine::Auto),
    (sieve::start, Nothing, |goal, s| goal == Goal::Count && s.engine == Engine::Auto),
    (local::start, Small, |goal, s| {
        matches!(goal, Goal::Find | Goal::List) && s.engine == Engine::Auto
    }),
    (cdcl::start, Small, |goal, s| goal != Goal::Cheapest && s.engine == Engine::Auto),
    (arguments::farkas, Small, |goal, s| goal != Goal::Cheapest && s.engine == Engine::Auto),
    (arguments::parity, Small, |goal, s| goal != Goal::Cheapest && s.engine == Engine::Auto),
    (branch_and_bound::start, Large, |goal, s| goal == Goal::Cheapest && s.engine == Engine::Auto),
    (sweep::start, Large, |goal, s| goal == Goal::Cheapest && s.engine == Engine::Auto),
    (enumeration::start, Large, |goal, _| goal == Goal::Cheapest),
];

/// Where the walk is in a race for solutions.
pub(crate) const WALK_LANE: usize = 0;

/// In a trial, an engine with a small appetite gets one part in this many of the memory.
const SMALL_APPETITES: usize = 32;

fn admitted(goal: Goal, query: &Query) -> impl Iterator<Item = (Start, Appetite)> {
    let lines = PORTFOLIO.iter().filter(move |(.., admits)| admits(goal, &query.settings));
    lines.map(|&(start, appetite, _)| (start, appetite))
}

/// The trials of a count. `stakes` is the work of walking the tree.
pub(super) fn race_for_count(
    plan: &Plan,
    goal: Goal,
    stakes: f64,
    is_hasty: bool,
    query: &Query,
) -> Outcome<Race> {
    let (tuning, memo, mut entrants) = (query.tuning(), query.settings.memo, Vec::new());
    let set_up = plan.matrix.entries() as f64 * tuning.trial_per_entry;
    let is_affordable = trial_budget(stakes, tuning) > set_up;
    let request = plan.request(goal, query);
    if bits::suits(&plan.matrix, query) && (memo == Memo::On || memo == Memo::Auto && is_affordable)
    {
        // How much merges depends on the order of the items, so each good order has an entrant.
        for Order { matrix, rule, walked } in merging_orders(plan, stakes, is_hasty, query)? {
            entrants.push((
                bits::merging as Start,
                Request { matrix, rule, walked, ..request.clone() },
            ));
        }
    }
    let others = || admitted(Goal::Count, query).filter(|_| is_affordable);
    let with = |appetite| others().filter(move |other| other.1 == appetite);
    let small = query.memory() / SMALL_APPETITES;
    entrants.extend(with(Large).map(|(start, _)| (start, request.clone())));
    let memory = (query.memory() - small * with(Small).count()) / entrants.len().max(1);
    entrants.iter_mut().for_each(|(_, request)| request.memory = memory);
    // These have no trial, and are judged by forecast. Symmetry may gain as much again below the root.
    let further = (plan.forecast.work / stakes).clamp(1.0, tuning.deeper_symmetry);
    let walked = Forecast { work: stakes / further, ..plan.forecast };
    entrants.extend(with(Nothing).map(|(start, _)| (start, Request { walked, ..request.clone() })));
    // These cannot chart, and pay for each solution.
    let request = Request { memory: small, goal: Goal::Count, ..request };
    let few = with(Small).filter(|_| plan.forecast.solutions < tuning.many_solutions);
    entrants.extend(few.map(|(start, _)| (start, request.clone())));
    let mut race = Race::new(entrants, Some(stakes));
    race.is_hasty = is_hasty;
    Ok(race)
}

/// The race that finds or lists the solutions of a whole question. It may be over already.
pub(crate) fn race_for_solutions(goal: Goal, query: &Query) -> Outcome<Race> {
    let Some(matrix) = Subtree::new(Task::whole()).open(query)?.map(Arc::new) else {
        query.monitor.explain("none: an item has too few options");
        return Ok(Race::default());
    };
    let mut request = Request::new(matrix, goal, query);
    request.memory /= 2;
    let listing =
        Request { memory: request.memory.min(query.tuning().diagram_bytes), ..request.clone() };
    let Settings { engine, memo, .. } = query.settings;
    let mut opener = None;
    if engine == Engine::Auto || engine == Engine::Links && memo != Memo::Off {
        query.monitor.explain(OPENING);
        opener = Entrant::start(links::memoising, listing.clone(), query)?;
    }
    if let Some(Entrant { search, .. }) = &mut opener {
        match search.run(opening_descent(&request.matrix, query), &query.monitor)? {
            Step::Paused => {}
            Step::GaveUp => opener = None,
            step => {
                query.monitor.explain(FINISHED_OPENING);
                return Ok(Race::default().joined_by(opener, Some(step)));
            }
        }
    }
    let entrants = admitted(goal, query).map(|(start, appetite)| {
        (start, if appetite == Small { &request } else { &listing }.clone())
    });
    Ok(Race::new(entrants.collect(), None).joined_by(opener, None))
}

/// Its engines tell each other what they find, so it is for one thread. They may start their own.
pub(crate) fn race_for_cheapest(
    matrix: &Arc<Matrix>,
    objective: &Arc<Objective>,
    query: &Query,
) -> Race {
    let mut request = Request::new(Arc::clone(matrix), Goal::Cheapest, query);
    request.objective = Some(Arc::clone(objective));
    request.memory /= admitted(Goal::Cheapest, query).count();
    Race::new(
        admitted(Goal::Cheapest, query).map(|(start, _)| (start, request.clone())).collect(),
        None,
    )
}
