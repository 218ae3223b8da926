//! Spreads a count over machines: units out, results back.

mod divide;
mod folder;
mod merge;
mod slurm;
mod work;

pub use folder::write_units;
pub use merge::merge;
pub use work::work;
