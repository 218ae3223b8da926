//! An exact-cover problem, the ways to build one, and its text formats. Nothing here searches.
//!
//! `exact-cover` re-exports all that users need, and is the crate to depend on.

mod cost;
mod format;
mod ids;
mod labels;
mod problem;

pub use cost::{Cost, ParseCostError};
pub use format::{DlxSource, Opb, ParseError};
pub use ids::{Colour, Entry, ItemId, OptionId};
pub use labels::{LabelError, Labelled, LabelledBuilder};
pub use problem::{BuildError, Checker, Problem, ProblemBuilder, SolutionError};
