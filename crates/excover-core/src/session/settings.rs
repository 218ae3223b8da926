//! How a session searches, and whom it tells.

use std::sync::{Arc, Mutex};

use exact_cover::{CancelToken, Engine, Memo, Simd, Solver};

use super::Start;
use super::proof::ProofSink;
use super::threads::Threads;
use crate::event::Event;
use crate::family::Sharp;

/// How to search. The defaults suit every problem, and no setting changes a count.
#[derive(Clone)]
pub struct Settings {
    pub(super) threads: Option<Arc<dyn Threads>>,
    pub(super) seed: u64,
    pub(super) start: Option<Start>,
    pub(super) gap: f64,
    pub(super) proof: Arc<Mutex<Option<Box<dyn ProofSink>>>>,
    pub(super) memory: usize,
    pub(super) memory_limit: Arc<dyn Fn() -> Option<u64> + Send + Sync>,
    pub(super) engine: Engine,
    pub(super) memo: Memo,
    pub(super) simd: Simd,
    pub(super) sharp: Option<Sharp>,
    pub(super) cancel: CancelToken,
    pub(super) keeps_progress: bool,
    pub(super) keeps_statistics: bool,
    pub(super) traces: bool,
    pub(super) listener: Arc<dyn Fn(Event<'_>) + Send + Sync>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            threads: None,
            seed: 0,
            start: None,
            gap: 0.0,
            proof: Arc::default(),
            memory: Solver::DEFAULT_MEMORY,
            memory_limit: Arc::new(|| None),
            engine: Engine::Auto,
            memo: Memo::Auto,
            simd: Simd::Auto,
            sharp: None,
            cancel: CancelToken::new(),
            keeps_progress: false,
            keeps_statistics: false,
            traces: false,
            listener: Arc::new(|_| {}),
        }
    }
}

impl Settings {
    /// The threads that it may use. Without them, all work is done on the caller's.
    pub fn threads(self, threads: impl Threads + 'static) -> Self {
        Self { threads: Some(Arc::new(threads)), ..self }
    }

    /// As [`Solver::seed`]. Samples have a seed of their own.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// As [`Solver::start_from`].
    pub fn start(self, start: Option<Start>) -> Self {
        Self { start, ..self }
    }

    /// As [`Solver::gap`]. An answer that ends there is no error, but has its bound.
    pub fn gap(self, gap: f64) -> Self {
        Self { gap, ..self }
    }

    /// The next question also writes a proof of its answer there, as [`Solver::prove`] does, or is refused.
    pub fn proof(self, proof: Option<impl ProofSink + 'static>) -> Self {
        Self { proof: Arc::new(Mutex::new(proof.map(|proof| Box::new(proof) as _))), ..self }
    }

    /// As [`Solver::memory`], shared by the counts that run at once.
    pub fn memory(self, memory: usize) -> Self {
        Self { memory, ..self }
    }

    /// Tells the bytes that the process can have, if it knows, so that a problem which cannot be
    /// searched in them is refused. It is asked only about large problems.
    pub fn memory_limit(self, limit: impl Fn() -> Option<u64> + Send + Sync + 'static) -> Self {
        Self { memory_limit: Arc::new(limit), ..self }
    }

    /// As [`Solver::engine`].
    pub fn engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// As [`Solver::memo`].
    pub fn memo(self, memo: Memo) -> Self {
        Self { memo, ..self }
    }

    /// As [`Solver::simd`].
    pub fn simd(self, simd: Simd) -> Self {
        Self { simd, ..self }
    }

    /// A hint about where to branch.
    pub fn sharp(self, sharp: Option<Sharp>) -> Self {
        Self { sharp, ..self }
    }

    /// Stops the session. A batch that fails sets it too, to end the searches of its other puzzles.
    pub fn cancel_token(self, token: &CancelToken) -> Self {
        Self { cancel: token.clone(), ..self }
    }

    /// Whether to keep what [`Session::progress`](super::Session::progress) needs.
    pub fn progress(self, keeps_progress: bool) -> Self {
        Self { keeps_progress, ..self }
    }

    /// Whether to keep what [`Session::statistics`](super::Session::statistics) needs.
    pub fn statistics(self, keeps_statistics: bool) -> Self {
        Self { keeps_statistics, ..self }
    }

    /// Whether to tell of each step of the planner, as [`Event::Trace`].
    pub fn trace(self, traces: bool) -> Self {
        Self { traces, ..self }
    }

    /// Who hears of warnings, notes, traces and the start of each search, from any thread.
    pub fn on_event(self, listener: impl Fn(Event<'_>) + Send + Sync + 'static) -> Self {
        Self { listener: Arc::new(listener), ..self }
    }
}
