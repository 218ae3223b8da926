//! The thresholds of dancing links.

use crate::control::tuning;
use crate::control::work::{MILLISECOND as MS, Work};

tuning! {
    /// With this many solutions, those found are a fair measure of progress.
    many_solutions: f64 = 1000.0, 2.0;
    /// Work between two polls of the limits.
    poll_every: Work = MS / 4, 2000;
    /// Past this many primary items, scanning them all at each node makes easy problems quadratic.
    most_scanned: usize = 4096, 4;
    /// How many open items are scanned then, beside those that the last moves touched.
    scan_window: usize = 64, 3;
    /// Up to this many rows, memoising costs more to set up than it can save at first.
    memo_rows: usize = 32, 4;
    /// It starts all the same after this many nodes.
    memo_nodes: u64 = 128, 4;
    /// After this many look-ups, and each time they double, the memo must show that it pays.
    memo_review: u64 = 1 << 14, 16;
    /// It pays if hits have saved one part in this many of the work.
    memo_saving: u64 = 8, 8;
    /// Looking for independent parts may take one part in this many of the work.
    parts_share: u64 = 8, 1;
    /// A find pays for this many more looks of its size.
    parts_reward: u64 = 16, 16;
    /// A diagram is given up at this size, plus some for each entry. Listing should stream.
    diagram_bytes: usize = 16 << 20, 0;
    /// Tasks repeat the path above them. Past this many options, a path is described as not begun.
    frontier_options: usize = 1 << 20, 64;
    /// Beside a walk that lists, the share of dancing links begins to fall after this much work.
    fading: Work = 8 * MS, MS / 100;
}
