//! The thresholds of the kernel.

use crate::control::tuning;
use crate::control::work::{MILLISECOND as MS, Work};

tuning! {
    kernel_primaries: usize = 4096, 4096;
    kernel_entries: usize = 1 << 21, 256;
    /// Every depth takes at least one batch, which reads every entry.
    kernel_depth_times_entries: f64 = 3e8, 3e8;
    /// In words, for all moves together.
    kernel_table: usize = 1 << 22, 1 << 22;
    /// A fact costs a batch about as much as this many entries.
    entries_per_fact: usize = 24, 1;
    /// Up to this mean length, live rows seldom outnumber what five digits can count.
    short_columns: usize = 96, 4;
    /// The same for three digits, where nodes have few children.
    tiny_columns: usize = 32, 3;
    /// Where nodes have at most this many children on average, a column of at least this length is
    /// counted in blocks.
    sparse_children: usize = 2, 100;
    blocked_column: usize = 40, 4;
    /// Scanning an entry for children costs about as much as testing this many facts.
    scan_cost: usize = 3, 30;
    /// A batch is judged again in place while more than this part of its nodes had forced rows.
    forced_part: f64 = 0.4, 0.6;
    /// The children of one batch may take about this many words.
    batch_child_words: usize = 1 << 18, 256;
    /// Children that take more words than this are written a batch at a time, to spare the cache.
    cached_words: usize = 1 << 13, 0;
    /// The merge table is enlarged in one go, which must not hold up a stop for long.
    merged_nodes: usize = 1 << 21, 12;
    /// A depth that threads merge together has a shard for each, unless that would have fewer nodes.
    smallest_shard: usize = 1 << 11, 1;
    /// A stored merge may lack this part of its work, up to a limit, which spares describing every depth.
    unstored_share: f64 = 1.0 / 24.0, 0.0;
    most_unstored: Work = 500 * MS, 5 * MS;
    /// The paths to merged nodes are thinned out after about this many depths.
    unthinned_depths: usize = 4, 0;
    /// A node that is merged costs about this many that are only walked.
    merging_cost: f64 = 4.0, 1.0;
    /// Up to this much gain near the root may come from a symmetry, and says nothing of later depths.
    early_gain: f64 = 8.0, 1.0;
    /// The further trials that merging earns for each node that its nodes stand for beyond one.
    trials_per_growth: f64 = 6.0, 6.0;
    merging_trials: f64 = 25.0, 4.0;
    /// Many tasks are searched by their live options up to this many entries, padding included.
    lanes_entries: usize = 1 << 14, 40;
    /// More passes in a round waste time on nodes that are settled, and fewer on transposing.
    lanes_passes: usize = 5, 2;
    /// The most pairs of items with several options in common that a round looks at.
    overlaps_per_item: usize = 3, 1;
    /// Threads that share a cube deal out its nodes again after this much work each.
    shared_walk: Work = 2 * MS, 500;
}
