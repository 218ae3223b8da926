//! Does something now and then on a second thread, while the first does the work.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{io, thread};

/// Runs `work`, and `tick` after `delay` and then every `period`, or at first sooner: after a quarter
/// of the time so far. Returns as soon as the work and any tick under way are done.
/// Hands the work back, not begun, if no thread can be started.
pub fn alongside<T, W: FnOnce() -> T>(
    delay: Duration,
    period: Duration,
    mut tick: impl FnMut() + Send,
    work: W,
) -> Result<T, (W, io::Error)> {
    thread::scope(|scope| {
        let (_working, ended) = mpsc::channel::<()>();
        let ticker = thread::Builder::new().spawn_scoped(scope, move || {
            let (start, mut wait) = (Instant::now(), delay);
            while ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                tick();
                wait = period.min(start.elapsed() / 4);
            }
        });
        match ticker {
            Ok(_) => Ok(work()),
            Err(error) => Err((work, error)),
        }
    })
}
