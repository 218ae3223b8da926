//! The one trait through which a program sees a puzzle of any family.

use exact_cover::{BuildError, Cost, Entry, OptionId, Problem, Why};

use crate::{Line, ParseError, Picture, Style, Symmetry, Term};

/// A puzzle with its matrix. A solution is a set of options of [`problem`](Self::problem), in any
/// order; options that the problem does not have are ignored.
///
/// ```
/// use puzzle_model::{Puzzle, Style};
///
/// let game = tiling_model::Domino::parse("1 2 1\n3 4\n3 4\n0 0 0").next().ok_or("no game")??;
/// let solution = exact_cover::Solver::new(game.problem()).first()?.ok_or("no solution")?;
/// let mut text = String::new();
/// game.write_text(&solution, Style::default(), &mut text);
/// assert_eq!(text, "[]\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Puzzle: Send + Sync {
    /// The matrix, whose solutions are the puzzle's, one to one.
    fn problem(&self) -> &Problem;

    /// A problem that many puzzles share, if this one is that problem with some options
    /// [`forced`](Self::forced). Its options have the numbers of [`problem`](Self::problem)'s, which
    /// then need not be built.
    fn shared_problem(&self) -> Option<&Problem> {
        None
    }

    /// Appends the options of the [`shared_problem`](Self::shared_problem) that every solution holds.
    fn forced(&self, _options: &mut Vec<OptionId>) {}

    /// Appends a solution as lines of text, none of them blank.
    fn write_text(&self, solution: &[OptionId], style: Style<'_>, out: &mut String);

    /// Appends a solution as one JSON value, without a line end.
    fn write_json(&self, solution: &[OptionId], out: &mut String);

    /// Judges one solution in text by the puzzle's rules, and returns a key that only equal
    /// solutions share and that means nothing else. [`Answer`](crate::Answer) does this for a whole file.
    ///
    /// # Errors
    ///
    /// The first thing that is wrong.
    fn check(&self, lines: &[Line<'_>]) -> Result<Vec<usize>, ParseError>;

    /// Draws a solution, marking where it differs from another; with no options, the bare board.
    /// `None` if the family has no pictures.
    fn picture(&self, _solution: &[OptionId], _other: Option<&[OptionId]>) -> Option<Picture> {
        None
    }

    /// The total cost of a solution in text, and its number of pieces. `None` if the solution is
    /// wrong, or the family has no costs.
    fn price(&self, _lines: &[Line<'_>]) -> Option<(Cost, usize)> {
        None
    }

    /// One option, as a line of text without its end. By default, its items and their colours.
    fn option_name(&self, option: OptionId) -> String {
        let problem = self.problem();
        let word = |entry: &Entry| {
            let item = problem.item_name(entry.item()).unwrap_or_default();
            match entry.colour().and_then(|colour| problem.colour_name(colour)) {
                Some(colour) => format!("{item}:{colour}"),
                None => item.to_owned(),
            }
        };
        Vec::from_iter(problem.entries(option).iter().map(word)).join(" ")
    }

    /// Whether an option only marks a place as empty, and so is no piece.
    fn is_gap(&self, _option: OptionId) -> bool {
        false
    }

    /// Whether a solution is one line, and needs no empty line after it.
    fn is_one_line(&self) -> bool {
        false
    }

    /// What a full answer holds.
    fn convention(&self) -> Convention {
        Convention::One
    }

    /// A reason why there is no solution, if one is cheap to see. Ask before searching: a search
    /// can take very long to find out what a count of black and white cells shows at once.
    fn obstacle(&self) -> Option<String> {
        None
    }

    /// A solver's reason why there is no solution, as one sentence in the puzzle's own words.
    fn explain(&self, why: &Why) -> String {
        why.to_string()
    }

    /// What was odd in the input, but did not stop it from being read.
    fn warnings(&self) -> &[ParseError] {
        &[]
    }

    /// What tells it from the other puzzles of its [`Batch`](crate::Batch), in the user's words.
    fn title(&self) -> Option<&str> {
        None
    }

    /// Something that the reader of any answer should know.
    fn note(&self) -> Option<&str> {
        None
    }

    /// The last release that took the same text for another puzzle, or 0 if none did. A count that
    /// such a release stored does not answer this one.
    fn revision(&self) -> usize {
        0
    }

    /// Problems whose weighted counts add up to that of [`problem`](Self::problem). On a symmetric
    /// board they are several times as quick to count.
    fn terms(&self) -> Vec<Term> {
        vec![Term::whole(self.problem())]
    }

    /// The classes of solutions under the board's motions. `None` if the family defines none.
    fn symmetry(&self) -> Option<Result<Symmetry, BuildError>> {
        None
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
