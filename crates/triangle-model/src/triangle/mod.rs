//! The head and tail puzzle on a triangular board, in the format of the classroom exercise.

mod generate;
mod input;

use exact_cover::{CancelToken, OptionId, Problem, Why};
use puzzle_model::{
    Assemble, Assembly, Convention, Explain, GenerateError, Json, Judge, Line, Metadata, Obstacle,
    ParseError, Picture, Puzzle, Style,
};

use crate::matching::{Matching, Placed};

/// Triangular pieces that show heads and tails, and a triangular board whose rim shows more.
///
/// ```
/// use exact_cover::Solver;
/// use puzzle_model::{Puzzle, Render, Style};
///
/// let puzzle = triangle_model::Triangle::parse("bCa\nAB\nc\n")?;
/// let solution = Solver::new(puzzle.problem()).first()?.unwrap();
/// let mut text = String::new();
/// puzzle.write_text(&solution, Style::Plain, &mut text);
/// assert_eq!(text, "abC\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Triangle {
    matching: Matching,
    warnings: Vec<ParseError>,
}

impl Triangle {
    /// Reads the pieces and the rim of a board of any side.
    ///
    /// # Errors
    ///
    /// The text is not such a puzzle, or the puzzle is past a limit.
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        input::triangle(text)
    }

    /// The input of a puzzle with exactly one solution, on a board whose side is `size`.
    ///
    /// # Errors
    ///
    /// The size is not from 1 to 10, or no puzzle was found.
    pub fn generate(size: usize, seed: u64, cancel: &CancelToken) -> Result<String, GenerateError> {
        generate::puzzle(size, seed, cancel)
    }
}

impl Puzzle for Triangle {
    fn problem(&self) -> &Problem {
        &self.matching.problem
    }

    fn metadata(&self) -> Metadata<'_> {
        Metadata { warnings: &self.warnings, ..Metadata::default() }
    }
}

impl Assemble for Triangle {
    type Assembly<'a> = TriangleAssembly<'a>;

    fn assemble<'a>(
        &'a self,
        solution: &'a [OptionId],
        other: Option<&'a [OptionId]>,
    ) -> TriangleAssembly<'a> {
        TriangleAssembly { puzzle: self, placed: self.matching.decode(solution, other) }
    }
}

impl Judge for Triangle {
    fn check(&self, lines: &[Line<'_>]) -> Result<Vec<usize>, ParseError> {
        self.matching.rules.check_list(lines)
    }

    fn convention(&self) -> Convention {
        Convention::All
    }
}

impl Explain for Triangle {
    fn marked_obstacle(&self) -> Option<Obstacle> {
        self.matching.obstacle()
    }

    fn explain(&self, why: &Why) -> String {
        self.matching.explain(why)
    }
}

/// The pieces of a [`Triangle`], each turned and in its slot.
#[derive(Debug)]
pub struct TriangleAssembly<'a> {
    puzzle: &'a Triangle,
    placed: Vec<Option<Placed<'a>>>,
}

impl Assembly for TriangleAssembly<'_> {
    fn write_text(&self, style: Style, out: &mut String) {
        let labels = &self.puzzle.matching.rules.labels;
        for placed in self.placed.iter().flatten() {
            for &label in placed.labels {
                labels.colour(label).paint(&labels.names()[label], style, out);
            }
            out.push_str(if placed.marked { " *\n" } else { "\n" });
        }
    }

    fn to_json(&self) -> Json {
        self.puzzle.matching.to_json(&self.placed)
    }

    fn picture(&self) -> Option<Picture> {
        Some(self.puzzle.matching.picture(&self.placed))
    }
}
