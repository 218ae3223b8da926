//! Reads a file or standard input.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use excover_core::Input;

use super::console;
use crate::failure::{Failure, Result};

const MOST_BYTES: u64 = Input::MOST_BYTES;

/// Whether a path stands for standard input or output.
pub fn is_standard(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn read(path: &Path) -> Result<Input> {
    let name = if is_standard(path) { Path::new("standard input") } else { path };
    let bytes = read_within_limit(path).map_err(|error| match error.kind() {
        io::ErrorKind::FileTooLarge => {
            Failure::refused(format!("{}: larger than 1 GiB, the limit", name.display()))
        }
        _ => Failure::reading(name, &error),
    })?;
    Ok(Input::decode(&name.display().to_string(), &bytes)?)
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
