//! Tells a table's titles, header and labels from its data. Each doubtful choice gets a warning.

use std::collections::HashSet;
use std::ops::{ControlFlow, Range};

use puzzle_model::ParseError;

use super::cell::{bit, number, one_line};
use super::rows::{Row, Rows};
use crate::family::Reading;

const MOST_ROWS_ABOVE: usize = 12;

pub struct Headings {
    /// Where the first row of data starts in the text.
    pub start: usize,
    /// The same for the header, or else for that row.
    pub header_start: usize,
    /// Those that are in use. The first holds the labels, if there are any.
    pub columns: Range<usize>,
    /// By column, or none at all.
    pub names: Vec<String>,
    pub has_labels: bool,
    /// Whether a 0 is never written, so that a row of blanks is a row of zeros.
    pub omits_zeros: bool,
}

/// A row above the data.
struct Above {
    cells: Vec<String>,
    start: usize,
    is_comment: bool,
}

/// What the rows of data have in them.
#[derive(Default)]
struct Survey {
    rows: usize,
    /// The cells of the first row, and the columns that any row fills.
    width: usize,
    filled: Option<Range<usize>>,
    has_zeros: bool,
    has_blanks: bool,
}

/// Whether these are 0, 1, 2 and so on, or 1, 2, 3 and so on.
fn is_numbering<'a>(cells: impl Iterator<Item = &'a str> + Clone) -> bool {
    [0_usize, 1]
        .into_iter()
        .any(|first| cells.clone().zip(first..).all(|(cell, number)| cell.parse() == Ok(number)))
}

/// Whether a row could be no data: it is words, or numbers that can only be names.
fn is_heading(row: &Row<'_>) -> bool {
    let filled = row.filled();
    let (cells, bits) =
        (filled.clone().count(), filled.clone().filter(|cell| bit(cell).is_some()).count());
    let beyond_label = filled.clone().skip(usize::from(cells > 1 && !row.cells[0].is_empty()));
    let has_numbers = beyond_label.clone().all(|cell| number(cell).is_some());
    let are_distinct = || filled.clone().collect::<HashSet<_>>().len() == cells;
    if beyond_label.clone().all(|cell| bit(cell).is_some()) {
        false
    } else if has_numbers {
        is_numbering(filled.clone()) || is_numbering(beyond_label) || bits == 0 && are_distinct()
    } else {
        2 * bits < cells
    }
}

