//! The thresholds of the questions.

use crate::control::tuning;
use crate::control::work::{MILLISECOND as MS, Work};

tuning! {
    /// The engines that write a proof take turns of this much work.
    proving_turn: Work = MS / 2, 3000;
    /// A count or a proof that is over sooner than this would gain nothing from threads.
    short_question: Work = MS, 0;
    /// Several engines list side by side until the solutions so far have this many options, and
    /// until the second number if the walk is not the one that finds most.
    most_remembered_options: usize = 1 << 23, 64;
    remembered_options: usize = 1 << 14, 16;
    /// Making a reason minimal may take this long, and this many times the proof that came first.
    why_budget: Work = 2000 * MS, 2000 * MS;
    why_proofs: Work = 8, 8;
    /// No one test of a smaller reason takes more than one part in this many of that.
    why_tests: Work = 16, 16;
    /// The search for the least raise of the upper bounds takes this long at most.
    why_limits: Work = 1000 * MS, 1000 * MS;
    /// So does that for a solution that holds a given part.
    completing: Work = 1000 * MS, 1000 * MS;
    /// The first turn of each search for the closest options.
    first_closest_turn: Work = 10 * MS, 1000;
    /// The most options in one round of samples, and in the solutions that are sorted into a ZDD.
    sampled_options: usize = 1 << 22, 1 << 16;
    sorted_options: usize = 1 << 23, 40;
    /// An estimate spends a fifth of this on the real count, and the rest on random paths.
    estimate_budget: Work = 180 * MS, 3 * MS;
    /// The real count goes on for this long if it is breadth first.
    estimated_tables: Work = 600 * MS, 3 * MS;
    estimate_paths: usize = 4, 2;
}
