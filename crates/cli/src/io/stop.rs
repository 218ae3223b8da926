//! Ctrl-C, SIGTERM, SIGHUP, Ctrl-Break on Windows, and the time limit.
//!
//! Until there is something to save or to say, they end the process on the spot. After that they
//! cancel the search, which unwinds by itself. A watchdog thread, started only for a time limit or
//! for a long output, ends a run that is stuck where no cancel token is looked at.

use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, LazyLock, Once};
use std::time::Duration;
use std::{process, thread};

use exact_cover::CancelToken;
use excover_core::Error;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::low_level;

use super::console;
use crate::failure::{Failure, Result};

/// Named here because not every system has it.
const SIGHUP: i32 = 1;

/// Exit statuses, by the shell's rule for signals.
const INTERRUPTED: usize = 128 + SIGINT as usize;
const TERMINATED: usize = 128 + SIGTERM as usize;
const HUNG_UP: usize = 128 + SIGHUP as usize;
const TIMED_OUT: usize = Failure::UNFINISHED as usize;

const WATCH_EVERY: Duration = Duration::from_millis(50);
/// Every pipe takes this much without waiting for its reader.
const BYTES_THAT_NEVER_BLOCK: usize = 4096;

#[derive(Default)]
struct State {
    /// The exit status that goes with the cause; 0 until there is one.
    status: Arc<AtomicUsize>,
    cancelled: Arc<AtomicBool>,
    on_the_spot: Arc<AtomicBool>,
    bytes_written: AtomicUsize,
    is_writing: AtomicBool,
}

static STATE: LazyLock<State> = LazyLock::new(State::default);

/// Windows has events of the console, of which its signals are only an imitation.
#[cfg(windows)]
pub fn catch_signals() {
    STATE.on_the_spot.store(true, SeqCst);
    // An event that cannot be caught ends the process all the same.
    let _ = ctrlc::set_handler(|| {
        STATE.status.store(INTERRUPTED, SeqCst);
        STATE.cancelled.store(true, SeqCst);
        if STATE.on_the_spot.load(SeqCst) {
            low_level::exit(INTERRUPTED as i32);
        }
    });
}

#[cfg(not(windows))]
pub fn catch_signals() {
    STATE.on_the_spot.store(true, SeqCst);
    // Where the system does not say, assume `nohup`, so as not to undo it.
    let ignored = ignored_signals().unwrap_or(1 << (SIGHUP - 1));
    for (signal, status) in [(SIGINT, INTERRUPTED), (SIGTERM, TERMINATED), (SIGHUP, HUNG_UP)] {
        if ignored >> (signal - 1) & 1 == 0 {
            // A signal that cannot be caught ends the process all the same.
            let _ = catch(signal, status);
        }
    }
}

#[cfg(not(windows))]
fn catch(signal: i32, status: usize) -> std::io::Result<signal_hook::SigId> {
    use signal_hook::flag;

    flag::register_usize(signal, STATE.status.clone(), status)?;
    flag::register(signal, STATE.cancelled.clone())?;
    let on_the_spot = STATE.on_the_spot.clone();
    match signal {
        SIGINT => flag::register_conditional_default(signal, on_the_spot),
        _ => flag::register_conditional_shutdown(signal, status as i32, on_the_spot),
    }
}

/// The mask of the signals that our parent wants ignored, as a shell does for a background job.
#[cfg(not(windows))]
fn ignored_signals() -> Option<u128> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    u128::from_str_radix(mask.trim(), 16).ok()
}

/// Ends the process. After Ctrl-C it ends by that signal, since a shell that sees a plain exit
/// takes the signal as handled, and goes on with its loop.
pub fn exit(status: u8) -> ! {
    if cfg!(unix) && usize::from(status) == INTERRUPTED {
        let _ = low_level::emulate_default_handler(SIGINT);
    }
    process::exit(status.into())
}

