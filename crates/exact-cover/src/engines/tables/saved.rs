//! A count in mid-course, which is resumed, stored, or carried on by guessing.

use std::sync::Arc;

use cover_util::Random;

use super::key::Key;
use super::machine::Machine;
use super::setup::Setup;
use super::table::Table;
use super::tuning::Tuning;
use super::{METHOD, Tables, in_input_order, stored};
use crate::control::{Outcome, Work};
use crate::engines::{Counts, Goal, Method, Query, Request, Started, State};
use crate::matrix::Matrix;
use crate::model::{Count, Numbers};

pub(super) struct Saved<K> {
    setup: Setup,
    next: usize,
    stack: Vec<Table<K>>,
}

impl<K: Key> Saved<K> {
    pub(super) fn of(Machine { setup, next, stack, .. }: &Machine<K>) -> Self {
        Self { setup: setup.clone(), next: *next, stack: stack.clone() }
    }
}

impl<K: Key> State for Saved<K> {
    fn method(&self) -> &'static Method {
        &METHOD
    }

    fn write(&self, to: &mut Vec<u32>) {
        stored::write(&self.setup.matrix, &self.setup.schedule, self.next, &self.stack, to);
    }

    fn resume(self: Arc<Self>, request: &mut Request, query: &Query) -> Started<dyn Counts> {
        let mut numbers = Vec::new();
        self.write(&mut numbers);
        read_state(numbers).resume(request, query)
    }

    fn guess(&self, work: Work, random: &mut Random, query: &Query) -> Outcome<Option<Count>> {
        let Self { setup, next, stack } = self;
        let most = ((work / 150) as usize / (setup.schedule.operations.len() + 1 - next)).max(16);
        let machine = Machine::new(setup.clone(), *next, stack.clone());
        machine.guess(most, random, &query.monitor).map(Some)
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
        let header = stored::read_header(&mut numbers).filter(|_| request.goal == Goal::Count);
        let Some(header) = header else { return Ok(None) };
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
        let schedule = header.order.compile(&matrix, &Tuning::of(query), &query.monitor)?;
        let schedule =
            schedule.filter(|schedule| stored::fingerprint(schedule) == header.fingerprint);
        let setup = schedule.map(|schedule| Setup::new(matrix, schedule.into(), query));
        Ok(setup.and_then(|setup| match setup.schedule.is_wide() {
            true => go_on::<u128>(setup, (header.next, numbers), request),
            false => go_on::<u64>(setup, (header.next, numbers), request),
        }))
    }
}

/// From the number of the next operation, and the stored tables.
fn go_on<K: Key>(
    setup: Setup,
    (next, mut numbers): (usize, Numbers<'_>),
    request: &Request,
) -> Option<Box<dyn Counts>> {
    let stack = stored::read_stack::<K>(&mut numbers, &setup.schedule, next)?;
    Some(Tables::begin(Machine::new(setup, next, stack), request))
}
