//! The engines, each in a folder of its own, and what the planner knows of them.
//!
//! An engine offers one [`Method`] or more. A method has a way to start for each goal that it
//! serves, which may decline. Once started, it is a [`Search`] that works in turns.

pub(crate) mod arguments;
pub(crate) mod bits;
pub(crate) mod branch_and_bound;
pub(crate) mod cdcl;
pub(crate) mod column_generation;
pub(crate) mod links;
pub(crate) mod local;
pub(crate) mod lookup;
mod method;
mod objective;
mod plane;
mod prover;
mod query;
pub(crate) mod sieve;
mod simd;
pub(crate) mod tables;
mod turn;

use std::sync::Arc;

pub(crate) use method::{Goal, MemoryUse, Method, Request, Role, Started, State};
pub(crate) use objective::{Objective, Prices};
pub(crate) use prover::{Budget, Proved, Proves, Refutation};
pub(crate) use query::Query;
pub(crate) use turn::{Claim, Conclusion, Cutting, LEAST_SHARE, Outlook, Step, Turn};

use crate::control::{Forecast, Monitor, Outcome, Work};
use crate::model::{OptionId, Remainder, Task};

pub(crate) trait Search: Send + Sync {
    /// After an error it can only be asked what it has done.
    fn run(&mut self, turn: Turn<'_>) -> Outcome<Step>;

    /// All its work so far, setting up included.
    fn work(&self) -> Work;

    /// What [`Stats::strategy`](crate::Stats::strategy) says when it wins a race.
    fn describe(&self) -> &str;

    /// How far it has come, in a few words for someone who waits.
    fn status(&self) -> Option<String> {
        None
    }
}

pub(crate) trait Counts: Search {
    /// `walked` is what probes expect of walking the tree.
    fn outlook(&self, walked: Forecast) -> Outlook {
        Outlook::unknown(walked)
    }

    /// How many budgets of a trial it has earned. `lead` is the best forecast of any method over its own.
    fn trials(&self, _lead: f64) -> f64 {
        1.0
    }

    /// What is left, as tasks that any engine can take up.
    fn remainder(&self) -> Option<Remainder> {
        None
    }

    /// What only this engine can go on from. With neither, its work is lost when it is stopped.
    fn save(&mut self) -> Option<Arc<dyn State>> {
        None
    }

    /// If it outgrows its memory: tasks that it needs less for, and the work that they come to.
    /// They are those of one cut, or of more cuts while that makes no more than `_wanted`.
    fn conditioned(&self, _wanted: usize, _: &Monitor) -> Outcome<Option<(Vec<Task>, f64)>> {
        Ok(None)
    }

    fn set_memory(&mut self, _bytes: usize) {}
}

pub(crate) trait Finds: Search {
    /// Appends the options of a solution that it has ready.
    fn next_solution(&mut self, solution: &mut Vec<OptionId>) -> bool;

    /// It must follow from its own state alone, so that threads cannot change it.
    fn claim(&self) -> Claim {
        Claim::new(1.0)
    }
}

/// Its solutions and bounds go to the request's [`Objective`] as they are found.
pub(crate) trait Optimises: Search {
    /// Its weight in the sharing of the work.
    fn share(&self) -> f64 {
        1.0
    }
}
