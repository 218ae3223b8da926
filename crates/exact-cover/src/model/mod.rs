//! Problems, their solutions and their parts: plain values, with no search in them.

mod cost;
mod count;
mod ids;
mod labels;
mod problem;
mod solution;
mod task;

pub use cost::{Cost, ParseCostError};
pub use count::{Count, ParseCountError};
pub use ids::{Colour, Entry, ItemId, OptionId};
pub use labels::{LabelError, Labelled, LabelledBuilder};
pub(crate) use problem::Checker;
pub use problem::{BuildError, Problem, ProblemBuilder, SolutionError};
pub use solution::Solution;
pub use task::{Snapshot, Task};
