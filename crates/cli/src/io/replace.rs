//! Replaces a file whole or not at all, by renaming a finished copy over it.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::failure::{Failure, Result};

/// As on Linux.
const MOST_LINKS: usize = 40;

/// The new contents of a file. Dropping them leaves the file as it was.
pub struct Replacement {
    path: PathBuf,
    copy: NamedTempFile,
}

impl Replacement {
    /// Starts to replace `path`, which [`destination`] gave.
    pub fn start(path: &Path) -> io::Result<Self> {
        // A rename would get round a file's own lack of write permission, so ask the file.
        let old = match File::options().write(true).open(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            opened => Some(opened?.metadata()?),
        };
        // Made like any other file, so that a new one gets the usual permissions.
        let create = |name: &Path| File::create_new(name);
        let copy = tempfile::Builder::new().prefix(".excover-").make_in(folder(path), create)?;
        if let Some(old) = old {
            // Some file systems have no permissions to set.
            let _ = copy.as_file().set_permissions(old.permissions());
        }
        Ok(Self { path: path.to_owned(), copy })
    }

    pub fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.copy.as_file_mut().write_all(bytes)
    }

    pub fn commit(self) -> io::Result<()> {
        self.copy.as_file().sync_all()?;
        self.copy.persist(&self.path)?;
        Ok(())
    }
}

fn folder(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The regular file, present or not, that `path` leads to through any symbolic links.
/// `None` for what must be written in place: a device, a pipe or an open descriptor.
pub fn destination(path: &Path) -> io::Result<Option<PathBuf>> {
    if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
        return Ok(None);
    }
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let folder = folder(&path).canonicalize()?;
        if folder.starts_with("/proc") || folder.starts_with("/dev/fd") {
            return Ok(None);
        }
        let name = path.file_name().filter(|_| !path.to_string_lossy().ends_with('/'));
        let file = folder.join(name.ok_or(io::ErrorKind::IsADirectory)?);
        match fs::read_link(&file) {
            Ok(target) => path = folder.join(target),
            Err(_) => return Ok(Some(file)),
        }
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

fn regular_destination(path: &Path) -> io::Result<PathBuf> {
    destination(path)?.ok_or_else(|| io::Error::other("not a regular file"))
}

/// Fails where [`save`] could not begin, and changes nothing.
pub fn check(path: &Path) -> Result<()> {
    super::stop::stop_gently();
    let started = regular_destination(path).and_then(|file| Replacement::start(&file));
    started.map(drop).map_err(|error| Failure::writing(path, &error))
}

/// Replaces a regular file so that the new contents outlast a power cut.
pub fn save(path: &Path, bytes: &[u8]) -> Result<()> {
    let save = || {
        let file = regular_destination(path)?;
        let mut replacement = Replacement::start(&file)?;
        replacement.write(bytes)?;
        replacement.commit()?;
        // Not every system can sync a folder; there the rename is as safe as it can be.
        let _ = File::open(folder(&file)).and_then(|folder| folder.sync_all());
        Ok(())
    };
    super::stop::stop_gently();
    save().map_err(|error| Failure::writing(path, &error))
}
