//! Tries the methods that can beat walking the tree by far, or lose by far.
//!
//! No probe foresees them, so they run in turns. Each gets a small part of the work at stake, and
//! more for as long as it shows promise.

use std::sync::{Arc, Mutex};

use super::entrant::{Entrant, Runner};
use super::plan::Plan;
use crate::control::{Engine, Forecast, Memo, Outcome, Work, lock, pool, work};
use crate::engines::Query;
use crate::engines::links::{Goal, Style};
use crate::matrix::Rule;
use crate::model::Count;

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

pub(crate) enum Winner {
    Finished(Count),
    /// With the forecast for the method.
    Running(Runner, Forecast),
    Walking,
}

pub(crate) fn style(goal: Goal, learn: bool, query: &Query) -> Style {
    Style { goal, memo: query.settings.memo, memory: query.memory(), learn }
}

fn trial_budget(stakes: f64) -> f64 {
    stakes.min((stakes * SMALL_STAKES).sqrt()) / TRIAL_SHARE
}

/// The entrants, which any thread may take out for a turn.
struct Track {
    stakes: f64,
    /// Each entrant's latest forecast of its work, and the entrant unless it is out.
    lanes: Vec<(f64, Option<Entrant>)>,
    end: Option<Outcome<Count>>,
}

impl Track {
    /// The lane whose turn it is, its entrant, and what that may have spent at the end of the turn.
    fn next_turn(&mut self, longest_trial: Work) -> Option<(usize, Entrant, Work)> {
        let forecasts = self.lanes.iter().map(|lane| lane.0).enumerate();
        let (leader, best) = forecasts.min_by(|a, b| a.1.total_cmp(&b.1))?;
        let least = self.stakes.min(best);
        let allowance = |entrant: &Entrant| {
            (entrant.allowance(trial_budget(least), least) as Work).min(longest_trial)
        };
        let present = self.lanes.iter().enumerate().filter(|_| self.end.is_none());
        let present = present.filter_map(|(lane, (_, entrant))| Some((lane, entrant.as_ref()?)));
        let waiting = present.filter(|(_, entrant)| entrant.spent() < allowance(entrant));
        let turns = |lane: usize| if lane == leader { LEADER_TURNS } else { 1 };
        let (lane, _) = waiting.min_by_key(|&(lane, entrant)| entrant.spent() / turns(lane))?;
        let entrant = self.lanes[lane].1.take()?;
        let until = (entrant.spent() * 5 / 4 + SHORTEST_TURN).min(allowance(&entrant));
        Some((lane, entrant, until))
    }
}

fn take_turns(track: &Mutex<Track>, query: &Query) {
    let next_turn = || lock(track).next_turn(query.longest_trial);
    while let Some((lane, mut entrant, until)) = next_turn() {
        let end = entrant.run(until, &query.monitor).transpose();
        if let Some(Ok(_)) = end {
            query.monitor.explain(entrant.runner.describe());
        }
        let mut track = lock(track);
        track.lanes[lane] = (entrant.forecast.work, Some(entrant));
        track.end = track.end.take().or(end);
    }
}

/// `stakes` is the work of walking the tree.
pub(crate) fn race(plan: &Plan, stakes: f64, has_kernel: bool, query: &Query) -> Outcome<Winner> {
    let field = field(plan, stakes, has_kernel, query)?;
    let lanes: Vec<_> = field.into_iter().map(|one| (one.forecast.work, Some(one))).collect();
    let width = lanes.len();
    let track = Arc::new(Mutex::new(Track { stakes, lanes, end: None }));
    let shared = Arc::clone(&track);
    pool::together(query, width, move |query| take_turns(&shared, query));

    let mut track = lock(&track);
    if let Some(end) = track.end.take() {
        return end.map(Winner::Finished);
    }
    let must_merge = |entrant: &Entrant| {
        query.settings.memo == Memo::On && matches!(entrant.runner, Runner::Merging { .. })
    };
    let field = track.lanes.drain(..).filter_map(|(_, entrant)| entrant);
    let ahead = field.filter(|entrant| entrant.forecast.work < stakes || must_merge(entrant));
    let leader = ahead.min_by(|a, b| a.forecast.work.total_cmp(&b.forecast.work));
    let Some(Entrant { runner, forecast, .. }) = leader else { return Ok(Winner::Walking) };
    query.monitor.explain(runner.describe());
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
