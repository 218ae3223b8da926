//! How a job comes by its method.

use std::sync::Arc;

use super::{Harvest, Job, Method, OVERRUN, Recipe};
use crate::control::{Engine, Memo, Outcome, Work};
use crate::engines::Query;
use crate::engines::links::{Goal, Search};
use crate::matrix::{Matrix, Rule};
use crate::model::Task;
use crate::planner::plan::{Draft, Plan, suits_kernel};
use crate::planner::race::{Winner, race, style};
use crate::planner::{entrant::Runner, symmetric::symmetric_parts};

impl Job {
    pub(super) fn begin(&mut self, query: &Query) -> Outcome<Option<Harvest>> {
        let Some(matrix) = self.subtree.open(query)?.map(Arc::new) else {
            query.monitor.explain("none: an item has too few options");
            return Ok(Some(Harvest::default()));
        };
        let learn = match (&self.method, query.settings.engine) {
            (Method::Links { learn }, _) => Some(*learn),
            (_, Engine::Links) => Some(false),
            (_, Engine::Bits) if suits_kernel(&matrix, query) => return self.draft(matrix, query),
            _ => None,
        };
        let style = style(Goal::Count, learn == Some(true), query);
        let search = Box::new(Search::new(matrix, style, &query.monitor)?);
        self.method = match learn {
            Some(_) => Method::Dancing { search, patience: Work::MAX, rule: Rule::default() },
            None => Method::Opening(search),
        };
        match (learn, query.settings.engine) {
            (None, _) => query.monitor.explain("links: it was done before a plan would have been"),
            (_, Engine::Links) => query.monitor.explain("links: as asked"),
            _ => {}
        }
        self.advance(query)
    }

    /// A step of its own, so that threads can be started for the rest of the planning.
    pub(super) fn draft(&mut self, matrix: Arc<Matrix>, query: &Query) -> Outcome<Option<Harvest>> {
        let Some(draft) = Draft::new(matrix, query)? else {
            query.monitor.explain("bits: every option of an item starves another");
            return Ok(Some(Harvest::default()));
        };
        self.opened = Some(Box::new(self.snapshot()));
        self.subtree.forecast = draft.forecast;
        self.method = Method::Planning(Some(Box::new(draft)));
        Ok(None)
    }

    pub(super) fn decide(&mut self, draft: Draft, query: &Query) -> Outcome<Option<Harvest>> {
        let plan = Plan::from_draft(draft, query)?;
        let has_kernel = suits_kernel(&plan.matrix, query);
        let whole = self.subtree.below(&plan.matrix, Task::whole(), plan.forecast);
        let mut parts = None;
        if has_kernel {
            parts = symmetric_parts(&whole, &plan.matrix, plan.rule, query)?;
        }
        let stakes = parts
            .as_ref()
            .map_or(plan.forecast.work, |parts| parts.iter().map(|part| part.forecast.work).sum());
        let (matrix, forecast, method) = match race(&plan, stakes, has_kernel, query)? {
            Winner::Finished(count) => return Ok(self.finished(count)),
            Winner::Running(Runner::Links(mut search), forecast) => {
                search.set_memory(query.memory());
                let patience = (stakes / 4.0).min(forecast.work * OVERRUN) as Work;
                let patience = if has_kernel { patience } else { Work::MAX };
                (plan.matrix, forecast, Method::Dancing { search, patience, rule: plan.rule })
            }
            Winner::Running(Runner::Merging { mut merger, matrix, rule, walked }, forecast) => {
                merger.set_memory(query.memory());
                (Arc::clone(&matrix), forecast, Method::Merging { merger, matrix, rule, walked })
            }
            Winner::Walking if has_kernel => {
                query.monitor.explain(plan.describe(stakes));
                let merge_below = if query.settings.memo == Memo::On { f64::INFINITY } else { 0.0 };
                let recipe = Recipe { rule: plan.rule, merge_below, mirror: parts.is_some() };
                if let Some(parts) = parts {
                    return Ok(recipe.jobs(parts));
                }
                (plan.matrix, plan.forecast, Method::Cubes(recipe))
            }
            Winner::Walking => {
                query.monitor.explain("links: the problem is too deep for the kernel");
                (plan.matrix, plan.forecast, Method::Links { learn: false })
            }
        };
        self.subtree = self.subtree.below(&matrix, Task::whole(), forecast);
        self.method = method;
        Ok(None)
    }
}
