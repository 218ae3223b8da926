//! Dominosa: a full set of dominoes, hidden in a grid of their numbers.

mod input;

use exact_cover::{CancelToken, OptionId, Problem, Why};
use puzzle_model::{
    Assemble, Explain, GenerateError, Generator, Judge, Line, Metadata, Obstacle, ParseError,
    Puzzle, is_frame,
};

use super::render::{DominoAssembly, Notation};
use super::{Dominoes, generate};

/// A grid that hides every domino from 0-0 to some double, once each.
///
/// ```
/// use exact_cover::Solver;
/// use puzzle_model::Puzzle;
///
/// let grid = tiling_model::Dominosa::parse("3:31233020110223301210").next().unwrap()?;
/// assert_eq!(Solver::new(grid.problem()).count()?, 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Dominosa {
    pub(super) dominoes: Dominoes,
    pub(super) warnings: Vec<ParseError>,
    /// Whether it stands on or after a line of several game IDs, of which once only one was read.
    pub(super) follows_shared_line: bool,
}

impl Dominosa {
    /// Reads game IDs and bare grids one at a time, up to the first bad one.
    pub fn parse(text: &str) -> impl Iterator<Item = Result<Self, ParseError>> {
        input::grids(text)
    }

    /// A bare grid with exactly one solution, for the full set up to the double of `size`.
    ///
    /// # Errors
    ///
    /// The size is not from 1 to 99, or no grid was found.
    pub fn generate(size: usize, seed: u64, cancel: &CancelToken) -> Result<String, GenerateError> {
        generate::grid(size, &mut Generator::new(size, 1..=99, seed, cancel)?)
    }
}

impl Puzzle for Dominosa {
    fn problem(&self) -> &Problem {
        &self.dominoes.cover.problem
    }

    fn metadata(&self) -> Metadata<'_> {
        Metadata {
            revision: self.follows_shared_line.into(),
            warnings: &self.warnings,
            ..Metadata::default()
        }
    }
}

impl Assemble for Dominosa {
    type Assembly<'a> = DominoAssembly<'a>;

    fn assemble<'a>(
        &'a self,
        solution: &'a [OptionId],
        other: Option<&'a [OptionId]>,
    ) -> DominoAssembly<'a> {
        self.dominoes.assemble(solution, other, Notation::Outline)
    }
}

impl Judge for Dominosa {
    fn check(&self, lines: &[Line<'_>]) -> Result<Vec<usize>, ParseError> {
        if lines.iter().any(|line| line.text().contains(is_frame)) {
            self.dominoes.check_outline(lines)
        } else {
            self.dominoes.check_halves(lines)
        }
    }
}

impl Explain for Dominosa {
    fn marked_obstacle(&self) -> Option<Obstacle> {
        self.dominoes.scarce_number().or_else(|| self.dominoes.obstacle())
    }

    fn explain(&self, why: &Why) -> String {
        self.dominoes.cover.explain("tile", why)
    }
}
