//! Tells the titles and the header of a table from its rows of data.

use std::collections::HashSet;
use std::ops::ControlFlow;

use puzzle_model::ParseError;

use super::cell::{bit, is_mark, names_costs, number, one_line};
use super::rows::{Row, Rows};
use super::survey::Survey;

const MOST_ROWS_ABOVE: usize = 12;
/// Enough to tell which columns hold zeros and ones.
const SAMPLED_ROWS: usize = 200;

/// A row above the data.
pub struct Above {
    pub cells: Vec<String>,
    pub start: usize,
    pub is_comment: bool,
}

/// Whether these are 0, 1, 2 and so on, or 1, 2, 3 and so on.
pub fn is_numbering<'a>(cells: impl Iterator<Item = &'a str> + Clone) -> bool {
    [0_usize, 1]
        .into_iter()
        .any(|first| cells.clone().zip(first..).all(|(cell, number)| cell.parse() == Ok(number)))
}

/// Whether a row could be no data: it is words, or numbers that can only be names.
fn is_heading(row: &Row<'_>, sample: &Survey, is_nested: bool) -> bool {
    let filled = row.filled();
    let (cells, bits) =
        (filled.clone().count(), filled.clone().filter(|cell| bit(cell).is_some()).count());
    let beyond_label = filled.clone().skip(usize::from(cells > 1 && !row.cells[0].is_empty()));
    let are_distinct = || filled.clone().collect::<HashSet<_>>().len() == cells;
    if beyond_label.clone().all(|cell| bit(cell).is_some()) {
        false
    } else if beyond_label.clone().all(|cell| number(cell).is_some()) {
        let are_names = is_numbering(filled.clone())
            || is_numbering(beyond_label)
            || bits == 0 && are_distinct();
        are_names && !is_nested
    } else {
        let has_text_apart = bits > 0 && among_bits(row, sample).all(|cell| bit(cell).is_some());
        beyond_label.clone().any(names_costs) || 2 * bits < cells && !has_text_apart
    }
}

/// The cells of a row in the columns that hold zeros and ones, but for the first, which may be labels.
fn among_bits<'a>(row: &Row<'a>, sample: &Survey) -> impl Iterator<Item = &'a str> {
    let cells = row.cells.iter().zip(&sample.columns).skip(1);
    cells.filter(|(_, column)| column.bits > 0).map(|(&cell, _)| cell)
}

/// Whether a row is data, given that the one above it could be the header.
fn continues(header: &Above, row: &Row<'_>, sample: &Survey, delimiter: u8) -> bool {
    let is_named = |at: usize| header.cells.get(at).is_some_and(|name| !name.is_empty());
    let is_full = header.cells.len() == row.cells.len()
        && (1..sample.columns.len()).all(|at| sample.column(at).bits == 0 || is_named(at));
    // Words and a row of numbers could as well be a title and a header, but for a name of costs.
    let is_sure = delimiter != b' ' || header.cells.iter().any(|name| names_costs(name));
    let has_number = || row.filled().skip(1).any(|cell| number(cell).is_some());
    is_full && is_sure && (has_number() || among_bits(row, sample).all(is_mark))
}

/// The rows above the data, and where that starts.
///
/// # Errors
///
/// There is no data.
pub fn rows_above(
    rows: &Rows<'_>,
    has_header: Option<bool>,
) -> Result<(Vec<Above>, usize), ParseError> {
    let (mut above, sample) = (Vec::<Above>::new(), Survey::of(rows, 0, SAMPLED_ROWS));
    let start = rows.each(|row| {
        let filled = row.filled().count();
        let is_header = |last: &&Above| {
            !last.is_comment && last.cells.iter().filter(|cell| !cell.is_empty()).count() > 1
        };
        let header = above.last().filter(is_header);
        let is_data = header.is_some_and(|header| {
            // Under a header, a label alone is a row of blanks.
            filled == 1 && header.cells.len() == row.cells.len()
                || continues(header, &row, &sample, rows.delimiter)
        });
        let is_one_column = sample.columns.len() == 1 && !above.is_empty();
        let is_wanted = has_header == Some(true) && header.is_none() && !is_one_column;
        // What pandas writes above an index and few unnamed columns.
        let is_numbered = has_header.is_none()
            && matches!(row.cells[..], ["", "0"] | ["", "0", "1"])
            && header.is_none()
            && sample.column(0).filled() + 1 >= sample.rows.max(2);
        let is_above = row.is_comment()
            || is_wanted
            || is_numbered
            || !is_data && is_heading(&row, &sample, rows.is_nested);
        if filled > 0 && (above.len() == MOST_ROWS_ABOVE || !is_above) {
            return ControlFlow::Break(row.start);
        }
        let mut cells: Vec<_> = row.cells.iter().map(|cell| one_line(cell)).collect();
        if row.is_comment() {
            cells[0] = cells[0][1..].trim().to_owned();
            cells.drain(..usize::from(cells[0].is_empty() && rows.delimiter == b' '));
        }
        above.extend((filled > 0).then_some(Above {
            cells,
            start: row.start,
            is_comment: row.is_comment(),
        }));
        ControlFlow::Continue(())
    });
    match start {
        ControlFlow::Break(start) => Ok((above, start)),
        ControlFlow::Continue(()) => {
            let start = above.last().map_or(0, |last| last.start);
            Err(rows.error(start, None, "there is no row of data".into(), "rows of 0 and 1"))
        }
    }
}
