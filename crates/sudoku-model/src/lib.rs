//! Sudoku as an exact-cover problem, used through [`puzzle_model::Puzzle`].
//!
//! An option puts one digit in one cell. The items are the cells, and each digit in each row,
//! column and box. All puzzles of one shape number their options alike, so each is also a task of
//! the empty grid's problem, with its clues forced.

mod check;
mod edit;
mod generate;
mod input;
mod line;
mod pencil;
mod render;
mod row;
mod shape;
mod symbols;
mod variant;

use std::sync::{Arc, OnceLock};

pub use edit::Sheet;
use exact_cover::{CancelToken, OptionId, Problem, Why};
use puzzle_model::{
    Assemble, Explain, GenerateError, Judge, Line, Metadata, Obstacle, ParseError, Puzzle,
    Subproblem, reason,
};
pub use render::Grid;
use shape::Shape;
use symbols::Symbols;

/// Larger puzzles can be hard enough to need a planned search of their own.
const LARGEST_TASK: usize = 9;

/// In place up to size 9, which spares a long file an allocation for each puzzle.
type Clues = smallvec::SmallVec<[u8; 81]>;

/// Which groups of cells hold each digit once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rules {
    /// Rows, columns and boxes.
    #[default]
    Classic,
    /// Those, and both diagonals.
    Diagonal,
}

/// A grid of 4 by 4 to 36 by 36 cells, with its clues.
///
/// ```
/// use exact_cover::Solver;
/// use puzzle_model::Puzzle;
/// use sudoku_model::{Rules, Sudoku};
///
/// let empty = Sudoku::parse("................", Rules::Classic).next().ok_or("no puzzle")??;
/// assert_eq!(Solver::new(empty.problem()).count()?, 288);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sudoku {
    shape: Arc<Shape>,
    /// In reading order, from 1, with 0 for a blank.
    clues: Clues,
    /// Of every cell, or of none. A cell with one mark has that clue.
    marks: pencil::Marks,
    symbols: Symbols,
    is_line: bool,
    is_of_saved_game: bool,
    warnings: Vec<ParseError>,
    problem: OnceLock<Problem>,
}

impl Sudoku {
    /// Reads lines and grids one at a time, up to the first bad one.
    pub fn parse(text: &str, rules: Rules) -> impl Iterator<Item = Result<Self, ParseError>> {
        input::puzzles(text, rules)
    }

    /// Whether a line is a whole puzzle, whatever stands around it.
    pub fn is_whole_line(line: &str) -> bool {
        puzzle_model::lines(line).next().and_then(line::long_word).is_some()
    }

    /// A puzzle with exactly one solution: a line up to size 9, and a grid above that.
    ///
    /// # Errors
    ///
    /// The size is not from 4 to 36, or no puzzle was found.
    pub fn generate(
        size: usize,
        rules: Rules,
        seed: u64,
        cancel: &CancelToken,
    ) -> Result<String, GenerateError> {
        generate::puzzle(size, rules, seed, cancel)
    }

    fn new(shape: Arc<Shape>, clues: Clues, symbols: Symbols, is_line: bool) -> Self {
        let (marks, is_of_saved_game, warnings, problem) = Default::default();
        Self { shape, clues, marks, symbols, is_line, is_of_saved_game, warnings, problem }
    }

    /// The clues, with the digits of some options written over them.
    fn filled(&self, options: &[OptionId]) -> Clues {
        let mut digits = Clues::from_slice(&self.clues);
        if options.len() == digits.len() {
            // A solver's options are in the order of their cells, which spares a division for each.
            let (size, mut is_in_order) = (self.shape.size as u32, true);
            for ((option, first), digit) in
                options.iter().zip(&self.shape.first_options).zip(digits.as_mut_slice())
            {
                let offset = (option.index() as u32).wrapping_sub(*first);
                *digit = (offset as u8).wrapping_add(1);
                is_in_order &= offset < size;
            }
            if is_in_order {
                return digits;
            }
            digits.copy_from_slice(&self.clues);
        }
        for (cell, digit) in options.iter().filter_map(|&option| self.shape.placement(option)) {
            digits[cell] = digit;
        }
        digits
    }
}

impl Puzzle for Sudoku {
    fn problem(&self) -> &Problem {
        self.problem.get_or_init(|| self.shape.problem(&self.clues, &self.marks))
    }

    fn metadata(&self) -> Metadata<'_> {
        let revision = if self.is_of_saved_game || !self.marks.is_empty() { 2 } else { 0 };
        Metadata { revision, warnings: &self.warnings, ..Metadata::default() }
    }

    fn option_name(&self, option: OptionId) -> String {
        let name =
            |(cell, digit)| format!("{}={}", self.shape.cell_name(cell), self.symbols.name(digit));
        self.shape.placement(option).map(name).unwrap_or_default()
    }

    fn as_subproblem(&self) -> Option<&dyn Subproblem> {
        (self.shape.size <= LARGEST_TASK && self.marks.is_empty()).then_some(self)
    }
}

impl Assemble for Sudoku {
    type Assembly<'a> = Grid<'a>;

    fn assemble<'a>(&'a self, solution: &'a [OptionId], other: Option<&'a [OptionId]>) -> Grid<'a> {
        Grid { sudoku: self, digits: self.filled(solution), other }
    }
}

impl Judge for Sudoku {
    fn check(&self, lines: &[Line<'_>]) -> Result<Vec<usize>, ParseError> {
        self.check_digits(lines)
    }

    fn is_one_line(&self) -> bool {
        self.is_line
    }
}

impl Explain for Sudoku {
    fn marked_obstacle(&self) -> Option<Obstacle> {
        if let Some(cell) = self.marks.iter().position(|&digits| digits == 0) {
            let text = format!("{} has no pencil mark", self.shape.cell_name(cell));
            return Some(Obstacle::at(text, "the cell with no mark", [cell]));
        }
        let clash = self.shape.clash(&self.clues)?;
        let text = format!("the clue {}", self.describe(&self.clues, clash));
        Some(Obstacle::at(text, "the two clues that clash", clash.cells))
    }

    fn explain(&self, why: &Why) -> String {
        reason(why, |item| self.shape.thing(item, self.symbols))
    }
}

impl Subproblem for Sudoku {
    fn shared_problem(&self) -> &Problem {
        self.shape.empty_problem()
    }

    fn forced(&self, options: &mut Vec<OptionId>) {
        self.shape.push_options(&self.clues, options);
    }
}
