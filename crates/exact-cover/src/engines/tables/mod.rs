//! Dynamic programming over a tree decomposition: bucket elimination, of which a transfer matrix is
//! the case with one table.
//!
//! A table belongs to some of the rows. For each way that they can leave the items which other rows
//! still hold, it has one *state*, whose weight is the number of sets of its rows that do so and
//! satisfy every other item. Rows are added and tables are joined until one holds all rows. It then
//! has one state, and that weight is the count. The time is exponential in the width of the order,
//! whatever the number of solutions.

mod batch;
mod elimination;
mod join;
mod key;
mod lookahead;
mod machine;
mod order;
mod outlook;
mod program;
mod schedule;
mod stored;
mod table;
#[cfg(test)]
mod tests;
mod tuning;

use std::sync::Arc;

use key::Key;
use machine::Machine;
use outlook::{Expected, History};
use schedule::Schedule;
use table::Table;
use tuning::Tuning;

use super::{
    Counts, Cutting, Goal, MemoryUse, Method, Outlook, Query, Request, Search, Started, State,
    Step, Turn,
};
use crate::control::{Engine, Forecast, Outcome, Work};
use crate::matrix::Matrix;
use crate::model::Numbers;

pub(crate) const METHOD: Method = Method {
    count: Some(start),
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
}

fn start(request: &Request, query: &Query) -> Started<dyn Counts> {
    let tuning = Tuning::of(query);
    let budget = request.walked.work * tuning.ordering_share;
    if request.goal != Goal::Count || order::compiling_work(&request.matrix) > budget {
        return Ok(None);
    }
    let matrix = in_input_order(&request.matrix);
    let schedule = order::best_schedule(
        &matrix,
        budget.min(tuning.longest_ordering),
        &tuning,
        &query.monitor,
    )?;
    Ok(schedule.and_then(|schedule| launch(matrix, schedule, None, request, query)))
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

/// With the number of the next operation and the stored tables, if it goes on from there.
fn launch(
    matrix: Arc<Matrix>,
    schedule: Schedule,
    stored: Option<(usize, Numbers<'_>)>,
    request: &Request,
    query: &Query,
) -> Option<Box<dyn Counts>> {
    match schedule.is_wide() {
        true => Some(Tables::<u128>::new(matrix, schedule, stored, request.memory, query)?),
        false => Some(Tables::<u64>::new(matrix, schedule, stored, request.memory, query)?),
    }
}

impl<K: Key> Tables<K> {
    fn new(
        matrix: Arc<Matrix>,
        schedule: Schedule,
        stored: Option<(usize, Numbers<'_>)>,
        memory: usize,
        query: &Query,
    ) -> Option<Box<Self>> {
        let (next, stack) = match stored {
            Some((next, mut numbers)) => (next, stored::read_stack(&mut numbers, &schedule, next)?),
            None => (0, Vec::new()),
        };
        let machine = Machine::new(matrix, schedule.into(), next, stack, Tuning::of(query));
        Some(Box::new(Self { machine, memory, work: 0, waited: 0, history: History::default() }))
    }
}

impl<K: Key> Search for Tables<K> {
    fn run(&mut self, turn: Turn<'_>) -> Outcome<Step> {
        while !self.machine.is_done() {
            if self.work >= turn.until {
                return Ok(Step::Paused);
            }
            turn.monitor.allowance()?;
            // A step cannot always pause, so one that would far outlast the turn waits for later ones.
            if self.machine.least_work() / 2 > turn.until - self.work {
                self.waited = turn.until;
                return Ok(Step::Paused);
            }
            let next = self.machine.next;
            let Some(work) = self.machine.advance(self.memory, turn)? else {
                return Ok(Step::GaveUp);
            };
            self.work += work;
            turn.monitor.spend(work);
            if self.machine.next > next {
                let Machine { schedule, next, stack, .. } = &self.machine;
                let states = stack.last().map_or(0, Table::len);
                self.history.note(schedule, *next, states, self.work);
                turn.monitor.record(states as u64, 0);
                // Under a limit on nodes it is saved before it is stopped, and so makes headway.
                if turn.monitor.allowance().is_err() {
                    break;
                }
            }
        }
        if !self.machine.is_done() {
            return Ok(Step::Paused);
        }
        Ok(Step::exhausted(self.machine.stack.last().map(Table::total).unwrap_or_default()))
    }

    fn work(&self) -> Work {
        self.work.max(self.waited)
    }

    fn describe(&self) -> &str {
        "tables: dynamic programming over a tree decomposition"
    }
}

impl<K: Key> Counts for Tables<K> {
    fn outlook(&self, walked: Forecast) -> Outlook {
        let Some(Expected { states, work_left }) = self.history.expected(&self.machine.schedule)
        else {
            return Outlook::unknown(walked);
        };
        let forecast =
            Forecast { nodes: states, work: self.work as f64 + work_left, ..Forecast::default() };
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
        let Machine { matrix, schedule, next, stack, .. } = &self.machine;
        let (matrix, schedule) = (Arc::clone(matrix), Arc::clone(schedule));
        Some(Arc::new(Saved { matrix, schedule, next: *next, stack: stack.clone() }))
    }

    fn set_memory(&mut self, bytes: usize) {
        self.memory = bytes;
    }
}

struct Saved<K> {
    matrix: Arc<Matrix>,
    schedule: Arc<Schedule>,
    next: usize,
    stack: Vec<Table<K>>,
}

impl<K: Key> State for Saved<K> {
    fn method(&self) -> &'static Method {
        &METHOD
    }

    fn write(&self, to: &mut Vec<u32>) {
        stored::write(&self.matrix, &self.schedule, self.next, &self.stack, to);
    }

    fn resume(self: Arc<Self>, request: &mut Request, query: &Query) -> Started<dyn Counts> {
        let mut numbers = Vec::new();
        self.write(&mut numbers);
        read_state(numbers).resume(request, query)
    }
}

/// Only the matrix tells what they mean.
struct Unread(Vec<u32>);

pub(crate) fn read_state(numbers: Vec<u32>) -> Arc<dyn State> {
    Arc::new(Unread(numbers))
}

impl State for Unread {
    fn method(&self) -> &'static Method {
        &METHOD
    }

    fn write(&self, to: &mut Vec<u32>) {
        to.extend(&self.0);
    }

    fn resume(self: Arc<Self>, request: &mut Request, query: &Query) -> Started<dyn Counts> {
        let mut numbers = Numbers(&self.0);
        let Some(header) = stored::read_header(&mut numbers) else { return Ok(None) };
        let mut pruned = request.matrix.origins.clone();
        pruned.retain(|option| header.options.binary_search(option).is_err());
        let matrix = match pruned.is_empty() {
            true => Some(Arc::clone(&request.matrix)),
            false => request.matrix.restrict(&[], &pruned, &query.monitor)?.map(Arc::new),
        };
        let fits = |matrix: &Arc<Matrix>| {
            matrix.origins == header.options
                && header.order.items.iter().all(|&item| (item as usize) < matrix.items)
        };
        let Some(matrix) = matrix.filter(fits).map(|matrix| in_input_order(&matrix)) else {
            return Ok(None);
        };
        let schedule = Schedule::new(&matrix, header.order, &Tuning::of(query), &query.monitor)?;
        let schedule =
            schedule.filter(|schedule| stored::fingerprint(schedule) == header.fingerprint);
        Ok(schedule.and_then(|schedule| {
            launch(matrix, schedule, Some((header.next, numbers)), request, query)
        }))
    }
}
