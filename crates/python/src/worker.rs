//! Runs a search on a thread of its own, while the caller's thread minds signals, the clock and
//! the progress callback.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use exact_cover::{CancelToken, OptionId};
use excover_core::{Error, Event, Input, Session, Settings, Start};
use pyo3::exceptions::{PyMemoryError, PyOSError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;

pyo3::import_exception!(excover._values, Stopped);

const LOOK_EVERY: Duration = Duration::from_millis(20);
const REPORT_EVERY: Duration = Duration::from_millis(100);
/// That of a main thread, which the searches are tested in.
const STACK_BYTES: usize = 8 << 20;

/// How a question is to be asked. Python has checked the ranges.
#[derive(FromPyObject)]
pub struct Search {
    timeout: Option<f64>,
    threads: Option<usize>,
    memory: Option<usize>,
    pub seed: u64,
    progress: Option<Py<PyAny>>,
    start: Option<Beginning>,
    /// As a part of the best cost.
    gap: f64,
    proof: Option<PathBuf>,
}

#[derive(FromPyObject)]
enum Beginning {
    Answer(String),
    Options(Vec<usize>),
}

/// A thread that sends what it finds. Dropping this stops it.
pub struct Worker<T> {
    session: Arc<Session>,
    token: CancelToken,
    found: Mutex<Receiver<T>>,
    warnings: Arc<Mutex<Vec<String>>>,
    deadline: Option<Instant>,
    progress: Option<Py<PyAny>>,
    reported: Instant,
}

pub fn raised(error: Error) -> PyErr {
    match error {
        Error::Cancelled(known) | Error::CutShort(known) => {
            Stopped::new_err(format!("out of time; {known}"))
        }
        Error::Unfinished(message) => Stopped::new_err(message),
        Error::Unwritten(message) => PyOSError::new_err(message),
        Error::TooLarge(message) => PyMemoryError::new_err(message),
        other => PyValueError::new_err(other.to_string()),
    }
}

/// The one answer of some work.
pub fn ask<T: Send + 'static>(
    python: Python<'_>,
    search: Search,
    work: impl FnOnce(&Session, &CancelToken) -> Result<T, Error> + Send + 'static,
) -> PyResult<T> {
    let send = |session: &Session, token: &CancelToken, found: mpsc::Sender<_>| {
        drop(found.send(work(session, token)))
    };
    Worker::start(search, send)?.next(python)?.map_err(raised)
}

impl<T: Send + 'static> Worker<T> {
    pub fn start(
        search: Search,
        work: impl FnOnce(&Session, &CancelToken, mpsc::Sender<T>) + Send + 'static,
    ) -> PyResult<Self> {
        let (token, warnings) = (CancelToken::new(), Arc::<Mutex<Vec<String>>>::default());
        let heard = Arc::clone(&warnings);
        let start = search.start.map(|start| match start {
            Beginning::Answer(text) => {
                Input::decode("the start", text.as_bytes()).map(Start::Answer)
            }
            Beginning::Options(options) => {
                Ok(Start::Options(options.into_iter().map(OptionId::new).collect()))
            }
        });
        let settings = Settings::default()
            .start(start.transpose().map_err(raised)?)
            .gap(search.gap)
            .proof(search.proof.as_deref().map(exact_cover_cli::ProofFile::create).transpose()?)
            .threads(exact_cover_cli::Rayon(search.threads))
            .seed(search.seed)
            .cancel_token(&token)
            .memory(search.memory.unwrap_or_else(exact_cover_cli::usual_memory_cap))
            .memory_limit(exact_cover_cli::memory_left)
            .progress(search.progress.is_some())
            .on_event(move |event| {
                if let Event::Warning(warning) = event {
                    heard.lock().unwrap_or_else(PoisonError::into_inner).push(warning.to_string());
                }
            });
        let session = Arc::new(Session::new(settings));
        let limit = search.timeout.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        if limit == Some(Duration::ZERO) {
            token.cancel();
        }
        let ((sender, found), shared) = (mpsc::channel(), (Arc::clone(&session), token.clone()));
        thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn(move || work(&shared.0, &shared.1, sender))?;
        let reported = Instant::now();
        let deadline = limit.and_then(|limit| reported.checked_add(limit));
        Ok(Self {
            session,
            token,
            found: Mutex::new(found),
            warnings,
            deadline,
            progress: search.progress,
            reported,
        })
    }

    /// Waits without the GIL for the next thing that is sent.
    pub fn next(&mut self, python: Python<'_>) -> PyResult<T> {
        loop {
            let left =
                self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
            if left == Some(Duration::ZERO) {
                self.token.cancel();
            }
            let wait =
                left.filter(|left| !left.is_zero()).map_or(LOOK_EVERY, |left| left.min(LOOK_EVERY));
            let found = self.found.get_mut().unwrap_or_else(PoisonError::into_inner);
            let received = python.detach(move || found.recv_timeout(wait));
            self.pass_on_warnings(python)?;
            match received {
                Ok(found) => return Ok(found),
                Err(RecvTimeoutError::Timeout) => {
                    python.check_signals().and_then(|()| self.report(python))?
                }
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(PyRuntimeError::new_err(
                        "the search failed, through a bug in excover",
                    ));
                }
            }
        }
    }

    pub fn stop(&self) {
        self.token.cancel();
    }

    /// What has been sent already.
    pub fn ready(&mut self) -> impl Iterator<Item = T> {
        self.found.get_mut().unwrap_or_else(PoisonError::into_inner).try_iter()
    }

    pub fn report(&mut self, python: Python<'_>) -> PyResult<()> {
        let Some(callback) =
            self.progress.as_ref().filter(|_| self.reported.elapsed() >= REPORT_EVERY)
        else {
            return Ok(());
        };
        self.reported = Instant::now();
        if let Some(now) = python.detach(|| self.session.progress(1)) {
            let [best, bound] = [now.best_cost(), now.bound()].map(|cost| Some(cost?.to_string()));
            callback.call1(
                python,
                (now.fraction(), now.solutions().to_string(), now.to_string(), best, bound),
            )?;
        }
        Ok(())
    }

    fn pass_on_warnings(&self, python: Python<'_>) -> PyResult<()> {
        let warnings =
            std::mem::take(&mut *self.warnings.lock().unwrap_or_else(PoisonError::into_inner));
        warnings
            .into_iter()
            .try_for_each(|text| python.import("warnings")?.call_method1("warn", (text,)).map(drop))
    }
}

impl<T> Drop for Worker<T> {
    fn drop(&mut self) {
        self.token.cancel();
    }
}
