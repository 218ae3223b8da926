//! Problems, their solutions and their parts: plain values, with no search in them.

mod advice;
mod cost;
mod count;
mod frontier;
mod head_start;
mod ids;
mod labels;
mod partial_sum;
mod problem;
mod solution;
mod task;
mod zdd;

pub(crate) use advice::{Advice, Rule};
pub use cost::{Cost, ParseCostError};
pub use count::{Count, ParseCountError};
pub(crate) use frontier::{Frontier, Move};
pub use head_start::HeadStartError;
pub use ids::{Colour, Entry, ItemId, OptionId};
pub use labels::{LabelError, Labelled, LabelledBuilder};
pub(crate) use partial_sum::PartialSum;
pub(crate) use problem::Checker;
pub use problem::{BuildError, Problem, ProblemBuilder, SolutionError};
pub use solution::Solution;
pub use task::{Snapshot, Task};
pub use zdd::Zdd;
