//! Judges a filled grid by the rules.

use puzzle_model::{Line, ParseError, exactly, part_of};

use crate::shape::Clash;
use crate::{Sudoku, input, row};

impl Sudoku {
    /// Returns the digits. A star marks a difference, and is passed over.
    pub(crate) fn check_digits(&self, lines: &[Line<'_>]) -> Result<Vec<usize>, ParseError> {
        let (shape, rows) =
            (&self.shape, lines.iter().copied().filter(|&line| !row::is_rule(line)));
        let is_mark = |c| matches!(c, '*' | '|' | ',');
        let words = rows.flat_map(|row| row.split(is_mark));
        let cells = match words.clone().count() == shape.cells() {
            true => words.collect(),
            false => {
                let characters = words.flat_map(|word| word.characters().map(|(_, cell)| cell));
                exactly(
                    shape.cells(),
                    "cell",
                    characters,
                    lines.last().map(|&last| part_of(last, 0..0)),
                )?
            }
        };
        let digits = input::digits(&cells, self.symbols, shape.size)?;
        for (cell, (&digit, &clue)) in digits.iter().zip(&self.clues).enumerate() {
            if clue > 0 && digit != clue {
                let cause = format!("{} has lost its clue", shape.cell_name(cell));
                return Err(cells[cell].error(cause, self.symbols.name(clue)));
            } else if digit > 0 && self.marks.get(cell).is_some_and(|marks| marks >> digit & 1 == 0)
            {
                let cause = format!("{} has no pencil mark {digit}", shape.cell_name(cell));
                return Err(cells[cell].error(cause, "one of its marks"));
            } else if digit == 0 {
                return Err(
                    cells[cell].error(format!("{} is blank", shape.cell_name(cell)), "a digit")
                );
            }
        }
        match shape.clash(&digits) {
            Some(clash) => {
                Err(cells[clash.cells[1]].error(self.describe(&digits, clash), "it once"))
            }
            None => Ok(digits.into_iter().map(usize::from).collect()),
        }
    }

    pub(crate) fn describe(&self, digits: &[u8], Clash { cells, house }: Clash) -> String {
        let [first, second] = cells.map(|cell| self.shape.cell_name(cell));
        let (digit, house) = (self.symbols.name(digits[cells[0]]), self.shape.house_name(house));
        format!("{digit} stands twice in {house}, at {first} and {second}")
    }
}
