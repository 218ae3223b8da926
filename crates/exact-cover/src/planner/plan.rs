//! Prepares a matrix for the kernel, and picks the branching rule with the smallest forecast.

use std::sync::Arc;

use super::cube::{Cube, is_small};
use crate::control::{Engine, Forecast, Outcome, Work, pool, work};
use crate::engines::Query;
use crate::matrix::{Growth, Matrix, Rule};

const MOST_PRIMARIES: usize = 4096;
/// Every depth takes at least one batch, which reads every entry.
const MOST_DEPTH_TIMES_ENTRIES: f64 = 3e8;
/// Comparing rules may take one part in this many of the work that is forecast.
const PROBING_SHARE: f64 = 100.0;
const MOST_PROBES: u64 = 6;
/// One probe can be off by about this many times its forecast.
const NOISE: f64 = 2.0;
/// A rule must look this much better than those before it, since probes are noisy.
const MARGIN: f64 = 1.1;

/// Whether the kernel can take this matrix, or its cubes.
pub(crate) fn suits_kernel(matrix: &Matrix, query: &Query) -> bool {
    query.settings.engine != Engine::Links
        && matrix.primaries.len() <= MOST_PRIMARIES
        && matrix.depth() * matrix.entries() as f64 <= MOST_DEPTH_TIMES_ENTRIES
}

/// What dancing links may spend before a plan is made: about what its first probe costs.
pub(crate) fn opening_budget(matrix: &Matrix, query: &Query) -> Work {
    if query.settings.magnify {
        return matrix.entries() as Work * 40;
    }
    let entries = matrix.entries();
    let batch = work::batch(matrix.items / 64, entries, entries, matrix.primaries.len());
    work::MILLISECOND / 10 + entries as Work * 60 + batch * matrix.depth().min(1000.0) as Work
}

pub(crate) struct Plan {
    pub(crate) matrix: Arc<Matrix>,
    pub(crate) rule: Rule,
    pub(crate) forecast: Forecast,
    /// The orders of the items that were probed under `Rule::IN_ORDER`, with their forecasts.
    pub(crate) sweeps: Vec<(Arc<Matrix>, Forecast)>,
}

/// The pruned matrix and one probe of it, which tell whether more planning is worth threads.
pub(crate) struct Draft {
    cube: Cube,
    pub(crate) forecast: Forecast,
}

impl Draft {
    /// `None` if it turns out that there is no solution.
    pub(crate) fn new(matrix: Arc<Matrix>, query: &Query) -> Outcome<Option<Self>> {
        let budget = 4 * opening_budget(&matrix, query);
        let Some(mut cube) = Cube::new(matrix, Rule::default(), query)?.pruned(budget, query)?
        else {
            return Ok(None);
        };
        let forecast = cube.survey(1, 0, query)?.total;
        Ok(Some(Self { cube, forecast }))
    }
}

impl Plan {
    /// `None` if it turns out that there is no solution.
    pub(crate) fn new(matrix: Arc<Matrix>, query: &Query) -> Outcome<Option<Self>> {
        Draft::new(matrix, query)?.map(|draft| Self::from_draft(draft, query)).transpose()
    }

    pub(crate) fn from_draft(Draft { cube, forecast }: Draft, query: &Query) -> Outcome<Self> {
        let rule = cube.rule;
        let mut plan =
            Self { matrix: Arc::clone(&cube.matrix), rule, forecast, sweeps: Vec::new() };
        if cube.kernel.is_none() || is_small(&forecast, query) {
            return Ok(plan);
        }

        let greedy = Arc::new(plan.matrix.in_local_order(Growth::Greedy, &query.monitor)?);
        let wave = Arc::new(plan.matrix.in_local_order(Growth::Wave, &query.monitor)?);
        let mut rules = vec![(Arc::clone(&greedy), rule)];
        rules.extend(
            [&plan.matrix, &wave, &greedy].map(|order| (Arc::clone(order), Rule::IN_ORDER)),
        );
        if plan.matrix.late_items(rule).contains(&true) {
            rules.push((greedy, Rule { counted_items: true, ..rule }));
        }
        let mut rivals = vec![Rival { cube, mean: forecast, probes: 1.0 }];
        let others =
            pool::map(query, rules, |(matrix, rule), query| Rival::new(matrix, rule, query))?;
        rivals.extend(others.into_iter().flatten());
        let rivals = sharpened(rivals, query)?;
        plan.forecast = rivals[0].mean;
        for Rival { cube: Cube { matrix, rule, .. }, mean: forecast, .. } in rivals {
            if rule == Rule::IN_ORDER {
                plan.sweeps.push((Arc::clone(&matrix), forecast));
            }
            if forecast.work * MARGIN < plan.forecast.work {
                (plan.matrix, plan.rule, plan.forecast) = (matrix, rule, forecast);
            }
        }
        Ok(plan)
    }

    /// `work` is what symmetry leaves of the forecast.
    pub(crate) fn describe(&self, work: f64) -> String {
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

/// A cube under one of the rules on trial, with the mean of its probes.
struct Rival {
    cube: Cube,
    mean: Forecast,
    probes: f64,
}

impl Rival {
    /// `None` if the matrix is too large for the kernel.
    fn new(matrix: Arc<Matrix>, rule: Rule, query: &Query) -> Outcome<Option<Self>> {
        let cube = Some(Cube::new(matrix, rule, query)?).filter(|cube| cube.kernel.is_some());
        let rival = cube.map(|cube| Self { cube, mean: Forecast::default(), probes: 0.0 });
        rival.map(|rival| rival.probed(0, query)).transpose()
    }

    fn probed(mut self, seed: u64, query: &Query) -> Outcome<Self> {
        self.mean = self.mean.scaled(self.probes / (self.probes + 1.0));
        self.probes += 1.0;
        self.mean += self.cube.survey(1, seed, query)?.total.scaled(1.0 / self.probes);
        Ok(self)
    }
}

/// Probes again the rivals that are close to the best, as far as the stakes allow.
fn sharpened(mut rivals: Vec<Rival>, query: &Query) -> Outcome<Vec<Rival>> {
    let start = query.monitor.spent();
    for seed in 1..MOST_PROBES {
        let least = rivals.iter().map(|rival| rival.mean.work).fold(f64::MAX, f64::min);
        let budget = (least / PROBING_SHARE).min(query.longest_trial as f64 / 4.0);
        if (query.monitor.spent() - start + rivals[0].mean.spent) as f64 > budget {
            break;
        }
        let reach = least * (1.0 + NOISE / seed as f64);
        rivals = pool::map(query, rivals, move |rival, query| match rival.mean.work <= reach {
            true => rival.probed(seed, query),
            false => Ok(rival),
        })?;
    }
    Ok(rivals)
}
