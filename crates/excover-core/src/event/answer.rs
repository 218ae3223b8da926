//! What can be said about one puzzle.

use exact_cover::{Cost, Count, OptionId, Solution};
use serde::Serialize;

use super::{Estimate, Frequencies, Reason, plain};

/// The answer about one puzzle, or a part of it.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "lowercase", rename_all_fields = "camelCase")]
pub enum Answer<'a> {
    /// The number of solutions.
    Count(#[serde(serialize_with = "plain::decimal")] &'a Count),
    /// A list of solutions begins.
    List,
    /// A solution, or that there is none.
    Solution(Found<'a>),
    /// A ranking was stopped before it had a proof, and no solution costs less than this.
    Bound(#[serde(serialize_with = "plain::decimal")] Cost),
    /// Why there is no solution.
    Reason(&'a Reason),
    /// No solution, the only one, or two of several.
    Uniqueness(#[serde(serialize_with = "plain::solutions")] &'a [Solution]),
    /// How many solutions hold each option.
    Frequencies(&'a Frequencies),
    /// What a count would come to.
    Estimate(&'a Estimate),
    /// The puzzle was read, and can be drawn bare.
    Board {
        /// The labels that it leaves uncovered.
        title: Option<&'a str>,
        /// Whether any option has a cost.
        has_costs: bool,
    },
}

/// A solution, with what is known about it.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Found<'a> {
    /// Its options, ascending, or `None` if the puzzle has no solution.
    #[serde(serialize_with = "plain::options")]
    pub options: Option<&'a [OptionId]>,
    /// The number of all solutions, if they were counted.
    #[serde(serialize_with = "plain::optional_decimal")]
    pub total: Option<&'a Count>,
    /// Its cost, in a ranking.
    #[serde(serialize_with = "plain::optional_decimal")]
    pub cost: Option<Cost>,
    /// If its place in the ranking is not proved: what no solution costs less than.
    #[serde(serialize_with = "plain::optional_decimal")]
    pub bound: Option<Cost>,
    /// Whether nothing else is said of the puzzle.
    #[serde(skip)]
    pub(crate) is_alone: bool,
}

impl<'a> Answer<'a> {
    pub(crate) fn solution(options: Option<&'a [OptionId]>) -> Self {
        Self::Solution(Found { options, ..Found::default() })
    }

    pub(crate) fn first(options: Option<&'a [OptionId]>) -> Self {
        Self::Solution(Found { options, is_alone: true, ..Found::default() })
    }
}
