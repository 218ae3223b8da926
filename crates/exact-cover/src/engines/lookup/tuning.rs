//! The thresholds of looking up.

use crate::control::tuning;
use crate::control::work::{MILLISECOND as MS, Work};

tuning! {
    /// A plan cannot pause, so larger matrices are declined.
    most_entries: usize = 1 << 22, 1 << 22;
    /// Ordering may take this much work for each node of the best order, up to a limit.
    ordering_per_node: f64 = 0.2, 1e4;
    longest_slot_ordering: f64 = 1e8, 1e6;
    /// A probe tries this many moves at each depth, and more if that is within this part of the walk.
    probed_nodes: usize = 192, 3;
    probing_part: f64 = 0.005, 1e3;
    /// No further order is probed once the plan has taken this part of it.
    planning_part: f64 = 0.03, 1e3;
    /// One pass in this many is followed to the bottom, so that no solution waits for a full batch.
    eager_pass: u64 = 128, 3;
    /// In a race for a solution it has this share, which fades after so much work.
    lookup_share: f64 = 4.0, 1.0;
    lookup_patience: Work = 20 * MS, MS / 10;
}
