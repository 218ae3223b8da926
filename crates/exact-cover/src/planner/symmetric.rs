//! Uses the symmetries of a matrix, where probes confirm that they pay.

use std::sync::{Arc, Mutex};

use super::cube::{Cube, is_small};
use super::subtree::Subtree;
use crate::control::{Engine, Forecast, Outcome, Work, lock, pool};
use crate::engines::Query;
use crate::matrix::{Matrix, Rule};
use crate::symmetry::weighted_tasks;

/// The search for symmetries may take one part in this many of the forecast work.
const SEARCH_SHARE: f64 = 12.0;
/// The parts must be forecast to take no more than this much of the whole.
const MOST_LEFT: f64 = 0.8;

/// Weighted parts that stand for the whole of `subtree`, whose matrix is `matrix`.
pub(super) fn symmetric_parts(
    subtree: &Subtree,
    matrix: &Arc<Matrix>,
    rule: Rule,
    query: &Query,
) -> Outcome<Option<Vec<Subtree>>> {
    let (whole, magnify) = (subtree.forecast, query.settings.magnify);
    if query.settings.engine != Engine::Auto || is_small(&whole, query) && !magnify {
        return Ok(None);
    }
    let budget = if magnify { Work::MAX } else { (whole.work / SEARCH_SHARE) as Work };
    let budget = budget.min(query.longest_trial);
    let Some(tasks) = weighted_tasks(matrix, rule, budget, &query.monitor)? else {
        return Ok(None);
    };

    let most = if magnify { f64::INFINITY } else { MOST_LEFT * whole.work };
    let total = Arc::new(Mutex::new(0.0));
    let so_far = Arc::clone(&total);
    let parts = tasks.into_iter().map(|task| subtree.below(matrix, task, Forecast::default()));
    let parts = pool::map(query, parts.collect(), move |mut part, query| {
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
