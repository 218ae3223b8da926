//! Uses the symmetries of a matrix, where probes confirm that they pay.

use std::sync::{Arc, Mutex};

use super::cube::Cube;
use super::subtree::Subtree;
use super::tuning::Tuning;
use crate::control::{Engine, Forecast, Outcome, Work, lock};
use crate::engines::Query;
use crate::matrix::{Matrix, Rule};
use crate::symmetry::{self, weighted_tasks};

/// Weighted parts that stand for the whole of `subtree`, whose matrix is `matrix`.
pub(super) fn symmetric_parts(
    subtree: &Subtree,
    matrix: &Arc<Matrix>,
    rule: Rule,
    query: &Query,
) -> Outcome<Option<Vec<Subtree>>> {
    let (whole, tuning) = (subtree.forecast, Tuning::of(query));
    let is_small = whole.work <= tuning.symmetry_probes * whole.spent as f64;
    if query.settings.engine != Engine::Auto || is_small || matrix.is_weighted() {
        return Ok(None);
    }
    let budget = ((whole.work * tuning.symmetry_share) as Work).min(query.longest_trial);
    let part = |(task, images)| {
        let mut part = subtree.below(matrix, task, Forecast::default());
        part.orbit = subtree.orbit.with(images);
        part
    };
    let ways = weighted_tasks(matrix, rule, budget, &symmetry::Tuning::of(query), &query.monitor)?;
    let ways: Vec<Vec<_>> =
        ways.into_iter().map(|tasks| tasks.into_iter().map(part).collect()).collect();
    let (mut best, mut most) = (None, tuning.symmetry_leaves * whole.work);
    for parts in &ways {
        let probing = parts.len() as f64 * whole.spent as f64;
        if (best.is_none() || probing < most * tuning.symmetry_share)
            && let Some((parts, work)) = probed(parts, rule, most, false, query)?
        {
            (best, most) = (Some(parts), work * tuning.symmetry_leaves.min(1.0));
        }
    }
    // A plan wins by its forecast, which is therefore likely to be low. A long walk looks again.
    if best.is_none()
        && (tuning.second_look as f64..tuning.wild_forecast).contains(&whole.work)
        && let Some(parts) = ways.first()
    {
        let whole = refined(&mut Cube::new(Arc::clone(matrix), rule, query)?, whole, query)?;
        best =
            probed(parts, rule, tuning.symmetry_leaves * whole.work, true, query)?.map(|way| way.0);
    }
    Ok(best)
}

/// The mean of as many new probes as a tree is worth by its `first` forecast.
fn refined(cube: &mut Cube, first: Forecast, query: &Query) -> Outcome<Forecast> {
    let (tuning, probe) = (Tuning::of(query), first.spent.max(1) as f64);
    let budget = (first.work / tuning.probing_share).min(query.longest_trial as f64 / 16.0);
    match (budget / probe).min(2.0 * tuning.most_probes as f64) as u32 {
        ..2 => Ok(first),
        probes => Ok(cube.survey(probes, u64::MAX, query)?.total),
    }
}

/// The parts with their forecasts, and the work of them all, unless that is over `most`.
fn probed(
    parts: &[Subtree],
    rule: Rule,
    most: f64,
    is_thorough: bool,
    query: &Query,
) -> Outcome<Option<(Vec<Subtree>, f64)>> {
    let total = Arc::new(Mutex::new(0.0));
    let so_far = Arc::clone(&total);
    let parts = query.executor.map(query, parts.to_vec(), move |mut part, query| {
        if *lock(&so_far) > most {
            return Ok(None);
        }
        let Some(matrix) = part.open(query)? else { return Ok(None) };
        let mut cube = Cube::new(Arc::new(matrix), rule, query)?;
        part.forecast = cube.survey(1, 0, query)?.total;
        if is_thorough {
            part.forecast = refined(&mut cube, part.forecast, query)?;
        }
        *lock(&so_far) += part.forecast.work + 2.0 * part.forecast.spent as f64;
        Ok(Some(part))
    })?;
    // The total only grows, so no part was skipped if it is still within the limit.
    let work = *lock(&total);
    Ok((work <= most).then(|| (parts.into_iter().flatten().collect(), work)))
}
