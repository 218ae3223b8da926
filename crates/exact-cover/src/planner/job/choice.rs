//! How a job comes by its method.

use std::sync::Arc;

use super::cubes::CubeMethod;
use super::{Advanced, Job, Method};
use crate::control::{Engine, Memo, Outcome, Work};
use crate::engines::{Goal, Query, Request, Start, Step, bits, links};
use crate::matrix::Matrix;
use crate::model::{Count, Task};
use crate::planner::plan::{Draft, OPENING, Plan};
use crate::planner::{
    Subtree, portfolio::race_for_count, scheduler::Entrant, symmetric::symmetric_parts,
};

impl Job {
    /// A job that lists with the kernel.
    pub(in crate::planner) fn listing(plan: &Plan, goal: Goal) -> Self {
        let whole = Subtree::new(Task::whole()).below(&plan.matrix, Task::whole(), plan.forecast);
        Self::by(Method::Cubes(CubeMethod::walk(goal, plan.rule)), whole)
    }

    /// A job that lists with dancing links.
    pub(in crate::planner) fn streaming(request: &Request, query: &Query) -> Outcome<Option<Self>> {
        let (entrant, root) =
            (Entrant::start(links::streaming, request.clone(), query)?, Task::whole());
        Ok(entrant.map(|one| Self::by(Method::Running(one.into(), Work::MAX), Subtree::new(root))))
    }

    pub(super) fn begin(&mut self, query: &Query) -> Advanced {
        let Some(matrix) = self.subtree.open(query)?.map(Arc::new) else {
            query.monitor.explain("none: an item has too few options");
            return self.finished(Count::ZERO);
        };
        let (start, is_opening): (Start, _) = match (&self.method, query.settings.engine) {
            (&Method::Unstarted(start), _) => (start, false),
            (_, Engine::Bits) if bits::suits(&matrix, query) => return self.draft(matrix, query),
            (_, engine) => {
                let is_opening = engine != Engine::Links;
                query.monitor.explain(if is_opening { OPENING } else { "links: as asked" });
                (links::memoising, is_opening)
            }
        };
        self.method = match Entrant::start(start, Request::new(matrix, Goal::Count, query), query)?
        {
            Some(entrant) if is_opening => Method::Opening(entrant.into()),
            Some(entrant) => Method::Running(entrant.into(), Work::MAX),
            None => Method::Undecided,
        };
        self.advance(query)
    }

    /// A step of its own, so that threads can be started for the rest of the planning.
    pub(super) fn draft(&mut self, matrix: Arc<Matrix>, query: &Query) -> Advanced {
        let Some(draft) = Draft::new(matrix, query)? else { return self.finished(Count::ZERO) };
        self.opened = Some(Box::new(self.snapshot(false)));
        self.subtree.forecast = draft.forecast;
        self.method = Method::Planning(Some(Box::new(draft)));
        Ok(None)
    }

    pub(super) fn decide(&mut self, draft: Draft, query: &Query) -> Advanced {
        let plan = Plan::from_draft(draft, query)?;
        let has_kernel = bits::suits(&plan.matrix, query);
        let whole = self.subtree.below(&plan.matrix, Task::whole(), plan.forecast);
        let parts = has_kernel.then(|| symmetric_parts(&whole, &plan.matrix, plan.rule, query));
        let parts = parts.transpose()?.flatten();
        let work = |parts: &Vec<Subtree>| parts.iter().map(|part| part.forecast.work).sum();
        let stakes = parts.as_ref().map_or(plan.forecast.work, work);

        let mut race = race_for_count(&plan, stakes, query);
        if let Some((lane, Step::Done(count))) = race.run(query)? {
            query.monitor.explain(race.description(lane));
            return self.finished(count);
        }
        let must_merge = has_kernel && query.settings.memo == Memo::On;
        let ahead = race.standings().filter(|(_, forecast)| forecast.work < stakes);
        if let Some((mut entrant, forecast)) = ahead.min_by(|a, b| a.1.work.total_cmp(&b.1.work)) {
            query.monitor.explain(entrant.search.describe().unwrap_or_default().to_owned());
            entrant.search.set_memory(query.memory());
            let patience = match has_kernel && entrant.search.frontier().is_some() {
                true => (stakes / 4.0).min(forecast.work * query.tuning().overrun) as Work,
                false => Work::MAX,
            };
            self.subtree = self.subtree.below(&entrant.request.matrix, Task::whole(), forecast);
            self.method = Method::Running(entrant.into(), patience);
        } else if has_kernel {
            query.monitor.explain(plan.describe(stakes));
            let mut method = CubeMethod::walk(Goal::Count, plan.rule);
            method.merge_below = if must_merge { f64::INFINITY } else { 0.0 };
            method.symmetric = parts.is_some();
            if let Some(parts) = parts {
                return Ok(Some(method.jobs(parts)));
            }
            (self.subtree, self.method) = (whole, Method::Cubes(method));
        } else {
            query.monitor.explain("links: the problem is too deep for the kernel");
            (self.subtree, self.method) = (whole, Method::Unstarted(links::memoising));
        }
        Ok(None)
    }
}
