//! What can be said about one puzzle.

use exact_cover::{Cost, Count, ItemId, OptionId, Problem, Solution};
use puzzle_model::By;
use serde::Serialize;

use super::{Estimate, Frequencies, Reason, plain};

/// The answer about one puzzle, or a part of it.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "lowercase", rename_all_fields = "camelCase")]
pub enum Answer<'a> {
    /// The number of solutions.
    Count(#[serde(serialize_with = "plain::decimal")] &'a Count),
    /// That number for each choice that has any.
    Choices {
        /// What is chosen.
        by: By,
        /// The least count first.
        choices: &'a [Choice<'a>],
    },
    /// A list of solutions begins.
    List,
    /// A solution, or that there is none.
    Solution(Found<'a>),
    /// A ranking was stopped before it had a proof, and no solution is better than this.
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
        /// Whether its text asks for the greatest total of them.
        seeks_greatest: bool,
        /// Whether only the assemblies that come apart are solutions.
        comes_apart: bool,
    },
}

/// A choice of pieces or of gaps, with the number of its solutions.
#[derive(Clone, Debug, Serialize)]
pub struct Choice<'a> {
    /// Never 0.
    #[serde(serialize_with = "plain::decimal")]
    pub count: &'a Count,
    /// One word for each piece, or each empty cell.
    pub names: Vec<&'a str>,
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
    /// If its place in the ranking is not proved: what no solution is better than.
    #[serde(serialize_with = "plain::optional_decimal")]
    pub bound: Option<Cost>,
    /// What it leaves missing, if it is the closest.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shortfall: Option<Shortfall<'a>>,
    /// Whether the greatest costs are the best.
    #[serde(skip)]
    pub(crate) is_greatest: bool,
    /// Whether nothing else is said of the puzzle.
    #[serde(skip)]
    pub(crate) is_alone: bool,
}

/// What some options leave missing below the lower bounds.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Shortfall<'a> {
    /// In all.
    #[serde(serialize_with = "plain::decimal")]
    pub short: u64,
    /// If that is not proved to be the least: what no options leave less than.
    #[serde(serialize_with = "plain::optional_decimal")]
    pub least: Option<u64>,
    /// By item.
    #[serde(serialize_with = "plain::amounts")]
    pub missing: &'a [(ItemId, u32)],
}

impl<'a> Shortfall<'a> {
    pub(crate) fn named(self, problem: &'a Problem) -> impl Iterator<Item = (&'a str, u32)> {
        self.missing.iter().map(|&(item, lack)| (problem.item_name(item).unwrap_or_default(), lack))
    }
}

impl<'a> Answer<'a> {
    pub(crate) fn solution(options: Option<&'a [OptionId]>) -> Self {
        Self::Solution(Found { options, ..Found::default() })
    }

    pub(crate) fn first(options: Option<&'a [OptionId]>) -> Self {
        Self::Solution(Found { options, is_alone: true, ..Found::default() })
    }
}
