//! TOML files, read so that every fault has a place and a misspelling has a suggestion.

use std::iter::repeat_n;
use std::ops::Range;

use exact_cover::Cost;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::lines::{Lines, is_space, is_unicode_line_end};
use crate::syntax::plain_words;
use crate::{Line, ParseError, empty_input, lines, quoted, skip_titles};

/// Parsing takes up to 330 times the text's size. The largest board needs a quarter of this.
const MOST_BYTES: usize = 16 << 20;

/// The text of a TOML file, with the line ends, odd spaces and title that TOML forbids mended.
///
/// ```
/// use puzzle_model::Document;
///
/// let document = Document::new("My puzzle\rbord =\u{a0}'2x2'", &["board", "set"]);
/// let error = document.read(|_root| Ok(())).unwrap_err();
/// assert_eq!(error.line(), 2);
/// assert_eq!(error.cause(), "unknown key `bord` (did you mean `board`?)");
/// ```
#[derive(Debug)]
pub struct Document {
    /// Every byte is where it was, so that places in it are places in the user's text.
    text: String,
    titles: Vec<ParseError>,
    /// Where a Unicode line separator within a line has become spaces, ascending.
    separators: Vec<usize>,
    /// The spaces that only make up for the length of a wider one, ascending.
    padding: Vec<usize>,
    keys: &'static [&'static str],
}

/// A value in a [`Document`], with its place.
///
/// ```
/// let document = puzzle_model::Document::new("moves = 'Flip'", &["moves"]);
/// let moves = document.read(|root| root.require("moves", "a word")?.choice(&[("flip", 1)]));
/// assert_eq!(moves, Ok(1));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Field<'a> {
    document: &'a Document,
    key: &'a str,
    value: &'a Spanned<DeValue<'a>>,
}

impl Document {
    /// Mends a text whose top table may have these keys.
    pub fn new(text: &str, keys: &'static [&'static str]) -> Self {
        // Enough to be refused for its length.
        let text = &text[..text.ceil_char_boundary(MOST_BYTES + 1)];
        let is_title = |line: Line<'_>| {
            let text = line.text();
            let is_toml =
                text.contains('=') || text.starts_with(['#', '[']) || text.ends_with(['"', '\'']);
            // Skipping `moves: rotate` would change the answer.
            let first = line.split(|character| character == ':').next();
            !is_toml && !first.is_some_and(|word| keys.contains(&word.text()))
        };
        let titles = skip_titles(&mut lines(text), is_title);
        let start = titles.last().map_or(0, |title| title.span().end);
        // What was pasted from Markdown ends with a fence; the opening one passes for a title.
        let fence = lines(text).last().filter(|line| line.text() == "```");
        let data = start..fence.map_or(text.len(), |fence| fence.span().start);
        let mut mended = String::with_capacity(text.len());
        let (mut number, mut separators, mut padding) = (1, Vec::new(), Vec::new());
        for line in Lines::new(text) {
            let breaks = line.number() - std::mem::replace(&mut number, line.number());
            mended.extend(repeat_n(' ', line.span().start - mended.len() - breaks));
            mended.extend(repeat_n('\n', breaks));
            for character in line.text().chars() {
                separators.extend(is_unicode_line_end(character).then_some(mended.len()));
                if !data.contains(&mended.len()) || is_space(character) {
                    padding.extend(mended.len() + 1..mended.len() + character.len_utf8());
                    mended.extend(repeat_n(' ', character.len_utf8()));
                } else {
                    mended.push(character);
                }
            }
        }
        Self { text: mended, titles, separators, padding, keys }
    }

    /// A warning for each title line that was skipped.
    pub fn warnings(&self) -> &[ParseError] {
        &self.titles
    }

    /// Parses it, and hands its top table to `read`.
    ///
    /// # Errors
    ///
    /// The text is empty, is not TOML or has an unknown key, or `read` fails.
    pub fn read<T>(
        &self,
        read: impl FnOnce(Field<'_>) -> Result<T, ParseError>,
    ) -> Result<T, ParseError> {
        let table = self.parse()?;
        let Some(first) = lines(&self.text).next() else {
            return Err(empty_input("a puzzle in TOML, starting with `board = \"...\"`"));
        };
        let root = Spanned::new(first.span(), DeValue::Table(table.into_inner()));
        let root = Field { document: self, key: "", value: &root };
        root.allow(self.keys)?;
        read(root)
    }

    /// The places of its strings, in order; none if it is not TOML.
    pub fn strings(&self) -> Vec<Range<usize>> {
        let Ok(table) = self.parse() else { return Vec::new() };
        let mut open: Vec<_> = table.get_ref().values().collect();
        let mut strings = Vec::new();
        while let Some(value) = open.pop() {
            match value.get_ref() {
                DeValue::String(_) => strings.push(value.span()),
                DeValue::Array(elements) => open.extend(elements.iter()),
                DeValue::Table(table) => open.extend(table.values()),
                _ => {}
            }
        }
        strings.sort_unstable_by_key(|span| span.start);
        strings
    }

    fn parse(&self) -> Result<Spanned<DeTable<'_>>, ParseError> {
        if self.text.len() > MOST_BYTES {
            let expected = format!("at most {} MiB of TOML", MOST_BYTES >> 20);
            return Err(error_at(
                &self.text,
                MOST_BYTES..MOST_BYTES,
                "the file is too long",
                expected,
            ));
        }
        DeTable::parse(&self.text).map_err(|error| self.syntax_error(&error))
    }

    fn syntax_error(&self, error: &toml::de::Error) -> ParseError {
        let span = error.span().unwrap_or(0..0);
        let line = lines(&self.text).take_while(|line| line.span().start <= span.start).last();
        let (cause, expected) = plain_words(error.message(), line.map_or("", Line::text));
        error_at(&self.text, span, cause, expected)
    }
}

