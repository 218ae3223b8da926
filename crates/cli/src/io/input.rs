//! Reads a file or standard input, whole or a part at a time.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use excover_core::{Family, Input};

use super::console;
use crate::failure::{Failure, Result};

const MOST_BYTES: u64 = Input::MOST_BYTES;
/// Enough puzzles to keep many threads busy.
const PART_BYTES: u64 = 4 << 20;
const END_OF_INPUT: &str = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };

/// Whether a path stands for standard input or output.
pub fn is_standard(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn read(path: &Path) -> Result<Input> {
    Parts::open(path, None)?.first()
}

/// An input that is being read.
pub struct Parts {
    name: PathBuf,
    /// `None` once it has ended.
    reader: Option<Box<dyn Read>>,
    /// Its length, if it is a file.
    pub bytes: Option<u64>,
    /// Says where it can be cut. Without one it is a single part.
    family: Option<Family>,
    /// What has been read of the next part.
    rest: Vec<u8>,
}

impl Parts {
    pub fn open(path: &Path, family: Option<Family>) -> Result<Self> {
        let name = if is_standard(path) { Path::new("standard input") } else { path }.to_owned();
        let (reader, bytes): (Box<dyn Read>, _) = if is_standard(path) {
            if io::stdin().is_terminal() {
                console::note(&format!(
                    "reading standard input, a terminal; end with {END_OF_INPUT}, or name a file"
                ));
            }
            (Box::new(io::stdin()), None)
        } else {
            let file = File::open(path).map_err(|error| Failure::reading(path, &error))?;
            let bytes =
                file.metadata().ok().filter(|found| found.is_file()).map(|found| found.len());
            (Box::new(file), bytes)
        };
        Ok(Self { name, reader: Some(reader), bytes, family, rest: Vec::new() })
    }

    pub fn first(&mut self) -> Result<Input> {
        let bytes = self.next_part()?.unwrap_or_default();
        Ok(Input::decode(&self.name.display().to_string(), &bytes)?)
    }

    pub fn has_ended(&self) -> bool {
        self.reader.is_none()
    }

    /// The bytes of a line, if the input is cut into parts: the next part starts with a whole one.
    pub fn line_length(&self) -> Option<u64> {
        self.rest.iter().position(|&byte| byte == b'\n').map(|end| end as u64 + 1)
    }

    pub fn next_part(&mut self) -> Result<Option<Vec<u8>>> {
        let Some(reader) = &mut self.reader else { return Ok(None) };
        let too_large =
            || Failure::refused(format!("{}: larger than 1 GiB, the limit", self.name.display()));
        let mut part = std::mem::take(&mut self.rest);
        let step = if self.family.is_some() { PART_BYTES } else { MOST_BYTES + 1 };
        if self.family.is_none() && self.bytes > Some(MOST_BYTES) {
            return Err(too_large());
        }
        part.reserve(self.bytes.unwrap_or(0).min(step) as usize);
        loop {
            let read = reader.take(step).read_to_end(&mut part);
            let read = read.map_err(|error| Failure::reading(&self.name, &error))?;
            if part.len() as u64 > MOST_BYTES {
                return Err(too_large());
            } else if (read as u64) < step {
                self.reader = None;
                return Ok(Some(part));
            } else if let Some(end) = self.family.and_then(|family| family.end_of_part(&part)) {
                self.rest = part.split_off(end);
                return Ok(Some(part));
            }
        }
    }
}
