//! A fast exact-cover solver with colours, multiplicities and exact counts of any size.
//!
//! A [`Problem`] has items, and options that each hold some of them. A solution is a set of options
//! that holds each primary item once (or as often as its bounds say), and each secondary item at
//! most once or in one colour. A [`Solver`] finds, lists, counts and samples solutions.
//!
//! ```
//! use exact_cover::{Labelled, Solver};
//!
//! let mut builder = Labelled::builder();
//! builder.primary(1..=3).option("low", [1, 2]).option("high", [2, 3]).option("top", [3]);
//! let cover = builder.build()?;
//! let solution = Solver::new(cover.problem()).first()?.ok_or("no solution")?;
//! assert!(cover.labels(&solution).eq(&["low", "top"]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bits;
mod count;
mod counter;
mod diagram;
mod estimate;
mod forecast;
mod format;
mod ids;
mod labels;
mod ledger;
mod links;
mod lists;
mod matrix;
mod problem;
mod query;
mod random;
mod settings;
mod solution;
mod solutions;
mod solver;
mod stats;
mod stop;
mod strategy;
mod symmetry;
mod task;
mod team;
#[cfg(test)]
mod tests;
mod watch;
mod work;

pub use count::{Count, ParseCountError};
pub use counter::Counter;
pub use estimate::{Approximate, Estimate};
pub use format::{DlxSource, ParseError};
pub use ids::{Colour, Entry, ItemId, OptionId};
pub use labels::{LabelError, Labelled, LabelledBuilder};
pub use problem::{BuildError, Problem, ProblemBuilder, SolutionError};
pub use settings::{Engine, Memo, Simd};
pub use solution::Solution;
pub use solutions::{Samples, Solutions};
pub use solver::Solver;
pub use stats::{Progress, Stats};
pub use stop::{CancelToken, StopReason, Stopped};
pub use task::{Snapshot, Task};
