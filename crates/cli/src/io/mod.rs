//! The process's contacts with the outside: files, pipes, the terminal and signals.

pub mod console;
mod excerpt;
mod input;
pub mod memory;
mod output;
mod proof;
pub mod records;
pub mod replace;
pub mod stop;
mod temporary;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use excerpt::draw_excerpt;
pub use input::{Parts, is_standard, read};
pub use output::{Output, require_spared};
pub use proof::ProofFile;

/// Locks a mutex. A panic elsewhere is reported there, and must not lose an answer here.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
