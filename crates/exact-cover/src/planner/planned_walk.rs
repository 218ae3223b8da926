//! The walk of a subtree as it is planned: a branching rule, and what symmetry leaves of the tree.

use std::sync::Arc;

use super::learn::improve;
use super::plan::{Draft, Plan};
use super::portfolio::is_allowed;
use super::subtree::Subtree;
use super::symmetric::symmetric_parts;
use super::tuning::Tuning;
use crate::control::work::as_time;
use crate::control::{Forecast, Outcome};
use crate::engines::{Query, bits, lookup};
use crate::model::Task;

pub(super) struct PlannedWalk {
    pub(super) plan: Plan,
    /// The subtree, with the plan's matrix and forecast.
    pub(super) whole: Subtree,
    /// What symmetry leaves of it.
    pub(super) parts: Option<Vec<Subtree>>,
    /// The work of the whole tree if rows are looked up by colour, where they can be.
    looked_up: Option<f64>,
}

impl PlannedWalk {
    pub(super) fn from_draft(subtree: &Subtree, draft: Draft, query: &Query) -> Outcome<Self> {
        let (plan, tuning) = (draft.plan(), Tuning::of(query));
        let Some(looked_up) = looked_up(&plan, query)? else {
            return Self::for_kernel(subtree, draft, query);
        };
        // Other rules for the kernel cost probes, which a short walk does not pay for.
        let walk = match looked_up
            < plan.forecast.work.min(tuning.looked_up_probes * plan.forecast.spent as f64)
        {
            true => Self::new(subtree, plan, query)?,
            false => Self::for_kernel(subtree, draft, query)?,
        };
        Ok(Self { looked_up: Some(looked_up), ..walk })
    }

    /// For a tree that need not be walked far.
    pub(super) fn without_symmetry(
        subtree: &Subtree,
        draft: Draft,
        query: &Query,
    ) -> Outcome<Self> {
        let plan = Plan::from_draft(draft, query)?;
        Ok(Self { looked_up: looked_up(&plan, query)?, ..Self::plain(subtree, plan) })
    }

    /// Symmetry comes first, since it may leave too little to be worth more planning.
    fn for_kernel(subtree: &Subtree, draft: Draft, query: &Query) -> Outcome<Self> {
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
        Ok(Self { parts: parts.transpose()?.flatten(), plan, whole, looked_up: None })
    }

    /// Without symmetry.
    pub(super) fn plain(subtree: &Subtree, plan: Plan) -> Self {
        let whole = subtree.below(&plan.matrix, Task::whole(), plan.forecast);
        Self { whole, plan, parts: None, looked_up: None }
    }

    /// The work of walking.
    pub(super) fn work(&self) -> f64 {
        let work = |parts: &Vec<Subtree>| parts.iter().map(|part| part.forecast.work).sum();
        let kernel = self.parts.as_ref().map_or(self.plan.forecast.work, work);
        self.looked_up().map_or(kernel, |whole| kernel * (whole / self.plan.forecast.work))
    }

    /// `None` unless that is less than the kernel's.
    pub(super) fn looked_up(&self) -> Option<f64> {
        self.looked_up.filter(|&work| work < self.plan.forecast.work)
    }

    pub(super) fn describe(&self) -> String {
        self.looked_up()
            .map_or_else(|| self.plan.describe(self.work()), |_| lookup::DESCRIPTION.into())
    }

    /// The same by a better way of branching, if one is found.
    pub(super) fn improved(self, query: &Query) -> Outcome<Self> {
        let mut plan = self.plan.clone();
        let short = Tuning::of(query).looked_up_probes * plan.forecast.spent as f64;
        if self.looked_up().is_some_and(|work| work < short)
            || !improve(&mut plan, self.work(), query)?
        {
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

fn looked_up(plan: &Plan, query: &Query) -> Outcome<Option<f64>> {
    let budget = plan.forecast.work / Tuning::of(query).probing_share;
    if !is_allowed(&lookup::METHOD, query)
        || budget * 8.0 < lookup::planning_work(&plan.matrix) as f64
    {
        return Ok(None);
    }
    let Some(own) = lookup::Plan::new(&plan.matrix, false, budget, query)? else { return Ok(None) };
    let work = own.forecast.work;
    query.monitor.trace(|| {
        format!("a probe expects that looking rows up by colour takes {}", as_time(work))
    });
    Ok(Some(work * Tuning::of(query).lookup_margin))
}
