//! The thresholds of local search.

use crate::control::tuning;
use crate::control::work::{MILLISECOND as MS, Work};

tuning! {
    /// Work between two polls of the limits.
    poll_every: Work = MS / 4, 2000;
    /// The work before local search first changes its mode.
    first_local_mode: Work = MS, 0;
    /// A move weighs at most this many rows of an item.
    rows_weighed: usize = 1024, 3;
    /// Tabu search keeps up to so many pairs of rows that clash.
    most_clashes: usize = 1 << 24, 1 << 24;
    /// An evicted row stays out for once to twice this many moves, or 2 or 4 times that, each for so many moves.
    least_tenure: u64 = 10, 1;
    tenure_moves: u64 = 5000, 5;
    /// Its share, which falls once it has found nothing better for so much work.
    tabu_share: f64 = 0.5, 1.0;
    tabu_patience: Work = 400 * MS, MS / 100;
    /// The share of finding begins to fall after about this much work.
    local_patience: Work = 30 * MS, MS / 100;
}
