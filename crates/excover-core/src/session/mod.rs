//! Runs searches: their settings, threads, progress and statistics.

mod aim;
mod filter;
mod memory;
mod pool;
mod progress;
mod proof;
mod running_sum;
mod search_progress;
mod settings;
mod statistics;
mod threads;

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, RwLock};

use exact_cover::{CancelToken, Count, Engine, Problem, Solver};

pub use aim::Start;
pub(crate) use filter::Filter;
pub use memory::require_memory;
pub(crate) use progress::Subtotal;
pub use proof::ProofSink;
pub(crate) use running_sum::RunningSum;
pub(crate) use search_progress::SearchProgress;
pub use settings::Settings;
pub use threads::{Job, Pool, Threads};

use crate::error::{Diagnostic, Error, Result};
use crate::event::{Event, Progress};
use crate::family::{Costs, Instance, Sharp, Source};

const MOST_WARNINGS: usize = 10;

/// Answers requests. Its searches share threads, memory and a cancel token.
///
/// Other threads may look at its progress while one asks.
pub struct Session {
    settings: Settings,
    /// Holds `None` when there is only the calling thread.
    pool: OnceLock<Option<Box<dyn Pool>>>,
    /// Among how many puzzles the threads, and the memory of counts, are shared.
    puzzles_at_once: Mutex<usize>,
    /// Held alone by a disassembly that has outgrown its share.
    all_memory: RwLock<()>,
    pub(crate) tracker: progress::Tracker,
    statistics: Mutex<statistics::Statistics>,
    declined: OnceLock<String>,
}

impl Session {
    /// Starts no thread: they wait until some work has proved worth them.
    pub fn new(settings: Settings) -> Self {
        Self {
            pool: OnceLock::new(),
            puzzles_at_once: Mutex::new(1),
            all_memory: RwLock::new(()),
            tracker: progress::Tracker::new(settings.keeps_progress),
            statistics: Mutex::new(statistics::Statistics::new()),
            declined: OnceLock::new(),
            settings,
        }
    }

    /// Reads the puzzles one by one, up to and including the first bad one, and gives their warnings.
    /// One that is too large for the [memory](Settings::memory_limit) is bad.
    pub fn instances(&self, source: &Source) -> impl Iterator<Item = Result<Instance>> + Send {
        self.searchable(source, Costs::Ignored)
    }

    /// The same for a question about costs: pieces that differ in their cost are told apart.
    pub fn priced_instances(
        &self,
        source: &Source,
    ) -> impl Iterator<Item = Result<Instance>> + Send {
        self.searchable(source, Costs::Heeded)
    }

    pub(crate) fn searchable(
        &self,
        source: &Source,
        costs: Costs,
    ) -> impl Iterator<Item = Result<Instance>> + Send {
        self.with_warnings(source, self.admitted(source, costs))
    }

    /// The same without the warnings.
    pub(crate) fn admitted(
        &self,
        source: &Source,
        costs: Costs,
    ) -> impl Iterator<Item = Result<Instance>> + Send {
        source.instances(costs, |problem| self.admit(&source.input.name, problem))
    }

    /// The same for a question that may need no search, and so far less memory.
    pub(crate) fn of_any_size(
        &self,
        source: &Source,
        costs: Costs,
    ) -> impl Iterator<Item = Result<Instance>> + Send {
        self.with_warnings(source, source.instances(costs, |_| Ok(())))
    }

    fn with_warnings(
        &self,
        source: &Source,
        instances: impl Iterator<Item = Result<Instance>> + Send,
    ) -> impl Iterator<Item = Result<Instance>> + Send {
        let mut given = Vec::new();
        instances.inspect(move |instance| {
            let Ok(Instance { puzzle, number, .. }) = instance else { return };
            let metadata = puzzle.metadata();
            metadata.note.filter(|_| *number == 1).inspect(|note| self.tell(Event::Note(note)));
            for warning in metadata.warnings {
                // The puzzles that one board stands for all have its warnings.
                if given.len() > MOST_WARNINGS || given.contains(warning) {
                    continue;
                } else if given.len() < MOST_WARNINGS {
                    self.tell(Event::Warning(&source.input.locate(warning.clone())));
                } else {
                    self.tell(Event::Note("further warnings are not shown"));
                }
                given.push(warning.clone());
            }
        })
    }

