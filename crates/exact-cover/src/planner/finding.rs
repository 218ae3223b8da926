//! The policy for finding and listing: after an opening, the walk and all methods race to the end.

use std::sync::Arc;

use super::plan::{FINISHED_OPENING, OPENING, opening_descent};
use super::portfolio::{MEMOISING, MemoryUse, Method, admitted, own, require_goal};
use super::scheduler::{Entrant, Race};
use super::{Subtree, walk};
use crate::control::{Engine, Memo, Outcome, Settings};
use crate::engines::{Goal, Query, Request, Step};
use crate::model::Task;

const WALK: Method = own("walking the tree", walk::start);
/// Where the walk is in the race.
pub(crate) const WALK_RUNNER: usize = 0;

/// The race that finds or lists the solutions of a whole question. It may be over already.
pub(crate) fn race_for_solutions(goal: Goal, query: &Query) -> Outcome<Race> {
    require_goal(goal, query)?;
    let Some(matrix) = Subtree::new(Task::whole()).open(query)?.map(Arc::new) else {
        query.monitor.choose("none: an item has too few options");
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
        opener = Entrant::start(&MEMOISING, listing.clone(), query)?;
    }
    if let Some(Entrant { search, .. }) = &mut opener {
        match search.run(opening_descent(&request.matrix, query), &query.monitor)? {
            Step::Paused => {}
            Step::GaveUp => opener = None,
            step => {
                query.monitor.choose(FINISHED_OPENING);
                return Ok(Race::default().joined_by(opener, Some(step)));
            }
        }
    }
    let methods = (!engine.is_alone()).then_some(&WALK).into_iter().chain(admitted(goal, query));
    let entrants = methods.map(|method| {
        (method, if method.memory == MemoryUse::Small { &request } else { &listing }.clone())
    });
    let race = Race::new(entrants.collect(), None).joined_by(opener, None);
    query.monitor.trace(|| {
        format!(
            "these take turns until one has a solution, or shows that there is none: {}",
            race.names()
        )
    });
    Ok(race)
}
