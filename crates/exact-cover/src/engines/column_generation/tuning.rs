//! The thresholds of column generation.

use crate::control::tuning;
use crate::control::work::{MILLISECOND as MS, Work};

tuning! {
    /// Beside other engines, it waits for this long, and so long for each entry, before it looks for blocks.
    first_wait: Work = 60 * MS, 0;
    wait_per_entry: Work = 2000, 0;
    /// The links are at most so many, and this part of the items. The same for the rows of a block.
    most_links: usize = 1000, 1000;
    linking_part: f64 = 0.25, 0.9;
    most_block_rows: usize = 3000, 3000;
    largest_block: f64 = 0.34, 0.9;
    /// Blocks have at least so many items of their own, on average.
    block_items: usize = 3, 0;
    /// The box around the duals starts at this many typical prices, and doubles once it has limited so many steps in a row.
    first_box: f64 = 0.25, 0.25;
    box_patience: usize = 24, 2;
    /// The part of the best duals in those that are priced.
    smoothing: f64 = 0.5, 0.5;
    /// Each pricing gives the master this many patterns of each block.
    priced_patterns: usize = 3, 1;
    longest_solve: Work = 500 * MS, 500 * MS;
    /// The master is solved once the bound is within this many typical prices of its value.
    closeness: f64 = 0.01, 0.01;
    /// The first core has this many patterns of each block, and each later one so many times more.
    first_patterns: usize = 40, 1;
    core_growth: f64 = 2.5, 2.0;
    /// A core is left after this much work for each of its patterns with no better solution.
    core_patience: Work = MS / 4, 2000;
    /// The master should be solved within this much work, and half that of the diagrams.
    master_patience: Work = 200 * MS, 10_000;
    /// Its share: while its bound is the best; until the master should be solved; while that is late, or its
    /// solution is the best; and otherwise.
    leading_share: f64 = 10.0, 1.0;
    pricing_share: f64 = 3.0, 1.0;
    finding_share: f64 = 0.7, 1.0;
    trailing_share: f64 = 0.15, 1.0;
}
