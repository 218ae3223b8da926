//! Uses the symmetries of a matrix, where probes confirm that they pay.

use std::sync::Arc;

use super::cube::{Cube, is_small};
use super::subtree::Subtree;
use crate::forecast::Forecast;
use crate::matrix::{Matrix, Rule};
use crate::query::Query;
use crate::settings::Engine;
use crate::symmetry::weighted_tasks;
use crate::watch::Outcome;
use crate::work::Work;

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
    let Some(tasks) = weighted_tasks(matrix, rule, budget, &query.watch)? else { return Ok(None) };

    let mut left = 0.0;
    let mut parts = Vec::with_capacity(tasks.len());
    for task in tasks {
        let mut part = subtree.below(matrix, task, Forecast::default());
        let Some(matrix) = part.open(query)? else { continue };
        part.forecast = Cube::new(Arc::new(matrix), rule, query)?.survey(1, 0, query)?.total;
        left += part.forecast.work + 2.0 * part.forecast.spent as f64;
        if !magnify && left > MOST_LEFT * whole.work {
            return Ok(None);
        }
        parts.push(part);
    }
    Ok(Some(parts))
}
