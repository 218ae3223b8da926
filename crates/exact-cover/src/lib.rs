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

mod control;
mod diagram;
mod engines;
mod matrix;
mod model;
mod planner;
mod proof;
mod questions;
mod relax;
mod solver;
mod symmetry;
#[cfg(test)]
mod tests;

pub use control::{CancelToken, Engine, Memo, Progress, Simd, Stats, StopReason, Stopped};
pub use cover_problem::{
    BuildError, Colour, Cost, DlxSource, Entry, ItemId, LabelError, Labelled, LabelledBuilder,
    OptionId, ParseCostError, ParseError, Problem, ProblemBuilder, SolutionError,
};
pub use model::{Count, ParseCountError, Solution, Task, Zdd};
pub use planner::{HeadStartError, Snapshot};
pub use questions::{
    Approximate, Claim, Closest, Counter, Estimate, Frequencies, ProofError, Samples, Solutions,
    Unproved, Unsettled, Why,
};
pub use solver::Solver;
