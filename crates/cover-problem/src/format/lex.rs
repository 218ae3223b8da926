//! Splits text into lines and words, whichever line ends and spaces it was saved with.

use std::ops::Range;

/// A stretch of the input, which knows where it came from.
#[derive(Clone, Copy)]
pub(super) struct Word<'a> {
    pub(super) text: &'a str,
    pub(super) line: usize,
    pub(super) start: usize,
}

impl Word<'_> {
    pub(super) fn span(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    /// In an option, whether it stands for a cost.
    #[inline]
    pub(super) fn is_cost(self) -> bool {
        self.text.starts_with('|')
    }

    /// What lies before and after the first `mark`, which is ASCII.
    #[inline]
    pub(super) fn split(self, mark: u8) -> Option<(Self, Self)> {
        let at = self.text.bytes().position(|byte| byte == mark)?;
        let after = Self { text: &self.text[at + 1..], start: self.start + at + 1, ..self };
        Some((Self { text: &self.text[..at], ..self }, after))
    }
}

/// Whitespace, and the invisible characters that editors and web pages leave behind.
fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

fn is_line_end(character: char) -> bool {
    matches!(character, '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// Whether the text can stand as the name of an item or a colour.
pub(super) fn is_name(text: &str) -> bool {
    !text.is_empty() && !text.contains(|c| is_space(c) || c == ':' || c == '|')
}

/// Knuth's programs take any one character as a colour, and his benchmarks use these two.
pub(super) fn is_colour(text: &str) -> bool {
    is_name(text) || matches!(text, ":" | "|")
}

/// Whether a line that starts like this is a comment, unless it starts with an item.
pub(super) fn opens_comment(text: &str) -> bool {
    text.starts_with('|') || text.starts_with("//")
}

/// A cursor. As an iterator, it gives the words that are left on its line.
#[derive(Clone)]
pub(super) struct Lexer<'a> {
    text: &'a str,
    at: usize,
    line: usize,
    /// Whether `next_line` has been called, so that the rest of this line is spent.
    started: bool,
    /// Whether the text's lines end in LF or CR. A Unicode separator then still parts two options,
    /// but is prose within a comment, and starts no line that an editor would number.
    has_ascii_lines: bool,
}

impl<'a> Lexer<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        let has_ascii_lines = text.trim_matches(is_space).contains(['\n', '\r']);
        Self { text, at: 0, line: 1, started: false, has_ascii_lines }
    }

    /// At the start of the last line before `end` that is not blank, if it starts with `|`.
    pub(super) fn last_comment(text: &'a str, end: usize) -> Option<Self> {
        let (mut lexer, mut last) = (Self { started: true, ..Self::new(text) }, None);
        loop {
            lexer.skip_spaces();
            if lexer.at < end && lexer.peek().is_some_and(|first| !is_line_end(first)) {
                last = Some(lexer.clone());
            }
            if lexer.at >= end || !lexer.end_line() {
                return last.filter(|line| line.peek() == Some('|'));
            }
        }
    }

    /// Moves to the first word of the next line that is neither blank nor a comment.
    pub(super) fn next_line(&mut self) -> bool {
        self.next_line_or(|_| false)
    }

    /// The same, but also stops at a line that opens with `//` and `is_option`.
    #[inline]
    pub(super) fn next_line_or(&mut self, is_option: impl Fn(Self) -> bool) -> bool {
        loop {
            if std::mem::replace(&mut self.started, true) && !self.end_line() {
                return false;
            }
            self.skip_spaces();
            let rest = self.here().1;
            if !opens_comment(rest) {
                if self.peek().is_some_and(|character| !is_line_end(character)) {
                    return true;
                }
            } else if !rest.starts_with('|') && is_option(self.clone()) {
                return true;
            } else if self.has_ascii_lines {
                self.skip(|character| !matches!(character, '\n' | '\r'));
            }
        }
    }

    /// Moves past the end of this line, unless the text ends first.
    fn end_line(&mut self) -> bool {
        self.skip(|character| !is_line_end(character));
        let Some(end) = self.peek() else { return false };
        let rest = &self.text.as_bytes()[self.at..];
        let returns = rest.iter().take_while(|&&byte| byte == b'\r').count();
        // Each careless conversion to CR LF adds a CR.
        let (bytes, lines) = match (returns, rest.get(returns)) {
            (_, Some(b'\n')) => (returns + 1, 1),
            (0, _) => (end.len_utf8(), usize::from(!self.has_ascii_lines)),
            _ => (returns, returns),
        };
        self.at += bytes;
        self.line += lines;
        true
    }

    /// The rest of this line, up to the end of its last word.
    pub(super) fn rest_of_line(&self) -> Word<'a> {
        let (start, rest) = self.here();
        let end = self.clone().last().map_or(start, |word| word.span().end);
        Word { text: &rest[..end - start], line: self.line, start }
    }

    pub(super) fn line(&self) -> usize {
        self.line
    }

    /// The offset of the cursor, and all the text after it.
    pub(super) fn here(&self) -> (usize, &'a str) {
        (self.at, &self.text[self.at..])
    }

    #[inline]
    fn peek(&self) -> Option<char> {
        match *self.text.as_bytes().get(self.at)? {
            byte if byte.is_ascii() => Some(byte.into()),
            _ => self.text[self.at..].chars().next(),
        }
    }

    #[inline]
    fn skip(&mut self, skipped: impl Fn(char) -> bool) {
        while let Some(character) = self.peek().filter(|&character| skipped(character)) {
            self.at += character.len_utf8();
        }
    }

    #[inline]
    fn skip_spaces(&mut self) {
        self.skip(|character| is_space(character) && !is_line_end(character));
    }
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Word<'a>;

    #[inline]
    fn next(&mut self) -> Option<Word<'a>> {
        self.skip_spaces();
        let start = self.at;
        let rest = &self.text.as_bytes()[start..];
        self.at += rest.iter().take_while(|byte| byte.is_ascii_graphic()).count();
        self.skip(|character| !is_space(character));
        (self.at > start).then(|| Word { text: &self.text[start..self.at], line: self.line, start })
    }
}
