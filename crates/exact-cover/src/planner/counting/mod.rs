//! The policy for counts. The methods that can remove a tree have a *trial* against the forecast of
//! walking it: each may spend a small part of what the walk would, and more while it shows promise.

mod budgets;
mod lead;
mod orders;
mod tuning;

use std::sync::Arc;

use budgets::{Budgets, trial_budget};
use orders::{Order, merging_orders};
use tuning::Tuning;

use super::planned_walk::PlannedWalk;
use super::portfolio::{admitted, require_goal};
use super::race::{Entrant, Race};
use crate::control::work::as_time;
use crate::control::{Forecast, Memo, Outcome, Work};
use crate::engines::MemoryUse::{Large, Nothing, Small};
use crate::engines::{
    Conclusion, Counts, Cutting, Goal, Method, Query, Request, State, Step, bits,
};

/// A method with a small use of memory gets one part in this many.
const SMALL_USES: usize = 32;

pub(super) struct Trial(Race<Budgets>);

pub(super) enum Winner {
    Finished(Entrant<dyn Counts>, Conclusion),
    /// It expects this of itself, which is less than the walk does.
    Ahead(Entrant<dyn Counts>, Forecast),
    /// It has outgrown its part of the memory, and is likely to win with the whole.
    Favoured(Entrant<dyn Counts>, Forecast),
    Walk,
}

impl Trial {
    /// Only a trial that may choose early can end with a winner that is `Favoured`.
    pub(super) fn new(
        walk: &PlannedWalk,
        request: Request,
        may_choose_early: bool,
        query: &Query,
    ) -> Outcome<Self> {
        query.monitor.trace(|| {
            let symmetry = walk
                .parts
                .as_ref()
                .map(|_| format!(", and symmetry leaves {}", as_time(walk.work())));
            let whole = as_time(walk.plan.forecast.work);
            format!(
                "probes expect that walking the tree takes {whole}{}",
                symmetry.unwrap_or_default()
            )
        });
        let entrants = entrants(walk, request, may_choose_early, query)?;
        let budgets = Budgets::new(entrants.len(), Some(walk.work()), may_choose_early);
        Ok(Self(Race::new(Budgets { memory: query.memory(), ..budgets }, entrants)))
    }

    /// For an engine that runs by itself, as if the walk would never end.
    pub(super) fn alone(mut request: Request, query: &Query) -> Outcome<Self> {
        require_goal(request.goal, query)?;
        request.walked.work = f64::MAX;
        let entrants =
            Vec::from_iter(admitted(request.goal, query).map(|method| (method, request.clone())));
        Ok(Self(Race::new(Budgets::new(entrants.len(), None, false), entrants)))
    }

    /// `None` if it goes on after about this much work, or after one turn of a leader, which its job
    /// may then store.
    pub(super) fn run(&mut self, mut work: Work, query: &Query) -> Outcome<Option<Winner>> {
        let (Self(race), tuning) = (self, Tuning::of(query));
        if !race.has_turns(query)
            && let Some(runner) = contested_lead(race, query)
        {
            query.monitor.explain(race.description(runner));
            race.lead(runner, query);
            (race.policy.fraction, work) = (race.policy.records[runner].outlook.fraction, 0);
        }
        // A runner with no rival is followed after its first work.
        let work = if race.policy.walk_work.is_none() && !race.is_contested() { 1 } else { work };
        if let Some((runner, Step::Done(conclusion))) = race.run(work, query)? {
            race.trace_standings(query);
            return Ok(race
                .take_entrant(runner)
                .map(|entrant| Winner::Finished(entrant, conclusion)));
        }
        let Some(walk_work) = race.policy.walk_work else {
            let last = Some(Vec::from_iter(race.present())).filter(|present| present.len() == 1);
            let last = last.and_then(|last| Some((race.take_entrant(last[0])?, last[0])));
            return Ok(last.map(|(entrant, last)| {
                Winner::Ahead(entrant, race.policy.records[last].outlook.forecast)
            }));
        };
        if race.has_turns(query) || contested_lead(race, query).is_some() {
            return Ok(None);
        }
        race.trace_standings(query);
        let Some((runner, forecast)) = race.policy.best_below(walk_work) else {
            return Ok(Some(Winner::Walk));
        };
        let won = if race.policy.is_cut_short(&tuning) { Winner::Favoured } else { Winner::Ahead };
        Ok(race.take_entrant(runner).map(|entrant| won(entrant, forecast)))
    }

