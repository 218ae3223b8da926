//! Prepares a matrix for the kernel, and picks the branching rule with the smallest forecast.

use std::sync::Arc;

use super::cube::{Cube, is_small};
use super::tuning::Tuning;
use crate::control::{Forecast, Outcome, Work, work};
use crate::engines::{Goal, Query, Request, links};
use crate::matrix::{Growth, Matrix, Rule};

pub(super) const OPENING: &str = "links: the opening moments, before any plan";
pub(super) const FINISHED_OPENING: &str = "links: it was done before a plan would have been";
pub(super) const STARVED: &str = "bits: every option of an item starves another";

/// What dancing links may spend before a plan is made: about what its first probe costs.
pub(super) fn opening_budget(matrix: &Matrix, query: &Query) -> Work {
    let (entries, tuning) = (matrix.entries(), Tuning::of(query));
    let batch = work::batch(matrix.items / 64, entries, entries, matrix.primaries.len());
    opening_descent(matrix, query) + batch * matrix.depth().min(tuning.opening_depth) as Work / 3
}

/// What it needs to set up, and to descend once where no choice is wrong.
pub(super) fn opening_descent(matrix: &Matrix, query: &Query) -> Work {
    let tuning = Tuning::of(query);
    let further_items =
        matrix.primaries.len().saturating_sub(links::Tuning::of(query).most_scanned) as Work;
    tuning.opening + matrix.entries() as Work * 60 + further_items * tuning.opening_item
}

#[derive(Clone)]
pub(super) struct Plan {
    pub(super) matrix: Arc<Matrix>,
    pub(super) rule: Rule,
    pub(super) forecast: Forecast,
    /// The best of those that take the shortest item.
    pub(super) shortest: (Arc<Matrix>, Rule, Forecast),
    /// The orders of the items that were probed under `Rule::IN_ORDER`, with their forecasts.
    pub(super) orders: Vec<(Arc<Matrix>, Forecast)>,
}

/// The pruned matrix and one probe of it, which tell whether more planning is worth threads.
pub(super) struct Draft {
    cube: Cube,
    pub(super) forecast: Forecast,
}

impl Draft {
    /// `None` if it turns out that there is no solution.
    pub(super) fn new(matrix: Arc<Matrix>, query: &Query) -> Outcome<Option<Self>> {
        query.monitor.explain("none yet: the search was being planned");
        let budget = 4 * opening_budget(&matrix, query);
        let Some(mut cube) = Cube::new(matrix, Rule::default(), query)?.pruned(budget, query)?
        else {
            query.monitor.explain(STARVED);
            return Ok(None);
        };
        let forecast = cube.survey(1, 0, query)?.total;
        Ok(Some(Self { cube, forecast }))
    }

    /// As it stands, with no other rule tried.
    pub(super) fn plan(&self) -> Plan {
        let (Cube { matrix, rule, .. }, forecast) = (&self.cube, self.forecast);
        let shortest = (Arc::clone(matrix), *rule, forecast);
        Plan { matrix: Arc::clone(matrix), rule: *rule, forecast, shortest, orders: Vec::new() }
    }
}

impl Plan {
    /// `None` if it turns out that there is no solution.
    pub(super) fn new(matrix: Arc<Matrix>, query: &Query) -> Outcome<Option<Self>> {
        Draft::new(matrix, query)?.map(|draft| Self::from_draft(draft, query)).transpose()
    }

    pub(super) fn from_draft(draft: Draft, query: &Query) -> Outcome<Self> {
        let (mut plan, Draft { cube, forecast }) = (draft.plan(), draft);
        let rules = match query.advice.get() {
            _ if cube.kernel.is_none() => return Ok(plan),
            // It has beaten the others on the whole problem.
            Some(advice) => vec![(plan.matrix.as_advised(advice).into(), advice.rule)],
            None if is_small(&forecast, query) => return Ok(plan),
            None => other_rules(&plan.matrix, cube.rule, query)?,
        };
        let mut candidates = vec![Candidate { cube, mean: forecast, probes: 1.0 }];
        let others = query
            .executor
            .map(query, rules, |(matrix, rule), query| Candidate::new(matrix, rule, query))?;
        candidates.extend(others.into_iter().flatten());
        let candidates = sharpened(candidates, query)?;
        (plan.forecast, plan.shortest.2) = (candidates[0].mean, candidates[0].mean);
        for Candidate { cube: Cube { matrix, rule, .. }, mean: forecast, .. } in candidates {
            if rule == Rule::IN_ORDER {
                plan.orders.push((Arc::clone(&matrix), forecast));
            } else if !rule.in_order
                && forecast.work * Tuning::of(query).rule_margin < plan.shortest.2.work
            {
                plan.shortest = (Arc::clone(&matrix), rule, forecast);
            }
            if forecast.work * Tuning::of(query).rule_margin < plan.forecast.work {
                (plan.matrix, plan.rule, plan.forecast) = (matrix, rule, forecast);
            }
        }
        Ok(plan)
    }

