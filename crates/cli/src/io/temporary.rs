//! The hidden files in which new contents grow, and the clearing of those that killed runs leave.
//!
//! A run holds a lock on each of its files, which ends when the run does. A cluster's file system
//! may not show one machine the locks of another, so the name says which machine made the file.

use std::fs::{self, DirEntry, File, TryLockError};
use std::io;
use std::path::Path;
use std::time::Duration;

use tempfile::NamedTempFile;

const PREFIX: &str = ".excover-";
const RANDOM_LETTERS: usize = 6;
/// Where no lock can tell, a file is abandoned once it has not been written for this long.
const LONGEST_SILENCE: Duration = Duration::from_secs(24 * 3600);

pub fn create(folder: &Path) -> io::Result<NamedTempFile> {
    let create = |name: &Path| {
        // Made like any other file, so that it gets the usual permissions.
        let file = File::create_new(name)?;
        // Another run may clear it away before it is locked. This error asks for another name.
        match matches!(file.try_lock(), Err(TryLockError::WouldBlock)) || !name.exists() {
            true => Err(io::ErrorKind::AlreadyExists.into()),
            false => Ok(file),
        }
    };
    let suffix = format!("@{}", machine());
    let mut builder = tempfile::Builder::new();
    builder.prefix(PREFIX).rand_bytes(RANDOM_LETTERS).suffix(&suffix).make_in(folder, create)
}

/// Removes the files of runs that are gone, as far as it may.
pub fn clear_abandoned(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let _ = clear_if_abandoned(&entry);
    }
}

fn clear_if_abandoned(entry: &DirEntry) -> io::Result<()> {
    let name = entry.file_name();
    let Some(maker) = name.to_str().and_then(maker) else { return Ok(()) };
    let found = entry.metadata()?;
    if !found.is_file() {
        return Ok(());
    }
    let is_old = found.modified()?.elapsed().is_ok_and(|age| age > LONGEST_SILENCE);
    let file = File::options().write(true).open(entry.path())?;
    let is_abandoned = match file.try_lock() {
        Ok(()) => is_old || !maker.is_empty() && maker == machine(),
        Err(TryLockError::WouldBlock) => false,
        Err(TryLockError::Error(_)) => is_old,
    };
    if is_abandoned { fs::remove_file(entry.path()) } else { Ok(()) }
}

/// The machine in a name of ours.
fn maker(name: &str) -> Option<&str> {
    let (random, rest) = name.strip_prefix(PREFIX)?.split_at_checked(RANDOM_LETTERS)?;
    rest.strip_prefix('@').filter(|_| random.bytes().all(|byte| byte.is_ascii_alphanumeric()))
}

/// This machine's name, in letters that any file name may have.
fn machine() -> String {
    let name = gethostname::gethostname().to_string_lossy().into_owned();
    name.replace(|letter: char| !letter.is_ascii_alphanumeric() && !"-.".contains(letter), "")
}