    pub(super) fn fraction(&self) -> f64 {
        self.0.policy.fraction
    }

    /// The runner that is ahead of the walk, with its forecast.
    pub(super) fn leader(&self) -> Option<(usize, Forecast)> {
        self.0.policy.best_below(self.0.policy.walk_work?)
    }

    /// How far that one has come.
    pub(super) fn save(&mut self) -> Option<Arc<dyn State>> {
        let (runner, _) = self.leader()?;
        self.0.search(runner)?.save()
    }

    /// Runs for as long as it takes to tell whether the count has a method that its parts would gain
    /// far less from.
    pub(super) fn loses_by_cutting(&mut self, step: Work, query: &Query) -> Outcome<bool> {
        loop {
            if self.0.policy.favourite(&Tuning::of(query)).is_some() && self.save().is_some() {
                return Ok(true);
            }
            match self.run(step, query)? {
                Some(
                    Winner::Finished(entrant, _)
                    | Winner::Ahead(entrant, _)
                    | Winner::Favoured(entrant, _),
                ) => {
                    return Ok(
                        entrant.search.outlook(entrant.request.walked).cutting == Cutting::Ruinous
                    );
                }
                Some(Winner::Walk) => return Ok(false),
                None => {}
            }
        }
    }
}

/// The runner that leads, unless no other is left that might beat it.
fn contested_lead(race: &Race<Budgets>, query: &Query) -> Option<usize> {
    let (budgets, first) = (&race.policy, race.policy.lead(&Tuning::of(query))?);
    let may_win = |runner: usize| {
        let record = &budgets.records[runner];
        let is_owed = |entrant| budgets.earned(runner, entrant, query).is_some();
        record.outlook.work_left.is_some()
            || !record.has_given_up && race.entrant(runner).is_none_or(is_owed)
    };
    race.present().any(|runner| runner != first && may_win(runner)).then_some(first)
}

/// The methods that have a trial, each with its part of the memory.
fn entrants(
    walk: &PlannedWalk,
    request: Request,
    may_choose_early: bool,
    query: &Query,
) -> Outcome<Vec<(&'static Method, Request)>> {
    let (plan, walk_work) = (&walk.plan, walk.work());
    let (tuning, memo, mut entrants) = (Tuning::of(query), query.settings.memo, Vec::new());
    let set_up = plan.matrix.entries() as f64 * tuning.trial_per_entry;
    let is_affordable = trial_budget(walk_work, &tuning) > set_up;
    if !is_affordable {
        query.monitor.trace(|| "the walk is too short to pay for a trial of other engines".into());
    }
    if bits::suits(&plan.matrix, query) && (memo == Memo::On || memo == Memo::Auto && is_affordable)
    {
        // How much merges depends on the order of the items, so each good order has an entrant.
        for Order { matrix, rule, walked } in
            merging_orders(plan, walk_work, may_choose_early, query)?
        {
            entrants.push((
                &bits::MERGING,
                Request { matrix, rule, walked, state: None, ..request.clone() },
            ));
        }
    }
    let others = || {
        admitted(Goal::Count, query).filter(|method| {
            is_affordable && !method.walks && (!method.needs_no_plan || may_choose_early)
        })
    };
    let with = |memory| others().filter(move |other| other.memory == memory);
    let small = query.memory() / SMALL_USES;
    // What is not planned for the kernel measures itself against the walk that there would be.
    let walked = Forecast { work: walk_work, ..plan.forecast };
    entrants.extend(with(Large).map(|method| {
        let walked = if method.needs_no_plan { walked } else { request.walked };
        (method, Request { walked, ..request.clone() })
    }));
    let memory = (query.memory() - small * with(Small).count()) / entrants.len().max(1);
    entrants.iter_mut().for_each(|(_, request)| request.memory = memory);
    // These have no trial, and are judged by forecast.
    entrants.extend(with(Nothing).map(|method| (method, Request { walked, ..request.clone() })));
    // These cannot chart, and pay for each solution.
    let request = Request { memory: small, goal: Goal::Count, ..request };
    let few = with(Small).filter(|_| plan.forecast.solutions < tuning.few_solutions);
    entrants.extend(few.map(|method| (method, request.clone())));
    Ok(entrants)
}
