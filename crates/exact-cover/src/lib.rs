//! A fast exact-cover solver with colours, multiplicities and exact counts of any size.

mod count;
mod ids;
mod problem;
mod random;

pub use count::{Count, ParseCountError};
pub use ids::{Colour, Entry, ItemId, OptionId};
pub use problem::{BuildError, Problem, ProblemBuilder};
