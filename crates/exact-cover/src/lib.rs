//! A fast exact-cover solver with colours, multiplicities and exact counts of any size.

mod count;
mod format;
mod ids;
mod labels;
mod problem;
mod random;

pub use count::{Count, ParseCountError};
pub use format::{DlxSource, ParseError};
pub use ids::{Colour, Entry, ItemId, OptionId};
pub use labels::{LabelError, Labelled, LabelledBuilder};
pub use problem::{BuildError, Problem, ProblemBuilder, SolutionError};
