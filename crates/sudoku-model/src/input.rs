//! Reads puzzles: each a line or a grid, among captions, comments and rules.

use std::iter::Peekable;
use std::sync::Arc;

use puzzle_model::{Line, ParseError, lines, part_of, plural, with_tabs};

use crate::line::{self, fields, is_caption, is_comment, is_prose, size_of};
use crate::pencil::{self, Marks};
use crate::shape::{SIZES, Shape, usual_box_width};
use crate::symbols::Symbols;
use crate::variant::{SAMURAI_CELLS, Variant};
use crate::{Rules, Sudoku, row};

/// Many times what any puzzle takes, with all that a data set puts beside it.
const LONGEST_LINE: usize = 1 << 20;
/// How far into a text a saved game may name its puzzle.
const LONGEST_PREAMBLE: usize = 4096;
const FORMS: &str =
    "a puzzle on one line, of 81 cells at size 9, or a row of a grid of size 4 to 36";

struct Reader<'a, L: Iterator<Item = Line<'a>>> {
    text: &'a str,
    lines: Peekable<L>,
    rules: Rules,
    /// Those met so far, each with its matrix.
    shapes: Vec<Arc<Shape>>,
    /// Whether the text is a saved game, in which only the sections `[Puzzle]` are read.
    has_sections: bool,
    /// Where the clues of the last puzzle stand, if that is wanted.
    cells: Option<Vec<Line<'a>>>,
}

fn reader(text: &str, rules: Rules) -> Reader<'_, impl Iterator<Item = Line<'_>> + Clone> {
    let has_sections = lines(&text[..text.floor_char_boundary(LONGEST_PREAMBLE)]).any(opens_puzzle);
    let (lines, shapes) = (lines(text).peekable(), Vec::new());
    let mut reader = Reader { text, lines, rules, shapes, has_sections, cells: None };
    reader.skip_number_of_puzzles();
    reader
}

/// The puzzle at this place, from 0, with the place of each of its cells. Pencil marks have none.
pub(crate) fn with_cells(
    text: &str,
    rules: Rules,
    place: usize,
) -> Option<(Sudoku, Vec<Line<'_>>)> {
    let mut reader = reader(text, rules);
    for _ in 0..place {
        reader.next()?.ok()?;
    }
    reader.cells = Some(Vec::new());
    let puzzle = reader.next()?.ok().filter(|puzzle| puzzle.marks.is_empty())?;
    Some((puzzle, reader.cells?))
}

pub(crate) fn puzzles(
    text: &str,
    rules: Rules,
) -> impl Iterator<Item = Result<Sudoku, ParseError>> {
    let mut reader = reader(text, rules);
    let place = lines(text).next().map_or((1, 0..0), |line| (line.number(), line.span()));
    let none = ParseError::new(place.0, place.1, "there is no puzzle here", FORMS);
    let mut ahead = reader.next().or(Some(Err(none)));
    std::iter::from_fn(move || {
        let mut puzzle = ahead.take()?;
        if let Ok(puzzle) = &mut puzzle {
            puzzle.is_of_saved_game = reader.has_sections;
            ahead = reader.next();
        }
        // Regions or cages follow the clues that they belong to, which must then get no answer.
        ahead.take_if(|next| next.as_ref().is_err_and(Variant::is_cause_of)).or(Some(puzzle))
    })
}

fn opens_puzzle(line: Line<'_>) -> bool {
    line::section(line).is_some_and(|name| name.eq_ignore_ascii_case("puzzle"))
}

