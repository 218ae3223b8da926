//! The head and tail puzzle on a triangular board, in the format of the classroom exercise.

mod generate;
mod input;

use exact_cover::{CancelToken, OptionId, Problem, Why};
use puzzle_model::{Convention, GenerateError, Line, ParseError, Picture, Puzzle, Style};

use crate::matching::Matching;

/// Triangular pieces that show heads and tails, and a triangular board whose rim shows more.
///
/// ```
/// use exact_cover::Solver;
/// use puzzle_model::{Puzzle, Style};
///
/// let puzzle = triangle_model::Triangle::parse("bCa\nAB\nc\n")?;
/// let solution = Solver::new(puzzle.problem()).first()?.unwrap();
/// let mut text = String::new();
/// puzzle.write_text(&solution, Style::default(), &mut text);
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

    fn write_text(&self, solution: &[OptionId], style: Style<'_>, out: &mut String) {
        let labels = &self.matching.rules.labels;
        for placed in self.matching.decode(solution, style.other()).into_iter().flatten() {
            for &label in placed.labels {
                labels.colour(label).paint(&labels.names()[label], style, out);
            }
            out.push_str(if placed.marked { " *\n" } else { "\n" });
        }
    }

    fn write_json(&self, solution: &[OptionId], out: &mut String) {
        self.matching.write_json(solution, out);
    }

    fn check(&self, lines: &[Line<'_>]) -> Result<Vec<usize>, ParseError> {
        self.matching.rules.check_list(lines)
    }

    fn picture(&self, solution: &[OptionId], other: Option<&[OptionId]>) -> Option<Picture> {
        Some(self.matching.picture(solution, other))
    }

    fn convention(&self) -> Convention {
        Convention::All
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
}
