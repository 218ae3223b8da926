//! Cuts a table into rows and cells: at its brackets, or at the delimiter that makes most sense of it.

use std::borrow::Cow;
use std::iter::repeat_n;
use std::ops::ControlFlow;

use exact_cover::Problem;
use puzzle_model::{ParseError, line_number};

use super::cell::{bit, is_run, number};
use super::nested;

/// In the order in which a tie is settled. A space stands for any run of white space.
const DELIMITERS: [u8; 5] = *b"\t;,| ";
const SAMPLED_ROWS: usize = 40;

pub struct Rows<'a> {
    text: &'a str,
    /// The text with every byte in its place, plain line ends, and plain spaces if those part the cells.
    plain: Cow<'a, str>,
    pub delimiter: u8,
    /// Whether the last cell of a row is all its digits, run together.
    pub has_runs: bool,
    pub is_nested: bool,
}

/// The cells of one row, without the spaces around them.
pub struct Row<'a> {
    pub cells: Vec<&'a str>,
    /// Where it starts in the text.
    pub start: usize,
}

fn is_padding(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}' | '\x1a')
}

impl Row<'_> {
    pub fn filled(&self) -> impl Iterator<Item = &str> + Clone {
        self.cells.iter().copied().filter(|cell| !cell.is_empty())
    }

    /// Such as NumPy writes above a table.
    pub fn is_comment(&self) -> bool {
        self.cells.first().is_some_and(|first| *first == "#" || first.starts_with("# "))
    }
}