/// The rows above the data, and where that starts.
fn rows_above(rows: &Rows<'_>, has_header: Option<bool>) -> (Vec<Above>, Option<usize>) {
    let mut above: Vec<Above> = Vec::new();
    let start = rows.each(|row| {
        let filled = row.filled().count();
        let last = above.last().filter(|last| !last.is_comment);
        let follows_header =
            last.is_some_and(|last| last.cells.iter().filter(|cell| !cell.is_empty()).count() > 1);
        // Under a header, a label alone is a row of blanks.
        let is_heading = is_heading(&row)
            && !(filled == 1
                && follows_header
                && last.is_some_and(|last| last.cells.len() == row.cells.len()));
        let is_wanted = has_header == Some(true) && !follows_header;
        // What pandas writes above unnamed columns.
        let is_numbered = above.is_empty() && has_header.is_none() && row.cells == ["", "0", "1"];
        if filled > 0
            && (above.len() == MOST_ROWS_ABOVE
                || !(row.is_comment() || is_heading || is_wanted || is_numbered))
        {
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
    (above, start.break_value())
}

fn survey(rows: &Rows<'_>, start: usize) -> Survey {
    let mut survey = Survey::default();
    let _ = rows.each(|row| {
        let is_filled = |cell: &&str| !cell.is_empty();
        let ends = row.cells.iter().position(is_filled).zip(row.cells.iter().rposition(is_filled));
        if let Some((first, last)) = ends.filter(|_| row.start >= start && !row.is_comment()) {
            let so_far = survey.filled.take().unwrap_or(first..first);
            survey.filled = Some(so_far.start.min(first)..so_far.end.max(last + 1));
            survey.width = if survey.rows == 0 { row.cells.len() } else { survey.width };
            survey.rows += 1;
            survey.has_zeros =
                survey.has_zeros || row.filled().skip(1).any(|cell| bit(cell) == Some(false));
            survey.has_blanks |= row.filled().count() < row.cells.len() - 1
                || row.cells[first..last].contains(&"")
                || first > 0 && row.filled().count() == 1;
        }
        ControlFlow::<()>::Continue(())
    });
    survey
}

/// The first cells of a column of the data.
fn column(rows: &Rows<'_>, start: usize, column: usize) -> Vec<String> {
    let mut cells = Vec::new();
    let _ = rows.each(|row| {
        if row.start >= start && !row.is_comment() && row.filled().next().is_some() {
            cells.push(row.cells.get(column).copied().unwrap_or_default().to_owned());
        }
        if cells.len() < 100 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    cells
}

pub fn read(
    rows: &Rows<'_>,
    reading: &Reading,
    warnings: &mut Vec<ParseError>,
) -> Result<Headings, ParseError> {
    let (mut above, start) = rows_above(rows, reading.has_header);
    let Some(start) = start else {
        let start = above.last().map_or(0, |last| last.start);
        return Err(rows.error(start, None, "there is no row of data".into(), "rows of 0 and 1"));
    };
    let mut warn = |start, cause: &str, expected| {
        warnings.push(rows.error(start, None, cause.to_owned(), expected))
    };
    let Survey { rows: height, width, filled, has_zeros, has_blanks } = survey(rows, start);
    let filled = filled.unwrap_or_default();

    let first_cells = column(rows, start, filled.start);
    let first_cells = || first_cells.iter().map(String::as_str);
    let others = first_cells().filter(|cell| bit(cell).is_none()).count();
    let looks_labelled = filled.len() > 1
        && others > 0
        && (2 * others >= first_cells().filter(|cell| !cell.is_empty()).count()
            || is_numbering(first_cells()));

    let fits = |header: &mut Above| {
        let named =
            header.cells.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1);
        // R leaves out the cell above the labels.
        if named + 1 == filled.end
            && header.cells.len() < width
            && (looks_labelled || reading.has_labels == Some(true))
        {
            header.cells.insert(0, String::new());
            return true;
        }
        let is_disabled_row =
            header.is_comment && header.cells.iter().all(|cell| bit(cell).is_some());
        named >= filled.end
            && header.cells.len() <= width.max(filled.end) + 1
            && named <= width.max(filled.end)
            && !is_disabled_row
    };
    let header = above.pop_if(|header| reading.has_header != Some(false) && fits(header));
    for title in above.iter().filter(|title| !title.is_comment) {
        if header.is_none()
            && title.cells.iter().any(|name| name.eq_ignore_ascii_case("cost"))
            && title.cells.iter().filter(|name| !name.is_empty()).count() + 2 >= filled.len()
            && rows.delimiter != b' '
        {
            return Err(rows.error(
                title.start,
                None,
                "this header does not fit the rows".into(),
                "a name for each column",
            ));
        }
        warn(
            title.start,
            "skipped this line as a title",
            "only the table, with a name for each column or for none",
        );
    }
    let (header_start, names) =
        header.map_or((start, Vec::new()), |header| (header.start, header.cells));
    let named = |test: fn(&str) -> bool| {
        names.iter().filter(|name| !name.is_empty()).any(|name| test(name))
    };
    let first_named = names.iter().position(|name| !name.is_empty()).unwrap_or(usize::MAX);
    let last_named = names.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1);
    let columns = filled.start.min(first_named)..filled.end.max(last_named);

    let corner = names.get(columns.start).map(String::as_str);
    let is_index = matches!(corner, Some("" | "Unnamed: 0"));
    let is_costs = corner.is_some_and(|name| name.eq_ignore_ascii_case("cost"));
    let has_labels = reading.has_labels.unwrap_or(
        is_index
            || !is_costs && if columns.start < filled.start { has_zeros } else { looks_labelled },
    );

    if reading.has_header.is_none() {
        if !is_index && named(|name| number(name).is_some()) {
            warn(
                header_start,
                "took this row as the names of the items",
                "--header yes or no, to be sure",
            );
        } else if names.is_empty()
            && columns.len() == 2
            && columns.clone().map(|at| column(rows, start, at).swap_remove(0)).eq(["0", "1"])
        {
            warn(
                start,
                "took this row as data, though it could number the columns",
                "--header yes or no, to be sure",
            );
        }
    }
    if reading.has_labels.is_none() {
        let is_numeric = first_cells().all(|cell| number(cell).is_some());
        if has_labels && (is_numeric && !is_index || others == 0 || columns.start < filled.start) {
            warn(
                start,
                "took the first column as the labels of the rows",
                "--row-labels yes or no, to be sure",
            );
        } else if !has_labels && !is_costs && height == 2 && first_cells().eq(["0", "1"]) {
            warn(
                start,
                "took the first column as data, though it could number the rows",
                "--row-labels yes or no, to be sure",
            );
        }
    }
    let omits_zeros = has_blanks && !has_zeros;
    if names.is_empty() && columns.len() < width {
        warn(start, "left out the blank columns at the sides", "a header, if they are items");
    }
    Ok(Headings { start, header_start, columns, names, has_labels, omits_zeros })
}
