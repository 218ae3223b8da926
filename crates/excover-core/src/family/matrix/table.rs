//! Builds the problem of a table, row by row.

use std::ops::ControlFlow;

use exact_cover::{ItemId, Problem};
use puzzle_model::{ParseError, add_option, plural, quoted};

use super::headings::{self, Headings};
use super::rows::{Row, Rows};
use super::{cell, column_name, with_items};
use crate::family::Reading;

/// More than are ever shown, and too few to fill the memory.
const MOST_WARNINGS: usize = 20;

/// The problem, and the label of each row if there are any.
pub fn read(
    text: &str,
    reading: &Reading,
    warnings: &mut Vec<ParseError>,
) -> Result<(Problem, Vec<String>), ParseError> {
    let rows = Rows::new(text);
    let Headings { start, columns, names, has_labels, omits_zeros, .. } =
        headings::read(&rows, reading, warnings)?;
    let fault = |(cause, expected): (String, String)| rows.error(start, None, cause, &expected);

    let name = |column: usize| names.get(column).filter(|name| !name.is_empty());
    let (costs, items): (Vec<_>, Vec<_>) = columns
        .clone()
        .skip(usize::from(has_labels))
        .partition(|&column| name(column).is_some_and(|name| name.eq_ignore_ascii_case("cost")));
    if costs.len() > 1 {
        return Err(fault(("several columns are named `cost`".into(), "one".into())));
    }
    let item_names = items
        .iter()
        .enumerate()
        .map(|(item, &column)| name(column).cloned().unwrap_or_else(|| column_name(item)));
    let mut builder = with_items(item_names, reading.secondary).map_err(fault)?;

    let (mut labels, mut held, mut blank_rows) = (Vec::new(), Vec::new(), Vec::new());
    let mut add = |row: Row<'_>| {
        let mut warn = |start, cause: &str, expected| {
            if warnings.len() < MOST_WARNINGS {
                warnings.push(rows.error(start, None, cause.to_owned(), expected));
            }
        };
        if row.filled().next().is_none() {
            blank_rows.extend((omits_zeros && !has_labels).then_some(row.start));
            return Ok(());
        }
        let whole = |cause: String, expected: &str| rows.error(row.start, None, cause, expected);
        let too_large =
            |error: exact_cover::BuildError| whole(error.to_string(), "a smaller problem");
        for start in blank_rows.drain(..) {
            warn(
                start,
                "took this as a row of zeros, which keeps its number",
                "no empty rows where blanks stand for 0",
            );
            builder.option(None::<ItemId>).map_err(too_large)?;
        }
        if row.cells.len() < columns.end {
            return Err(whole(
                format!("found {}", plural(row.cells.len(), "cell")),
                &format!("{}, as in the widest row", columns.end),
            ));
        }
        let bad = |column: usize, what: String, expected| {
            rows.error(
                row.start,
                Some((&row.cells, column)),
                format!("{} {what}", quoted(row.cells[column])),
                expected,
            )
        };
        held.clear();
        for (item, &column) in items.iter().enumerate() {
            let hint =
                "0 or 1, TRUE or FALSE, or a blank; labels come first, and costs under `cost`";
            let is_held = cell::bit(row.cells[column])
                .ok_or_else(|| bad(column, "is neither 0 nor 1".into(), hint))?;
            held.extend(is_held.then(|| ItemId::new(item)));
        }
        let cost = costs.first().map(|&column| {
            if rows.delimiter == b';' && cell::may_be_thousands(row.cells[column], '.') {
                warn(
                    row.start,
                    "took the point in this cost as a decimal one",
                    "no marks between thousands",
                );
            }
            cell::cost(row.cells[column]).map_err(|why| {
                bad(column, format!("is no cost: {why}"), "a number such as 1200, -3 or 12.50")
            })
        });
        if held.first().is_some_and(|first| first.index() + reading.secondary >= items.len()) {
            warn(row.start, "this row has no primary item, so it is never chosen", "at least one");
        }
        labels.extend(has_labels.then(|| cell::one_line(row.cells[columns.start])));
        add_option(&mut builder, held.iter().copied(), cost.transpose()?).map_err(too_large)
    };
    let ended = rows.each(|row| match row.start >= start && !row.is_comment() {
        true => add(row).map_or_else(ControlFlow::Break, ControlFlow::Continue),
        false => ControlFlow::Continue(()),
    });
    ended.break_value().map_or(Ok(()), Err)?;
    let problem =
        builder.build().map_err(|error| fault((error.to_string(), "a smaller problem".into())))?;
    Ok((problem, labels))
}
