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
    /// Its share begins to fall after about this much work.
    local_patience: Work = 30 * MS, MS / 100;
}