fn characters(word: Line<'_>) -> Vec<Line<'_>> {
    word.characters().map(|(_, cell)| cell).collect()
}

/// Fails if these cells are the layout of another kind of sudoku.
fn require_plain(cells: &[Line<'_>]) -> Result<(), ParseError> {
    let texts: Vec<_> = cells.iter().map(|cell| cell.text()).collect();
    Variant::drawn_in(&texts).map_or(Ok(()), |variant| Err(variant.refuse(cells[0])))
}

impl<'a, L: Iterator<Item = Line<'a>> + Clone> Reader<'a, L> {
    /// Some collections start with it. It is no row, since the line below is not as long.
    fn skip_number_of_puzzles(&mut self) {
        while self.lines.next_if(|&line| is_comment(line)).is_some() {}
        let rows = Vec::from_iter(self.rows_below().take(2));
        if let [first, second] = rows[..]
            && first.text().len() < 9
            && first.text().bytes().all(|byte| byte.is_ascii_digit())
            && self.width(first).abs_diff(self.width(second)) > 1
        {
            self.lines.next_if_eq(&first);
        }
    }

    fn next(&mut self) -> Option<Result<Sudoku, ParseError>> {
        loop {
            let line = self.lines.next()?;
            let puzzle = match line::common(line.text()) {
                Some(clues) => {
                    if let Some(cells) = &mut self.cells {
                        *cells = characters(part_of(line, 0..clues.len()));
                    }
                    Ok(Sudoku::new(self.shape(9, 3), clues.into(), Symbols::DIGITS, true))
                }
                None => match self.starting_at(line).transpose() {
                    Some(puzzle) => puzzle,
                    None => continue,
                },
            };
            return Some(puzzle);
        }
    }

    /// The puzzle that starts on this line, unless the line is to be passed over.
    fn starting_at(&mut self, line: Line<'a>) -> Result<Option<Sudoku>, ParseError> {
        if is_comment(line) {
            return Ok(None);
        }
        if line.text().len() > LONGEST_LINE {
            return Err(line.error("this line is too long", FORMS));
        }
        let word = line::long_word(line);
        // A remark after a puzzle may call it anything.
        let named = Variant::named_in(line).filter(|_| word.is_none() || line::is_link(line));
        if let Some(variant) =
            named.filter(|&kind| kind != Variant::Diagonal || self.rules == Rules::Classic)
        {
            return Err(variant.refuse(line));
        } else if self.has_sections && line::section(line).is_some() {
            while !opens_puzzle(line)
                && self.lines.next_if(|&next| line::section(next).is_none()).is_some()
            {}
            return Ok(None);
        } else if let Some(marks) = self.marks(line).transpose()? {
            return Ok(Some(self.marked(marks)));
        } else if let Some(word) = word.or_else(|| self.short_word(line)) {
            line::long_words(line).try_for_each(|other| require_plain(&characters(other)))?;
            // A link may hold the player's state as well.
            let second = line::long_words(line).filter(line::has_blank).nth(1);
            if let Some(second) = second.filter(|_| !line::is_link(line)) {
                return Err(second.error("a second puzzle starts here", "one on each line"));
            }
            return self.puzzle(&characters(word), None, true).map(Some);
        } else if line::is_link(line)
            && fields(line)
                .any(|field| field.text().len() > *SIZES.end() && !field.text().contains('-'))
        {
            return Err(line.error(
                "this link holds no grid that can be read",
                "one with a character for each cell",
            ));
        }
        let line = row::without_code(with_tabs(self.text, line));
        let cells = row::cells(line);
        let is_row = SIZES.contains(&cells.len());
        // Empty rows below a table are too few for a grid.
        let is_tail = || {
            is_row
                && cells.iter().all(|cell| cell.text().is_empty())
                && self.rows_below().take(cells.len()).count() + 1 < cells.len()
        };
        if self.is_passed_over(line, &cells)
            || self.is_gap(&cells, &[])
            || is_tail()
            || self.is_header(&cells)
        {
            return Ok(None);
        }
        match size_of(cells.len()) {
            Some(_) if !(is_row && self.is_row_of_grid(line)) => self.puzzle(&cells, None, true),
            _ if is_row => self.grid(line, cells),
            _ => {
                let word = fields(line).map(|word| word.text().chars().count()).max();
                let found = word.filter(|&word| word > *SIZES.end()).unwrap_or(cells.len());
                Err(match SAMURAI_CELLS.contains(&found) {
                    true => Variant::Samurai.refuse(line),
                    false => line.error(format!("found {}", plural(found, "cell")), FORMS),
                })
            }
        }
        .map(Some)
    }

    /// Whether these cells number the columns of a whole grid below them, as pandas does.
    fn is_header(&self, cells: &[Line<'a>]) -> bool {
        let rows = || self.rows_below().take_while(|&row| self.width(row) == cells.len());
        SIZES.contains(&cells.len())
            && row::is_numbering(cells.iter())
            && rows().count() == cells.len()
    }

    /// Whether a line with these cells is a rule or a caption.
    fn is_passed_over(&self, line: Line<'a>, cells: &[Line<'a>]) -> bool {
        let (size, is_row) = (cells.len(), SIZES.contains(&cells.len()));
        if line.text().starts_with("```") {
            return true;
        } else if row::is_rule(line) {
            return !is_row || !self.is_blank_row(line, size, &[]);
        }
        let is_lettered =
            |size| cells.iter().all(|cell| Symbols::LETTERS.digit(cell.text(), size).is_some());
        let has_row_below =
            || self.rows_below().next().is_some_and(|below| self.width(below) == size);
        let is_cells = is_row && (size > 9 || is_lettered(size)) && has_row_below()
            || size_of(size).is_some_and(|size| size <= 9 && is_lettered(size));
        is_caption(line) && (!is_cells || is_prose(line))
    }

    /// The pencil marks that start on this line, if there are any. Their other lines are passed.
    fn marks(&mut self, line: Line<'a>) -> Option<Result<Marks, ParseError>> {
        let rows = || [line].into_iter().chain(self.rows_below().filter(|&row| !is_comment(row)));
        let (marks, height) = match (pencil::by_word(rows()), line.text().len()) {
            _ if row::is_rule(line) => return None,
            (Some((marks, height)), _) => (Ok(marks), height),
            (None, 81)
                if line::is_row_of_marks(&Vec::from_iter(
                    line.text().bytes().map(|byte| byte.saturating_sub(b'0')),
                )) =>
            {
                let rows = rows().take(9).take_while(|row| row.text().len() == 81);
                (pencil::by_place(&Vec::from_iter(rows.flat_map(characters)))?, 9)
            }
            // The cells of size 6, which are no square.
            _ => (
                pencil::by_place(&characters(fields(line).find(|word| word.text().len() == 216)?))?,
                1,
            ),
        };
        let last = rows().nth(height - 1)?;
        while self.lines.next_if(|row| row.number() <= last.number()).is_some() {}
        Some(marks)
    }

    fn marked(&mut self, marks: Marks) -> Sudoku {
        let size = marks.len().isqrt();
        let clue = |&digits: &u64| if digits.is_power_of_two() { digits.ilog2() as u8 } else { 0 };
        let clues = marks.iter().map(clue).collect();
        Sudoku {
            marks,
            ..Sudoku::new(self.shape(size, usual_box_width(size)), clues, Symbols::DIGITS, true)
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
        let has_boxes = || {
            let mut within = self.lines.clone().take_while(|below| Some(below) != rows.last());
            within.any(|below| row::is_rule(below) && below.text().contains("-+-"))
        };
        match digits {
            Some(digits) => {
                rows.len() == width && (digits.iter().all(|&digit| digit == 0) || has_boxes())
            }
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

    /// Whether a row is an empty one of a spreadsheet, in a grid that has a character for its blanks.
    fn is_gap(&self, row: &[Line<'a>], above: &[Line<'a>]) -> bool {
        let is_empty = |cell: &Line<'_>| cell.text().is_empty();
        let is_written =
            |cell: &Line<'_>| !is_empty(cell) && Symbols::Numbers.digit(cell.text(), 0) == Some(0);
        let below = self.rows_below().take(row.len()).flat_map(row::cells);
        !row.is_empty()
            && row.iter().all(is_empty)
            && above.iter().copied().chain(below).any(|cell| is_written(&cell))
    }

    /// Whether every row of the grid that starts with these cells ends with a separator.
    fn has_margin(&self, first: &[Line<'a>]) -> bool {
        let (size, ends_empty) = (first.len() - 1, |cells: &[Line<'_>]| {
            cells.last().is_some_and(|last| last.text().is_empty())
        });
        let rows = || {
            self.rows_below()
                .map(|row| row::cells(with_tabs(self.text, row)))
                .take_while(|row| row.len() == first.len())
        };
        SIZES.contains(&size)
            && size.isqrt().pow(2) == size
            && ends_empty(first)
            && rows().take(size).all(|row| ends_empty(&row))
            && rows().take(size + 1).count() != size
    }

    fn grid(&mut self, first: Line<'a>, mut cells: Vec<Line<'a>>) -> Result<Sudoku, ParseError> {
        let has_margin = self.has_margin(&cells);
        cells.truncate(cells.len() - usize::from(has_margin));
        let (size, box_width, mut last) = (cells.len(), row::box_width(first, &cells), first);
        let as_first = || format!("{size}, as in the row on line {}", first.number());
        while cells.len() < size * size {
            // A samurai has 18 cells in its first rows, or 21 with something in its gaps.
            let is_samurai = |cells: &[Line<'_>]| {
                matches!((size, cells.len() / size), (18, 6) | (21, 9 | 18))
                    && cells.iter().all(|cell| {
                        cell.text().len() < 2
                            && !cell.text().contains(|c: char| c.is_alphabetic() && c != 'x')
                    })
            };
            let Some(line) = self.lines.next() else {
                if is_samurai(&cells) {
                    return Err(Variant::Samurai.refuse(first));
                }
                let cause = format!("this grid ends after {}", plural(cells.len() / size, "row"));
                return Err(last.error_after(cause, format!("{size}, as a row has {size} cells")));
            };
            last = with_tabs(self.text, line);
            if is_comment(line) || row::is_rule(line) && !self.is_blank_row(line, size, &cells) {
                continue;
            }
            let mut row = row::cells(last);
            if self.is_gap(&row, &cells) {
                continue;
            }
            row.pop_if(|last| has_margin && last.text().is_empty());
            if row.len() != size && is_samurai(&cells) {
                return Err(Variant::Samurai.refuse(first));
            } else if row.len() != size {
                return Err(line.error(format!("found {}", plural(row.len(), "cell")), as_first()));
            }
            cells.extend(row);
        }
        // The numbers of the columns and the rows, around an empty corner.
        if cells[0].text().is_empty()
            && SIZES.contains(&(size - 1))
            && row::is_numbering(cells[1..size].iter())
            && row::is_numbering(cells.iter().step_by(size).skip(1))
        {
            cells = cells.chunks(size).skip(1).flat_map(|row| &row[1..]).copied().collect();
        }
        self.puzzle(&cells, box_width, false)
    }

    fn puzzle(
        &mut self,
        cells: &[Line<'a>],
        box_width: Option<usize>,
        is_line: bool,
    ) -> Result<Sudoku, ParseError> {
        if let Some(marks) = pencil::by_place(cells) {
            return Ok(self.marked(marks?));
        }
        require_plain(cells)?;
        if let Some(kept) = &mut self.cells {
            *kept = cells.to_vec();
        }
        let size = cells.len().isqrt();
        let symbols = Symbols::of(size, cells.iter().map(|cell| cell.text()));
        let shape = self.shape(size, box_width.unwrap_or(usual_box_width(size)));
        let mut puzzle = Sudoku::new(shape, digits(cells, symbols, size)?.into(), symbols, is_line);
        if puzzle.shape.box_width == size {
            let cause = format!("a grid of size {size} has no boxes, so only its lines count");
            puzzle.warnings.push(cells[0].error(cause, "a size that is not prime, for boxes"));
        }
        Ok(puzzle)
    }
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
