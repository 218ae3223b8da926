//! Dynamic programming over a tree decomposition: bucket elimination, of which a transfer matrix is
//! the case with one table.
//!
//! A table belongs to some of the rows. For each way that they can leave the items which other rows
//! still hold, it has one *state*, whose weight is the number of sets of its rows that do so and
//! satisfy every other item. Rows are added and tables are joined until one holds all rows. It then
//! has one state, and that weight is the count. The time is exponential in the width of the order,
//! whatever the number of solutions. With least costs for weights, the last state has the optimum.
//! Solutions themselves are traced back from it, through a log of the tables.

mod attempts;
mod batch;
mod batching;
mod chart;
mod compiler;
mod conditioning;
mod dealer;
mod descents;
mod elimination;
mod join;
mod key;
mod log;
mod lookahead;
mod machine;
mod order;
mod outlook;
mod places;
mod program;
mod retrace;
mod saved;
mod schedule;
mod setup;
mod shapes;
mod step;
mod stored;
mod table;
mod tally;
#[cfg(test)]
mod tests;
mod tuning;

use std::sync::Arc;

use attempts::Attempts;
use chart::Logged;
use descents::Choice;
use key::Key;
use log::Log;
use machine::Machine;
use outlook::{Expected, History};
use retrace::Record;
use saved::Saved;
pub(crate) use saved::read_state;
use setup::Setup;
use table::{Costs, Table};
use tuning::Tuning;

use super::{
    Conclusion, Counts, Cutting, Goal, MemoryUse, Method, Objective, Outlook, Prices, Query,
    Request, Search, Started, State, Step, Turn,
};
use crate::control::{Engine, Forecast, Monitor, Outcome, Work};
use crate::matrix::Matrix;
use crate::model::Task;

const DESCRIPTION: &str = "tables: dynamic programming over a tree decomposition";
/// A log takes one part in this many of the memory, and going back through it another.
const LOG_PARTS: usize = 3;

pub(crate) const METHOD: Method = Method {
    count: Some(start),
    find: Some(|request, query| Ok(Some(Attempts::new(request, query)))),
    optimise: Some(|request, query| Ok(Some(Attempts::new(request, query)))),
    charts: true,
    needs_no_plan: true,
    memoises: true,
    ..Method::new(Engine::Alone("tables"), "the tables", MemoryUse::Large)
};

struct Tables<K> {
    machine: Machine<K>,
    memory: usize,
    work: Work,
    /// How far its turns have come while it saved them up.
    waited: Work,
    history: History,
    has_given_up: bool,
    objective: Option<Arc<Objective>>,
}

fn start(request: &Request, query: &Query) -> Started<dyn Counts> {
    let budget = request.walked.work * Tuning::of(query).ordering_share;
    let is_affordable = order::compiling_work(&request.matrix) <= budget;
    if is_affordable { start_within(budget, request, query) } else { Ok(None) }
}

/// With the best order that about `budget` finds.
fn start_within(budget: f64, request: &Request, query: &Query) -> Started<dyn Counts> {
    let (matrix, tuning) = (in_input_order(&request.matrix), Tuning::of(query));
    let budget = budget.min(tuning.longest_ordering);
    let schedule = order::best_schedule(&matrix, budget, &tuning, &query.monitor)?.map(Arc::new);
    // The cheapest are traced all at once.
    let wanted = request.objective.as_ref().map_or(1, |objective| objective.wanted);
    let schedule =
        schedule.filter(|schedule| wanted - 1 <= request.memory / 64 / schedule.operations.len());
    let setup = schedule.map(|schedule| Setup::new(matrix, schedule, query));
    Ok(setup.map(|setup| match setup.schedule.is_wide() {
        true => Tables::<u128>::begin(Machine::new(setup, 0, Vec::new()), request),
        false => Tables::<u64>::begin(Machine::new(setup, 0, Vec::new()), request),
    }))
}

/// A stored order must name the same items, whichever order the planner has put them in.
fn in_input_order(matrix: &Arc<Matrix>) -> Arc<Matrix> {
    if matrix.primaries.is_sorted_by_key(|item| item.origin) {
        return Arc::clone(matrix);
    }
    let mut order = Vec::from_iter(0..matrix.primaries.len());
    order.sort_unstable_by_key(|&item| matrix.primaries[item].origin);
    matrix.in_order(&order).into()
}

impl<K: Key> Tables<K> {
    fn begin(mut machine: Machine<K>, request: &Request) -> Box<dyn Counts> {
        let objective = request.objective.clone().filter(|_| request.goal == Goal::Cheapest);
        machine.setup.costs = Costs(objective.as_ref().map(|objective| {
            machine
                .setup
                .schedule
                .move_rows()
                .iter()
                .map(|&row| objective.prices.exact(row))
                .collect()
        }));
        machine.log = (request.goal != Goal::Count).then(|| Log::new(0));
        let (memory, work, waited, history, has_given_up) = Default::default();
        let mut tables = Self { machine, memory, work, waited, history, has_given_up, objective };
        tables.set_memory(request.memory);
        Box::new(tables)
    }

