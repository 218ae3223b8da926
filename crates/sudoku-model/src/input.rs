//! Reads puzzles: each a line or a grid, among captions, comments and rules.

use std::iter::Peekable;
use std::sync::Arc;

use puzzle_model::{Line, ParseError, lines, plural, with_tabs};

use crate::shape::{SIZES, Shape, usual_box_width};
use crate::symbols::{Symbols, is_blank};
use crate::{Rules, Sudoku, row};

const FORMS: &str =
    "a puzzle on one line, of 81 cells at size 9, or a row of a grid of size 4 to 36";

struct Reader<'a, L: Iterator<Item = Line<'a>>> {
    text: &'a str,
    lines: Peekable<L>,
    rules: Rules,
    /// Those met so far, each with its matrix.
    shapes: Vec<Arc<Shape>>,
}

pub(crate) fn puzzles(
    text: &str,
    rules: Rules,
) -> impl Iterator<Item = Result<Sudoku, ParseError>> {
    let mut reader = Reader { text, lines: lines(text).peekable(), rules, shapes: Vec::new() };
    let (mut is_first, mut is_sound) = (true, true);
    std::iter::from_fn(move || {
        let mut puzzle = is_sound.then(|| reader.next())?;
        if std::mem::take(&mut is_first) && puzzle.is_none() {
            let place = lines(text).next().map_or((1, 0..0), |line| (line.number(), line.span()));
            puzzle = Some(Err(ParseError::new(place.0, place.1, "there is no puzzle here", FORMS)));
        }
        is_sound = matches!(puzzle, Some(Ok(_)));
        puzzle
    })
}

/// The size of a puzzle of so many cells.
fn size_of(cells: usize) -> Option<usize> {
    Some(cells.isqrt()).filter(|size| size * size == cells && SIZES.contains(size))
}

fn is_comment(line: Line<'_>) -> bool {
    line.text().starts_with(['#', '%']) || line.text().starts_with("//")
}

