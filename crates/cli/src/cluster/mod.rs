//! Spreads a count over machines: units out, results back.

mod folder;
mod merge;
mod slurm;
mod split;
mod work;

pub use merge::merge;
pub use split::write_units;
pub use work::work;
