//! Decides whether a count is walked: engines that can remove a tree are raced against its forecast.

use std::sync::Arc;

use super::counting::race_for_count;
use super::learn::improve;
use super::plan::{Draft, Plan};
use super::scheduler::{Entrant, Race};
use super::subtree::Subtree;
use super::symmetric::symmetric_parts;
use crate::control::work::as_time;
use crate::control::{Forecast, Outcome, Work};
use crate::engines::{Goal, Query, Step, bits};
use crate::model::{Count, Frontier, Task};

pub(super) struct Trial {
    pub(super) walk: PlannedWalk,
    race: Race,
}

pub(super) struct PlannedWalk {
    pub(super) plan: Plan,
    /// The subtree, with the plan's matrix and forecast.
    pub(super) whole: Subtree,
    /// What symmetry leaves of it.
    pub(super) parts: Option<Vec<Subtree>>,
}

pub(super) enum Winner {
    Finished(Entrant, Count),
    /// It expects this of itself, which is less than the walk does.
    Ahead(Entrant, Forecast),
    /// It has outgrown its part of the memory, and is likely to win with the whole.
    Favoured(Entrant, Forecast),
    Walk,
}

impl PlannedWalk {
    /// Symmetry comes first, since it may leave too little to be worth more planning.
    pub(super) fn from_draft(subtree: &Subtree, draft: Draft, query: &Query) -> Outcome<Self> {
        let Forecast { work, spent, .. } = draft.forecast;
        if work > query.tuning().symmetry_first * spent as f64 {
            return Self::new(subtree, Plan::from_draft(draft, query)?, query);
        }
        let first = Self::new(subtree, draft.plan(), query)?;
        if first.parts.is_some() && first.work() <= query.tuning().unplanned_probes * spent as f64 {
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
        if other.work() * query.tuning().learning_margin.min(1.0) >= self.work() {
            return Ok(self);
        }
        if other.plan.matrix.primaries.iter().any(|item| item.penalty > 0) {
            query.advice.get_or_init(|| other.plan.matrix.advice(other.plan.rule).into());
        }
        Ok(other)
    }
}

impl Trial {
    /// Only a trial that may choose early can end with a winner that is `Favoured`.
    pub(super) fn new(
        walk: PlannedWalk,
        goal: Goal,
        may_choose_early: bool,
        query: &Query,
    ) -> Outcome<Self> {
        query.monitor.trace(|| {
            let (whole, left) = (walk.plan.forecast.work, walk.work());
            let symmetry =
                walk.parts.as_ref().map(|_| format!(", and symmetry leaves {}", as_time(left)));
            format!(
                "probes expect that walking the tree takes {}{}",
                as_time(whole),
                symmetry.unwrap_or_default()
            )
        });
        let race = race_for_count(&walk.plan, goal, walk.work(), may_choose_early, query)?;
        Ok(Self { race, walk })
    }

    /// `None` if it goes on after about this much work.
    pub(super) fn run(&mut self, work: Work, query: &Query) -> Outcome<Option<Winner>> {
        if let Some((runner, Step::Done(count))) = self.race.run_trial(work, query)? {
            self.race.trace_standings(query);
            let winner = std::mem::take(&mut self.race).into_entrant(runner);
            return Ok(winner.map(|entrant| Winner::Finished(entrant, count)));
        } else if self.race.has_turns(query) {
            return Ok(None);
        }
        self.race.trace_standings(query);
        let (tuning, leader) = (query.tuning(), self.race.leader(self.walk.work()));
        let is_sure = leader.is_some() && !self.race.is_cut_short(tuning);
        let Some((runner, forecast)) = leader.or_else(|| self.race.outsider(tuning)) else {
            return Ok(Some(Winner::Walk));
        };
        let won = if is_sure { Winner::Ahead } else { Winner::Favoured };
        let winner = std::mem::take(&mut self.race).into_entrant(runner);
        Ok(winner.map(|entrant| won(entrant, forecast)))
    }

    pub(super) fn fraction(&self) -> f64 {
        self.race.fraction
    }

    /// The forecast of the entrant that is ahead of the walk.
    pub(super) fn leader(&self) -> Option<Forecast> {
        Some(self.race.leader(self.walk.work())?.1)
    }

    /// How far the entrant that is ahead has come, if it merges.
    pub(super) fn merged(&mut self) -> Option<Arc<Frontier>> {
        let (runner, _) = self.race.leader(self.walk.work())?;
        self.race.search(runner)?.merged()
    }
}
