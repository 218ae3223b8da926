//! Tries the methods that can beat walking the tree by far, or lose by far.
//!
//! No probe foresees them, so they run in turns. Each gets a small part of the work at stake, and
//! more for as long as it shows promise.

use std::sync::Arc;

use super::entrant::{Entrant, Runner};
use super::plan::Plan;
use crate::count::Count;
use crate::forecast::Forecast;
use crate::links::{Goal, Style};
use crate::matrix::Rule;
use crate::query::Query;
use crate::settings::{Engine, Memo};
use crate::watch::Outcome;
use crate::work::{self, Work};

/// A trial without promise takes at most one part in this many of the stakes.
const TRIAL_SHARE: f64 = 100.0;
/// Above this the share falls with the square root: ideas that remove a tree mostly do so early.
const SMALL_STAKES: f64 = 100.0 * work::MILLISECOND as f64;
/// The entrant with the best forecast gets this many turns for one of each other.
const LEADER_TURNS: Work = 4;
const SHORTEST_TURN: Work = work::MILLISECOND / 8;
/// What it takes to set an entrant up, for each entry of the matrix.
const SET_UP: f64 = 30.0;
/// An order is tried for merging if its tree is at most this many times the smallest of any order.
const WORST_ORDER: f64 = 3.0;

pub(super) enum Winner {
    Finished(Count),
    /// With the forecast for the method.
    Running(Runner, Forecast),
    Walking,
}

pub(super) fn style(goal: Goal, learn: bool, query: &Query) -> Style {
    Style { goal, memo: query.settings.memo, memory: query.memory(), learn }
}

fn trial_budget(stakes: f64) -> f64 {
    stakes.min((stakes * SMALL_STAKES).sqrt()) / TRIAL_SHARE
}

/// `stakes` is the work of walking the tree.
pub(super) fn race(plan: &Plan, stakes: f64, has_kernel: bool, query: &Query) -> Outcome<Winner> {
    let mut field = field(plan, stakes, has_kernel, query)?;
    let leader = |field: &[Entrant]| {
        let forecast = |place: usize| field[place].forecast.work;
        (0..field.len()).min_by(|&a, &b| forecast(a).total_cmp(&forecast(b)))
    };
    while let Some(first) = leader(&field) {
        let least = stakes.min(field[first].forecast.work);
        let allowance = |entrant: &Entrant| {
            (entrant.allowance(trial_budget(least), least) as Work).min(query.longest_trial)
        };
        let waiting = (0..field.len()).filter(|&at| field[at].spent() < allowance(&field[at]));
        let turns = |place: usize| if place == first { LEADER_TURNS } else { 1 };
        let Some(place) = waiting.min_by_key(|&at| field[at].spent() / turns(at)) else { break };
        let entrant = &mut field[place];
        let until = (entrant.spent() * 5 / 4 + SHORTEST_TURN).min(allowance(entrant));
        if let Some(count) = entrant.run(until, &query.watch)? {
            query.watch.explain(entrant.runner.describe());
            return Ok(Winner::Finished(count));
        }
    }
    let must_merge = |entrant: &Entrant| {
        query.settings.memo == Memo::On && matches!(entrant.runner, Runner::Merging { .. })
    };
    field.retain(|entrant| entrant.forecast.work < stakes || must_merge(entrant));
    let Some(first) = leader(&field) else { return Ok(Winner::Walking) };
    let Entrant { runner, forecast, .. } = field.swap_remove(first);
    query.watch.explain(runner.describe());
    Ok(Winner::Running(runner, forecast))
}

fn field(plan: &Plan, stakes: f64, has_kernel: bool, query: &Query) -> Outcome<Vec<Entrant>> {
    let (engine, memo) = (query.settings.engine, query.settings.memo);
    let is_affordable = trial_budget(stakes) > plan.matrix.entries() as f64 * SET_UP;
    let mut field = Vec::new();
    if has_kernel && (memo == Memo::On || memo == Memo::Auto && is_affordable) {
        let smallest = plan.sweeps.iter().map(|sweep| sweep.1.nodes).fold(f64::MAX, f64::min);
        let sweeps = plan.sweeps.iter().filter(|sweep| sweep.1.nodes <= WORST_ORDER * smallest);
        let sweeps = sweeps.map(|(matrix, forecast)| (matrix, Rule::IN_ORDER, *forecast));
        let own = (plan.rule != Rule::IN_ORDER).then_some((&plan.matrix, plan.rule, plan.forecast));
        for (matrix, rule, walked) in own.into_iter().chain(sweeps) {
            field.extend(Entrant::merging(Arc::clone(matrix), rule, walked, query)?);
        }
    }
    if engine != Engine::Bits && is_affordable {
        for learn in [false, true].into_iter().filter(|&learn| learn || memo != Memo::Off) {
            field.push(Entrant::links(plan, learn, query)?);
        }
    }
    Ok(field)
}
