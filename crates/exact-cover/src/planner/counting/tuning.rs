//! The thresholds of the trial of a count.

use crate::control::tuning;
use crate::control::work::{MILLISECOND as MS, Work};

tuning! {
    /// A breadth-first count that is this many times ahead of the walk leads, and is not split.
    merging_lead: f64 = 16.0, 16.0;
    /// Methods that pay for each solution enter below this many.
    few_solutions: f64 = 1000.0, 2.0;
    /// A trial takes one part in this many of the walk's work.
    trial_share: f64 = 160.0, 4.0;
    /// Above this the share falls with the square root: ideas that remove a tree mostly do so early.
    short_walk: Work = 100 * MS, 100 * MS;
    /// A trial must be longer than this for each entry of the matrix, to pay for setting up.
    trial_per_entry: f64 = 30.0, 0.0;
    /// The entrant with the best forecast gets this many turns for one of each other.
    leader_turns: f64 = 4.0, 4.0;
    /// Behind a runner that leads, another gets this part of its work, and at least so much in all.
    trailing_share: f64 = 0.1, 0.5;
    unpaced_trial: Work = 2 * MS, 1000;
    /// A merge that has come this far is unlikely to get much wider.
    widest_fraction: f64 = 0.45, 0.2;
    /// A further order is tried for merging if its front is narrower by this factor. This part of the
    /// walk's work goes on up to so many tries at such an order.
    narrower_front: f64 = 1.05, 0.9;
    ordering_share: f64 = 0.002, 1e6;
    most_orderings: f64 = 32.0, 3.0;
    /// That order needs a probe, so the walk must be longer than this many.
    ordering_probes: f64 = 100.0, 0.0;
    /// Under a wild forecast, an order that is wider by this factor waits for a second trial.
    wider_front: f64 = 1.3, 1.0;
}
