//! A problem together with the places in its text that the options came from.

use std::ops::Range;

use super::error::ParseError;
use super::read::read;
use crate::{OptionId, Problem};

impl Problem {
    /// Reads Knuth's DLX text, keeping the names of items and colours.
    ///
    /// The first line names the primary items, as `name`, `times|name` or `least:most|name`, then
    /// optionally `|` and the secondary ones. Every later line is an option, in which
    /// `item:colour` colours a secondary item, and words such as `|12` and `|-0.5` add up to its
    /// cost. A line that starts with `|` is a comment, and so is one that starts with `//`, unless
    /// its first word is an item.
    ///
    /// # Errors
    ///
    /// The first fault in the text, or a problem past the limits.
    pub fn from_dlx(text: &str) -> Result<Self, ParseError> {
        read(text, |_, _| {})
    }
}

/// A problem read from DLX text, and where each of its options was written.
///
/// ```
/// use exact_cover::{DlxSource, OptionId};
///
/// let text = "a | x\n| a comment\n  a   x:red\nx\n";
/// let source = DlxSource::parse(text)?;
/// assert_eq!(source.problem().options().len(), 2);
/// assert_eq!(source.line(OptionId::new(0)), Some(3));
/// assert_eq!(source.span(OptionId::new(0)).map(|span| &text[span]), Some("a   x:red"));
/// assert!(source.ignored_options().eq([OptionId::new(1)]));
/// # Ok::<(), exact_cover::ParseError>(())
/// ```
#[derive(Clone, Debug)]
pub struct DlxSource {
    problem: Problem,
    /// The line and the bytes of each option.
    places: Vec<(usize, Range<usize>)>,
}

impl DlxSource {
    /// Reads the text as [`Problem::from_dlx`] does.
    ///
    /// # Errors
    ///
    /// The first fault in the text, or a problem past the limits.
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        let mut places = Vec::new();
        let problem = read(text, |line, span| places.push((line, span)))?;
        Ok(Self { problem, places })
    }

    /// The problem.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// The line of an option, counted from 1.
    pub fn line(&self, option: OptionId) -> Option<usize> {
        self.places.get(option.index()).map(|(line, _)| *line)
    }

    /// The bytes of the text from an option's first word to its last.
    pub fn span(&self, option: OptionId) -> Option<Range<usize>> {
        self.places.get(option.index()).map(|(_, span)| span.clone())
    }

    /// The options without a primary item. They are never chosen, which deserves a warning.
    pub fn ignored_options(&self) -> impl Iterator<Item = OptionId> {
        self.problem.options().filter(|&option| !self.problem.can_choose(option))
    }
}
