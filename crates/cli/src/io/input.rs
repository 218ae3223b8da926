//! Turns a file or standard input into text, and faults in that text into messages.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use encoding_rs::UTF_8;
use puzzle_model::InputError;
use puzzle_model::kit::line_number;

use super::{console, excerpt};
use crate::failure::{Excerpt, Failure, Result};

const MOST_BYTES: u64 = 1 << 30;

pub struct Input {
    pub name: String,
    /// Shared with a puzzle that prints its own lines.
    pub text: Arc<String>,
    /// The encoding, if some bytes were not valid in it. Each is now U+FFFD.
    malformed: Option<&'static str>,
}

/// Whether a path stands for standard input or output.
pub fn is_standard(path: &Path) -> bool {
    path == Path::new("-")
}

impl Input {
    pub fn read(path: &Path) -> Result<Self> {
        let name = if is_standard(path) { Path::new("standard input") } else { path };
        let bytes = read_within_limit(path).map_err(|error| match error.kind() {
            io::ErrorKind::FileTooLarge => {
                Failure::refused(format!("{}: larger than 1 GiB, the limit", name.display()))
            }
            _ => Failure::reading(name, &error),
        })?;
        let (text, encoding, is_malformed) = UTF_8.decode(&bytes);
        let input = Self {
            name: name.display().to_string(),
            text: Arc::new(text.into_owned()),
            malformed: is_malformed.then(|| encoding.name()),
        };
        match input.text.find('\0') {
            Some(at) => Err(input.refuse(&input.not_text(at, "a zero byte is not text"))),
            None => Ok(input),
        }
    }

    /// Refuses a byte that could not be decoded, if one of the `places` in the text holds any.
    pub fn require_decoded<P>(&self, places: impl FnOnce(&str) -> P) -> Result<()>
    where
        P: IntoIterator<Item = Range<usize>>,
    {
        let mut places = self.malformed.map(|_| places(&self.text)).into_iter().flatten();
        places.find_map(|place| self.bad_byte(place)).map_or(Ok(()), |bad| Err(self.refuse(&bad)))
    }

    /// A reader's fault, or the byte that could not be decoded and led up to it.
    pub fn root_cause(&self, fault: InputError) -> InputError {
        let start = self.text.floor_char_boundary(fault.span().start);
        let margin = self.text[..start].rfind(['\n', '\r']).unwrap_or(0);
        let end = self.text.ceil_char_boundary(fault.span().end + 1);
        // A fault in a value of many lines is not that of a comment within it.
        let end = self.text[start..end].find(['\n', '\r']).map_or(end, |length| start + length);
        self.bad_byte(margin..end).unwrap_or(fault)
    }

    fn bad_byte(&self, place: Range<usize>) -> Option<InputError> {
        let encoding = self.malformed?;
        let at = place.start + self.text[place].find(char::REPLACEMENT_CHARACTER)?;
        Some(self.not_text(at, &format!("this is not {encoding}")))
    }

    fn not_text(&self, at: usize, cause: &str) -> InputError {
        let expected = "text saved as UTF-8, or as UTF-16 with a byte-order mark";
        let span = at..self.text.ceil_char_boundary(at + 1);
        InputError::new(line_number(&self.text, at), span, cause, expected)
    }

    pub fn is_blank(&self) -> bool {
        self.text.trim_start().is_empty()
    }

    /// The message for a fault in this text, and the place that it points to.
    pub fn locate(&self, fault: &InputError) -> (String, Option<Excerpt>) {
        (format!("{}: {fault}", self.name), excerpt::cut(&self.text, fault.line(), fault.span()))
    }

    pub fn refuse(&self, fault: &InputError) -> Failure {
        let (message, excerpt) = self.locate(fault);
        Failure::Refused(message, excerpt)
    }
}

fn read_within_limit(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if is_standard(path) {
        if io::stdin().is_terminal() {
            console::note("reading standard input, a terminal; end with Ctrl-D, or name a file");
        }
        io::stdin().lock().take(MOST_BYTES + 1).read_to_end(&mut bytes)?;
    } else {
        let file = File::open(path)?;
        let size = file.metadata()?.len();
        if size > MOST_BYTES {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        bytes.reserve(size as usize);
        file.take(MOST_BYTES + 1).read_to_end(&mut bytes)?;
    }
    if bytes.len() as u64 > MOST_BYTES {
        Err(io::ErrorKind::FileTooLarge.into())
    } else {
        Ok(bytes)
    }
}