/// Starts the clock of `--timeout`.
pub fn set_time_limit(limit: Option<Duration>) -> Result<()> {
    let Some(limit) = limit else { return Ok(()) };
    let expire = || {
        let _ = STATE.status.compare_exchange(0, TIMED_OUT, SeqCst, SeqCst);
        STATE.cancelled.store(true, SeqCst);
    };
    if limit.is_zero() {
        expire();
    }
    let timer = thread::Builder::new().spawn(move || {
        thread::sleep(limit);
        expire();
        watchdog();
    });
    timer.map(drop).map_err(|error| Failure::File(format!("cannot start the timer: {error}")))
}

/// From now on, a stop lets the run unwind.
pub fn stop_gently() {
    STATE.on_the_spot.store(false, SeqCst);
}

/// Runs a read that may wait for ever, during which a stop ends the process on the spot.
pub fn read_or_quit<T>(read: impl FnOnce() -> T) -> T {
    let before = STATE.on_the_spot.swap(true, SeqCst);
    let result = read();
    STATE.on_the_spot.store(before, SeqCst);
    result
}

/// The token for searches. It stops them only after [`stop_gently`].
pub fn token() -> CancelToken {
    STATE.cancelled.clone().into()
}

/// Here, since only this module knows why a search was cancelled.
impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Refused(fault) => Self::Fault(fault),
            Error::Wrong(fault) => Self::Wrong(fault),
            Error::Cancelled(known) => failure(&known),
            Error::CutShort(known) => {
                let (status, message) = ending(&known);
                Self::CutShort(status, message)
            }
            Error::Unwritten(message) => Self::File(message),
            Error::Unfinished(message) => Self::unfinished(message),
            other => Self::refused(other),
        }
    }
}

/// The end of a run that was told to stop, with what is `known` by then.
pub fn failure(known: &str) -> Failure {
    let (status, message) = ending(known);
    Failure::Stopped(status, message)
}

fn ending(known: &str) -> (u8, String) {
    let (status, cause) = match STATE.status.load(SeqCst) {
        INTERRUPTED => (INTERRUPTED, "interrupted"),
        TERMINATED => (TERMINATED, "terminated"),
        HUNG_UP => (HUNG_UP, "hung up"),
        _ => (TIMED_OUT, "out of time"),
    };
    (status as u8, format!("{cause}; {known}"))
}

/// Runs a write that may wait for ever for its reader, but not once the run is told to stop.
pub fn write_or_quit<T>(bytes: usize, write: impl FnOnce() -> T) -> T {
    static WATCHDOG: Once = Once::new();
    if STATE.bytes_written.load(SeqCst).saturating_add(bytes) > BYTES_THAT_NEVER_BLOCK {
        WATCHDOG.call_once(|| drop(thread::Builder::new().spawn(watchdog)));
    }
    STATE.is_writing.store(true, SeqCst);
    let written = write();
    STATE.is_writing.store(false, SeqCst);
    STATE.bytes_written.fetch_add(bytes, SeqCst);
    written
}

/// Quits when a stopped run is stuck in the same place for two looks in a row.
fn watchdog() {
    static QUIT: Once = Once::new();
    let stuck_at = || {
        let is_deaf = STATE.on_the_spot.load(SeqCst) || STATE.is_writing.load(SeqCst);
        (is_deaf && STATE.status.load(SeqCst) != 0).then(|| STATE.bytes_written.load(SeqCst))
    };
    loop {
        let before = stuck_at();
        thread::sleep(WATCH_EVERY);
        if before.is_some() && before == stuck_at() {
            QUIT.call_once(|| {
                let failure = failure("the answer is incomplete");
                let status = failure.status();
                // Standard error may be the very pipe that is full.
                let _ = thread::Builder::new().spawn(move || {
                    console::clear_bar();
                    console::report(&failure);
                });
                thread::sleep(WATCH_EVERY / 2);
                exit(status);
            });
        }
    }
}
