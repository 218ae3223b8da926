//! Builds the problem of a table, row by row.

use std::ops::ControlFlow;

use exact_cover::{BuildError, Cost, ItemId, Problem, ProblemBuilder};
use puzzle_model::{ParseError, plural, quoted};

use super::layout::{self, Layout};
use super::rows::{Row, Rows};
use super::{cell, column_name, with_items};
use crate::family::Reading;

/// More than are ever shown, and too few to fill the memory.
const MOST_WARNINGS: usize = 20;

struct Reader<'a> {
    rows: &'a Rows<'a>,
    reading: &'a Reading,
    layout: Layout,
    primary: usize,
    builder: ProblemBuilder,
    labels: Vec<String>,
    warnings: &'a mut Vec<ParseError>,
    /// The start of a row of blanks, if one follows the last row that was filled.
    blank_row: Option<usize>,
    points: Points,
}

/// What the costs show of whether a point marks decimals or thousands.
#[derive(Default)]
struct Points {
    /// At the first cost such as `1.500`.
    doubt: Option<ParseError>,
    has_decimal_point: bool,
    has_cost_without: bool,
}

/// The problem, and the label of each row if there are any.
pub fn read(
    text: &str,
    reading: &Reading,
    warnings: &mut Vec<ParseError>,
) -> Result<(Problem, Vec<String>), ParseError> {
    let rows = Rows::new(text)?;
    let layout = layout::read(&rows, reading, warnings)?;
    let start = layout.start;
    let fault = |(cause, expected): (String, String)| rows.error(start, None, cause, &expected);
    let name = |column: usize| layout.names.get(column).filter(|name| !name.is_empty()).cloned();
    let names = layout
        .items
        .iter()
        .enumerate()
        .map(|(item, &column)| name(column).unwrap_or_else(|| column_name(item)));
    let builder = with_items(names, reading).map_err(fault)?;

    let (primary, (labels, blank_row, points)) =
        (layout.items.len() - reading.secondary, Default::default());
    let mut reader = Reader {
        rows: &rows,
        reading,
        layout,
        primary,
        builder,
        labels,
        warnings,
        blank_row,
        points,
    };
    let ended = rows.each(|row| match row.start >= start && !row.is_comment() {
        true => reader.add(&row).map_or_else(ControlFlow::Break, ControlFlow::Continue),
        false => ControlFlow::Continue(()),
    });
    ended.break_value().map_or(Ok(()), Err)?;
    // Where a comma marks decimals, it cannot part the cells, and a point marks thousands.
    let Points { doubt, has_decimal_point, has_cost_without } = reader.points;
    let may_group = rows.delimiter == b';' || rows.delimiter != b',' && has_cost_without;
    doubt.filter(|_| may_group && !has_decimal_point).map_or(Ok(()), Err)?;
    let problem = reader
        .builder
        .build()
        .map_err(|error| fault((error.to_string(), "a smaller problem".into())))?;
    Ok((problem, reader.labels))
}

impl Reader<'_> {
    fn add(&mut self, row: &Row<'_>) -> Result<(), ParseError> {
        let (rows, Layout { items, labels, costs, omits_zeros, .. }) = (self.rows, &self.layout);
        if row.filled().next().is_none() {
            self.blank_row =
                self.blank_row.or((*omits_zeros && labels.is_none()).then_some(row.start));
            return Ok(());
        } else if let Some(start) = self.blank_row {
            let cause =
                "blanks stand for 0 here, so this could be a row that takes a number, or a gap";
            return Err(rows.error(start, None, cause.into(), "a 0 in it, or no such row"));
        }
        let whole = |cause: String, expected: &str| rows.error(row.start, None, cause, expected);
        let width =
            items.last().into_iter().chain(labels).chain(costs).max().map_or(0, |last| last + 1);
        if row.cells.len() < width {
            let found = plural(row.cells.len(), "cell");
            return Err(whole(format!("found {found}"), &format!("{width}, as in the widest row")));
        }
        let mut held = Vec::new();
        for (item, &column) in items.iter().enumerate() {
            let expected = "0 or 1, TRUE or FALSE, or a blank; costs go under `cost`";
            let fault = || self.fault(row, column, "is neither 0 nor 1", expected);
            held.extend(cell::bit(row.cells[column]).ok_or_else(fault)?.then(|| ItemId::new(item)));
        }
        if held.first().is_some_and(|first| first.index() >= self.primary)
            && self.warnings.len() < MOST_WARNINGS
        {
            let idle =
                whole("this row has no primary item, so it is never chosen".into(), "at least one");
            if self.reading.refuses_idle_options {
                return Err(idle);
            }
            self.warnings.push(idle);
        }
        self.labels.extend(labels.map(|column| cell::one_line(row.cells[column])));
        let cost = costs.map(|column| self.cost(row, column)).transpose()?;
        let added = self
            .builder
            .option(held)
            .and_then(|option| cost.map_or(Ok(()), |cost| self.builder.set_cost(option, cost)));
        added.map_err(|error| match error {
            BuildError::NegativeCostWithoutPrimary { .. } => whole(
                "this row has a negative cost but no primary item, so it could never be chosen"
                    .into(),
                "a primary column of its own, with a 1 in this row and in a new row that costs 0",
            ),
            _ => whole(error.to_string(), "a smaller problem"),
        })
    }

    fn cost(&mut self, row: &Row<'_>, column: usize) -> Result<Cost, ParseError> {
        let text = row.cells[column];
        if !cell::may_be_thousands(text, '.') {
            self.points.has_decimal_point |= text.contains('.');
            self.points.has_cost_without |= !text.contains('.');
        } else if self.points.doubt.is_none() {
            let cause = "has a point that could mark decimals or thousands";
            self.points.doubt = Some(self.fault(
                row,
                column,
                cause,
                "no marks between thousands, or another number of decimals",
            ));
        }
        cell::cost(text).map_err(|why| {
            self.fault(
                row,
                column,
                &format!("is no cost: {why}"),
                "a number such as 1200, -3 or 12.50",
            )
        })
    }

    fn fault(&self, row: &Row<'_>, column: usize, cause: &str, expected: &str) -> ParseError {
        let cause = format!("{} {cause}", quoted(row.cells[column]));
        self.rows.error(row.start, Some((&row.cells, column)), cause, expected)
    }
}
