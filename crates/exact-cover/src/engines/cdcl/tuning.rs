//! The thresholds of clause learning.

use crate::control::tuning;
use crate::control::work::{MILLISECOND as MS, Work};

tuning! {
    /// Work between two polls of the limits.
    poll_every: Work = MS / 4, 2000;
    /// Places in the arena of clauses have 32 bits.
    cdcl_entries: usize = 1 << 26, 1 << 26;
    /// The length of the first mode of restarts.
    first_mode: Work = 2 * MS, MS / 1000;
    /// The fewest conflicts between two restarts of the focused mode, and of the others.
    focused_conflicts: u64 = 16, 1;
    guided_conflicts: u64 = 100, 2;
    stable_conflicts: u64 = 128, 2;
    /// A dive by beliefs reads every open row for each decision, which is too slow past this many.
    belief_rows: usize = 30_000, 30_000;
    /// Learned clauses get this much whatever the cap on memory.
    least_clause_bytes: usize = 1 << 20, 4000;
    /// In a search for one solution, symmetries are looked for after so much work for each entry, with this part of it.
    symmetry_wait: Work = 4000, 0;
    breaking_share: f64 = 0.5, 1e3;
    cdcl_trials: f64 = 4.0, 1.0;
    /// The conflicts before clauses are first forgotten. The gaps grow as a square root.
    reduction_conflicts: u64 = 300, 2;
}