fn error_at(
    source: &str,
    span: Range<usize>,
    cause: impl AsRef<str>,
    expected: impl AsRef<str>,
) -> ParseError {
    let line = 1 + source.bytes().take(span.start).filter(|&byte| byte == b'\n').count();
    let span = source.floor_char_boundary(span.start)..source.ceil_char_boundary(span.end);
    ParseError::new(line, span, cause, expected)
}

/// One wrong, missing, extra or swapped letter, or another ending. Two changes are too many:
/// they part `trominoes` from `tetrominoes`, and `heptominoes` from `hexominoes`.
fn is_slip(typed: &str, known: &str) -> bool {
    let extends = |long: &str, short: &str| {
        short.len() >= 3 && long.strip_prefix(short).is_some_and(|ending| ending.len() <= 3)
    };
    strsim::osa_distance(typed, known) <= 1 || extends(typed, known) || extends(known, typed)
}

/// The cause and the expectation for a word that is none of those known.
fn unknown(what: &str, word: &str, known: &[&str]) -> (String, String) {
    let typed: String = word.to_lowercase().chars().take(40).collect();
    let hint = known.iter().find(|known| is_slip(&typed, known));
    let hint = hint.map(|nearest| format!(" (did you mean `{nearest}`?)")).unwrap_or_default();
    let known: Vec<_> = known.iter().map(|word| quoted(word)).collect();
    (format!("unknown {what} {}{hint}", quoted(word)), format!("one of {}", known.join(", ")))
}

impl<'a> Field<'a> {
    /// A fault in this value.
    pub fn error(self, cause: impl AsRef<str>, expected: impl AsRef<str>) -> ParseError {
        error_at(&self.document.text, self.value.span(), cause, expected)
    }

    /// Moves a fault in this value's [`text`](Self::text) to its place in the file.
    pub fn locate(self, error: &ParseError) -> ParseError {
        let span = self.written().map_or(self.value.span(), |text| {
            text.start + error.span().start..text.start + error.span().end
        });
        error_at(&self.document.text, span, error.cause(), error.expected())
    }

    /// The bytes of this value's [`text`](Self::text) that are spaces, but stand for no character:
    /// a no-break space has become two. They ascend.
    pub fn padding(self) -> Vec<usize> {
        let (all, text) = (&self.document.padding, self.written().unwrap_or_default());
        let [from, to] = [text.start, text.end].map(|end| all.partition_point(|&at| at < end));
        all[from..to].iter().map(|at| at - text.start).collect()
    }

    /// Where its text stands in the file, unless it has escapes.
    fn written(self) -> Option<Range<usize>> {
        let (whole, text) = (self.value.span(), self.value.get_ref().as_str()?);
        let start = whole.start + self.document.text.get(whole)?.find(text)?;
        Some(start..start + text.len())
    }

