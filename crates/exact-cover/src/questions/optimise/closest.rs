//! The options that break no upper bound or colour and leave the least missing; of those, the cheapest.
//!
//! Three searches take turns of doubling length, so that a stop at any time leaves a good answer: for
//! a whole solution, for less that is missing, and for a lower cost with no more missing than the best.

use super::{Aim, Derived, Optimisation};
use crate::control::{Outcome, StopReason, Work};
use crate::engines::{Goal, Query};
use crate::model::{Cost, ItemId, OptionId, Problem, Solution};
use crate::planner::Race;
use crate::questions::tuning::Tuning;

/// Options that go together, and what they leave missing below the lower bounds.
///
/// ```
/// use exact_cover::{Cost, Problem, Solver};
///
/// let closest = Solver::new(&Problem::from_dlx("a b c\na b |4\nb c |3")?).closest()?;
/// assert_eq!((closest.short(), closest.cost()), (1, Cost::from(3)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Closest {
    options: Solution,
    missing: Vec<(ItemId, u32)>,
    cost: Cost,
}

impl Closest {
    /// They are a solution if nothing is missing.
    pub fn options(&self) -> &Solution {
        &self.options
    }

    /// The items that stay below their lower bounds, in order, each with what it lacks.
    pub fn missing(&self) -> &[(ItemId, u32)] {
        &self.missing
    }

    /// All that is missing, added up.
    pub fn short(&self) -> u64 {
        self.missing.iter().map(|own| u64::from(own.1)).sum()
    }

    /// What the options cost together.
    pub fn cost(&self) -> Cost {
        self.cost
    }
}

/// A search for the [`Closest`] options that ended before it had its proof.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason}; at least {least_short} must be missing")]
pub struct Unsettled {
    reason: StopReason,
    best: Closest,
    least_short: u64,
    bound: Cost,
}

impl Unsettled {
    /// The limit that stopped it.
    pub fn reason(&self) -> StopReason {
        self.reason
    }

    /// The best that it had found.
    pub fn best(&self) -> &Closest {
        &self.best
    }

    /// No options leave less missing.
    pub fn least_short(&self) -> u64 {
        self.least_short
    }

    /// No options that leave as little missing as the best cost less.
    pub fn bound(&self) -> Cost {
        self.bound
    }
}

struct Standing<'a> {
    query: &'a Query,
    best: Closest,
    least_short: u64,
    bound: Cost,
}

pub(crate) fn closest(query: &Query, aim: &Aim) -> Result<Closest, Box<Unsettled>> {
    let problem = &query.problem;
    let gains =
        Cost::from_steps(problem.options().map(|option| problem.cost(option).steps().min(0)).sum());
    let best = measured(query, aim.start(query).unwrap_or_else(|| query.base.forced.clone()));
    let mut standing = Standing { query, best, least_short: 0, bound: gains };
    let outcome = standing.settle(aim);
    let Standing { best, least_short, bound, .. } = standing;
    match outcome {
        Ok(()) => Ok(best),
        Err(reason) => Err(Box::new(Unsettled { reason, best, least_short, bound })),
    }
}

fn measured(query: &Query, options: Vec<OptionId>) -> Closest {
    let missing = query.problem.missing(&options).expect("a search keeps to the upper bounds");
    Closest { cost: query.problem.total_cost(&options), missing, options: options.into() }
}

impl Standing<'_> {
    fn offer(&mut self, options: Vec<OptionId>) {
        let other = measured(self.query, options);
        if (other.short(), other.cost) < (self.best.short(), self.best.cost) {
            self.best = other;
        }
    }

    fn settle(&mut self, aim: &Aim) -> Outcome<()> {
        let (query, mut turn) = (self.query, Tuning::of(self.query).first_closest_turn);
        let mut finding = Some(Race::for_solutions(Goal::Find, query)?);
        let elastic = Derived::with_short_items(query, None)?;
        // Only an option that is both forced and forbidden leaves it no solution.
        let Some(mut filling) =
            Optimisation::open(&elastic.query, 1, |option| elastic.weight(option))?
        else {
            return Err(query.monitor.decline("an option is both forced and forbidden".into()));
        };
        while self.least_short < self.best.short() {
            if let Some(race) = finding.as_mut() {
                let (mut solution, result) = (query.base.forced.clone(), race.run(turn, query)?);
                let has_ended = result.is_some() || !race.is_open();
                if result.is_some_and(|(runner, _)| {
                    race.search(runner).is_some_and(|own| own.next_solution(&mut solution))
                }) {
                    self.offer(solution);
                    break;
                } else if has_ended {
                    (finding, self.least_short) = (None, self.least_short.max(1));
                }
            }
            filling.offer(&elastic.filled(&self.best.options, &self.best.missing));
            let least = Cost::from(self.least_short as i64);
            let outcome = filling
                .run_with_threads(elastic.query.monitor.spent() + 2 * turn, |run| {
                    run.standing().0 <= Some(least)
                });
            filling.best().into_iter().for_each(|(_, options)| self.offer(elastic.own(&options)));
            let bound = filling.standing().1.steps().max(0) as u128;
            self.least_short =
                self.least_short.max(bound.div_ceil(Cost::ONE.steps() as u128) as u64);
            outcome?;
            if self.least_short < self.best.short() {
                self.cheapen(turn, aim)?;
            }
            turn *= 2;
        }
        drop((finding, filling));
        match self.cheapen(Work::MAX, aim)? {
            true => Ok(()),
            false => Err(StopReason::Gap),
        }
    }

    /// Looks for a lower cost with no more missing. Returns whether it proved that there is none.
    fn cheapen(&mut self, work: Work, aim: &Aim) -> Outcome<bool> {
        let Query { problem, monitor, .. } = self.query;
        if !problem.has_costs() {
            return Ok(true);
        }
        let most = u32::try_from(self.best.short()).ok().filter(|&most| most < Problem::UNBOUNDED);
        let Some(most) = most else {
            return if work < Work::MAX {
                Ok(false)
            } else {
                Err(monitor.decline("too much is missing to compare costs".into()))
            };
        };
        let capped = Derived::with_short_items(self.query, Some(most))?;
        let cost = |option| {
            if capped.stand_in(option).is_some() { Cost::ZERO } else { problem.cost(option) }
        };
        let Some(mut run) = Optimisation::open(&capped.query, 1, cost)? else { return Ok(true) };
        run.offer(&capped.filled(&self.best.options, &self.best.missing));
        let outcome = run.run_with_threads(work, |run| {
            let (best, bound) = run.standing();
            monitor.publish_costs(best, bound);
            aim.is_met(run)
        });
        run.best().into_iter().for_each(|(_, options)| self.offer(capped.own(&options)));
        self.bound = self.bound.max(run.standing().1);
        if run.is_proved() { Ok(true) } else { outcome.map(|()| false) }
    }
}
