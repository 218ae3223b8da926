//! What is wrong with a text, and where.

use std::ops::Range;

use super::lex::Word;

/// A fault at a place in a text: DLX text here, or any input of a program built on this crate.
///
/// ```
/// use exact_cover::Problem;
///
/// let text = "a b\na\nb c\n";
/// let error = Problem::from_dlx(text).unwrap_err();
/// assert_eq!((error.line(), &text[error.span()]), (3, "c"));
/// assert_eq!(error.cause(), "unknown item `c`");
/// assert_eq!(error.expected(), "one of the items named on line 1");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}; expected {expected}")]
pub struct ParseError {
    line: usize,
    span: Range<usize>,
    cause: String,
    expected: String,
}

impl ParseError {
    /// A fault on a line, counted from 1, at these bytes of the whole text. Control characters are
    /// escaped, since the messages may quote the user's file to a terminal.
    #[cold]
    pub fn new(
        line: usize,
        span: Range<usize>,
        cause: impl AsRef<str>,
        expected: impl AsRef<str>,
    ) -> Self {
        let printable = |text: &str| escaped(text.chars(), char::is_control);
        Self {
            line,
            span,
            cause: printable(cause.as_ref()),
            expected: printable(expected.as_ref()),
        }
    }

    /// Someone's text as a message shows it: in backquotes, short, and with nothing invisible.
    pub fn quote(text: &str) -> String {
        quoted(text)
    }

    pub(super) fn at(place: Word<'_>, cause: impl AsRef<str>, expected: impl AsRef<str>) -> Self {
        Self::new(place.line, place.span(), cause, expected)
    }

    /// The line of the fault, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The bytes of the text that are at fault.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// What is wrong.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// What would have been right, worded to follow "expected".
    pub fn expected(&self) -> &str {
        &self.expected
    }
}

/// Someone's text made fit for a message: short, on one line, and with nothing invisible in it.
pub(super) fn quoted(text: &str) -> String {
    const MOST_SHOWN: usize = 48;
    let mut characters = text.chars();
    let may_hide = |c: char| !c.is_alphanumeric() && !c.is_ascii_graphic();
    let shown = escaped(characters.by_ref().take(MOST_SHOWN), may_hide);
    format!("`{shown}{}`", if characters.next().is_some() { "..." } else { "" })
}

fn escaped(characters: impl Iterator<Item = char>, is_suspect: impl Fn(char) -> bool) -> String {
    let mut text = String::new();
    for character in characters {
        if is_suspect(character) {
            text.extend(character.escape_debug());
        } else {
            text.push(character);
        }
    }
    text
}
