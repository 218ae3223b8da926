//! Runs searches: their settings, threads, progress, checkpoints and statistics.

mod checkpoint;
mod crew;
mod gauge;
mod tally;
mod ticker;
mod totals;

use std::sync::Mutex;

use exact_cover::{Count, Problem, Solver};

pub use checkpoint::Checkpoint;
pub use gauge::{Reading, rough_duration};
pub use tally::Tally;

use crate::args::SearchFlags;
use crate::family::Sharp;
use crate::io::{console, lock, stop};

/// What the searches of one process share.
pub struct Run {
    flags: SearchFlags,
    sharp: Option<Sharp>,
    pub crew: crew::Crew,
    pub gauge: gauge::Gauge,
    totals: Mutex<totals::Totals>,
}

impl Run {
    pub fn new(flags: &SearchFlags, sharp: Option<Sharp>) -> Self {
        Self {
            flags: flags.clone(),
            sharp,
            crew: crew::Crew::new(flags.threads),
            gauge: gauge::Gauge::new(),
            totals: Mutex::new(totals::Totals::new()),
        }
    }

    /// Hands `search` a solver with the run's settings, which ends when the run is told to stop.
    pub fn search<T>(&self, problem: &Problem, search: impl FnOnce(&Solver) -> T) -> T {
        self.search_in(self.memory(), problem, search)
    }

    /// The same for a count, which shares the memory with the counts beside it. No other search
    /// may: which solutions it finds first would then depend on the number of threads.
    fn count<T>(&self, problem: &Problem, count: impl FnOnce(&Solver) -> T) -> T {
        self.search_in(self.memory() / self.crew.puzzles_at_once(), problem, count)
    }

    fn memory(&self) -> usize {
        self.flags.memory.unwrap_or(Solver::DEFAULT_MEMORY)
    }

    fn search_in<T>(
        &self,
        memory: usize,
        problem: &Problem,
        search: impl FnOnce(&Solver) -> T,
    ) -> T {
        let solver = self.flags.tune(Solver::new(problem)).memory(memory);
        let solver = match self.sharp {
            Some(sharp) => sharp.apply(solver, problem),
            None => solver,
        };
        let solver = solver.cancel_token(&stop::token());
        let found = search(&solver);
        if self.flags.stats {
            lock(&self.totals).add(&solver.stats());
        }
        found
    }

    /// Prints the statistics, if they were asked for.
    pub fn report(&self) {
        if self.flags.stats {
            console::say(&lock(&self.totals).describe(self.crew.threads_started()));
        }
    }
}

/// What is known of a count that was stopped.
pub fn at_least(count: &Count) -> String {
    format!("at least {count} solution{}", if *count == 1 { "" } else { "s" })
}
