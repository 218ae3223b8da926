//! "Domino tiling", from the CTU Open Contest 2011.

mod input;

use exact_cover::{CancelToken, OptionId, Problem, Why};
use puzzle_model::{
    Assemble, Convention, Explain, GenerateError, Generator, Judge, Line, Metadata, Obstacle,
    ParseError, Puzzle,
};

use super::render::{DominoAssembly, Notation};
use super::{Dominoes, full_set, generate};

/// One game of the contest: a board of digits, and the dominoes that may cover it.
///
/// ```
/// use exact_cover::Solver;
/// use puzzle_model::{Puzzle, Render, Style};
///
/// let input = "2 3 3\n1 1  2 2  3 3\n1 2 3\n1 2 3\n\n0 0 0\n";
/// let game = tiling_model::Domino::parse(input).next().unwrap()?;
/// let solution = Solver::new(game.problem()).first()?.unwrap();
/// let mut text = String::new();
/// game.write_text(&solution, Style::Plain, &mut text);
/// assert_eq!(text, "nnn\nuuu\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Domino {
    pub(super) dominoes: Dominoes,
    pub(super) warnings: Vec<ParseError>,
}

impl Domino {
    /// Reads games one at a time, up to the closing `0 0 0` or the first bad one.
    pub fn parse(text: &str) -> impl Iterator<Item = Result<Self, ParseError>> {
        input::games(text, false)
    }

    /// As [`parse`](Self::parse), under the stricter rule that no tile is left over.
    pub fn parse_all_tiles(text: &str) -> impl Iterator<Item = Result<Self, ParseError>> {
        input::games(text, true)
    }

    /// The input of a game with exactly one solution, for the full set up to the double of `size`.
    ///
    /// # Errors
    ///
    /// The size is not from 1 to 9, or no game was found.
    pub fn generate(size: usize, seed: u64, cancel: &CancelToken) -> Result<String, GenerateError> {
        let rows = generate::grid(size, &mut Generator::new(size, 1..=9, seed, cancel)?)?;
        let tiles: Vec<_> = full_set(size as u16).iter().map(|[a, b]| format!("{a} {b}")).collect();
        let header = format!("{} {} {}", size + 1, size + 2, tiles.len());
        Ok(format!("{header}\n{}\n{rows}\n0 0 0\n", tiles.join("  ")))
    }
}

impl Puzzle for Domino {
    fn problem(&self) -> &Problem {
        &self.dominoes.cover.problem
    }

    fn metadata(&self) -> Metadata<'_> {
        Metadata { warnings: &self.warnings, ..Metadata::default() }
    }
}

impl Assemble for Domino {
    type Assembly<'a> = DominoAssembly<'a>;

    fn assemble<'a>(
        &'a self,
        solution: &'a [OptionId],
        other: Option<&'a [OptionId]>,
    ) -> DominoAssembly<'a> {
        self.dominoes.assemble(solution, other, Notation::Halves)
    }
}

impl Judge for Domino {
    fn check(&self, lines: &[Line<'_>]) -> Result<Vec<usize>, ParseError> {
        self.dominoes.check_halves(lines)
    }

    fn convention(&self) -> Convention {
        Convention::OneAndOthers
    }
}

impl Explain for Domino {
    fn marked_obstacle(&self) -> Option<Obstacle> {
        self.dominoes.obstacle()
    }

    fn explain(&self, why: &Why) -> String {
        self.dominoes.cover.explain("tile", why)
    }
}
