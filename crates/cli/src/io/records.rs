//! Checkpoints, units and results as files.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use excover_core::{Error, Record, RecordKind};

use super::replace;
use crate::failure::{Failure, Result};

/// What a file that could be read turned out to hold.
pub type Decoded = Result<Record, Error>;

pub fn save(path: &Path, record: &Record) -> Result<()> {
    replace::save(path, record.encode().as_bytes())
}

pub fn load(path: &Path, kind: RecordKind) -> Result<Decoded> {
    let missing = || Failure::File(format!("cannot read {}: no such file", path.display()));
    load_if_present(path, kind)?.ok_or_else(missing)
}

pub fn load_if_present(path: &Path, kind: RecordKind) -> Result<Option<Decoded>> {
    match read(path) {
        Ok(bytes) => Ok(Some(Record::decode(&path.display().to_string(), kind, &bytes))),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(Failure::reading(path, &error)),
    }
}

/// Reads past the first word only if the file is ours: a stranger may be of any size.
fn read(path: &Path) -> io::Result<Vec<u8>> {
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("not a regular file"));
    }
    let (file, mut bytes) = (File::open(path)?, Vec::new());
    (&file).take(Record::MAGIC.len() as u64).read_to_end(&mut bytes)?;
    if bytes == Record::MAGIC.as_bytes() {
        (&file).read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}
