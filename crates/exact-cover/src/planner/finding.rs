//! The policy for finding and listing: after an opening, the walk and all methods race to the end.

use std::sync::Arc;

use super::plan::{FINISHED_OPENING, OPENING, opening_descent};
use super::portfolio::{admitted, require_goal};
use super::race::{Entrant, Policy, Race, Threads};
use super::subtree::Subtree;
use super::walk;
use crate::control::{Engine, Memo, Outcome, Settings};
use crate::engines::{Claim, Finds, Goal, MemoryUse, Query, Request, Step, Turn, links};
use crate::model::Task;

/// Where the walk is in the race.
pub(crate) const WALK_RUNNER: usize = 0;

/// Each runner has the share that it claims.
#[derive(Default)]
pub(crate) struct Finding;

impl Policy for Finding {
    type Search = dyn Finds;
    const THREADS: Threads = Threads::KeepOrder;

    fn review(
        &mut self,
        _: usize,
        entrant: &Entrant<dyn Finds>,
        step: &Step,
        _: &Query,
    ) -> Option<Claim> {
        (!matches!(step, Step::GaveUp)).then(|| entrant.search.claim())
    }
}

impl Race<Finding> {
    /// The race that finds or lists the solutions of a whole question. It may be over already.
    pub(crate) fn for_solutions(goal: Goal, query: &Query) -> Outcome<Self> {
        require_goal(goal, query)?;
        let Some(matrix) = Subtree::new(Task::whole()).open(query)?.map(Arc::new) else {
            query.monitor.choose("none: an item has too few options");
            return Ok(Self::default());
        };
        let mut request = Request::new(matrix, goal, query);
        request.memory /= 2;
        let memory = request.memory.min(links::Tuning::of(query).diagram_bytes);
        let listing = Request { memory, ..request.clone() };
        let Settings { engine, memo, .. } = query.settings;
        let (mut opener, mut result) = (None::<Entrant<dyn Finds>>, None);
        if engine == Engine::Auto || engine == Engine::Links && memo != Memo::Off {
            query.monitor.explain(OPENING);
            opener = Entrant::start(&links::CHARTING, listing.clone(), query)?;
        }
        if let Some(Entrant { search, .. }) = &mut opener {
            match search.run(Turn::alone(opening_descent(&request.matrix, query), query))? {
                Step::Paused => {}
                Step::GaveUp => opener = None,
                step => result = Some(step),
            }
        }
        let methods =
            (!engine.is_alone()).then_some(&walk::METHOD).into_iter().chain(admitted(goal, query));
        let entrants = methods.filter(|_| result.is_none()).map(|method| {
            let memory = match method.memory {
                MemoryUse::Small => request.memory,
                _ if method.charts => request.memory - listing.memory.min(request.memory / 2),
                _ => listing.memory,
            };
            (method, Request { memory, ..request.clone() })
        });
        let (mut race, is_over) = (Self::new(Finding, entrants), result.is_some());
        if let Some(opener) = opener {
            let due = opener.search.work() as f64 / opener.search.claim().share;
            race.join(opener, due, result);
        }
        match is_over {
            true => query.monitor.choose(FINISHED_OPENING),
            false => query.monitor.trace(|| {
                format!(
                    "these take turns until one has a solution, or shows that there is none: {}",
                    race.names()
                )
            }),
        }
        Ok(race)
    }

    /// The next runner that has found solutions or is done. `None` if none can go on.
    pub(crate) fn next(&mut self, query: &Query) -> Outcome<Option<(usize, Step)>> {
        self.run_with_threads(query.settings.threads.min(self.present().count()), query)
    }
}
