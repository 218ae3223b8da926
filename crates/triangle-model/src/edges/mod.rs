//! Edge matching on square, triangular and hexagonal boards.

mod frame;
mod input;

use exact_cover::{OptionId, Problem, Why};
use puzzle_model::{
    Assemble, Assembly, Explain, Json, Judge, Line, Metadata, Obstacle, ParseError, Picture,
    Puzzle, Style, Symmetric, is_frame,
};

use crate::matching::{Matching, Placed};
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

    fn metadata(&self) -> Metadata<'_> {
        Metadata { warnings: &self.warnings, ..Metadata::default() }
    }

    fn as_symmetric(&self) -> Option<&dyn Symmetric> {
        Some(self)
    }
}

impl Assemble for Edges {
    type Assembly<'a> = EdgesAssembly<'a>;

    fn assemble<'a>(
        &'a self,
        solution: &'a [OptionId],
        other: Option<&'a [OptionId]>,
    ) -> EdgesAssembly<'a> {
        EdgesAssembly { puzzle: self, placed: self.matching.decode(solution, other) }
    }
}

impl Judge for Edges {
    fn check(&self, lines: &[Line<'_>]) -> Result<Vec<usize>, ParseError> {
        if lines.iter().any(|line| line.text().contains(is_frame)) {
            self.frame.check(&self.matching.rules, lines)
        } else {
            self.matching.rules.check_list(lines)
        }
    }
}

impl Explain for Edges {
    fn marked_obstacle(&self) -> Option<Obstacle> {
        self.matching.obstacle()
    }

    fn explain(&self, why: &Why) -> String {
        self.matching.explain(why)
    }
}

impl Symmetric for Edges {
    fn motions(&self) -> Vec<Vec<OptionId>> {
        self.matching.motions()
    }
}

/// The pieces of [`Edges`], each turned and in its slot.
#[derive(Debug)]
pub struct EdgesAssembly<'a> {
    puzzle: &'a Edges,
    placed: Vec<Option<Placed<'a>>>,
}

impl Assembly for EdgesAssembly<'_> {
    fn write_text(&self, style: Style, out: &mut String) {
        self.puzzle.frame.write(&self.puzzle.matching.rules, &self.placed, style, out);
    }

    fn to_json(&self) -> Json {
        self.puzzle.matching.to_json(&self.placed)
    }

    fn picture(&self) -> Option<Picture> {
        Some(self.puzzle.matching.picture(&self.placed))
    }
}
