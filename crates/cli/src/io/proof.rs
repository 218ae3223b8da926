//! The file of a proof, which appears whole or not at all.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use excover_core::ProofSink;

use super::replace::{Replacement, regular_destination};

/// Its errors name the file.
pub struct ProofFile {
    name: PathBuf,
    replacement: Replacement,
}

fn named(name: &Path, error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write {}: {error}", name.display()))
}

impl ProofFile {
    /// Fails at once where the file could not be put in place in the end.
    pub fn create(name: &Path) -> io::Result<Self> {
        let start =
            |file: PathBuf| Replacement::rehearse(&file).and_then(|()| Replacement::start(&file));
        let replacement =
            regular_destination(name).and_then(start).map_err(|error| named(name, error))?;
        Ok(Self { name: name.to_owned(), replacement })
    }
}

impl Write for ProofFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.replacement
            .write(bytes)
            .map(|()| bytes.len())
            .map_err(|error| named(&self.name, error))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl ProofSink for ProofFile {
    fn finish(self: Box<Self>) -> io::Result<()> {
        self.replacement.commit().map_err(|error| named(&self.name, error))
    }
}
