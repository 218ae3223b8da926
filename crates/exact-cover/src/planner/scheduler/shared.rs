//! A race while several threads take its turns.

use std::mem::take;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Condvar, Mutex, PoisonError};

use super::{Race, take_turn};
use crate::control::{StopReason, lock};
use crate::engines::Query;

pub(super) struct SharedRace {
    race: Mutex<Race>,
    turn_ended: Condvar,
}

impl SharedRace {
    pub(super) fn new(race: &mut Race) -> Self {
        Self { race: Mutex::new(take(race)), turn_ended: Condvar::new() }
    }

    pub(super) fn take_turns(&self, query: &Query) {
        let mut race = lock(&self.race);
        while let Some(runner) = race.next_runner(query) {
            if race.is_ahead(runner, query.tuning()) {
                race = self.turn_ended.wait(race).unwrap_or_else(PoisonError::into_inner);
                continue;
            }
            let (state, allowance) = race.begin_turn(runner, query);
            drop(race);
            // A panic in the caller's callback must not leave other threads waiting for this turn.
            let turn = catch_unwind(AssertUnwindSafe(|| take_turn(state, Some(allowance), query)));
            let (turn, panic) =
                turn.map_or_else(|p| (Err(StopReason::Cancelled), Some(p)), |turn| (turn, None));
            race = lock(&self.race);
            race.end_turn(runner, turn, query);
            self.turn_ended.notify_all();
            if let Some(panic) = panic {
                resume_unwind(panic);
            }
        }
    }

    pub(super) fn finish(&self) -> Race {
        take(&mut lock(&self.race))
    }
}
