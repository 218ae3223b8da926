//! Small jobs in reading and writing text that every family has.

use std::borrow::Cow;
use std::collections::HashSet;

use exact_cover::OptionId;

use crate::{Line, ParseError};

const MOST_TITLE_LINES: usize = 5;

/// A user's text in backquotes, cut short if it is long, and safe to show on a terminal.
pub fn quoted(text: &str) -> String {
    ParseError::quote(text)
}

/// The text with its control characters, but for tabs and newlines, spelled out as in `\u{1b}`.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_unsafe = |letter: char| letter.is_control() && !matches!(letter, '\n' | '\t');
    let is_plain = text.bytes().fold(true, |all, byte| all & (b' '..=b'~').contains(&byte));
    if is_plain || !text.contains(is_unsafe) {
        return Cow::Borrowed(text);
    }
    let spell = |letter: char| match is_unsafe(letter) {
        true => letter.escape_unicode().to_string(),
        false => letter.to_string(),
    };
    Cow::Owned(text.chars().map(spell).collect())
}

/// A number with its noun: `1 cell`, `2 cells`.
pub fn plural(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// The fault of a text that holds nothing.
pub fn empty_input(expected: &str) -> ParseError {
    ParseError::new(1, 0..0, "the input is empty", expected)
}

/// The rows, cells or the like of an answer, which must be as many as are wanted.
///
/// # Errors
///
/// At the first one too many, or after the last (after `within`, if there is none).
pub fn exactly<'a>(
    wanted: usize,
    noun: &str,
    parts: impl IntoIterator<Item = Line<'a>>,
    within: Option<Line<'_>>,
) -> Result<Vec<Line<'a>>, ParseError> {
    let mut parts = parts.into_iter();
    let found: Vec<_> = parts.by_ref().take(wanted + 1).collect();
    if found.len() == wanted {
        return Ok(found);
    }
    let cause = format!("found {}", plural(found.len() + parts.count(), noun));
    let expected = wanted.to_string();
    Err(match (found.get(wanted), found.last().copied().or(within)) {
        (Some(extra), _) => extra.error(cause, expected),
        (None, Some(last)) => last.error_after(cause, expected),
        (None, None) => ParseError::new(1, 0..0, cause, expected),
    })
}

/// The words that a line has between `separators`. If they are too few, each of their characters
/// is one, since single letters need no spaces between them.
///
/// # Errors
///
/// They are not as many as are wanted.
pub fn words_or_letters<'a>(
    wanted: usize,
    noun: &str,
    line: Line<'a>,
    separators: impl Fn(char) -> bool + Clone,
) -> Result<Vec<Line<'a>>, ParseError> {
    let words = line.split(separators);
    if words.clone().take(wanted).count() == wanted || line.text().contains(is_frame) {
        return exactly(wanted, noun, words, Some(line));
    }
    exactly(wanted, noun, words.flat_map(Line::characters).map(|(_, letter)| letter), Some(line))
}

/// Steps over a few title lines above the data, and returns a warning for each. Lines that no
/// data follows are left in place, to be refused for what they are.
pub fn skip_titles<'a>(
    lines: &mut (impl Iterator<Item = Line<'a>> + Clone),
    is_title: impl Fn(Line<'a>) -> bool,
) -> Vec<ParseError> {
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