    /// For a value in which it matters where lines end.
    ///
    /// # Errors
    ///
    /// It holds a character that some editors show as a line end, and others as a space.
    pub fn forbid_unicode_line_ends(self) -> Result<(), ParseError> {
        let (Document { text, separators, .. }, span) = (self.document, self.value.span());
        let first = separators.get(separators.partition_point(|&at| at < span.start));
        first.filter(|at| span.contains(at)).map_or(Ok(()), |&at| {
            let cause = "this is a Unicode line separator, and other lines end in LF or CR";
            Err(error_at(text, at..at + 2, cause, "one kind of line end"))
        })
    }

    fn wrong_type(self, expected: &str) -> ParseError {
        let found = match self.value.get_ref() {
            DeValue::String(_) => "text",
            DeValue::Integer(_) | DeValue::Float(_) => "number",
            DeValue::Boolean(_) => "word",
            DeValue::Datetime(_) => "date",
            DeValue::Array(_) => "list",
            DeValue::Table(_) => "section",
        };
        self.error(format!("`{}` cannot take this {found}", self.key), expected)
    }

    /// Makes sure that this is a table with no other keys than these.
    ///
    /// # Errors
    ///
    /// The first other key, with a suggestion.
    pub fn allow(self, keys: &[&str]) -> Result<(), ParseError> {
        let table = self.value.get_ref().as_table();
        let table = table.ok_or_else(|| self.wrong_type(&format!("`[[{}]]`", self.key)))?;
        let strangers = table.keys().filter(|key| !keys.contains(&&**key.get_ref()));
        strangers.min_by_key(|key| key.span().start).map_or(Ok(()), |key| {
            let (mut cause, expected) = unknown("key", key.get_ref(), keys);
            if !self.key.is_empty() {
                cause += &format!(" under `[[{}]]`", self.key);
            }
            Err(error_at(&self.document.text, key.span(), cause, expected))
        })
    }

    /// The value of a key in this table.
    pub fn get(self, key: &'a str) -> Option<Self> {
        Some(Self { key, value: self.value.get_ref().get(key)?, ..self })
    }

    /// The value of a key that this table must have.
    ///
    /// # Errors
    ///
    /// It is missing.
    pub fn require(self, key: &'a str, expected: &str) -> Result<Self, ParseError> {
        self.get(key).ok_or_else(|| self.error(format!("the key `{key}` is missing"), expected))
    }

    /// The string that it is.
    ///
    /// # Errors
    ///
    /// It is of another type.
    pub fn text(self) -> Result<&'a str, ParseError> {
        self.value.get_ref().as_str().ok_or_else(|| self.wrong_type("text in quotes"))
    }

    /// The whole number that it is, or that its text spells.
    pub fn number(self) -> Option<usize> {
        match self.value.get_ref() {
            DeValue::Integer(value) => usize::from_str_radix(value.as_str(), value.radix()).ok(),
            other => other.as_str()?.trim().parse().ok(),
        }
    }

    /// The cost that it is, or that its text spells, with every digit as it was written.
    ///
    /// # Errors
    ///
    /// It is no number, or none that a cost can hold.
    pub fn cost(self) -> Result<Cost, ParseError> {
        let text = match self.value.get_ref() {
            DeValue::Integer(value) => i128::from_str_radix(value.as_str(), value.radix())
                .map_or_else(|_| value.as_str().to_owned(), |whole| whole.to_string()),
            DeValue::Float(value) => value.as_str().to_owned(),
            other => other.as_str().unwrap_or_default().trim().to_owned(),
        };
        let expected = "a number such as 12, -3 or 12.50";
        text.parse().map_err(|error| self.error(format!("this is no cost: {error}"), expected))
    }

    /// The elements of an array; any other value is a list of one.
    pub fn list(self) -> Vec<Self> {
        let elements = self.value.get_ref().as_array();
        elements.map_or(vec![self], |all| all.iter().map(|value| Self { value, ..self }).collect())
    }

    /// The meaning of the word that it is, in any case.
    ///
    /// # Errors
    ///
    /// It is none of the words; the nearest is suggested.
    pub fn choice<T: Copy>(self, words: &[(&str, T)]) -> Result<T, ParseError> {
        let text = self.text()?.trim();
        let found = words.iter().find(|(word, _)| word.eq_ignore_ascii_case(text));
        found.map(|&(_, meaning)| meaning).ok_or_else(|| {
            let known: Vec<_> = words.iter().map(|&(word, _)| word).collect();
            let (cause, expected) = unknown("value", text, &known);
            self.error(cause, expected)
        })
    }
}