    /// How far it has come with so many puzzles, if it [keeps track](Settings::progress).
    pub fn progress(&self, puzzles: usize) -> Option<Progress> {
        self.tracker.is_on().then(|| self.tracker.read(puzzles))
    }

    /// Lines about the engine chosen, nodes and time, if it [keeps them](Settings::statistics).
    pub fn statistics(&self) -> Option<String> {
        let describe = || lock(&self.statistics).describe(self.threads_started());
        self.settings.keeps_statistics.then(describe)
    }

    /// Why the [engine that was asked for](Settings::engine) gave no answer, if that is what
    /// stopped a question.
    pub fn declined(&self) -> Option<&str> {
        self.declined.get().map(String::as_str)
    }

    pub(crate) fn tell(&self, event: Event<'_>) {
        (self.settings.listener)(event);
    }

    pub(crate) fn warn(&self, message: &str) {
        self.tell(Event::Warning(&Diagnostic::new(message)));
    }

    pub(crate) fn sharp(&self) -> Option<Sharp> {
        self.settings.sharp
    }

    pub(crate) fn token(&self) -> &CancelToken {
        &self.settings.cancel
    }

    pub(crate) fn take_proof(&self) -> Option<Box<dyn ProofSink>> {
        lock(&self.settings.proof).take()
    }

    pub(crate) fn has_gap(&self) -> bool {
        self.settings.gap > 0.0
    }

    pub(crate) fn is_seeded(&self) -> bool {
        self.settings.seed != 0
    }

    /// Fails if the session has been told to stop.
    pub(crate) fn go_on(&self) -> Result<()> {
        match self.settings.cancel.is_cancelled() {
            true => Err(Error::cancelled("the answer is incomplete")),
            false => Ok(()),
        }
    }

    /// Hands `search` a solver with the session's settings.
    pub(crate) fn search<T>(&self, problem: &Problem, search: impl FnOnce(&Solver) -> T) -> T {
        self.search_with(self.settings.memory, self.sharp(), problem, search)
    }

    /// The solver with what only a search for solutions takes.
    pub(crate) fn for_finding(&self, solver: &Solver) -> Solver {
        let threads = self.threads() / *lock(&self.puzzles_at_once);
        solver.clone().seed(self.settings.seed).threads(threads)
    }

    /// The memory of a count, which shares it with the counts beside it. No other search may:
    /// which solutions it finds first would then depend on the number of threads.
    fn memory_of_count(&self) -> usize {
        self.settings.memory / *lock(&self.puzzles_at_once)
    }

    fn search_with<T>(
        &self,
        memory: usize,
        sharp: Option<Sharp>,
        problem: &Problem,
        search: impl FnOnce(&Solver) -> T,
    ) -> T {
        let Settings { engine, memo, simd, ref cancel, .. } = self.settings;
        let solver = Solver::new(problem).engine(engine).memo(memo).simd(simd).memory(memory);
        let solver = match sharp {
            Some(sharp) => sharp.apply(solver, problem),
            None => solver,
        };
        let mut solver = solver.cancel_token(cancel);
        if self.settings.traces {
            let listener = Arc::clone(&self.settings.listener);
            solver = solver.trace(move |line| listener(Event::Trace(line)));
        }
        self.tell(Event::Searching);
        let found = search(&solver);
        if engine != Engine::Auto {
            solver.stats().declined().map(|why| self.declined.set(why.to_owned()));
        }
        if self.settings.keeps_statistics {
            lock(&self.statistics).add(&solver.stats());
        }
        found
    }
}

/// What is known of a count that was stopped.
pub(crate) fn at_least(count: &Count) -> String {
    format!("at least {count} solution{}", if *count == 1 { "" } else { "s" })
}

/// Locks a mutex. A panic elsewhere is reported there, and must not lose a checkpoint here.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
