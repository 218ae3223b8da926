//! A puzzle of any family, as a search sees it.

use exact_cover::{BuildError, Entry, OptionId, Problem};

use crate::symmetry::MOST_OPTIONS_TO_FOLD;
use crate::{
    By, Choices, Explain, Interlock, Judge, ParseError, Picture, Render, Symmetry, Term,
    folded_terms, symmetry,
};

/// A puzzle with its matrix. A solution is a set of options of [`problem`](Self::problem).
///
/// A family implements this, [`Assemble`](crate::Assemble), [`Judge`] and [`Explain`]. It may add
/// [`Symmetric`] and [`Subproblem`], which make its searches faster.
///
/// ```
/// use puzzle_model::{Puzzle, Render, Style};
///
/// let game = tiling_model::Domino::parse("1 2 1\n3 4\n3 4\n0 0 0").next().ok_or("no game")??;
/// let solution = exact_cover::Solver::new(game.problem()).first()?.ok_or("no solution")?;
/// let mut text = String::new();
/// game.write_text(&solution, Style::Plain, &mut text);
/// assert_eq!(text, "[]\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Puzzle: Render + Judge + Explain + Send + Sync {
    /// The matrix, whose solutions are the puzzle's, one to one. With an
    /// [`interlock`](Self::interlock), they are its assemblies.
    fn problem(&self) -> &Problem;

    /// What its reader found besides the puzzle.
    fn metadata(&self) -> Metadata<'_>;

    /// Draws a solution, marking where it differs from another; with no options, the bare board.
    /// `None` if the family has no pictures.
    fn picture(&self, solution: &[OptionId], other: Option<&[OptionId]>) -> Option<Picture> {
        let assembly = self.assembly(solution, other);
        Some(assembly.steps().into_iter().fold(assembly.picture()?, Picture::above))
    }

    /// One option, as a line of text without its end. By default, its items and their colours.
    fn option_name(&self, option: OptionId) -> String {
        let problem = self.problem();
        let word = |entry: &Entry| {
            let item = problem.item_name(entry.item()).unwrap_or_default();
            match entry.colour().and_then(|colour| problem.colour_name(colour)) {
                Some(colour) => format!("{item}:{colour}"),
                None if entry.weight() > 1 => format!("{}|{item}", entry.weight()),
                None => item.to_owned(),
            }
        };
        Vec::from_iter(problem.entries(option).iter().map(word)).join(" ")
    }

    /// Whether an option only marks a place as empty, and so is no piece.
    fn is_gap(&self, _option: OptionId) -> bool {
        false
    }

    /// How many options the user knows of. The rest only serve to state the puzzle, and are never shown.
    fn shown_options(&self) -> usize {
        self.problem().options().len()
    }

    /// Those of the rest that go with these shown ones, which ascend.
    fn hidden_options(&self, _shown: &[OptionId]) -> Vec<OptionId> {
        Vec::new()
    }

    /// Present if only the assemblies that come apart are solutions.
    fn interlock(&self) -> Option<&Interlock> {
        None
    }

    /// What its solutions can be told apart by, if it has pieces and gaps.
    fn choices(&self, _by: By) -> Option<Choices> {
        None
    }

    /// The puzzle as a file of BurrTools, or why it cannot be one. `None` for other families.
    fn to_xmpuzzle(&self) -> Option<Result<String, String>> {
        None
    }

    /// The puzzle itself, if its family defines the motions of a board.
    fn as_symmetric(&self) -> Option<&dyn Symmetric> {
        None
    }

    /// The puzzle itself, if it can be searched together with others.
    fn as_subproblem(&self) -> Option<&dyn Subproblem> {
        None
    }
}

/// What is known about a puzzle's text.
#[derive(Clone, Copy, Debug, Default)]
pub struct Metadata<'a> {
    /// What was odd in the input, but did not stop it from being read.
    pub warnings: &'a [ParseError],
    /// What tells it from the other puzzles of its [`Batch`](crate::Batch), in the user's words.
    pub title: Option<&'a str>,
    /// Something that the reader of any answer should know.
    pub note: Option<&'a str>,
    /// The last release that took the same text for another puzzle, or 0 if none did. A count that
    /// such a release stored does not answer this one.
    pub revision: usize,
    /// Whether the text itself asks for the greatest total of its costs.
    pub seeks_greatest: bool,
}

/// A puzzle whose board may be turned or mirrored onto itself.
pub trait Symmetric: Puzzle {
    /// For each such motion, the image of every option, as [`symmetry`] takes them.
    fn motions(&self) -> Vec<Vec<OptionId>>;

    /// Problems whose weighted counts add up to the puzzle's, and are several times as quick.
    fn terms(&self) -> Vec<Term> {
        folded_terms(self.problem(), || self.motions())
    }

    /// As [`Metadata::revision`], for counts of classes.
    fn revision(&self) -> usize {
        0
    }

    /// Classes that spare work on each solution, unless the puzzle is too large for that to pay.
    fn folding(&self) -> Option<Symmetry> {
        let is_small = self.problem().options().len() <= MOST_OPTIONS_TO_FOLD;
        is_small.then(|| symmetry(self.problem(), self.motions()).ok()).flatten()
    }

    /// The classes of solutions under the motions.
    ///
    /// # Errors
    ///
    /// A derived problem is past the limits of [`Problem`].
    fn symmetry(&self) -> Result<Symmetry, BuildError> {
        symmetry(self.problem(), self.motions())
    }
}

/// A puzzle that is a shared problem with some options forced, as a sudoku is the empty grid with
/// its clues. Its own matrix then need not be built.
pub trait Subproblem {
    /// The shared problem, whose options have the numbers of the puzzle's own.
    fn shared_problem(&self) -> &Problem;

    /// Appends the options that every solution holds.
    fn forced(&self, options: &mut Vec<OptionId>);
}
