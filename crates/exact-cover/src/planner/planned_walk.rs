//! The walk of a subtree as it is planned: a branching rule, and what symmetry leaves of the tree.

use std::sync::Arc;

use super::learn::improve;
use super::plan::{Draft, Plan};
use super::subtree::Subtree;
use super::symmetric::symmetric_parts;
use super::tuning::Tuning;
use crate::control::{Forecast, Outcome};
use crate::engines::{Query, bits};
use crate::model::Task;

pub(super) struct PlannedWalk {
    pub(super) plan: Plan,
    /// The subtree, with the plan's matrix and forecast.
    pub(super) whole: Subtree,
    /// What symmetry leaves of it.
    pub(super) parts: Option<Vec<Subtree>>,
}

impl PlannedWalk {
    /// Symmetry comes first, since it may leave too little to be worth more planning.
    pub(super) fn from_draft(subtree: &Subtree, draft: Draft, query: &Query) -> Outcome<Self> {
        let Forecast { work, spent, .. } = draft.forecast;
        if work > Tuning::of(query).symmetry_first * spent as f64 {
            return Self::new(subtree, Plan::from_draft(draft, query)?, query);
        }
        let first = Self::new(subtree, draft.plan(), query)?;
        if first.parts.is_some()
            && first.work() <= Tuning::of(query).unplanned_probes * spent as f64
        {
            return Ok(first);
        }
        let plan = Plan::from_draft(draft, query)?;
        match first.parts {
            None => Ok(Self::plain(subtree, plan)),
            Some(_)
                if Arc::ptr_eq(&plan.matrix, &first.plan.matrix)
                    && plan.rule == first.plan.rule =>
            {
                Ok(Self { plan, ..first })
            }
            Some(_) => Self::new(subtree, plan, query),
        }
    }

    pub(super) fn new(subtree: &Subtree, plan: Plan, query: &Query) -> Outcome<Self> {
        let Self { plan, whole, .. } = Self::plain(subtree, plan);
        let parts = bits::suits(&plan.matrix, query)
            .then(|| symmetric_parts(&whole, &plan.matrix, plan.rule, query));
        Ok(Self { parts: parts.transpose()?.flatten(), plan, whole })
    }

    /// Without symmetry.
    pub(super) fn plain(subtree: &Subtree, plan: Plan) -> Self {
        Self { whole: subtree.below(&plan.matrix, Task::whole(), plan.forecast), plan, parts: None }
    }

    /// The work of walking.
    pub(super) fn work(&self) -> f64 {
        let work = |parts: &Vec<Subtree>| parts.iter().map(|part| part.forecast.work).sum();
        self.parts.as_ref().map_or(self.plan.forecast.work, work)
    }

    /// The same by a better way of branching, if one is found.
    pub(super) fn improved(self, query: &Query) -> Outcome<Self> {
        let mut plan = self.plan.clone();
        if !improve(&mut plan, self.work(), query)? {
            return Ok(self);
        }
        let other = match self.parts {
            Some(_) => Self::new(&self.whole, plan, query)?,
            None => Self::plain(&self.whole, plan),
        };
        if other.work() * Tuning::of(query).learning_margin.min(1.0) >= self.work() {
            return Ok(self);
        }
        if other.plan.matrix.primaries.iter().any(|item| item.penalty > 0) {
            query.advice.get_or_init(|| other.plan.matrix.advice(other.plan.rule).into());
        }
        Ok(other)
    }
}
