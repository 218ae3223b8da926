//! The cheapest solutions, from a race of the engines that prove bounds.

use std::sync::Arc;

use super::tuning::Tuning;
use crate::control::{Outcome, StopReason, Work};
use crate::engines::{Objective, Prices, Query};
use crate::matrix::Matrix;
use crate::model::{Checker, Cost, OptionId, Solution};
use crate::planner::Race;

/// A search for the cheapest solutions that ended before it had its proof.
///
/// ```
/// use exact_cover::{Cost, Problem, Solver};
///
/// let solver = Solver::new(&Problem::from_dlx("a b\na |2\nb |3\na b |6")?).node_limit(0);
/// let unproved = solver.cheapest(1).unwrap_err();
/// assert!(unproved.best().is_empty() && unproved.bound() <= Cost::from(5));
/// # Ok::<(), exact_cover::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason}; no solution costs less than {bound}")]
pub struct Unproved {
    reason: StopReason,
    best: Vec<(Cost, Solution)>,
    bound: Cost,
}

impl Unproved {
    /// The limit that stopped it.
    pub fn reason(&self) -> StopReason {
        self.reason
    }

    /// The cheapest solutions that it had found, in order. There may be none, and cheaper ones.
    pub fn best(&self) -> &[(Cost, Solution)] {
        &self.best
    }

    /// The same as [`best`](Self::best), without a copy.
    pub fn into_best(self) -> Vec<(Cost, Solution)> {
        self.best
    }

    /// No solution costs less than this. That much is proved.
    pub fn bound(&self) -> Cost {
        self.bound
    }
}

pub(crate) fn cheapest(
    query: &Query,
    wanted: usize,
    cost: impl Fn(OptionId) -> Cost,
) -> Result<Vec<(Cost, Solution)>, Unproved> {
    let (forced, monitor) = (&query.base.forced, &query.monitor);
    let open = || {
        let matrix = query.whole()?.restrict(forced, &query.base.excluded, monitor)?;
        matrix.map(|matrix| Ok((Prices::new(&matrix, &cost, monitor)?, matrix))).transpose()
    };
    let (prices, matrix) = match monitor.allowance().and_then(|_| open()) {
        Ok(Some((prices, matrix))) if wanted > 0 => (prices, Arc::new(matrix)),
        Ok(_) => return Ok(Vec::new()),
        Err(reason) => {
            let gains = query.problem.options().map(|option| cost(option).steps().min(0)).sum();
            return Err(Unproved { reason, best: Vec::new(), bound: Cost::from_steps(gains) });
        }
    };
    let paid =
        forced.iter().map(|&option| cost(option).steps()).sum::<i128>().saturating_add(prices.base);
    let objective = Arc::new(Objective::new(&matrix, prices, wanted));
    let outcome = prove(&matrix, &objective, paid, query);
    // The last turn may have completed the proof before it met the limit.
    let outcome =
        outcome.or_else(|reason| if objective.is_proved() { Ok(()) } else { Err(reason) });
    let (_, bound) = standing(&objective, paid);
    let mut checker = Checker::new(&query.problem);
    let solution = |(cost, rows): (i128, Vec<u32>)| {
        let solution = Solution::from([&forced[..], &matrix.options_of(&rows)].concat());
        checker.confirm(&solution);
        (Cost::from_steps(paid + cost), solution)
    };
    let mut best: Vec<_> = objective.take_incumbents().into_iter().map(solution).collect();
    best.sort_unstable();
    match outcome {
        Ok(()) => Ok(best),
        Err(reason) => Err(Unproved { reason, best, bound }),
    }
}

fn prove(
    matrix: &Arc<Matrix>,
    objective: &Arc<Objective>,
    paid: i128,
    query: &Query,
) -> Outcome<()> {
    let mut race = Race::for_cheapest(matrix, objective, query)?;
    query.monitor.explain("none won: the engines for costs were still taking turns");
    let mut traced = None;
    // Whether the proof is complete, once the question has taken so much work.
    let mut run = |work: Work| loop {
        let (best, bound) = standing(objective, paid);
        if let Some(cost) = best.filter(|_| std::mem::replace(&mut traced, best) != best) {
            query.monitor.trace(|| format!("the best costs {cost}, and the bound is {bound}"));
        }
        query.monitor.publish_costs(best, bound);
        if objective.is_proved() {
            query.monitor.finish(&u64::from(best.is_some()).into());
            return Ok(true);
        } else if query.monitor.spent() >= work {
            return Ok(false);
        } else if let Some((runner, _)) = race.run(1, query)? {
            race.trace_standings(query);
            query.monitor.choose(race.description(runner));
        }
    };
    if !run(Tuning::of(query).short_question)? {
        query.executor.with_helpers(query.settings.threads, query, || run(Work::MAX))?;
    }
    Ok(())
}

/// The best cost and the bound, with what every solution pays.
fn standing(objective: &Objective, paid: i128) -> (Option<Cost>, Cost) {
    let (best, bound) =
        (objective.best().map(|best| best.0), objective.prices.in_steps(objective.bound()));
    let with_forced = |steps: i128| Cost::from_steps(steps.saturating_add(paid));
    (best.map(with_forced), with_forced(bound.min(best.unwrap_or(bound))))
}
