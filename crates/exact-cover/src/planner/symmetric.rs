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
    let tasks = weighted_tasks(matrix, rule, budget, tuning, &query.monitor)?;
    let Some(tasks) = tasks else { return Ok(None) };

    let most = tuning.symmetry_leaves * whole.work;
    let total = Arc::new(Mutex::new(0.0));
    let so_far = Arc::clone(&total);
    let parts = tasks.into_iter().map(|(task, images)| {
        let mut part = subtree.below(matrix, task, Forecast::default());
        part.orbit = subtree.orbit.with(images);
        part
    });
    let parts = query.pool.map(query, parts.collect(), move |mut part, query| {
        if *lock(&so_far) > most {
            return Ok(None);
        }
        let Some(matrix) = part.open(query)? else { return Ok(None) };
        part.forecast = Cube::new(Arc::new(matrix), rule, query)?.survey(1, 0, query)?.total;
        *lock(&so_far) += part.forecast.work + 2.0 * part.forecast.spent as f64;
        Ok(Some(part))
    })?;
    // The total only grows, so no part was skipped if it is still within the limit.
    let pays = *lock(&total) <= most;
    Ok(pays.then(|| parts.into_iter().flatten().collect()))
}
