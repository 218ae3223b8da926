//! What the rows of a table have in them, column by column.

use std::ops::{ControlFlow, Range};

use super::cell::{bit, is_amount, is_mark};
use super::rows::Rows;

/// How many cells of a column there are of each kind.
#[derive(Clone, Copy, Default)]
pub struct Column {
    pub bits: u32,
    /// Other numbers.
    pub amounts: u32,
    marks: u32,
    letters: u32,
    /// Of several characters.
    words: u32,
}

impl Column {
    pub fn filled(self) -> usize {
        (self.bits + self.amounts + self.marks + self.letters + self.words) as usize
    }

    /// Whether it holds names or remarks. A stray letter among blanks is more likely a slip for a 1.
    pub fn is_text(self, rows: usize) -> bool {
        let texts = self.words + if self.filled() == rows { self.letters } else { 0 };
        self.bits == 0 && texts > 0 && texts >= self.amounts
    }
}

#[derive(Default)]
pub struct Survey {
    pub rows: usize,
    /// The cells of the first row.
    pub width: usize,
    pub columns: Vec<Column>,
    /// The first cells of the first rows, and that whole row.
    pub first_column: Vec<String>,
    pub first_row: Vec<String>,
    pub has_zeros: bool,
    pub has_blanks: bool,
}

impl Survey {
    /// Of up to `most` rows, from the one that starts at `start`.
    pub fn of(rows: &Rows<'_>, start: usize, most: usize) -> Self {
        let mut survey = Self::default();
        let _ = rows.each(|row| {
            if row.start >= start && !row.is_comment() && row.filled().next().is_some() {
                survey.add(&row.cells);
            }
            if survey.rows < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        let (first, mut cells) = (survey.filled().start, Vec::new());
        let _ = rows.each(|row| {
            if row.start >= start && !row.is_comment() && row.filled().next().is_some() {
                cells.push(row.cells.get(first).copied().unwrap_or_default().to_owned());
            }
            if cells.len() < 100 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        Self { first_column: cells, ..survey }
    }

    fn add(&mut self, cells: &[&str]) {
        if self.rows == 0 {
            self.width = cells.len();
            // Only a narrow one can be mistaken for a header.
            self.first_row = cells.iter().take(100).map(|&cell| cell.to_owned()).collect();
        }
        self.rows += 1;
        self.columns.resize(self.columns.len().max(cells.len()), Column::default());
        let (mut first, mut last, mut filled) = (None, 0, 0);
        for (at, (cell, column)) in cells.iter().zip(&mut self.columns).enumerate() {
            if cell.is_empty() {
                continue;
            }
            let value = bit(cell);
            self.has_zeros |= value == Some(false) && first.is_some();
            (first, last, filled) = (first.or(Some(at)), at, filled + 1);
            *match value {
                Some(_) => &mut column.bits,
                None if is_amount(cell) => &mut column.amounts,
                None if is_mark(cell) => &mut column.marks,
                None if cell.chars().nth(1).is_none() => &mut column.letters,
                None => &mut column.words,
            } += 1;
        }
        let first = first.unwrap_or(0);
        self.has_blanks |=
            filled + 1 < cells.len() || filled <= last - first || first > 0 && filled == 1;
    }

    /// The columns from the first that any row fills to the last.
    pub fn filled(&self) -> Range<usize> {
        let is_filled = |column: &Column| column.filled() > 0;
        let end = self.columns.iter().rposition(is_filled).map_or(0, |last| last + 1);
        self.columns.iter().position(is_filled).unwrap_or(0)..end
    }

    pub fn column(&self, at: usize) -> Column {
        self.columns.get(at).copied().unwrap_or_default()
    }
}
