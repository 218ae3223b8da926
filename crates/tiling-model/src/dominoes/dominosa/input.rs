//! Reads Dominosa: game IDs of Simon Tatham's collection, and bare grids either way up.

use std::iter::Peekable;

use puzzle_model::{Line, ParseError, empty_input, lines, plural, skip_titles};

use super::Dominosa;
use crate::dominoes::game_id::{GameId, game_ids, random_seed};
use crate::dominoes::numbers::{
    EITHER, HIGHEST, Number, at_most, is_separator, is_title, number, packed,
};
use crate::dominoes::{Dominoes, full_set};

/// In bytes: many times what the widest grid takes, so that a longer row need not be counted.
const LONGEST_ROW: usize = 1 << 20;

pub(super) fn grids(text: &str) -> impl Iterator<Item = Result<Dominosa, ParseError>> {
    // A spreadsheet saves an empty row as its separators.
    let mut lines = lines(text).filter(|line| line.split(is_separator).next().is_some());
    let titles = lines.clone();
    let skipped =
        skip_titles(&mut lines, |line| is_title(line) && !game_ids(line).any(GameId::is_likely));
    let explained = |(warning, line)| random_seed(line).unwrap_or(warning);
    let mut warnings: Vec<_> = skipped.into_iter().zip(titles).map(explained).collect();
    let (mut started, mut failed, mut follows_shared_line) = (false, false, false);
    let mut ids = None;
    std::iter::from_fn(move || {
        if failed {
            return None;
        }
        let dominoes = loop {
            if let Some((line, rest)) = &mut ids
                && let Some(id) = Peekable::next(rest)
            {
                follows_shared_line |= rest.peek().is_some();
                break from_id(id, *line);
            }
            let Some(line) = lines.next() else {
                return (!std::mem::replace(&mut started, true)).then(|| Err(empty_input(EITHER)));
            };
            match random_seed(line) {
                Some(refusal) => break Err(refusal),
                None if has_id(line) => ids = Some((line, game_ids(line).peekable())),
                None => break bare_grid(line, &mut lines),
            }
        };
        (started, failed) = (true, dominoes.is_err());
        let warnings = std::mem::take(&mut warnings);
        Some(dominoes.map(|dominoes| Dominosa { dominoes, warnings, follows_shared_line }))
    })
}

fn has_id(line: Line<'_>) -> bool {
    game_ids(line).next().is_some()
}

fn from_id(id: GameId<'_>, line: Line<'_>) -> Result<Dominoes, ParseError> {
    let (highest, numbers) = id.read()?;
    build(highest, highest + 2, &numbers, line)
}

/// Its numbers, as far as a grid can hold them, and how many there are.
fn row(line: Line<'_>) -> Result<(Vec<Number<'_>>, usize), ParseError> {
    if line.text().len() > LONGEST_ROW {
        let expected = format!("at most {} numbers", HIGHEST + 2);
        return Err(line.error("this row is too long", expected));
    }
    let mut words = line.split(is_separator);
    match (words.next(), words.next()) {
        (Some(only), None) => at_most(HIGHEST + 2, packed(only)),
        _ => at_most(HIGHEST + 2, line.split(is_separator).map(number)),
    }
}

fn bare_grid<'a>(
    first: Line<'a>,
    lines: &mut (impl Iterator<Item = Line<'a>> + Clone),
) -> Result<Dominoes, ParseError> {
    let (mut numbers, columns) = row(first)?;
    if !(2..=HIGHEST + 2).contains(&columns) {
        let cause = format!("a grid cannot start with a row of {}", plural(columns, "number"));
        return Err(first.error(cause, format!("2 to {} in a row", HIGHEST + 2)));
    }
    let tall = columns <= HIGHEST + 1 && is_tall(first, lines.clone(), columns);
    let (rows, highest) =
        if tall { (columns + 1, columns - 1) } else { (columns - 1, columns - 2) };
    let mut last = first;
    for read in 1..rows {
        last = lines.next().filter(|&line| !has_id(line)).ok_or_else(|| {
            let expected = format!("{} or {} rows of {columns}", columns - 1, columns + 1);
            last.error_after(format!("the grid ends after {}", plural(read, "row")), expected)
        })?;
        let (more, count) = row(last)?;
        if count != columns {
            let cause = format!("row {} has {}", read + 1, plural(count, "number"));
            return Err(last.error(cause, format!("{columns}, as on line {}", first.number())));
        }
        numbers.extend(more);
    }
    build(highest, columns, &numbers, first)
}

/// Whether a grid has one row more than it has columns, rather than one fewer. Empty lines settle
/// that where they can, and its numbers otherwise.
fn is_tall<'a>(first: Line<'a>, rest: impl Iterator<Item = Line<'a>>, columns: usize) -> bool {
    let rows = std::iter::once(first).chain(rest).take(columns + 2);
    let rows: Vec<Line<'a>> = rows.take_while(|&line| !has_id(line)).collect();
    let adjacent = rows.iter().zip(first.number()..).take_while(|(l, n)| l.number() == *n).count();
    if rows.len() <= columns || adjacent == columns - 1 && columns > 2 {
        return false;
    }
    let mut frequencies = vec![0; columns];
    let mut too_high_for_wide = false;
    for (index, &line) in rows[..=columns].iter().enumerate() {
        for (number, _) in row(line).unwrap_or_default().0 {
            too_high_for_wide |= index < columns - 1 && number == columns - 1;
            frequencies[number.min(columns - 1)] += 1;
        }
    }
    adjacent == columns + 1 && columns > 3
        || too_high_for_wide
        || frequencies.iter().all(|&times| times == columns + 1)
}

fn build(
    highest: usize,
    columns: usize,
    numbers: &[Number<'_>],
    first: Line<'_>,
) -> Result<Dominoes, ParseError> {
    if let Some((_, place)) = numbers.iter().find(|&&(number, _)| number > highest) {
        let cause = format!("this number is too high for {} by {columns}", numbers.len() / columns);
        return Err(place.error(cause, format!("0 to {highest}")));
    }
    let grid: Vec<_> = numbers.iter().map(|&(number, _)| Some(number as u16)).collect();
    Dominoes::new(columns, &grid, full_set(highest as u16), true)
        .map_err(|error| first.error(error.to_string(), "a smaller grid"))
}
