//! The thresholds of branch and bound.

use crate::control::tuning;
use crate::control::work::{MILLISECOND as MS, Work};

tuning! {
    /// A relaxation pauses after this much work, and this many times what it took to start.
    simplex_turn: Work = 20 * MS, 2000;
    simplex_starts: Work = 20, 2;
    /// A round has one dive for this many open nodes, up to a limit. Each pauses after this work.
    nodes_per_dive: usize = 4, 1;
    most_dives: usize = 64, 3;
    dive_turn: Work = MS, 10_000;
    /// A dive ends when its estimate has crossed this part of the gap.
    dive_reach: f64 = 0.5, 0.5;
    /// How many splits are probed at a deep node, in the main tree and in a short search. A node
    /// near the root has up to `root_probing` times more.
    probes: usize = 5, 1;
    side_probes: usize = 2, 1;
    root_probing: f64 = 4.0, 1.0;
    probe_pivots: usize = 30, 2;
    /// A split is no longer probed once both its answers have been seen this often.
    reliable_observations: f64 = 2.0, 1.0;
    /// The most rounds of cuts at the root, in the main tree and in a short search.
    cut_rounds: u32 = 50, 2;
    side_cut_rounds: u32 = 3, 1;
    /// Cutting ends after this many rounds in a row that close less than this part of the gap.
    stalled_rounds: u32 = 3, 1;
    least_closure: f64 = 0.01, 0.01;
    /// The first core has this many rows for each item, and the first neighbourhood frees this
    /// part of the best solution.
    core_rows: f64 = 3.0, 1.0;
    freed_part: f64 = 0.3, 0.3;
    /// A short search is given up after this many dives, and was easy if it ended in a third.
    side_dives: u64 = 30, 3;
    /// Each that finds nothing lowers the share of the next by this factor, down to a limit.
    side_decay: f64 = 0.8, 0.8;
    least_side_share: f64 = 0.05, 0.05;
}
