//! Every way a question can end other than with its answer.

use std::fmt::{self, Debug, Display};
use std::sync::Arc;

use puzzle_model::ParseError;
use serde::{Serialize, Serializer};

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Why there is no answer.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A bad input, a damaged record, or a question with no meaning.
    #[error("{0}")]
    Refused(Diagnostic),
    /// The problem cannot be searched in the memory that the process can have.
    #[error("{0}")]
    TooLarge(String),
    /// A later release wrote this record, so it may be sound though it cannot be read.
    #[error("{0}")]
    NewerFormat(String),
    /// The cancel token was set. This says what was known by then.
    #[error("cancelled; {0}")]
    Cancelled(String),
    /// The cancel token was set, and what was written is the best answer known by then. It is
    /// worth keeping.
    #[error("cancelled; {0}")]
    CutShort(String),
    /// The answer that was checked is wrong, as its [`Verdict`](crate::Verdict) has said.
    #[error("wrong: {0}")]
    Wrong(Diagnostic),
    /// A proof could not be written.
    #[error("{0}")]
    Unwritten(String),
    /// Work is left that this call cannot do, such as units without a result.
    #[error("{0}")]
    Unfinished(String),
}

impl Error {
    pub(crate) fn refused(message: impl Display) -> Self {
        Self::Refused(Diagnostic::new(message))
    }

    pub(crate) fn cancelled(known: impl Display) -> Self {
        Self::Cancelled(known.to_string())
    }
}

/// A message for the user, perhaps about a place in a text. It may quote control characters.
#[derive(Clone)]
pub struct Diagnostic {
    message: String,
    place: Option<Box<(ParseError, Arc<String>)>>,
}

impl Diagnostic {
    /// One that has no place in a text.
    pub fn new(message: impl Display) -> Self {
        Self { message: message.to_string(), place: None }
    }

    pub(crate) fn at(name: &str, fault: ParseError, text: &Arc<String>) -> Self {
        let message = format!("{name}: {fault}");
        // A reader may have worked on a copy in which a wide character is several spaces.
        let span =
            text.floor_char_boundary(fault.span().start)..text.ceil_char_boundary(fault.span().end);
        let fault = ParseError::new(fault.line(), span, fault.cause(), fault.expected());
        Self { message, place: Some(Box::new((fault, Arc::clone(text)))) }
    }

    /// The fault, and the whole text that its span refers to.
    pub fn place(&self) -> Option<(&ParseError, &str)> {
        self.place.as_deref().map(|(fault, text)| (fault, text.as_str()))
    }
}

impl Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

/// With its place in UTF-16 units, which is how a page counts.
impl Serialize for Diagnostic {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Located {
            message: String,
            #[serde(flatten)]
            span: Option<Span>,
        }
        #[derive(Serialize)]
        struct Span {
            cause: String,
            from: usize,
            to: usize,
        }
        let located = match self.place() {
            None => Located { message: self.to_string(), span: None },
            Some((fault, text)) => {
                let units = |end: usize| text[..end].encode_utf16().count();
                let (from, to) = (units(fault.span().start), units(fault.span().end));
                let span = Span { cause: fault.cause().to_owned(), from, to };
                Located { message: fault.to_string(), span: Some(span) }
            }
        };
        located.serialize(serializer)
    }
}

/// Without the text, which may be of any size.
impl Debug for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Debug::fmt(&self.message, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_place_holds_whole_characters() {
        let text = Arc::new("a\u{2028}".to_owned());
        let refusal = Diagnostic::at("p", ParseError::new(1, 2..2, "no value", "one"), &text);
        assert_eq!(refusal.place().unwrap().0.span(), 1..4);
    }
}
