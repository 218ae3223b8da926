//! Text as people save it, cut into lines and words that remember their place.

use std::fmt;
use std::ops::Range;

use crate::ParseError;

/// A line of a text, or a part of one, with its place. It displays in backquotes, cut short if
/// it is long.
///
/// ```
/// let line = puzzle_model::lines("\r\n 12\u{a0}x \r\n").next().unwrap();
/// let word = line.words().nth(1).unwrap();
/// assert_eq!((word.text(), word.number(), word.span()), ("x", 2, 7..8));
/// assert_eq!(word.to_string(), "`x`");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line<'a> {
    text: &'a str,
    number: usize,
    start: usize,
}

/// The lines that are not blank, trimmed. A line ends at LF, with any CRs before it, or at CR. In a
/// text that has no such lines, it ends at U+0085, U+2028 or U+2029.
pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    Lines::new(text).filter_map(Line::trimmed)
}

/// Each line without its end. Of a run of empty lines, some may be left out.
#[derive(Clone, Debug)]
pub(crate) struct Lines<'a> {
    text: &'a str,
    /// Whether lines may end in U+0085, U+2028 or U+2029.
    has_other_ends: bool,
    start: usize,
    number: usize,
}

impl<'a> Lines<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        let has_ascii_ends =
            memchr::memchr2(b'\n', b'\r', text.trim_matches(is_space).as_bytes()).is_some();
        Self { text, has_other_ends: !has_ascii_ends && !text.is_ascii(), start: 0, number: 1 }
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        let rest = self.text.get(self.start..)?;
        let end = match self.has_other_ends {
            false => memchr::memchr2(b'\n', b'\r', rest.as_bytes()),
            true => rest.find(|c| matches!(c, '\n' | '\r') || is_unicode_line_end(c)),
        };
        let (text, rest) = rest.split_at(end.unwrap_or(rest.len()));
        let line = Line { text, number: self.number, start: self.start };
        let returns = rest.bytes().take_while(|&byte| byte == b'\r').count();
        // Each careless conversion to CR LF adds a CR.
        let (bytes, lines) = match (returns, rest[returns..].chars().next()) {
            (_, Some('\n')) => (returns + 1, 1),
            (0, end) => (end.map_or(1, char::len_utf8), 1),
            _ => (returns, returns),
        };
        self.start += text.len() + bytes;
        self.number += lines;
        Some(line)
    }
}

/// The line, counted from 1, that holds this byte of a text.
pub fn line_number(text: &str, at: usize) -> usize {
    Lines::new(text).take_while(|line| line.start <= at).last().map_or(1, Line::number)
}

/// These bytes of a line's text, with their place.
///
/// # Panics
///
/// They are no slice of it.
pub fn part_of(line: Line<'_>, bytes: Range<usize>) -> Line<'_> {
    line.part(&line.text[bytes])
}

/// A line of `text` with the tabs around it, which stand for empty cells if it has any within, or
/// is a single cell.
pub fn with_tabs<'a>(text: &'a str, line: Line<'a>) -> Line<'a> {
    if !line.text.contains('\t') && line.text.len() > 2 {
        return line;
    }
    let start = text[..line.start].trim_end_matches('\t').len();
    let end = text.len() - text[line.span().end..].trim_start_matches('\t').len();
    Line { text: &text[start..end], start, ..line }
}

pub(crate) fn is_unicode_line_end(character: char) -> bool {
    matches!(character, '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// White space, and what is as invisible: byte-order marks, zero-width spaces, DOS's end of file.
pub(crate) fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}' | '\u{2060}' | '\x1a')
}

impl<'a> Line<'a> {
    /// Its text.
    pub fn text(self) -> &'a str {
        self.text
    }

    /// The number of its line, counted from 1.
    pub fn number(self) -> usize {
        self.number
    }

    /// Its place, in bytes of the whole text.
    pub fn span(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    /// Its parts between spaces.
    pub fn words(self) -> impl Iterator<Item = Line<'a>> + Clone {
        self.split(|_| false)
    }

    /// Its parts between spaces and the given separators; none is empty.
    pub fn split(
        self,
        separates: impl Fn(char) -> bool + Clone,
    ) -> impl Iterator<Item = Line<'a>> + Clone {
        let parts = self.text.split(move |character| is_space(character) || separates(character));
        parts.filter(|part| !part.is_empty()).map(move |part| self.part(part))
    }

    /// Its characters other than spaces, each with its place.
    pub fn characters(self) -> impl Iterator<Item = (char, Line<'a>)> + Clone {
        let visible = self.text.char_indices().filter(|&(_, character)| !is_space(character));
        visible.map(move |(at, found)| (found, self.part(&self.text[at..at + found.len_utf8()])))
    }

    /// A fault at this place.
    pub fn error(self, cause: impl AsRef<str>, expected: impl AsRef<str>) -> ParseError {
        ParseError::new(self.number, self.span(), cause, expected)
    }

    /// A fault just after this place, for something that is missing.
    pub fn error_after(self, cause: impl AsRef<str>, expected: impl AsRef<str>) -> ParseError {
        self.part(&self.text[self.text.len()..]).error(cause, expected)
    }

    /// Without the spaces around it, unless it is blank.
    pub(crate) fn trimmed(self) -> Option<Self> {
        Some(self.part(self.text.trim_matches(is_space))).filter(|line| !line.text.is_empty())
    }

    /// `part` must be a slice of this line's text.
    fn part(self, part: &'a str) -> Self {
        let offset = part.as_ptr().addr() - self.text.as_ptr().addr();
        Self { text: part, number: self.number, start: self.start + offset }
    }
}

impl fmt::Display for Line<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&ParseError::quote(self.text))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_end_counts_once() {
        let found: Vec<_> =
            lines("\u{feff}a\r\n\r\nb\rc\n\t\nd").map(|l| (l.text(), l.number())).collect();
        assert_eq!(found, [("a", 1), ("b", 3), ("c", 4), ("d", 6)]);
        let numbers = |text| lines(text).map(Line::number).collect::<Vec<_>>();
        assert_eq!(numbers("a\r\r\nb\r\r\r\n\r\r\nc\r\rd"), [1, 2, 4, 6]);
        assert_eq!(numbers("a\u{2028}b\u{85}\u{2029}c\n"), [1, 2, 4]);
        assert_eq!(numbers("a\u{2028}b\nc"), [1, 2]);
    }

    #[test]
    fn a_quoted_escape_sequence_stays_text() {
        let line = lines("\x1b[2J").next().unwrap();
        assert_eq!(line.error(line.to_string(), "").cause(), "`\\u{1b}[2J`");
    }
}
