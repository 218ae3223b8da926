//! The tables in a race for solutions, where nothing tells how long an order may be looked for.
//!
//! So each attempt saves up for its order, and the next one spends several times more. An attempt
//! goes on to the end if it expects that to be in proportion.

use super::order::compiling_work;
use super::tuning::Tuning;
use super::{DESCRIPTION, start_within};
use crate::control::{Forecast, Outcome, Work};
use crate::diagram::Chart;
use crate::engines::{
    Claim, Conclusion, Counts, Finds, Goal, Optimises, Query, Request, Search, Step, Turn,
};
use crate::model::OptionId;

/// Solutions are handed to a race in lots of this many.
const LOT: usize = 64;

pub(super) struct Attempts {
    request: Request,
    /// Its monitor has the work.
    query: Query,
    budget: f64,
    /// The work at which the next attempt has saved enough.
    due: Work,
    failures: u32,
    /// With whether it is to go on to the end.
    tables: Option<(Box<dyn Counts>, bool)>,
    chart: Option<Box<dyn Chart>>,
    ready: Vec<Vec<OptionId>>,
}

impl Attempts {
    pub(super) fn new(request: &Request, query: &Query) -> Box<Self> {
        let goal = if request.goal == Goal::Cheapest { Goal::Cheapest } else { Goal::Chart };
        let budget = match query.settings.engine.is_alone() {
            true => 2.0 * Tuning::of(query).longest_ordering,
            false => (compiling_work(&request.matrix) + 1e3) * Tuning::of(query).first_attempt,
        };
        let (request, query) = (Request { goal, ..request.clone() }, query.fork());
        let (due, (failures, tables, chart, ready)) = (budget as Work, Default::default());
        Box::new(Self { request, query, budget, due, failures, tables, chart, ready })
    }

    fn attempt(&mut self, turn: Turn<'_>) -> Outcome<Step> {
        let (tuning, monitor) = (Tuning::of(&self.query), &self.query.monitor);
        while self.chart.is_none() {
            let Some(left) = turn.until.checked_sub(monitor.spent()).filter(|&left| left > 0)
            else {
                return Ok(Step::Paused);
            };
            let has_failed = if let Some((tables, is_kept)) = &mut self.tables {
                let (start, until) = (monitor.spent(), tables.work().saturating_add(left));
                let step = tables.run(Turn::alone(until, &self.query))?;
                let expected = tables.outlook(Forecast::default()).forecast.work;
                *is_kept = expected <= self.budget * tuning.attempt_reach;
                let is_last = self.budget > tuning.longest_ordering;
                match step {
                    Step::Done(Conclusion::Charted(chart)) => {
                        self.chart = Some(chart);
                        break;
                    }
                    Step::Done(_) => return Ok(step),
                    Step::Paused
                        if *is_kept || is_last || (tables.work() as f64) < self.budget / 4.0 =>
                    {
                        monitor.spend(left.saturating_sub(monitor.spent() - start));
                        continue;
                    }
                    step => matches!(step, Step::GaveUp),
                }
            } else if monitor.spent() < self.due {
                monitor.spend(left.min(self.due - monitor.spent()));
                continue;
            } else if let Some(tables) =
                start_within(self.budget, &self.request, &self.query.fork())?
            {
                self.tables = Some((tables, false));
                continue;
            } else {
                true
            };
            self.failures += u32::from(has_failed);
            if self.failures == tuning.failed_attempts {
                return Ok(Step::GaveUp);
            }
            (self.tables, self.budget) = (None, self.budget * tuning.attempt_growth);
            self.due = monitor.spent().saturating_add(self.budget as Work);
        }
        self.tables = None;
        let Some(chart) = &mut self.chart else { return Ok(Step::GaveUp) };
        // The first may be all that is wanted.
        for _ in 0..if std::mem::take(&mut self.due) > 0 { 2 } else { LOT } {
            let mut solution = Vec::new();
            if !chart.next(&mut solution, monitor)? {
                return Ok(Step::exhausted(chart.total()));
            }
            monitor.spend(200 + 30 * solution.len() as Work);
            self.ready.push(solution);
        }
        Ok(Step::Found)
    }
}

impl Search for Attempts {
    fn run(&mut self, turn: Turn<'_>) -> Outcome<Step> {
        let (start, step) = (self.work(), self.attempt(turn));
        turn.monitor.spend(self.work() - start);
        step
    }

    fn work(&self) -> Work {
        self.query.monitor.spent()
    }

    fn describe(&self) -> &str {
        DESCRIPTION
    }
}

impl Finds for Attempts {
    fn next_solution(&mut self, solution: &mut Vec<OptionId>) -> bool {
        self.ready.pop().map(|options| solution.extend(options)).is_some()
    }

    fn claim(&self) -> Claim {
        Claim::new(self.share())
    }
}

impl Optimises for Attempts {
    fn share(&self) -> f64 {
        let is_running = self.chart.is_some() || matches!(self.tables, Some((_, true)));
        let tuning = Tuning::of(&self.query);
        if is_running { tuning.running_claim } else { tuning.ordering_claim }
    }
}
