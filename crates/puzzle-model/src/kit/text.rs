//! Small jobs in reading and writing text that every family has.

use std::collections::HashSet;

use exact_cover::{OptionId, ParseError};

use crate::{InputError, Line};

const MOST_TITLE_LINES: usize = 5;

/// A user's text in backquotes, cut short if it is long, and safe to show on a terminal.
pub fn quoted(text: &str) -> String {
    ParseError::quote(text)
}

/// A number with its noun: `1 cell`, `2 cells`.
pub fn plural(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// The fault of a text that holds nothing.
pub fn empty_input(expected: &str) -> InputError {
    InputError::new(1, 0..0, "the input is empty", expected)
}

/// Makes sure that an answer has the right number of rows, cells or the like.
///
/// # Errors
///
/// At the first one too many, or after the last (after `within`, if there is none).
pub fn expect_count(
    found: &[Line<'_>],
    wanted: usize,
    noun: &str,
    within: Option<Line<'_>>,
) -> Result<(), InputError> {
    if found.len() == wanted {
        return Ok(());
    }
    let (cause, expected) = (format!("found {}", plural(found.len(), noun)), wanted.to_string());
    Err(match (found.get(wanted), found.last().copied().or(within)) {
        (Some(extra), _) => extra.error(cause, expected),
        (None, Some(last)) => last.error_after(cause, expected),
        (None, None) => InputError::new(1, 0..0, cause, expected),
    })
}

/// Steps over a few title lines above the data, and returns a warning for each. Lines that no
/// data follows are left in place, to be refused for what they are.
pub fn skip_titles<'a>(
    lines: &mut (impl Iterator<Item = Line<'a>> + Clone),
    is_title: impl Fn(Line<'a>) -> bool,
) -> Vec<InputError> {
    let titles = lines.clone().take(MOST_TITLE_LINES + 1).position(|line| !is_title(line));
    let warn = |line: Line<'_>| line.error(format!("skipped {line} as a title"), "only the puzzle");
    lines.take(titles.unwrap_or(0)).map(warn).collect()
}

/// Whether a character is one of those that outlines are drawn with.
pub fn is_frame(character: char) -> bool {
    ('\u{2500}'..='\u{257f}').contains(&character)
}

/// A test of whether an option is to be marked: there is another solution, and it lacks it.
pub fn differences(other: Option<&[OptionId]>) -> impl Fn(OptionId) -> bool + use<> {
    let shared: Option<HashSet<OptionId>> = other.map(|other| other.iter().copied().collect());
    move |option| shared.as_ref().is_some_and(|shared| !shared.contains(&option))
}

/// The numbers of a size such as `6x10` or `3 × 4 × 5`. One too large to hold becomes `usize::MAX`.
pub fn dimensions(text: &str) -> Option<Vec<usize>> {
    let side = |digits: &str| {
        let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        is_number.then(|| digits.parse().unwrap_or(usize::MAX))
    };
    text.split(['x', 'X', '×']).map(str::trim).map(side).collect()
}
