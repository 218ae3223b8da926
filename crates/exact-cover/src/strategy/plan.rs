//! Prepares a matrix for the kernel, and picks the branching rule with the smallest forecast.

use std::sync::Arc;

use super::cube::{Cube, is_small};
use crate::forecast::Forecast;
use crate::matrix::{Matrix, Rule};
use crate::query::Query;
use crate::settings::Engine;
use crate::watch::Outcome;
use crate::work::{self, Work};

const MOST_PRIMARIES: usize = 4096;
/// Every depth takes at least one batch, which reads every entry.
const MOST_DEPTH_TIMES_ENTRIES: f64 = 3e8;
/// Comparing rules may take one part in this many of the work that is forecast.
const PROBING_SHARE: f64 = 200.0;
const MOST_PROBES: u32 = 8;
/// A rule must look this much better than those before it, since probes are noisy.
const MARGIN: f64 = 1.1;

/// Whether the kernel can take this matrix, or its cubes.
pub(super) fn suits_kernel(matrix: &Matrix, query: &Query) -> bool {
    query.settings.engine != Engine::Links
        && matrix.primaries.len() <= MOST_PRIMARIES
        && matrix.depth() * matrix.entries() as f64 <= MOST_DEPTH_TIMES_ENTRIES
}

/// What dancing links may spend before a plan is made: less than the plan would cost.
pub(super) fn opening_budget(matrix: &Matrix, query: &Query) -> Work {
    if query.settings.magnify {
        return matrix.entries() as Work * 40;
    }
    let per_entry = 60.0 + matrix.depth().min(1000.0);
    work::MILLISECOND / 10 + (matrix.entries() as f64 * per_entry) as Work
}

pub(crate) struct Plan {
    pub(crate) matrix: Arc<Matrix>,
    pub(crate) rule: Rule,
    pub(crate) forecast: Forecast,
    /// The matrix in local order and its forecast under `in_order`, where that was probed.
    pub(super) sweep: Option<(Arc<Matrix>, Forecast)>,
}

impl Plan {
    /// `None` if it turns out that there is no solution.
    pub(crate) fn new(matrix: Arc<Matrix>, query: &Query) -> Outcome<Option<Self>> {
        let rule = Rule::default();
        let budget = 4 * opening_budget(&matrix, query);
        let Some(mut cube) = Cube::new(matrix, rule, query)?.pruned(budget, query)? else {
            return Ok(None);
        };
        let forecast = cube.survey(1, 0, query)?.total;
        let mut plan = Self { matrix: Arc::clone(&cube.matrix), rule, forecast, sweep: None };
        if cube.kernel.is_none() || is_small(&forecast, query) {
            return Ok(Some(plan));
        }

        let budget = (forecast.work / PROBING_SHARE).min(query.longest_trial as f64 / 8.0);
        let probes = ((budget / forecast.spent as f64) as u32).clamp(1, MOST_PROBES);
        if probes > 1 {
            plan.forecast = cube.survey(probes, 1, query)?.total;
        }
        let local = Arc::new(plan.matrix.in_local_order(&query.watch)?);
        let in_order = Rule { in_order: true, ..rule };
        let mut rivals = vec![(Arc::clone(&local), rule), (Arc::clone(&local), in_order)];
        rivals.push((Arc::clone(&plan.matrix), in_order));
        if plan.matrix.late_items(rule).contains(&true) {
            rivals.push((Arc::clone(&local), Rule { counted_items: true, ..rule }));
        }
        for (matrix, rule) in rivals {
            let mut cube = Cube::new(matrix, rule, query)?;
            if cube.kernel.is_none() {
                continue;
            }
            let forecast = cube.survey(probes, 1, query)?.total;
            if rule == in_order && plan.sweep.is_none() {
                plan.sweep = Some((Arc::clone(&cube.matrix), forecast));
            }
            if forecast.work * MARGIN < plan.forecast.work {
                (plan.matrix, plan.rule, plan.forecast) = (cube.matrix, rule, forecast);
            }
        }
        Ok(Some(plan))
    }

    /// `work` is what symmetry leaves of the forecast.
    pub(super) fn describe(&self, work: f64) -> String {
        let rule = match self.rule {
            Rule { in_order: true, .. } => "takes the items in order",
            Rule { counted_items: true, .. } => "takes the shortest item, counted ones too",
            _ => "takes the shortest item",
        };
        let (nodes, gain) = (self.forecast.nodes, self.forecast.work / work);
        let mut text = format!("bits: it {rule}, for which probes expect {nodes:.1e} nodes");
        if gain > 1.0 {
            text += &format!(", and symmetry to leave 1 in {gain:.1} or fewer");
        }
        text
    }
}
