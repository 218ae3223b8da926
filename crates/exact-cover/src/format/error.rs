//! What is wrong with DLX text, and where.

use std::ops::Range;

use super::lex::Word;

/// A fault in DLX text.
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
    #[cold]
    pub(super) fn new(
        place: Word<'_>,
        cause: impl Into<String>,
        expected: impl Into<String>,
    ) -> Self {
        Self {
            line: place.line,
            span: place.span(),
            cause: cause.into(),
            expected: expected.into(),
        }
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

/// Someone's text made fit for a message: short, on one line, and with nothing a terminal obeys.
pub(super) fn quoted(text: &str) -> String {
    const MOST_SHOWN: usize = 60;
    let mut characters = text.chars();
    let mut shown = String::from("`");
    for character in characters.by_ref().take(MOST_SHOWN) {
        match character {
            '\'' | '"' | '\\' => shown.push(character),
            _ => shown.extend(character.escape_debug()),
        }
    }
    shown + if characters.next().is_some() { "...`" } else { "`" }
}
