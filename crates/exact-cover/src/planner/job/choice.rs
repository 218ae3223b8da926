//! How a job comes by its method.

use std::sync::Arc;

use super::cubes::CubeMethod;
use super::{Advanced, EarlyChoice, Job, JobResult, Stage};
use crate::control::{Engine, Memo, Outcome, Work};
use crate::engines::{Counts, Finds, Goal, Query, Request, Role, bits, links};
use crate::model::Task;
use crate::planner::Subtree;
use crate::planner::counting::{Trial, Winner};
use crate::planner::plan::OPENING;
use crate::planner::planned_walk::PlannedWalk;
use crate::planner::portfolio::is_allowed;
use crate::planner::race::Entrant;
use crate::planner::tuning::Tuning;

impl Job {
    /// The jobs that list by walking cubes.
    pub(in crate::planner) fn listing(walk: PlannedWalk, goal: Goal, query: &Query) -> Vec<Self> {
        let method = CubeMethod::planned(&walk, query);
        let parts = walk.parts.unwrap_or_else(|| vec![walk.whole]);
        parts.into_iter().map(|part| Self::by(Stage::Cubes(method), part, goal, goal)).collect()
    }

    /// A job that lists with dancing links.
    pub(in crate::planner) fn streaming(request: &Request, query: &Query) -> Outcome<Option<Self>> {
        let search = <dyn Finds>::start(&links::STREAMING, &mut request.clone(), query)?;
        let (root, goal) = (Subtree::new(Task::whole()), request.goal);
        Ok(search.map(|search| Self::by(Stage::Listing(search), root, goal, goal)))
    }

    pub(super) fn begin(&mut self, query: &Query) -> Advanced {
        let Some(matrix) = self.subtree.open(query)?.map(Arc::new) else {
            query.monitor.choose("none: an item has too few options");
            return Ok(Some(JobResult::default()));
        };
        let mut request = Request::new(matrix, self.goal, query);
        // An engine that cannot go on here is offered its state again in the trial.
        if let Some(state) = self.state.clone().filter(|state| is_allowed(state.method(), query))
            && let (method, Some(search)) = (state.method(), state.resume(&mut request, query)?)
        {
            self.early_choice = self.early_choice.max(EarlyChoice::Taken);
            return self.follow(Entrant::new(search, method, request), Work::MAX, query);
        }
        let (method, is_opening) = match (&self.stage, query.settings.engine) {
            (_, Engine::Alone(_)) => {
                self.stage = Stage::Trial(Trial::alone(request, query)?, None);
                return Ok(None);
            }
            (&Stage::Unstarted(method), _) => {
                // It was chosen for the whole, so no walk is its rival.
                request.walked.work = f64::MAX;
                (method, false)
            }
            (_, Engine::Bits) if bits::suits(&request.matrix, query) => {
                return self.draft(request.matrix, query);
            }
            (_, engine) => {
                let is_opening = engine != Engine::Links;
                query.monitor.explain(if is_opening { OPENING } else { "links: as asked" });
                (&links::MEMOISING, is_opening)
            }
        };
        self.stage = match Entrant::start(method, request, query)? {
            Some(entrant) if is_opening => Stage::Opening(entrant),
            Some(entrant) => Stage::Counting(entrant, Work::MAX),
            None => Stage::Undecided,
        };
        Ok(None)
    }

    pub(super) fn decide(
        &mut self,
        winner: Winner,
        walk: Option<PlannedWalk>,
        query: &Query,
    ) -> Advanced {
        match winner {
            Winner::Finished(Entrant { search, method, mut request, .. }, conclusion) => {
                query.monitor.choose(search.describe().to_owned());
                if [self.goal, self.walking].contains(&request.goal) || conclusion.count().is_zero()
                {
                    return self.finished(conclusion);
                }
                // It keeps no chart, but has shown that it comes to all solutions quickly.
                request.goal = self.walking;
                if let Some(search) = <dyn Finds>::start(method, &mut request, query)? {
                    self.stage = Stage::Listing(search);
                    return Ok(None);
                }
            }
            Winner::Ahead(entrant, forecast) | Winner::Favoured(entrant, forecast)
                if entrant.method.needs_no_plan =>
            {
                (self.early_choice, self.subtree.forecast) = (EarlyChoice::Taken, forecast);
                return self.follow(
                    entrant,
                    walk.map_or(Work::MAX, |walk| (2.0 * walk.work()) as Work),
                    query,
                );
            }
            Winner::Favoured(entrant, forecast) => {
                self.early_choice = EarlyChoice::Taken;
                return self.decide(Winner::Ahead(entrant, forecast), walk, query);
            }
            Winner::Ahead(entrant, forecast) => {
                let may_hand_over =
                    self.goal == Goal::Count && entrant.search.remainder().is_some();
                let walk =
                    walk.filter(|walk| may_hand_over && bits::suits(&walk.plan.matrix, query));
                let overrun = forecast.work * Tuning::of(query).overrun;
                let patience =
                    walk.map_or(Work::MAX, |walk| (walk.work() / 4.0).min(overrun) as Work);
                self.subtree.forecast = forecast;
                return self.follow(entrant, patience, query);
            }
            Winner::Walk => {}
        }
        walk.map_or(Ok(None), |walk| self.walk(walk, query))
    }

    fn walk(&mut self, walk: PlannedWalk, query: &Query) -> Advanced {
        if !bits::suits(&walk.plan.matrix, query) && !walk.looks_up {
            query.monitor.choose("links: the kernel takes no weights, and no problem this deep");
            (self.subtree, self.stage, self.state) =
                (walk.whole, Stage::Unstarted(&links::MEMOISING), None);
            return Ok(None);
        }
        let must_merge = query.settings.memo == Memo::On;
        let walk = if must_merge { walk } else { walk.improved(query)? };
        query.monitor.choose(walk.describe());
        let mut method = CubeMethod::planned(&walk, query);
        method.merge_below = if must_merge { f64::INFINITY } else { 0.0 };
        self.state = None;
        if let Some(parts) = walk.parts {
            return Ok(Some(self.cubes(method, parts)));
        }
        (self.subtree, self.stage) = (walk.whole, Stage::Cubes(method));
        Ok(None)
    }

    pub(super) fn follow(
        &mut self,
        mut entrant: Entrant<dyn Counts>,
        patience: Work,
        query: &Query,
    ) -> Advanced {
        let Entrant { search, request, .. } = &mut entrant;
        query.monitor.choose(search.describe().to_owned());
        search.set_memory(query.memory());
        self.subtree = self.subtree.below(&request.matrix, Task::whole(), self.subtree.forecast);
        (self.state, self.fraction) = (search.save(), search.outlook(request.walked).fraction);
        self.stage = Stage::Counting(entrant, patience);
        Ok(None)
    }
}
