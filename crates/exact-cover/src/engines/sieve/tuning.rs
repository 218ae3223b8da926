//! The thresholds of the sieve.

use crate::control::tuning;
use crate::control::work::{MILLISECOND as MS, Work};

tuning! {
    /// It is set up if it seems to have at most this many more signs than the walk's work has bits.
    sieve_reach: u32 = 6, 64;
    /// Past this many signs it takes days on one machine, and unlike a walk it cannot be split.
    sieve_signs: u32 = 46, 16;
    sieve_rows: usize = 1 << 15, 1 << 15;
    /// The search for its factors is given up after this many steps.
    sieve_steps: usize = 256, 256;
    /// A thread takes this much of its work at a time.
    sieve_run: Work = MS / 8, 1;
    /// It is chosen up to this many times the forecast of the walk.
    sieve_favour: f64 = 1.0, 1e9;
}