fn fields(line: Line<'_>) -> impl Iterator<Item = Line<'_>> + Clone {
    line.split(|character| matches!(character, ',' | ';' | '"' | '\''))
}

/// A word that is a whole puzzle, and too long for a row. Data sets put a solution, a name or a
/// rating beside it, so one with a blank goes first.
pub(crate) fn long_word(line: Line<'_>) -> Option<Line<'_>> {
    let is_puzzle = |word: &Line<'_>| {
        let size = size_of(word.text().chars().count()).filter(|size| size * size > *SIZES.end());
        let is_cell = |c: char| c.is_ascii_alphanumeric() || c == '@' || is_blank(c);
        size.is_some()
            && word.text().chars().all(is_cell)
            && word.text().contains(|c| !matches!(c, '-' | '*'))
    };
    let mut words = fields(line).filter(is_puzzle).filter(|_| !is_comment(line));
    let first = words.clone().next();
    words.find(|word| word.text().contains(|c| c == '0' || is_blank(c))).or(first)
}

/// The clues of the commonest form, in one pass over its bytes.
fn common_line(line: &str) -> Option<Vec<u8>> {
    let (cells, rest) = line.as_bytes().split_at_checked(81)?;
    let is_cell = |all, &byte: &u8| all & (byte.is_ascii_digit() | (byte == b'.'));
    let ends = matches!(rest.first(), None | Some(b' ' | b',' | b';' | b'\t'));
    let clues: Vec<u8> = cells.iter().map(|byte| byte.saturating_sub(b'0')).collect();
    (ends && cells.iter().fold(true, is_cell) && clues.contains(&0)).then_some(clues)
}

/// Such as `Grid 01`, `7.` or the header of a data set, and not a damaged puzzle.
fn is_caption(line: Line<'_>) -> bool {
    let is_cell = |c: &char| c.is_ascii_digit() || matches!(c, '.' | '_');
    let cells = |text: &str| text.chars().filter(is_cell).count();
    let is_name = |word: &str| word.chars().filter(|c| !matches!(c, 'x' | 'X')).count() >= 3;
    let number = line.text().trim_end_matches(['.', ':', ')']);
    number.len() <= 3 && number.parse::<u32>().is_ok()
        || line.text().split(|c: char| !c.is_alphabetic()).any(is_name)
            && cells(line.text()) < 32
            && fields(line)
                .all(|word| cells(word.text()) < 9 || word.text().matches('.').count() == 2)
}

impl<'a, L: Iterator<Item = Line<'a>> + Clone> Reader<'a, L> {
    fn next(&mut self) -> Option<Result<Sudoku, ParseError>> {
        loop {
            let line = self.lines.next()?;
            if let Some(clues) = common_line(line.text()) {
                return Some(Ok(Sudoku::new(self.shape(9, 3), clues, Symbols::DIGITS, true)));
            } else if let Some(word) = long_word(line).or_else(|| self.short_word(line)) {
                let cells: Vec<_> = word.characters().map(|(_, cell)| cell).collect();
                return Some(self.puzzle(&cells, None, true));
            } else if is_comment(line) {
                continue;
            }
            let line = with_tabs(self.text, line);
            let cells = row::cells(line);
            let has_row_below =
                || self.rows_below().next().is_some_and(|below| self.width(below) == cells.len());
            let is_row = SIZES.contains(&cells.len());
            let is_passed_over = match row::is_rule(line) {
                true => !is_row || !self.is_blank_row(line, cells.len(), &[]),
                false => {
                    is_caption(line)
                        && !(is_row && cells.len() > 9 && has_row_below() && !is_prose(line))
                }
            };
            if is_passed_over {
                continue;
            }
            return Some(match size_of(cells.len()) {
                Some(_) if !(is_row && self.is_row_of_grid(line)) => {
                    self.puzzle(&cells, None, true)
                }
                _ if is_row => self.grid(line, cells),
                _ => {
                    let word = fields(line).map(|word| word.text().chars().count()).max();
                    let found = word.filter(|&word| word > *SIZES.end()).unwrap_or(cells.len());
                    Err(line.error(format!("found {}", plural(found, "cell")), FORMS))
                }
            });
        }
    }

    fn shape(&mut self, size: usize, box_width: usize) -> Arc<Shape> {
        let known =
            self.shapes.iter().find(|shape| (shape.size, shape.box_width) == (size, box_width));
        known.cloned().unwrap_or_else(|| {
            self.shapes.push(Arc::new(Shape::new(size, box_width, self.rules)));
            Arc::clone(&self.shapes[self.shapes.len() - 1])
        })
    }

    fn width(&self, line: Line<'a>) -> usize {
        row::cells(with_tabs(self.text, line)).len()
    }

    /// The next lines that are no rules, as far as one grid could reach.
    fn rows_below(&self) -> impl Iterator<Item = Line<'a>> {
        self.lines.clone().take(2 * SIZES.end()).filter(|&line| !row::is_rule(line))
    }

    /// A small puzzle as the first word of a line, where that is no row of a large grid.
    fn short_word(&self, line: Line<'a>) -> Option<Line<'a>> {
        let word = fields(line).next()?;
        let size = size_of(word.text().len())?;
        let is_cell = |c: char| {
            matches!(c, '.' | '_') || c.to_digit(10).is_some_and(|digit| digit as usize <= size)
        };
        let is_alone = word.text().len() == self.width(line);
        (word.text().chars().all(is_cell) && !(is_alone && self.is_row_of_grid(line)))
            .then_some(word)
    }

    /// For a line of 16, 25 or 36 cells: whether it starts a large grid, or is a small puzzle.
    fn is_row_of_grid(&self, line: Line<'a>) -> bool {
        let width = self.width(line);
        let rows = [line]
            .into_iter()
            .chain(self.rows_below().take_while(|&below| self.width(below) == width));
        let rows: Vec<_> = rows.take(width).collect();
        let cells = rows.iter().flat_map(|&row| row::cells(row));
        let digits: Option<Vec<u8>> =
            cells.map(|cell| Symbols::DIGITS.digit(cell.text(), width.isqrt())).collect();
        match digits {
            Some(digits) => rows.len() == width && digits.iter().all(|&digit| digit == 0),
            // One small puzzle with a slip in it is better refused as that.
            None => rows.len() > 1,
        }
    }

    /// Whether a line of dashes is a row, as it is in a grid that writes its blanks so.
    fn is_blank_row(&self, line: Line<'a>, size: usize, above: &[Line<'a>]) -> bool {
        let has_dash = |row: Line<'a>| self.width(row) == size && row.text().contains('-');
        !line.text().contains('+')
            && line.text().contains('-')
            && self.width(line) == size
            && (above.iter().any(|cell| cell.text() == "-")
                || self.rows_below().take(2).any(has_dash))
    }

    fn grid(&mut self, first: Line<'a>, mut cells: Vec<Line<'a>>) -> Result<Sudoku, ParseError> {
        let (size, box_width, mut last) = (cells.len(), row::box_width(first, &cells), first);
        let as_first = || format!("{size}, as in the row on line {}", first.number());
        while cells.len() < size * size {
            let Some(line) = self.lines.next() else {
                let cause = format!("this grid ends after {}", plural(cells.len() / size, "row"));
                return Err(last.error_after(cause, format!("{size}, as a row has {size} cells")));
            };
            last = with_tabs(self.text, line);
            if is_comment(line) || row::is_rule(line) && !self.is_blank_row(line, size, &cells) {
                continue;
            }
            let row = row::cells(last);
            if row.len() != size {
                return Err(line.error(format!("found {}", plural(row.len(), "cell")), as_first()));
            }
            cells.extend(row);
        }
        self.puzzle(&cells, box_width, false)
    }

    fn puzzle(
        &mut self,
        cells: &[Line<'a>],
        box_width: Option<usize>,
        is_line: bool,
    ) -> Result<Sudoku, ParseError> {
        let size = cells.len().isqrt();
        let symbols = Symbols::of(size, cells.iter().map(|cell| cell.text()));
        let shape = self.shape(size, box_width.unwrap_or(usual_box_width(size)));
        let mut puzzle = Sudoku::new(shape, digits(cells, symbols, size)?, symbols, is_line);
        if puzzle.shape.box_width == size {
            let cause = format!("a grid of size {size} has no boxes, so only its lines count");
            puzzle.warnings.push(cells[0].error(cause, "a size that is not prime, for boxes"));
        }
        Ok(puzzle)
    }
}

/// Whether a line has a word with a capital and then small letters, as no row of letters has.
fn is_prose(line: Line<'_>) -> bool {
    line.text().contains(char::is_uppercase)
        && line.text().contains(|c: char| c.is_lowercase() && c != 'x')
}

pub(crate) fn digits(
    cells: &[Line<'_>],
    symbols: Symbols,
    size: usize,
) -> Result<Vec<u8>, ParseError> {
    let digit = |cell: &Line<'_>| {
        let fault = || {
            cell.error(
                format!("{cell} is no digit of a puzzle of size {size}"),
                symbols.expected(size),
            )
        };
        symbols.digit(cell.text(), size).ok_or_else(fault)
    };
    cells.iter().map(digit).collect()
}
