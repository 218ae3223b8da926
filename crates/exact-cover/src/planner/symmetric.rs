//! Uses the symmetries of a matrix, where probes confirm that they pay.

use std::sync::{Arc, Mutex};

use super::cube::Cube;
use super::subtree::Subtree;
use super::tuning::Tuning;
use crate::control::{Engine, Forecast, Outcome, Work, lock};
use crate::engines::{Query, lookup};
use crate::matrix::{Matrix, Rule};
use crate::symmetry::{self, weighted_tasks};

/// How the parts will be walked, and so how they are probed.
#[derive(Clone, Copy)]
pub(super) enum Walking {
    Kernel(Rule),
    Lookup,
}

/// Weighted parts that stand for the whole of `subtree`, whose matrix is `matrix`, and whose forecast
/// is for this way of walking.
pub(super) fn symmetric_parts(
    subtree: &Subtree,
    matrix: &Arc<Matrix>,
    walking: Walking,
    query: &Query,
) -> Outcome<Option<Vec<Subtree>>> {
    let (whole, tuning) = (subtree.forecast, Tuning::of(query));
    let (rule, probes, choices, leaves) = match walking {
        Walking::Kernel(rule) => (rule, tuning.symmetry_probes, 1, tuning.symmetry_leaves),
        Walking::Lookup => {
            (Rule::default(), tuning.lookup_symmetry, tuning.lookup_choices, tuning.lookup_leaves)
        }
    };
    let is_small = whole.work <= probes * whole.spent as f64;
    if query.settings.engine != Engine::Auto || is_small || matrix.is_weighted() {
        return Ok(None);
    }
    let share = tuning.symmetry_share * tuning.symmetry_probes.max(1.0) / probes.max(1.0);
    let budget = ((whole.work * share) as Work).min(query.longest_trial);
    let part = |(task, images)| {
        let mut part = subtree.below(matrix, task, Forecast::default());
        part.orbit = subtree.orbit.with(images);
        part
    };
    let thresholds = symmetry::Tuning::of(query);
    let ways = weighted_tasks(matrix, rule, (budget, choices), &thresholds, &query.monitor)?;
    let ways: Vec<Vec<_>> =
        ways.into_iter().map(|tasks| tasks.into_iter().map(part).collect()).collect();
    let (mut best, mut most) = (None, leaves * whole.work);
    for parts in &ways {
        let probing = parts.len() as f64 * whole.spent as f64;
        if (best.is_none() || probing < most * tuning.symmetry_share)
            && let Some((parts, work)) = probed(parts, walking, most, false, query)?
        {
            (best, most) = (Some(parts), work * tuning.symmetry_leaves.min(1.0));
        }
    }
    // A plan wins by its forecast, which is therefore likely to be low. A long walk looks again.
    if best.is_none()
        && matches!(walking, Walking::Kernel(_))
        && (tuning.second_look as f64..tuning.wild_forecast).contains(&whole.work)
        && let Some(parts) = ways.first()
    {
        let whole = refined(&mut Cube::new(Arc::clone(matrix), rule, query)?, whole, query)?;
        best = probed(parts, walking, leaves * whole.work, true, query)?.map(|way| way.0);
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
    walking: Walking,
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
        let Some(matrix) = part.open(query)?.map(Arc::new) else { return Ok(None) };
        part.forecast = match walking {
            Walking::Kernel(rule) => {
                let mut cube = Cube::new(matrix, rule, query)?;
                let first = cube.survey(1, 0, query)?.total;
                if is_thorough { refined(&mut cube, first, query)? } else { first }
            }
            Walking::Lookup => {
                let budget = most / Tuning::of(query).probing_share;
                match lookup::Plan::new(&matrix, false, budget, 0.0..most, query)? {
                    Some(plan) => plan.forecast,
                    None => Cube::new(matrix, Rule::default(), query)?.survey(1, 0, query)?.total,
                }
            }
        };
        *lock(&so_far) += part.forecast.work + 2.0 * part.forecast.spent as f64;
        Ok(Some(part))
    })?;
    // The total only grows, so no part was skipped if it is still within the limit.
    let work = *lock(&total);
    Ok((work <= most).then(|| (parts.into_iter().flatten().collect(), work)))
}
