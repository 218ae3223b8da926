//! The thresholds of branch and bound.

use crate::control::tuning;
use crate::control::work::{MILLISECOND as MS, Work};

tuning! {
    /// A relaxation pauses after this much work, and this many times what it took to start.
    simplex_turn: Work = 20 * MS, 2000;
    simplex_starts: Work = 20, 2;
    /// It is given up after this many pauses with no gain.
    most_pauses: u32 = 5, 1;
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
    /// The most rounds of cuts at the root, in the main tree, in a short search and before a dive.
    cut_rounds: u32 = 50, 2;
    side_cut_rounds: u32 = 1, 1;
    dive_cut_rounds: u32 = 3, 1;
    /// Cutting ends after this many rounds in a row that close less than this part of the gap.
    stalled_rounds: u32 = 3, 1;
    least_closure: f64 = 0.01, 0.01;
    /// A node reads this many terms of the root's cuts for each entry of its own.
    shelf_reading: usize = 1, 4;
    /// The first core has this many rows for each item, and the first neighbourhood frees this
    /// part of the best solution, or this many rows of it if that is less.
    core_rows: f64 = 3.0, 1.0;
    freed_part: f64 = 0.3, 0.3;
    first_freed: usize = 120, 2;
    /// So many rows for each item, of least reduced cost, tie the rows of a solution together.
    linking_rows: usize = 3, 1;
    /// A part that is dived into may take this many times the work of the root, and is given up once
    /// it has met this many dead ends with no progress. It chooses among so many rows.
    /// It goes on with the place of its dead ends set free, so many times with no progress.
    dive_roots: Work = 3, 1;
    dive_ends: u64 = 8, 3;
    most_resumptions: usize = 3, 2;
    dive_window: usize = 24, 2;
    /// Once there is a solution, the first dive waits until the root has been solved this often.
    roots_before_dive: u32 = 6, 1;
    /// A root that takes no more than this is dived from at once.
    quick_root: Work = 100 * MS, 3000;
    /// A part gets this work, and one in so many of that of all parts, and of those since a success.
    least_part: Work = 3 * MS, 20_000;
    parts_in_all: Work = 200, 200;
    parts_in_drought: Work = 16, 16;
    /// A round has up to this many parts, as long as they fail.
    most_parts: usize = 4, 3;
    /// The work of the parts for each unit of the tree's: at least and at most.
    least_side_share: f64 = 0.05, 0.05;
    most_side_share: f64 = 8.0, 4.0;
    /// The same while the root is being solved and cut, if there is a solution.
    early_side_share: f64 = 0.15, 1.0;
    /// Each part that finds nothing lowers the share by this factor.
    side_decay: f64 = 0.8, 0.8;
    /// The end of a tree is in sight if the last two thirds of its work closed this part of the gap.
    closing: f64 = 0.16, 0.16;
    /// The share of its proof beside that of clause learning.
    refuting_share: f64 = 0.2, 1.0;
    /// The share rises by 1 with each so much work of the tree.
    small_tree: Work = 120 * MS, 1000;
}