    /// What another probe would cost. One that died out early says little about that.
    pub(super) fn probe_work(&self, query: &Query) -> f64 {
        self.forecast.spent.max(opening_budget(&self.matrix, query)) as f64
    }

    pub(super) fn request(&self, goal: Goal, query: &Query) -> Request {
        let request = Request::new(Arc::clone(&self.matrix), goal, query);
        Request { rule: self.rule, walked: self.forecast, ..request }
    }

    /// `work` is what symmetry leaves of the forecast.
    pub(super) fn describe(&self, work: f64) -> String {
        let rule = match self.rule {
            Rule { in_order: true, .. } => "takes the items in order",
            Rule { counted_items: true, .. } => "takes the shortest item, counted ones too",
            _ => "takes the shortest item",
        };
        let (nodes, gain) = (self.forecast.nodes, self.forecast.work / work);
        let learned =
            self.matrix.primaries.iter().any(|item| item.penalty > 0) && !self.rule.in_order;
        let learned = if learned { " by learned weights" } else { "" };
        let forced = if self.rule.propagates { " and all forced options at once" } else { "" };
        let mut text =
            format!("bits: it {rule}{learned}{forced}, for which probes expect {nodes:.1e} nodes");
        if gain > 1.0 {
            text += &format!(", and symmetry to leave 1 in {gain:.1} or fewer");
        }
        text
    }
}

/// The other rules that are worth a probe, each with its order of the items.
fn other_rules(
    matrix: &Arc<Matrix>,
    rule: Rule,
    query: &Query,
) -> Outcome<Vec<(Arc<Matrix>, Rule)>> {
    let greedy = Arc::new(matrix.in_local_order(Growth::Greedy, &query.monitor)?);
    let wave = Arc::new(matrix.in_local_order(Growth::Wave, &query.monitor)?);
    let mut rules = vec![(Arc::clone(&greedy), rule)];
    rules.extend([matrix, &wave, &greedy].map(|order| (Arc::clone(order), Rule::IN_ORDER)));
    if matrix.late_items(rule).contains(&true) {
        rules.push((greedy, Rule { counted_items: true, ..rule }));
    }
    Ok(rules)
}

/// A cube under one of the rules on trial, with the mean of its probes.
struct Candidate {
    cube: Cube,
    mean: Forecast,
    probes: f64,
}

impl Candidate {
    /// `None` if the matrix is too large for the kernel.
    fn new(matrix: Arc<Matrix>, rule: Rule, query: &Query) -> Outcome<Option<Self>> {
        let cube = Some(Cube::new(matrix, rule, query)?).filter(|cube| cube.kernel.is_some());
        let candidate = cube.map(|cube| Self { cube, mean: Forecast::default(), probes: 0.0 });
        candidate.map(|candidate| candidate.probed(0, query)).transpose()
    }

    fn probed(mut self, seed: u64, query: &Query) -> Outcome<Self> {
        self.mean = self.mean.scaled(self.probes / (self.probes + 1.0));
        self.probes += 1.0;
        self.mean += self.cube.survey(1, seed, query)?.total.scaled(1.0 / self.probes);
        Ok(self)
    }
}

/// Probes again the candidates that are close to the best, as far as the walk pays for it.
fn sharpened(mut candidates: Vec<Candidate>, query: &Query) -> Outcome<Vec<Candidate>> {
    let start = query.monitor.spent();
    for seed in 1..Tuning::of(query).most_probes {
        let least = candidates.iter().map(|candidate| candidate.mean.work).fold(f64::MAX, f64::min);
        let budget =
            (least / Tuning::of(query).probing_share).min(query.longest_trial as f64 / 4.0);
        let spent = query.monitor.spent() - start + candidates[0].mean.spent;
        if spent as f64 > budget || least > Tuning::of(query).wild_forecast {
            break;
        }
        let reach = least * (1.0 + Tuning::of(query).probe_noise / seed as f64);
        candidates =
            query.executor.map(query, candidates, move |candidate, query| {
                match candidate.mean.work <= reach {
                    true => candidate.probed(seed, query),
                    false => Ok(candidate),
                }
            })?;
    }
    Ok(candidates)
}
