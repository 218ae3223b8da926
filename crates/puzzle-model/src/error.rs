//! What can go wrong in reading or making a puzzle.

use std::ops::Range;

use exact_cover::ParseError;

/// A fault at a place in a text: in a puzzle, or in an answer to one.
///
/// ```
/// let error = puzzle_model::InputError::new(2, 6..7, "`?` is not a digit", "0 to 9");
/// assert_eq!(error.to_string(), "line 2: `?` is not a digit; expected 0 to 9");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
// Not an alias, since a program may implement one trait for both types.
pub struct InputError(#[from] ParseError);

impl InputError {
    /// A fault on a line, counted from 1, at these bytes of the whole text. Control characters in
    /// the messages are escaped, since they may quote the user's file to a terminal.
    pub fn new(
        line: usize,
        span: Range<usize>,
        cause: impl Into<String>,
        expected: impl Into<String>,
    ) -> Self {
        Self(ParseError::at(line, span, &cause.into(), &expected.into()))
    }

    /// The line, counted from 1.
    pub fn line(&self) -> usize {
        self.0.line()
    }

    /// The place, in bytes of the whole text.
    pub fn span(&self) -> Range<usize> {
        self.0.span()
    }

    /// What is wrong.
    pub fn cause(&self) -> &str {
        self.0.cause()
    }

    /// What would have been right, worded to follow "expected".
    pub fn expected(&self) -> &str {
        self.0.expected()
    }
}

/// Why no puzzle was generated.
///
/// ```
/// let never = exact_cover::CancelToken::new();
/// let error = tiling_model::Domino::generate(10, 0, &never).unwrap_err();
/// assert_eq!(error.to_string(), "the size must be from 1 to 9");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// The family has no puzzles of that size.
    #[error("the size must be from {least} to {most}")]
    #[non_exhaustive]
    Size {
        /// The smallest size.
        least: usize,
        /// The largest size.
        most: usize,
    },
    /// The budget of work ran out.
    #[error("found no puzzle with exactly one solution within the budget; try another seed")]
    Exhausted,
    /// The cancel token was set.
    #[error("stopped before a puzzle with exactly one solution was found")]
    Cancelled,
}
