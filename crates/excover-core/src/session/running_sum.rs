//! The count of one puzzle while it runs: one thread drives it, and any other may look at it.

use std::sync::{Arc, Mutex};

use exact_cover::{Count, Counter, Stopped};

use super::{Session, Subtotal, at_least, lock};
use crate::error::{Error, Result};
use crate::family::Sharp;
use crate::stored::{Part, Sum};

pub struct RunningSum(Mutex<State>);

#[derive(Clone)]
struct State {
    /// As it stood when its last part was begun. Parts are counted from last to first.
    sum: Sum,
    running: Option<Arc<Counter>>,
}

impl RunningSum {
    pub fn new(sum: Sum) -> Arc<Self> {
        Arc::new(Self(Mutex::new(State { sum, running: None })))
    }

    /// Counts all that is left of puzzle `number`. If it is stopped, `remark` words what is known.
    pub fn finish(
        self: &Arc<Self>,
        session: &Session,
        sharp: Option<Sharp>,
        number: usize,
        remark: impl Fn(&str) -> String,
    ) -> Result<Sum> {
        let sum = Arc::clone(self);
        let count = || {
            while let Some(part) = self.last_part() {
                let counted = self.count(session, sharp, &part)?.map_err(|stopped| {
                    let mut known = lock(&self.0).sum.clone();
                    known.add(part.coefficient, stopped.at_least());
                    Error::cancelled(remark(&at_least(&known.at_least())))
                })?;
                let mut state = lock(&self.0);
                state.running = None;
                advance(&mut state.sum, &counted, 1.0);
                state.sum.parts.pop();
                // A batch keeps the sums of all its finished puzzles.
                state.sum.parts.shrink_to_fit();
            }
            Ok(self.snapshot())
        };
        session.tracker.follow(number, move || sum.subtotal(), count)
    }

    /// For a count that the caller drives itself.
    pub fn change<T>(&self, change: impl FnOnce(&mut Sum) -> T) -> T {
        change(&mut lock(&self.0).sum)
    }

    fn last_part(&self) -> Option<Part> {
        lock(&self.0).sum.parts.last().cloned()
    }

    /// The solutions of a part, unless the session is stopped first.
    fn count(
        &self,
        session: &Session,
        sharp: Option<Sharp>,
        part: &Part,
    ) -> Result<Result<Count, Stopped>> {
        session.search_with(session.memory_of_count(), sharp, part.problem(), |solver| {
            let counter = Arc::new(match part.is_whole() {
                true => solver.counter(),
                false => solver.resume(part.snapshot()).map_err(|error| {
                    Error::refused(format!("a stored task is damaged: {error}"))
                })?,
            });
            lock(&self.0).running = Some(Arc::clone(&counter));
            session.work_on(&counter);
            Ok(counter.result())
        })
    }

    /// What has been counted and what is left, at this moment.
    pub fn snapshot(&self) -> Sum {
        let State { mut sum, running } = lock(&self.0).clone();
        if let Some(counter) = running {
            let snapshot = counter.snapshot();
            advance(&mut sum, snapshot.counted(), counter.progress().fraction());
            let last = sum.parts.pop();
            sum.parts.extend(last.and_then(|part| part.left_in(&snapshot)));
        }
        sum
    }

    pub fn subtotal(&self) -> Subtotal {
        let State { mut sum, running } = lock(&self.0).clone();
        if let Some(progress) = running.map(|counter| counter.progress()) {
            advance(&mut sum, progress.solutions(), progress.fraction());
        }
        Subtotal {
            costs: None,
            fraction: sum.progress,
            solutions: sum.at_least(),
            status: String::new(),
        }
    }
}

/// Adds the `solutions` that were found in a `fraction` of the last part.
fn advance(sum: &mut Sum, solutions: &Count, fraction: f64) {
    let Some(last) = sum.parts.last() else { return };
    // Parts that have not begun have no estimate yet, so their sizes stand in for their work.
    let size = |part: &Part| (part.problem().options().len() as f64 + 1.0).powi(3);
    let share = size(last) / sum.parts.iter().map(size).sum::<f64>();
    sum.progress += (1.0 - sum.progress) * share * fraction;
    sum.add(last.coefficient, solutions);
}
