//! Plain values, with no search in them. Those of the problem itself come from `cover-problem`.

mod advice;
mod count;
mod numbers;
mod solution;
mod task;
mod zdd;

pub(crate) use advice::{Advice, Rule};
pub use count::{Count, ParseCountError};
pub(crate) use cover_problem::{
    Checker, Colour, Cost, Entry, ItemId, Opb, OptionId, Problem, SolutionError,
};
pub(crate) use numbers::{Numbers, write_pairs};
pub use solution::Solution;
pub(crate) use task::Remainder;
pub use task::Task;
pub use zdd::Zdd;
pub(crate) use zdd::ZddLines;
