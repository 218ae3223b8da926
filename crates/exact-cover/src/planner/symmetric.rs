//! Uses the symmetries of a matrix, where probes confirm that they pay.

use std::sync::{Arc, Mutex};

use super::cube::Cube;
use super::subtree::Subtree;
use crate::control::{Engine, Forecast, Outcome, Work, lock};
use crate::engines::Query;
use crate::matrix::{Matrix, Rule};
use crate::symmetry::weighted_tasks;

/// Weighted parts that stand for the whole of `subtree`, whose matrix is `matrix`.
pub(super) fn symmetric_parts(
    subtree: &Subtree,
    matrix: &Arc<Matrix>,
    rule: Rule,
    query: &Query,
) -> Outcome<Option<Vec<Subtree>>> {
    let (whole, tuning) = (subtree.forecast, query.tuning());
    let is_small = whole.work <= tuning.symmetry_probes * whole.spent as f64;
    if query.settings.engine != Engine::Auto || is_small {
        return Ok(None);
    }
    let budget = ((whole.work * tuning.symmetry_share) as Work).min(query.longest_trial);
    let ways = weighted_tasks(matrix, rule, budget, tuning, &query.monitor)?;
    let (mut best, mut most) = (None, tuning.symmetry_leaves * whole.work);
    // The plan won by its forecast, which is therefore likely to be low.
    if !ways.is_empty() && further_probes(&whole, query) > 0 {
        let mut cube = Cube::new(Arc::clone(matrix), rule, query)?;
        most = most.max(tuning.symmetry_leaves * refined(&mut cube, whole, query)?.work);
    }
    for tasks in ways {
        let parts = tasks.into_iter().map(|(task, images)| {
            let mut part = subtree.below(matrix, task, Forecast::default());
            part.orbit = subtree.orbit.with(images);
            part
        });
        if let Some((parts, work)) = probed(parts.collect(), rule, most, query)? {
            (best, most) = (Some(parts), work * tuning.symmetry_leaves.min(1.0));
        }
    }
    Ok(best)
}

/// How many probes a tree of this size is worth. It is 0 where that would be too few to help.
fn further_probes(forecast: &Forecast, query: &Query) -> u32 {
    let (tuning, probe) = (query.tuning(), forecast.spent.max(1) as f64);
    let budget = (forecast.work / tuning.probing_share).min(query.longest_trial as f64 / 16.0);
    Some((budget / probe).min(2.0 * tuning.most_probes as f64) as u32)
        .filter(|&probes| probes > 2)
        .unwrap_or(0)
}

fn refined(cube: &mut Cube, first: Forecast, query: &Query) -> Outcome<Forecast> {
    match further_probes(&first, query) {
        0 => Ok(first),
        probes => Ok(cube.survey(probes, u64::MAX, query)?.total),
    }
}

/// The parts with their forecasts, and the work of them all, unless that is over `most`.
fn probed(
    parts: Vec<Subtree>,
    rule: Rule,
    most: f64,
    query: &Query,
) -> Outcome<Option<(Vec<Subtree>, f64)>> {
    let total = Arc::new(Mutex::new(0.0));
    let so_far = Arc::clone(&total);
    let parts = query.pool.map(query, parts, move |mut part, query| {
        if *lock(&so_far) > most {
            return Ok(None);
        }
        let Some(matrix) = part.open(query)? else { return Ok(None) };
        let mut cube = Cube::new(Arc::new(matrix), rule, query)?;
        let first = cube.survey(1, 0, query)?.total;
        part.forecast = refined(&mut cube, first, query)?;
        *lock(&so_far) += part.forecast.work + 2.0 * part.forecast.spent as f64;
        Ok(Some(part))
    })?;
    // The total only grows, so no part was skipped if it is still within the limit.
    let work = *lock(&total);
    Ok((work <= most).then(|| (parts.into_iter().flatten().collect(), work)))
}
