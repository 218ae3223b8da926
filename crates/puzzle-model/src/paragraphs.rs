//! The runs of lines between empty ones, read one at a time so that a long list takes no memory.

use exact_cover::Problem;

use crate::lines::Lines;
use crate::{Line, ParseError};

/// No board has as many rows, and no solution more options.
const MOST_LINES: usize = Problem::MAX_OPTIONS;

#[derive(Clone, Debug)]
pub(crate) struct Paragraphs<'a> {
    lines: Lines<'a>,
    /// The first line of the next paragraph.
    first: Option<Line<'a>>,
    len: usize,
    lines_left: usize,
    /// Whether each line is read as a paragraph.
    pub(crate) by_line: bool,
    last_line: Option<Line<'a>>,
}

impl<'a> Paragraphs<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        let mut lines = Lines::new(text);
        let (mut len, mut lines_left, mut last_line) = (0, 0, None);
        for line in lines.clone().filter_map(Line::trimmed) {
            len += usize::from(last_line.is_none_or(|above| !follows(line, above)));
            last_line = Some(line);
            lines_left += 1;
        }
        Self {
            first: lines.find_map(Line::trimmed),
            lines,
            len,
            lines_left,
            by_line: false,
            last_line,
        }
    }

    /// How many are left.
    pub(crate) fn len(&self) -> usize {
        if self.by_line { self.lines_left } else { self.len }
    }

    pub(crate) fn first_line(&self) -> Option<Line<'a>> {
        self.first
    }

    /// That of the whole text.
    pub(crate) fn last_line(&self) -> Option<Line<'a>> {
        self.last_line
    }

    /// Moves on by one line, and says whether that ended a paragraph.
    pub(crate) fn skip_line(&mut self) -> bool {
        let Some(above) = self.first else { return true };
        self.first = self.lines.find_map(Line::trimmed);
        let has_ended = self.first.is_none_or(|line| !follows(line, above));
        self.len -= usize::from(has_ended);
        self.lines_left -= 1;
        has_ended || self.by_line
    }

    /// The lines of the next one; none after the last.
    pub(crate) fn read(&mut self) -> Result<Vec<Line<'a>>, ParseError> {
        let mut paragraph = Vec::new();
        while let Some(line) = self.first {
            if paragraph.len() == MOST_LINES {
                return Err(line.error("no solution has so many lines", "an empty line before it"));
            }
            paragraph.push(line);
            if self.skip_line() {
                break;
            }
        }
        Ok(paragraph)
    }
}

fn follows(line: Line<'_>, above: Line<'_>) -> bool {
    above.number() + 1 == line.number()
}
