//! The policy for costs: all methods take turns, and share their best solutions and bounds.

use std::sync::Arc;

use super::enumeration;
use super::portfolio::{Method, admitted, own, require_goal};
use super::scheduler::Race;
use crate::control::Outcome;
use crate::engines::{Goal, Objective, Query, Request};
use crate::matrix::Matrix;

const LISTING: Method = own("listing what the bounds leave", enumeration::start);

/// Its engines tell each other what they find, so it is for one thread. They may start their own.
pub(crate) fn race_for_cheapest(
    matrix: &Arc<Matrix>,
    objective: &Arc<Objective>,
    query: &Query,
) -> Outcome<Race> {
    require_goal(Goal::Cheapest, query)?;
    let methods = admitted(Goal::Cheapest, query)
        .chain((!query.settings.engine.is_alone()).then_some(&LISTING));
    let mut request = Request::new(Arc::clone(matrix), Goal::Cheapest, query);
    request.objective = Some(Arc::clone(objective));
    request.memory /= methods.clone().count();
    let race = Race::new(methods.map(|method| (method, request.clone())).collect(), None);
    query.monitor.trace(|| {
        format!("these take turns until the bound meets the best cost: {}", race.names())
    });
    Ok(race)
}
