//! Reads Dominosa: game IDs of Simon Tatham's collection, and bare grids either way up.

use puzzle_model::kit::{empty_input, plural, skip_titles};
use puzzle_model::{InputError, Line, lines};

use super::contest_input::is_title;
use super::{Dominoes, Dominosa, full_set};

/// The largest set whose grid is within the limit on cells.
const HIGHEST: usize = 998;
const EITHER: &str = "a game ID such as `2:002101122101`, or a grid of numbers";

/// A number, and where it was written.
type Number<'a> = (usize, Line<'a>);

pub(super) fn grids(text: &str) -> impl Iterator<Item = Result<Dominosa, InputError>> {
    // A spreadsheet saves an empty row as its separators.
    let mut lines = lines(text).filter(|line| line.split(is_separator).next().is_some());
    let mut warnings = skip_titles(&mut lines, |line| is_title(line) && !ends_in_id(line));
    let (mut started, mut failed) = (false, false);
    std::iter::from_fn(move || {
        let dominoes = match lines.next().filter(|_| !failed) {
            None if started => return None,
            None => Err(empty_input(EITHER)),
            Some(line) if line.text().contains(':') => game_id(line),
            Some(line) => bare_grid(line, &mut lines),
        };
        (started, failed) = (true, dominoes.is_err());
        Some(
            dominoes.map(|dominoes| Dominosa { dominoes, warnings: std::mem::take(&mut warnings) }),
        )
    })
}

fn is_separator(character: char) -> bool {
    matches!(character, ',' | ';' | '"')
}

fn number(word: Line<'_>) -> Result<Number<'_>, InputError> {
    let digits = word.text().strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    let digits = digits.unwrap_or(word.text());
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(word.error(format!("{word} is not a whole number"), EITHER));
    }
    Ok((digits.parse().unwrap_or(usize::MAX), word))
}

/// Numbers written without separators: single digits, and longer ones in brackets.
fn packed<'a>(
    mut characters: impl Iterator<Item = (char, Line<'a>)>,
) -> Result<Vec<Number<'a>>, InputError> {
    let mut numbers = Vec::new();
    while let Some((character, place)) = characters.next() {
        if character != '[' {
            numbers.push(number(place)?);
            continue;
        }
        let mut value = None;
        numbers.push(loop {
            match (characters.next(), value) {
                (Some((']', _)), Some(value)) => break (value, place),
                (Some((digit @ '0'..='9', _)), _) => {
                    let tens = value.unwrap_or(0usize).saturating_mul(10);
                    value = Some(tens.saturating_add(digit as usize - '0' as usize));
                }
                _ => return Err(place.error("this bracket holds no number", "one such as `[10]`")),
            }
        });
    }
    Ok(numbers)
}

/// The highest number in a game ID. What comes before it is a caption, or the game's web address.
fn highest_in(line: Line<'_>) -> Option<usize> {
    let (head, _) = line.text().rsplit_once(':')?;
    // Letters after the size name a difficulty, which does not change the grid.
    let head = head.trim_end().trim_end_matches(|c: char| c.is_ascii_lowercase());
    head.rsplit(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}

fn after_colon(line: Line<'_>) -> impl Iterator<Item = (char, Line<'_>)> {
    let colon = line.span().start + line.text().rfind(':').unwrap_or(0);
    line.characters().filter(move |&(c, place)| place.span().start > colon && !is_separator(c))
}

/// Whether a line holds a game ID, right or mistyped, rather than a title with a time in it.
fn ends_in_id(line: Line<'_>) -> bool {
    const FEWEST_CELLS: usize = 6;
    let digits = after_colon(line).take_while(|(c, _)| matches!(c, '0'..='9' | '[' | ']'));
    highest_in(line).is_some() && digits.count() >= FEWEST_CELLS
}

fn game_id(line: Line<'_>) -> Result<Dominoes, InputError> {
    let highest = highest_in(line).filter(|&size| size <= HIGHEST).ok_or_else(|| {
        let expected = format!("the highest number, at most {HIGHEST}, before the colon");
        line.error("this is not a game ID", expected)
    })?;
    let numbers = packed(after_colon(line))?;
    let cells = (highest + 1) * (highest + 2);
    if numbers.len() != cells {
        let cause = format!("the game ID has {}", plural(numbers.len(), "number"));
        let expected = format!("{cells}, for {} rows of {}", highest + 1, highest + 2);
        return Err(match numbers.get(cells) {
            Some((_, extra)) => extra.error(cause, expected),
            None => line.error_after(cause, expected),
        });
    }
    build(highest, highest + 2, &numbers, line)
}

fn row(line: Line<'_>) -> Result<Vec<Number<'_>>, InputError> {
    let mut words = line.split(is_separator);
    match (words.next(), words.next()) {
        (Some(only), None) => packed(only.characters()),
        _ => line.split(is_separator).map(number).collect(),
    }
}

fn bare_grid<'a>(
    first: Line<'a>,
    lines: &mut (impl Iterator<Item = Line<'a>> + Clone),
) -> Result<Dominoes, InputError> {
    let mut numbers = row(first)?;
    let columns = numbers.len();
    if !(2..=HIGHEST + 2).contains(&columns) {
        let cause = format!("a grid cannot start with a row of {}", plural(columns, "number"));
        return Err(first.error(cause, format!("2 to {} in a row", HIGHEST + 2)));
    }
    let tall = columns <= HIGHEST + 1 && is_tall(first, lines.clone(), columns);
    let (rows, highest) =
        if tall { (columns + 1, columns - 1) } else { (columns - 1, columns - 2) };
    let mut last = first;
    for read in 1..rows {
        last = lines.next().filter(|line| !line.text().contains(':')).ok_or_else(|| {
            let expected = format!("{} or {} rows of {columns}", columns - 1, columns + 1);
            last.error_after(format!("the grid ends after {}", plural(read, "row")), expected)
        })?;
        let more = row(last)?;
        if more.len() != columns {
            let cause = format!("row {} has {}", read + 1, plural(more.len(), "number"));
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
    let rows: Vec<Line<'a>> = rows.take_while(|line| !line.text().contains(':')).collect();
    let adjacent = rows.iter().zip(first.number()..).take_while(|(l, n)| l.number() == *n).count();
    if rows.len() <= columns || adjacent == columns - 1 && columns > 2 {
        return false;
    }
    let mut census = vec![0; columns];
    let mut too_high_for_wide = false;
    for (index, &line) in rows[..=columns].iter().enumerate() {
        for (number, _) in row(line).unwrap_or_default() {
            too_high_for_wide |= index < columns - 1 && number == columns - 1;
            census[number.min(columns - 1)] += 1;
        }
    }
    adjacent == columns + 1 && columns > 3
        || too_high_for_wide
        || census.iter().all(|&times| times == columns + 1)
}

fn build(
    highest: usize,
    columns: usize,
    numbers: &[Number<'_>],
    first: Line<'_>,
) -> Result<Dominoes, InputError> {
    if let Some((_, place)) = numbers.iter().find(|&&(number, _)| number > highest) {
        let cause = format!("this number is too high for {} by {columns}", numbers.len() / columns);
        return Err(place.error(cause, format!("0 to {highest}")));
    }
    let grid: Vec<_> = numbers.iter().map(|&(number, _)| Some(number as u16)).collect();
    Dominoes::new(columns, &grid, full_set(highest as u16), true)
        .map_err(|error| first.error(error.to_string(), "a smaller grid"))
}
