//! One race for the cheapest solutions, which can be paused.

use std::sync::Arc;

use crate::control::{Outcome, Work};
use crate::engines::{Objective, Prices, Query};
use crate::matrix::Matrix;
use crate::model::{Cost, OptionId, Solution};
use crate::planner::{Optimising, Race};

pub(in crate::questions) struct Optimisation<'a> {
    query: &'a Query,
    matrix: Arc<Matrix>,
    objective: Arc<Objective>,
    /// What every solution pays beside its rows.
    paid: i128,
    race: Race<Optimising>,
}

impl<'a> Optimisation<'a> {
    /// `wanted` is not 0. `None` where there plainly is no solution.
    pub(in crate::questions) fn open(
        query: &'a Query,
        wanted: usize,
        cost: impl Fn(OptionId) -> Cost,
    ) -> Outcome<Option<Self>> {
        let (forced, monitor) = (&query.base.forced, &query.monitor);
        monitor.allowance()?;
        let Some(matrix) = query.whole()?.restrict(forced, &query.base.excluded, monitor)? else {
            return Ok(None);
        };
        let prices = Prices::new(&matrix, &cost, monitor)?;
        let paid = forced
            .iter()
            .map(|&option| cost(option).steps())
            .sum::<i128>()
            .saturating_add(prices.base);
        let objective = Arc::new(Objective::new(&matrix, prices, wanted));
        let matrix = Arc::new(matrix);
        let race = Race::for_cheapest(&matrix, &objective, query)?;
        Ok(Some(Self { query, matrix, objective, paid, race }))
    }

    /// It must be a solution of the query.
    pub(in crate::questions) fn offer(&self, solution: &[OptionId]) {
        let rows = solution.iter().filter_map(|&option| Some(self.matrix.row_of(option)? as u32));
        self.objective.offer(&Vec::from_iter(rows));
    }

    /// Goes on until it has its proof, or the query has spent this much, or a test before each turn says so.
    pub(in crate::questions) fn run(
        &mut self,
        until: Work,
        mut is_over: impl FnMut(&Self) -> bool,
    ) -> Outcome<()> {
        while !is_over(self) && !self.is_proved() && self.query.monitor.spent() < until {
            if let Some((runner, _)) = self.race.run(1, self.query)? {
                self.race.trace_standings(self.query);
                self.query.monitor.choose(self.race.description(runner));
            }
        }
        Ok(())
    }

    pub(in crate::questions) fn run_with_threads(
        &mut self,
        until: Work,
        is_over: impl FnMut(&Self) -> bool,
    ) -> Outcome<()> {
        let query = self.query;
        query.executor.with_helpers(query.settings.threads, query, || self.run(until, is_over))
    }

    pub(in crate::questions) fn is_proved(&self) -> bool {
        self.objective.is_proved()
    }

    /// Whether it has as many solutions as are wanted.
    pub(in crate::questions) fn has_enough(&self) -> bool {
        self.objective.cutoff() < Prices::BEYOND
    }

    /// The best cost, and the bound.
    pub(in crate::questions) fn standing(&self) -> (Option<Cost>, Cost) {
        let (best, bound) =
            (self.objective.best_cost(), self.objective.prices.in_steps(self.objective.bound()));
        (best.map(|best| self.cost(best)), self.cost(bound.min(best.unwrap_or(bound))))
    }

    pub(in crate::questions) fn best(&self) -> Option<(Cost, Solution)> {
        self.objective.best().map(|best| self.solution(best))
    }

    /// The cheapest first.
    pub(in crate::questions) fn into_solutions(self) -> Vec<(Cost, Solution)> {
        let mut best = Vec::from_iter(
            self.objective.take_incumbents().into_iter().map(|own| self.solution(own)),
        );
        best.sort_unstable();
        best
    }

    fn cost(&self, steps: i128) -> Cost {
        Cost::from_steps(steps.saturating_add(self.paid))
    }

    fn solution(&self, (steps, rows): (i128, Vec<u32>)) -> (Cost, Solution) {
        (
            self.cost(steps),
            [&self.query.base.forced[..], &self.matrix.options_of(&rows)].concat().into(),
        )
    }
}
