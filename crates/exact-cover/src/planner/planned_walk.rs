//! The walk of a subtree as it is planned: a branching rule, and what symmetry leaves of the tree.

use std::sync::Arc;

use super::learn::improve;
use super::plan::{Draft, Plan};
use super::portfolio::is_allowed;
use super::subtree::Subtree;
use super::symmetric::{Walking, symmetric_parts};
use super::tuning::Tuning;
use crate::control::work::as_time;
use crate::control::{Forecast, Outcome};
use crate::engines::{Query, bits, lookup};
use crate::model::Task;

pub(super) struct PlannedWalk {
    pub(super) plan: Plan,
    /// The subtree, with the plan's matrix, and the forecast of this walk.
    pub(super) whole: Subtree,
    /// What symmetry leaves of it.
    pub(super) parts: Option<Vec<Subtree>>,
    /// Whether rows are looked up by colour, since that beats the kernel.
    pub(super) looks_up: bool,
}

impl PlannedWalk {
    pub(super) fn from_draft(subtree: &Subtree, draft: Draft, query: &Query) -> Outcome<Self> {
        let mut plan = draft.plan();
        let Some(looked_up) = looked_up(&plan, query)? else {
            return Self::for_kernel(subtree, draft, query);
        };
        if !is_short(looked_up.work, &plan, query) {
            plan = Plan::from_draft(draft, query)?;
        }
        Self::faster(subtree, plan, Some(looked_up), query).with_symmetry(query)
    }

    /// For a tree that need not be walked far.
    pub(super) fn without_symmetry(
        subtree: &Subtree,
        draft: Draft,
        query: &Query,
    ) -> Outcome<Self> {
        let plan = Plan::from_draft(draft, query)?;
        let looked_up = looked_up(&plan, query)?;
        Ok(Self::faster(subtree, plan, looked_up, query))
    }

    /// By the kernel or by looking up, and without symmetry.
    fn faster(subtree: &Subtree, plan: Plan, looked_up: Option<Forecast>, query: &Query) -> Self {
        let mut walk = Self::plain(subtree, plan);
        if let Some(forecast) = looked_up.filter(|own| beats_kernel(own, &walk.plan, query)) {
            (walk.whole.forecast, walk.looks_up) = (forecast, true);
        }
        walk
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
                Ok(Self { parts: first.parts, ..Self::plain(subtree, plan) })
            }
            Some(_) => Self::new(subtree, plan, query),
        }
    }

    pub(super) fn new(subtree: &Subtree, plan: Plan, query: &Query) -> Outcome<Self> {
        Self::plain(subtree, plan).with_symmetry(query)
    }

    fn with_symmetry(self, query: &Query) -> Outcome<Self> {
        let Self { plan, whole, looks_up, .. } = &self;
        let walking = if *looks_up { Walking::Lookup } else { Walking::Kernel(plan.rule) };
        let parts = (*looks_up || bits::suits(&plan.matrix, query))
            .then(|| symmetric_parts(whole, &plan.matrix, walking, query));
        Ok(Self { parts: parts.transpose()?.flatten(), ..self })
    }

    /// Without symmetry.
    pub(super) fn plain(subtree: &Subtree, plan: Plan) -> Self {
        let whole = subtree.below(&plan.matrix, Task::whole(), plan.forecast);
        Self { whole, plan, parts: None, looks_up: false }
    }

    /// The work of walking.
    pub(super) fn work(&self) -> f64 {
        let work = |parts: &Vec<Subtree>| parts.iter().map(|part| part.forecast.work).sum();
        self.parts.as_ref().map_or(self.whole.forecast.work, work)
    }

    pub(super) fn describe(&self) -> String {
        if self.looks_up { lookup::DESCRIPTION.into() } else { self.plan.describe(self.work()) }
    }

    /// The same by a better way of branching, if one is found.
    pub(super) fn improved(self, query: &Query) -> Outcome<Self> {
        let mut plan = self.plan.clone();
        if self.looks_up && is_short(self.whole.forecast.work, &plan, query)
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

/// Other rules for the kernel cost probes, which a short walk that looks up does not pay for.
fn is_short(work: f64, plan: &Plan, query: &Query) -> bool {
    work < Tuning::of(query).looked_up_probes * plan.probe_work(query)
}

fn beats_kernel(looked_up: &Forecast, plan: &Plan, query: &Query) -> bool {
    looked_up.work * Tuning::of(query).lookup_margin < plan.forecast.work
}

/// What looking rows up by colour would take, if they can be, and that beats the plan.
fn looked_up(plan: &Plan, query: &Query) -> Outcome<Option<Forecast>> {
    let budget = plan.forecast.work / Tuning::of(query).probing_share;
    if !is_allowed(&lookup::METHOD, query)
        || budget * 8.0 < lookup::planning_work(&plan.matrix) as f64
    {
        return Ok(None);
    }
    let doubt = Tuning::of(query).lookup_doubt;
    let in_doubt = plan.forecast.work / doubt..plan.forecast.work * doubt;
    let own = lookup::Plan::new(&plan.matrix, false, budget, in_doubt, query)?;
    let Some(own) = own else { return Ok(None) };
    let work = own.forecast.work;
    query.monitor.trace(|| {
        format!("a probe expects that looking rows up by colour takes {}", as_time(work))
    });
    Ok(Some(own.forecast).filter(|own| beats_kernel(own, plan, query)))
}
