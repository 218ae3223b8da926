//! Turns a file or standard input into text, and faults in that text into messages.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;
use std::sync::Arc;

use encoding_rs::UTF_8;
use puzzle_model::InputError;

use super::{console, excerpt};
use crate::failure::{Excerpt, Failure, Result};

const MOST_BYTES: u64 = 1 << 30;

pub struct Input {
    pub name: String,
    /// Shared with a puzzle that prints its own lines.
    pub text: Arc<String>,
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
        Self::decode(name.display().to_string(), bytes)
    }

    fn decode(name: String, bytes: Vec<u8>) -> Result<Self> {
        let convert = |bytes: &[u8]| {
            let (text, encoding, malformed) = UTF_8.decode(bytes);
            (text.into_owned(), encoding, malformed)
        };
        let (text, encoding, malformed) = match String::from_utf8(bytes) {
            // The usual case needs no copy.
            Ok(text) if !text.starts_with('\u{feff}') => (text, UTF_8, false),
            Ok(marked) => convert(marked.as_bytes()),
            Err(other) => convert(other.as_bytes()),
        };
        let input = Self { name, text: Arc::new(text) };
        let (letter, cause) = match malformed {
            true => (char::REPLACEMENT_CHARACTER, format!("this is not {}", encoding.name())),
            false => ('\0', "a zero byte is not text".to_owned()),
        };
        let Some(start) = input.text.find(letter) else { return Ok(input) };
        let before = &input.text[..start];
        let line = 1 + before.matches(['\n', '\r']).count() - before.matches("\r\n").count();
        let expected = "text saved as UTF-8, or as UTF-16 with a byte-order mark";
        Err(input.refuse(&InputError::new(line, start..start + letter.len_utf8(), cause, expected)))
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