impl<'a> Rows<'a> {
    /// # Errors
    ///
    /// A row is past the limit, or the brackets of a nested list are not those of a matrix.
    pub fn new(text: &'a str) -> Result<Self, ParseError> {
        let sample = &text[..text.floor_char_boundary(1 << 20)];
        if nested::is_nested(sample) {
            let _ = nested::each_row(text, |_, _| ControlFlow::<()>::Continue(()))?;
            return Ok(Self {
                text,
                plain: text.into(),
                delimiter: b',',
                has_runs: false,
                is_nested: true,
            });
        }
        let sense = |delimiter| {
            let (mut rows, mut bits, mut numbers) = (0, 0, 0);
            let _ = Rows::with(sample, delimiter, false).each(|row| {
                bits += row.filled().filter(|cell| bit(cell).is_some()).count();
                numbers += row.filled().filter(|cell| number(cell).is_some()).count();
                rows += 1;
                if rows < SAMPLED_ROWS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
            (bits, numbers)
        };
        let present = DELIMITERS
            .into_iter()
            .rev()
            .filter(|&byte| byte == b' ' || sample.as_bytes().contains(&byte));
        let delimiter = present.max_by_key(|&delimiter| sense(delimiter)).unwrap_or(b' ');

        let (mut runs, mut others, mut has_costs) = (0, 0, false);
        let _ = Rows::with(sample, delimiter, false).each(|row| {
            has_costs |=
                row.cells.len() == 2 && row.filled().any(|cell| cell.eq_ignore_ascii_case("cost"));
            match row.cells[..] {
                [run] | [_, run] if is_run(run) => runs += 1,
                _ => {
                    others += usize::from(
                        row.filled().all(|cell| bit(cell).is_some())
                            && row.filled().next().is_some(),
                    )
                }
            }
            ControlFlow::<()>::Continue(())
        });
        let rows = Self::with(text, delimiter, runs > others && !has_costs);
        rows.require_short().map(|()| rows)
    }

    /// Measures the rows without storing them, since one row could fill the memory.
    fn require_short(&self) -> Result<(), ParseError> {
        const MOST: usize = Problem::MAX_ITEMS;
        let mut reader = csv_core::ReaderBuilder::new().delimiter(self.delimiter).build();
        let (mut at, mut start, mut cells, mut bytes) = (0, 0, 0, 0);
        let mut cell = [0; 4096];
        while at < self.plain.len() && self.plain.len() > MOST {
            let (found, read, written) = reader.read_field(&self.plain.as_bytes()[at..], &mut cell);
            (at, bytes) = (at + read, bytes + written);
            if cells > MOST || bytes > MOST {
                let expected = format!("at most {MOST} cells, and as many bytes in each");
                return Err(self.error(start, None, "this row is too long".into(), &expected));
            } else if let csv_core::ReadFieldResult::Field { record_end } = found {
                (start, cells, bytes) = if record_end { (at, 0, 0) } else { (start, cells + 1, 0) };
            }
        }
        Ok(())
    }

    fn with(text: &'a str, delimiter: u8, has_runs: bool) -> Self {
        let is_line_end = |c| matches!(c, '\u{85}' | '\u{2028}' | '\u{2029}');
        let has_ascii_ends =
            text.is_ascii() || memchr::memchr2(b'\n', b'\r', text.trim().as_bytes()).is_some();
        let stand_in = |c: char| match c {
            ' ' | '\n' | '\r' => None,
            _ if is_line_end(c) && !has_ascii_ends => Some('\n'),
            _ => (delimiter == b' ' && is_padding(c)).then_some(' '),
        };
        let mut plain = Cow::Borrowed(text);
        if (delimiter == b' ' || !has_ascii_ends) && text.contains(|c| stand_in(c).is_some()) {
            let mended =
                |c: char| stand_in(c).map_or(repeat_n(c, 1), |new| repeat_n(new, c.len_utf8()));
            plain = text.chars().flat_map(mended).collect();
        }
        Self { text, plain, delimiter, has_runs, is_nested: false }
    }

    /// Shows `visit` every row but the empty lines.
    pub fn each<B>(&self, mut visit: impl FnMut(Row<'_>) -> ControlFlow<B>) -> ControlFlow<B> {
        if self.is_nested {
            let shown = nested::each_row(self.text, |start, cells| visit(Row { cells, start }));
            // `new` has found the lists sound.
            return shown.unwrap_or(ControlFlow::Continue(()));
        }
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(self.delimiter).has_headers(false).flexible(true);
        let (mut reader, mut record) =
            (builder.from_reader(self.plain.as_bytes()), csv::StringRecord::new());
        // Reading from memory, with rows of any length, cannot fail.
        while reader.read_record(&mut record).unwrap_or(false) {
            let mut cells = Vec::with_capacity(record.len());
            cells.extend(
                record
                    .iter()
                    .map(trimmed)
                    .filter(|cell| self.delimiter != b' ' || !cell.is_empty()),
            );
            if self.has_runs
                && cells.len() <= 2
                && let Some(run) = cells
                    .pop_if(|last| last.len() > 1 && last.bytes().all(|byte| byte.is_ascii_digit()))
            {
                cells.extend((0..run.len()).map(|at| &run[at..=at]));
            }
            let start = record.position().map_or(0, |position| position.byte() as usize);
            if !is_decoration(&cells) {
                visit(Row { cells, start })?;
            }
        }
        ControlFlow::Continue(())
    }

    /// A fault in the row that starts here, and in one of its cells if that is given.
    pub fn error(
        &self,
        start: usize,
        cell: Option<(&[&str], usize)>,
        cause: String,
        expected: &str,
    ) -> ParseError {
        let rest =
            self.plain[self.plain.floor_char_boundary(start)..].trim_start_matches(['\n', '\r']);
        let (start, line) = (
            self.text.len() - rest.len(),
            &rest[..memchr::memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len())],
        );
        let found = cell.and_then(|(cells, column)| {
            cells[..=column].iter().try_fold(0..0, |before, cell| {
                let at = before.end + line[before.end..].find(cell)?;
                Some(at..at + cell.len())
            })
        });
        let span = found.unwrap_or(0..if self.is_nested { line.len().min(1) } else { line.len() });
        ParseError::new(
            line_number(self.text, start),
            start + span.start..start + span.end,
            cause,
            expected,
        )
    }
}

/// Whether a line is empty, or is what Markdown puts around a table or under its header.
fn is_decoration(cells: &[&str]) -> bool {
    let is_stroke = |cell: &&str| cell.bytes().all(|byte| b"-:=+".contains(&byte));
    match cells {
        [] | [""] => true,
        [cell] if cell.starts_with("```") => true,
        _ => cells.iter().all(is_stroke) && cells.iter().any(|cell| cell.len() > 2),
    }
}

/// CSV leaves the quotes on a cell that starts with a space.
fn trimmed(cell: &str) -> &str {
    if cell.len() == 1 && cell.as_bytes()[0].is_ascii_graphic() {
        return cell;
    }
    let inner = cell.trim_matches(is_padding);
    let unquoted = inner.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    unquoted.filter(|_| cell.starts_with(is_padding)).unwrap_or(inner)
}
