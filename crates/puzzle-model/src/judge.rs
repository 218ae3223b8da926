//! A puzzle's rules, as they apply to someone's answer in text.

use exact_cover::{Cost, OptionId};

use crate::{Line, ParseError};

/// Judges solutions by the rules, and never through the matrix.
pub trait Judge {
    /// Judges one solution in text, and returns a key that only equal solutions share and that
    /// means nothing else. [`Answer`](crate::Answer) does this for a whole file.
    ///
    /// # Errors
    ///
    /// The first thing that is wrong.
    fn check(&self, lines: &[Line<'_>]) -> Result<Vec<usize>, ParseError>;

    /// The total cost of a solution in text, and its number of pieces. `None` if the solution is
    /// wrong, or the family has no costs.
    fn price(&self, _lines: &[Line<'_>]) -> Option<(Cost, usize)> {
        None
    }

    /// The options that a solution in text names, to begin a search from. Where the family can tell,
    /// they may be only a part of one. `None` if it has no costs.
    fn options(&self, _lines: &[Line<'_>]) -> Option<Result<Vec<OptionId>, ParseError>> {
        None
    }

    /// What a full answer holds.
    fn convention(&self) -> Convention {
        Convention::One
    }

    /// Whether a solution is one line, and needs no empty line after it.
    fn is_one_line(&self) -> bool {
        false
    }
}

/// What a full answer to a puzzle holds. An empty line follows each solution.
///
/// ```
/// assert_eq!(puzzle_model::Convention::All.no_solution(), "Unsolvable");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Convention {
    /// Any one solution.
    One,
    /// Any one solution, and on the next line the number of other solutions.
    OneAndOthers,
    /// Every solution once, in any order.
    All,
}

impl Convention {
    /// The answer when there is no solution.
    pub fn no_solution(self) -> &'static str {
        match self {
            Self::One => "no solution",
            Self::OneAndOthers => "impossible",
            Self::All => "Unsolvable",
        }
    }
}
