//! The thresholds of the search for symmetries.

use crate::control::tuning;

tuning! {
    /// An item is worth branching on if its rows have this many images on average.
    orbit_gain: f64 = 1.4, 1.4;
    /// Larger orbits have too many subsets, unless all their rows share a plain item.
    free_orbit: u32 = 24, 6;
    orbit_subsets: usize = 2048, 64;
    orbit_tasks: usize = 1024, 32;
    /// Past this many rows that only looked alike, the rest are taken to be unlike too.
    false_likenesses: usize = 4, 2;
    /// How many images of a row are tried at each level below the first.
    images_tried: usize = 4, 2;
    refinement_levels: usize = 64, 8;
}
