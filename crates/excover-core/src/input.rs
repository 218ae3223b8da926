//! Turns bytes into text, and faults in that text into messages.

use std::borrow::Cow;
use std::io::Read;
use std::ops::Range;
use std::sync::Arc;

use encoding_rs::UTF_8;
use flate2::read::MultiGzDecoder;
use puzzle_model::{ParseError, line_number};

use crate::error::{Diagnostic, Error, Result};

/// What a gzip file starts with.
const GZIP: &[u8] = &[0x1f, 0x8b];

/// The text of puzzles or of an answer, with a name for messages.
#[derive(Clone)]
pub struct Input {
    pub(crate) name: String,
    /// Shared with a puzzle that prints its own lines.
    pub(crate) text: Arc<String>,
    /// The encoding, if some bytes were not valid in it. Each is now U+FFFD.
    malformed: Option<&'static str>,
    /// Those in earlier parts of a long input.
    lines_before: usize,
}

impl Input {
    /// The most bytes that a packed input may unpack to, and that a front should read.
    pub const MOST_BYTES: u64 = 1 << 30;

    /// Reads UTF-8, or UTF-16 with a byte-order mark, either of them perhaps packed by gzip. A bad
    /// byte is refused only later, and only if it is not in a comment.
    ///
    /// # Errors
    ///
    /// There is a zero byte, or what is packed is damaged or too large.
    pub fn decode(name: &str, bytes: &[u8]) -> Result<Self> {
        Self::after(0, name, bytes)
    }

    /// The part that follows this one, which ends with a line.
    pub(crate) fn continued(self, bytes: &[u8]) -> Result<Self> {
        let lines = memchr::memchr_iter(b'\n', self.text.as_bytes()).count();
        drop(self.text);
        Self::after(self.lines_before + lines, &self.name, bytes)
    }

    fn after(lines_before: usize, name: &str, bytes: &[u8]) -> Result<Self> {
        let bytes = unpacked(name, bytes)?;
        let (text, encoding, is_malformed) = UTF_8.decode(&bytes);
        let input = Self {
            name: name.to_owned(),
            text: Arc::new(text.into_owned()),
            malformed: is_malformed.then(|| encoding.name()),
            lines_before,
        };
        match memchr::memchr(0, input.text.as_bytes()) {
            Some(at) => Err(input.refuse(input.not_text(at, "a zero byte is not text"))),
            None => Ok(input),
        }
    }

    /// All of it, unpacked and decoded.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Refuses a byte that could not be decoded, if one of the `places` in the text holds any.
    pub(crate) fn require_decoded<P>(&self, places: impl FnOnce(&str) -> P) -> Result<()>
    where
        P: IntoIterator<Item = Range<usize>>,
    {
        let mut places = self.malformed.map(|_| places(&self.text)).into_iter().flatten();
        places.find_map(|place| self.bad_byte(place)).map_or(Ok(()), |bad| Err(self.refuse(bad)))
    }

    /// A reader's fault, or the byte that could not be decoded and led up to it.
    pub(crate) fn root_cause(&self, fault: ParseError) -> ParseError {
        let start = self.text.floor_char_boundary(fault.span().start);
        let margin = self.text[..start].rfind(['\n', '\r']).unwrap_or(0);
        let end = self.text.ceil_char_boundary(fault.span().end + 1);
        // A fault in a value of many lines is not that of a comment within it.
        let end = self.text[start..end].find(['\n', '\r']).map_or(end, |length| start + length);
        self.bad_byte(margin..end).unwrap_or(fault)
    }

    fn bad_byte(&self, place: Range<usize>) -> Option<ParseError> {
        let encoding = self.malformed?;
        let at = place.start + self.text[place].find(char::REPLACEMENT_CHARACTER)?;
        Some(self.not_text(at, &format!("this is not {encoding}")))
    }

    fn not_text(&self, at: usize, cause: &str) -> ParseError {
        let expected = "text saved as UTF-8, or as UTF-16 with a byte-order mark";
        let span = at..self.text.ceil_char_boundary(at + 1);
        ParseError::new(line_number(&self.text, at), span, cause, expected)
    }

    pub(crate) fn is_blank(&self) -> bool {
        self.text.trim_start().is_empty()
    }

    pub(crate) fn locate(&self, fault: ParseError) -> Diagnostic {
        let fault = ParseError::new(
            self.lines_before + fault.line(),
            fault.span(),
            fault.cause(),
            fault.expected(),
        );
        Diagnostic::at(&self.name, fault, &self.text)
    }

    pub(crate) fn refuse(&self, fault: ParseError) -> Error {
        Error::Refused(self.locate(fault))
    }
}

/// The bytes themselves, unless gzip has packed them.
pub(crate) fn unpacked<'a>(name: &str, packed: &'a [u8]) -> Result<Cow<'a, [u8]>> {
    if !packed.starts_with(GZIP) {
        return Ok(packed.into());
    }
    let damaged = |error| Error::refused(format!("{name}: cannot unpack this gzip file: {error}"));
    let reader = || MultiGzDecoder::new(packed).take(Input::MOST_BYTES + 1);
    // It is measured first, so that a small file cannot fill the memory.
    let size = std::io::copy(&mut reader(), &mut std::io::sink()).map_err(damaged)?;
    if size > Input::MOST_BYTES {
        return Err(Error::refused(format!("{name}: unpacks to more than 1 GiB, the limit")));
    }
    let mut bytes = Vec::with_capacity(size as usize);
    reader().read_to_end(&mut bytes).map_err(damaged)?;
    Ok(bytes.into())
}
