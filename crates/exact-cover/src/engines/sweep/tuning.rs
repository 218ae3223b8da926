//! The thresholds of the sweep.

use crate::control::tuning;

tuning! {
    /// The first pass of a sweep keeps this many partial solutions. A sweep has this share, which
    /// halves with each pass that finds nothing better.
    first_beam: usize = 16, 1;
    sweep_share: f64 = 0.5, 0.5;
    /// Ordering the items takes quadratic time, so more than this are swept as they come.
    most_ordered: usize = 8192, 4;
}
