//! Edge matching on square, triangular and hexagonal boards.

mod frame;
mod input;

use exact_cover::{BuildError, OptionId, Problem, Why};
use puzzle_model::{
    Line, ParseError, Picture, Puzzle, Style, Symmetry, Term, folded_terms, is_frame, symmetry,
};

use crate::matching::Matching;
use frame::Frame;

/// Pieces with labelled edges, which must match wherever they touch each other or a fixed rim.
///
/// ```
/// use exact_cover::Solver;
/// use puzzle_model::Puzzle;
///
/// let input = "board = 'square 1x2'\nmatch = 'opposite'\npieces = ['abcd', 'Axyz']";
/// let puzzle = triangle_model::Edges::parse(input)?;
/// assert_eq!(Solver::new(puzzle.problem()).count()?, 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Edges {
    matching: Matching,
    frame: Frame,
    warnings: Vec<ParseError>,
}

impl Edges {
    /// Reads a board and its pieces from TOML.
    ///
    /// # Errors
    ///
    /// The text is not such a puzzle, or the puzzle is past a limit.
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        input::edges(text)
    }
}

impl Puzzle for Edges {
    fn problem(&self) -> &Problem {
        &self.matching.problem
    }

    fn write_text(&self, solution: &[OptionId], style: Style<'_>, out: &mut String) {
        let placed = self.matching.decode(solution, style.other());
        self.frame.write(&self.matching.rules, &placed, style, out);
    }

    fn write_json(&self, solution: &[OptionId], out: &mut String) {
        self.matching.write_json(solution, out);
    }

    fn check(&self, lines: &[Line<'_>]) -> Result<Vec<usize>, ParseError> {
        if lines.iter().any(|line| line.text().contains(is_frame)) {
            self.frame.check(&self.matching.rules, lines)
        } else {
            self.matching.rules.check_list(lines)
        }
    }

    fn picture(&self, solution: &[OptionId], other: Option<&[OptionId]>) -> Option<Picture> {
        Some(self.matching.picture(solution, other))
    }

    fn obstacle(&self) -> Option<String> {
        self.matching.obstacle()
    }

    fn explain(&self, why: &Why) -> String {
        self.matching.explain(why)
    }

    fn warnings(&self) -> &[ParseError] {
        &self.warnings
    }

    fn terms(&self) -> Vec<Term> {
        folded_terms(self.problem(), || self.matching.motions())
    }

    fn symmetry(&self) -> Option<Result<Symmetry, BuildError>> {
        Some(symmetry(self.problem(), self.matching.motions()))
    }
}
