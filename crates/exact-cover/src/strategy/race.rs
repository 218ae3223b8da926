//! Tries the methods that can beat walking the tree by far, or lose by far.
//!
//! No probe foresees them, so each is simply run on a small part of the forecast work.

use std::sync::Arc;

use super::plan::Plan;
use crate::bits::{Kernel, Merger, Stage};
use crate::count::Count;
use crate::forecast::Forecast;
use crate::links::{Goal, Search, Style, Turn};
use crate::matrix::{Matrix, Rule};
use crate::query::Query;
use crate::settings::{Engine, Memo};
use crate::watch::Outcome;
use crate::work::{self, Work};

/// A trial takes at most one part in this many of the forecast.
const TRIAL_SHARE: f64 = 100.0;
/// A trial that shows promise goes on for this many times as long.
const EXTENSION: Work = 4;
/// A node that is merged costs about this many that are only walked.
const MERGING_COST: f64 = 3.0;

pub(super) enum Winner {
    Finished(Count),
    /// With the forecast for the method.
    Links(Box<Search>, Forecast),
    Merging(Box<Merger>, Arc<Matrix>, Rule, Forecast),
    Walking,
}

/// The share falls as the stakes rise: ideas that remove a tree mostly do so early.
pub(super) fn trial_budget(stakes: f64) -> f64 {
    (stakes / TRIAL_SHARE).min((stakes * work::MILLISECOND as f64).sqrt())
}

pub(super) fn style(goal: Goal, learn: bool, query: &Query) -> Style {
    Style { goal, memo: query.settings.memo, memory: query.memory(), learn }
}

/// `stakes` is the work of walking the tree.
pub(super) fn race(plan: &Plan, stakes: f64, has_kernel: bool, query: &Query) -> Outcome<Winner> {
    let (engine, memo) = (query.settings.engine, query.settings.memo);
    let budget = (trial_budget(stakes) as Work).min(query.longest_trial);
    let mut best = (stakes, Winner::Walking);
    if engine != Engine::Bits && budget > plan.matrix.entries() as Work * 50 {
        for learn in [false, true].into_iter().filter(|&learn| learn || memo != Memo::Off) {
            match try_links(plan, learn, budget, query)? {
                (_, Winner::Finished(count)) => return Ok(Winner::Finished(count)),
                entrant if entrant.0 < best.0 => best = entrant,
                _ => {}
            }
        }
    }
    if has_kernel && memo != Memo::Off {
        let sweep = plan.sweep.as_ref().map(|(matrix, forecast)| {
            (matrix, Rule { in_order: true, counted_items: false }, *forecast)
        });
        let own = (&plan.matrix, plan.rule, plan.forecast);
        let is_new = sweep.is_none_or(|s| !Arc::ptr_eq(s.0, own.0) || s.1 != own.1);
        for (matrix, rule, forecast) in sweep.into_iter().chain(is_new.then_some(own)) {
            let is_forced = memo == Memo::On && matches!(best.1, Winner::Walking);
            match try_merging(matrix, rule, forecast, budget, query)? {
                (_, Winner::Finished(count)) => return Ok(Winner::Finished(count)),
                entrant if entrant.0 < best.0 || is_forced => best = entrant,
                _ => {}
            }
        }
    }
    Ok(best.1)
}

/// Returns the work that it expects in all.
fn try_links(plan: &Plan, learn: bool, budget: Work, query: &Query) -> Outcome<(f64, Winner)> {
    let mut style = style(Goal::Count, learn, query);
    style.memory /= 2;
    let mut search = Box::new(Search::new(Arc::clone(&plan.matrix), style, &query.watch)?);
    query.watch.explain(match learn {
        true => "links: branching by past failures outran the kernel",
        false => "links: memoising and independent parts outran the kernel",
    });
    let mut turn = search.run(budget, &query.watch)?;
    if matches!(turn, Turn::OutOfWork) && search.shares_much() {
        turn = search.run(budget * EXTENSION, &query.watch)?;
    }
    if let Turn::Done(answer) = turn {
        return Ok((0.0, Winner::Finished(answer.count)));
    }
    // Both measures of its progress flatter it, hence the handicaps.
    let done = match (search.shares_much(), plan.forecast.solutions) {
        (true, solutions @ 1.0..) => search.frontier().counted.to_f64() / solutions / 2.0,
        _ => search.fraction() / 16.0,
    };
    let work = search.work() as f64 / done.min(1.0);
    let forecast = Forecast { work, nodes: search.nodes() as f64 / done.min(1.0), ..plan.forecast };
    Ok((work, Winner::Links(search, forecast)))
}

fn try_merging(
    matrix: &Arc<Matrix>,
    rule: Rule,
    walked: Forecast,
    budget: Work,
    query: &Query,
) -> Outcome<(f64, Winner)> {
    let Some(kernel) = Kernel::new(matrix, rule, query.settings.simd, &query.watch)? else {
        return Ok((f64::INFINITY, Winner::Walking));
    };
    query.watch.explain("bits: merging equal nodes outran walking the tree");
    let mut merger = Box::new(Merger::new(kernel, query.memory() / 2));
    let mut stage = merger.run(budget, &query.watch)?;
    if matches!(stage, Stage::OutOfWork) && merger.gain() > 1.5 {
        stage = merger.run(budget * EXTENSION, &query.watch)?;
    }
    if let Stage::Done(count) = stage {
        return Ok((0.0, Winner::Finished(count)));
    }
    // The gain compounds from depth to depth, and a tree is widest well before its end.
    let gain = merger.gain().powf((0.6 * matrix.depth() / merger.depth().max(1) as f64).max(1.0));
    let Forecast { work, nodes, .. } = walked;
    let forecast = Forecast { work: work * MERGING_COST / gain, nodes: nodes / gain, ..walked };
    Ok((forecast.work, Winner::Merging(merger, Arc::clone(matrix), rule, forecast)))
}
