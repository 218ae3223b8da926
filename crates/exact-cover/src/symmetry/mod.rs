//! Counts one of each set of subtrees that a symmetry of the matrix carries into each other.
//!
//! Symmetries are searched for in the matrix itself, and each is verified before it is used. Any
//! group of them gives an exact count, so a search that is cut short only gains less.

mod automorphism;
mod images;
mod orbits;
mod refine;
mod representatives;
mod tuning;

pub(crate) use images::Orbit;
pub(crate) use orbits::weighted_tasks;
pub(crate) use representatives::representatives;
pub(crate) use tuning::Tuning;