    fn conclude(&mut self, monitor: &Monitor) -> Outcome<Conclusion> {
        let record = Record::of(&mut self.machine);
        let Some(objective) = &self.objective else {
            let total = self.machine.stack.last().map(Table::total).unwrap_or_default();
            let charted = |record| Conclusion::Charted(Box::new(Logged::new(record)));
            return Ok(record.map_or(Conclusion::Exhausted(total), charted));
        };
        if let Some(record) = record {
            let cheapest = record.descend(Choice::Cheapest(objective.wanted), monitor)?;
            cheapest.iter().for_each(|rows| objective.offer(rows));
        }
        objective.raise_bound(Prices::BEYOND);
        Ok(Conclusion::Optimal)
    }
}

impl<K: Key> Search for Tables<K> {
    fn run(&mut self, turn: Turn<'_>) -> Outcome<Step> {
        while !self.machine.is_done() {
            if self.work >= turn.until {
                return Ok(Step::Paused);
            }
            let allowance = turn.monitor.allowance()?;
            // A step cannot always pause, so one that would far outlast the turn waits for later ones.
            if self.machine.least_work() / 2 > turn.until - self.work {
                self.waited = turn.until;
                return Ok(Step::Paused);
            }
            let next = self.machine.next;
            let Some(work) = self.machine.advance(self.memory, turn)? else {
                self.has_given_up = true;
                return Ok(Step::GaveUp);
            };
            self.work += work;
            turn.monitor.spend(work);
            if self.machine.next > next {
                let Machine { setup: Setup { schedule, .. }, next, stack, .. } = &self.machine;
                let states = stack.last().map_or(0, Table::len);
                self.history.note(schedule, *next, states, self.work);
                turn.monitor.record(allowance.min(states as u64), 0);
                // Under a limit on nodes it is saved before it is stopped, and so makes headway.
                if turn.monitor.allowance().is_err() {
                    break;
                }
            }
        }
        if !self.machine.is_done() {
            return Ok(Step::Paused);
        }
        self.conclude(turn.monitor).map(Step::Done)
    }

    fn work(&self) -> Work {
        self.work.max(self.waited)
    }

    fn describe(&self) -> &str {
        DESCRIPTION
    }
}

impl<K: Key> Counts for Tables<K> {
    fn outlook(&self, walked: Forecast) -> Outlook {
        let Some(Expected { states, work_left, peak, .. }) =
            self.history.expected(&self.machine.setup.schedule)
        else {
            return Outlook::unknown(walked);
        };
        let (work, bytes) = (self.work as f64 + work_left, peak * self.machine.bytes_per_state());
        let forecast = Forecast { nodes: states, work, bytes, ..Forecast::default() };
        let fraction = self.work as f64 / forecast.work;
        Outlook {
            forecast,
            fraction,
            work_left: Some(work_left),
            may_refute: false,
            cutting: Cutting::Ruinous,
        }
    }

    /// The more sets of rows a state stands for, the likelier it is that the tables stop growing.
    fn trials(&self, _lead: f64) -> f64 {
        self.machine.stack.last().map_or(0, Table::bits).saturating_sub(4).clamp(1, 25) as f64
    }

    fn save(&mut self) -> Option<Arc<dyn State>> {
        self.machine.log.is_none().then(|| Arc::new(Saved::of(&self.machine)) as _)
    }

    fn conditioned(&self, wanted: usize, monitor: &Monitor) -> Outcome<Option<(Vec<Task>, f64)>> {
        let Machine { setup: Setup { matrix, schedule, .. }, next, .. } = &self.machine;
        let Some(Expected { work_left, entropy, .. }) = self.history.expected(schedule) else {
            return Ok(None);
        };
        let (entropy, room) =
            (entropy.max(0.1), self.memory as f64 / self.machine.bytes_per_state());
        let most = (f64::from((room as u64).max(1).ilog2()) / entropy) as u8;
        // What did not fit is too wide, whatever that forecast says.
        let tables = schedule.operations[next.saturating_sub(1)..].iter().take(2);
        let failed = tables.map(|own| own.made_width.saturating_sub(1)).max();
        let most = failed.filter(|_| self.has_given_up).map_or(most, |failed| most.min(failed));
        let cut = conditioning::cut(matrix, &schedule.order, (most, entropy), wanted, monitor)?;
        Ok(cut.map(|(tasks, factor)| (tasks, factor * (self.work as f64 + work_left))))
    }

    fn set_memory(&mut self, bytes: usize) {
        let kept = self.machine.log.as_mut().map_or(0, |log| {
            log.memory = bytes / LOG_PARTS;
            log.memory
        });
        self.memory = bytes - kept;
    }
}
