//! The policy for costs: all methods take turns, and share their best solutions and bounds.

use std::sync::Arc;

use super::enumeration;
use super::portfolio::{admitted, require_goal};
use super::race::{Entrant, Policy, Race, Threads};
use crate::control::Outcome;
use crate::engines::{Claim, Goal, Objective, Optimises, Query, Request, Step};
use crate::matrix::Matrix;

/// Each runner has the share that it claims.
#[derive(Default)]
pub(crate) struct Optimising;

impl Policy for Optimising {
    type Search = dyn Optimises;
    const THREADS: Threads = Threads::Help;

    fn review(
        &mut self,
        _: usize,
        entrant: &Entrant<dyn Optimises>,
        step: &Step,
        _: &Query,
    ) -> Option<Claim> {
        (!matches!(step, Step::GaveUp)).then(|| Claim::new(entrant.search.share()))
    }
}

impl Race<Optimising> {
    pub(crate) fn for_cheapest(
        matrix: &Arc<Matrix>,
        objective: &Arc<Objective>,
        query: &Query,
    ) -> Outcome<Self> {
        require_goal(Goal::Cheapest, query)?;
        let listing = [&enumeration::METHOD, &enumeration::CORES]
            .into_iter()
            .filter(|_| !query.settings.engine.is_alone());
        let methods = admitted(Goal::Cheapest, query).chain(listing);
        let mut request = Request::new(Arc::clone(matrix), Goal::Cheapest, query);
        request.objective = Some(Arc::clone(objective));
        request.memory /= methods.clone().count();
        let race = Self::new(Optimising, methods.map(|method| (method, request.clone())));
        query.monitor.trace(|| {
            format!("these take turns until the bound meets the best cost: {}", race.names())
        });
        Ok(race)
    }
}
