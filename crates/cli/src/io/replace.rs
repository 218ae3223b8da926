//! Replaces a file whole or not at all, by renaming a finished copy over it.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{self, Component, Path, PathBuf, Prefix};
use std::thread;
use std::time::Duration;

use tempfile::NamedTempFile;

use super::temporary;
use crate::failure::{Failure, Result};

/// As on Linux.
const MOST_LINKS: usize = 40;
/// On Windows, a virus scanner or a reader may hold a file open for a moment, which bars a rename.
const RETRY_AFTER_MILLISECONDS: &[u64] = if cfg!(windows) { &[10, 50, 200, 1000] } else { &[] };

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
        let copy = temporary::create(folder(path))?;
        if let Some(old) = old {
            // Some file systems have no permissions to set.
            let _ = copy.as_file().set_permissions(old.permissions());
        }
        Ok(Self { path: path.to_owned(), copy })
    }

    /// Fails where replacing `path` would, so that no long search ends in that. The file stays as
    /// it is, and its folder is cleared of what killed runs have left.
    pub fn rehearse(path: &Path) -> io::Result<()> {
        temporary::clear_abandoned(folder(path));
        // Closed, since Windows may refuse to replace a file that is open.
        let stand_in = temporary::create(folder(path))?.into_temp_path();
        Self::start(path)?.rename_to(&stand_in)?;
        check_removable(path)
    }

    pub fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.copy.as_file_mut().write_all(bytes)
    }

    pub fn commit(mut self) -> io::Result<()> {
        self.copy.as_file().sync_all()?;
        self.rename_to(&self.path.clone())
    }

    /// The same, but contents that cannot take the file's place are kept beside it.
    pub fn commit_or_keep(mut self) -> io::Result<()> {
        self.copy.as_file().sync_all()?;
        let Err(error) = self.rename_to(&self.path.clone()) else { return Ok(()) };
        match reserve_beside(&self.path, "new") {
            Ok(kept) if self.rename_to(&kept).is_ok() => Err(io::Error::new(
                error.kind(),
                format!("{error}; the answer is in {}", kept.display()),
            )),
            _ => Err(error),
        }
    }

    /// Unlike `persist`, the standard rename replaces an open file on Windows where that is allowed.
    fn rename_to(&mut self, path: &Path) -> io::Result<()> {
        let mut renamed = fs::rename(self.copy.path(), path);
        for &pause in RETRY_AFTER_MILLISECONDS {
            if renamed.is_err() {
                thread::sleep(Duration::from_millis(pause));
                renamed = fs::rename(self.copy.path(), path);
            }
        }
        self.copy.disable_cleanup(renamed.is_ok());
        renamed
    }
}

/// Makes an empty file whose name is that of `path` and `ending`, numbered if that one is taken.
fn reserve_beside(path: &Path, ending: &str) -> io::Result<PathBuf> {
    let (mut name, mut number) = (path.with_added_extension(ending), 1);
    loop {
        match File::create_new(&name) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
            created => return created.map(|_| name),
        }
        name = path.with_added_extension(format!("{ending}-{number}"));
    }
}

/// Saves the bytes in a new file beside `path`, and returns its name.
pub fn keep_beside(path: &Path, ending: &str, bytes: &[u8]) -> Result<PathBuf> {
    let name = reserve_beside(path, ending).map_err(|error| Failure::writing(path, &error))?;
    save(&name, bytes).map(|()| name)
}

/// Fails if no rename can take the place of a file, though it may be written: it is someone
/// else's in a sticky folder, or a mount point.
#[cfg(target_os = "linux")]
fn check_removable(file: &Path) -> io::Result<()> {
    use rustix::fs::{AtFlags, CWD, StatxAttributes, StatxFlags, statx};

    // Linux checks the right to remove an entry before it finds that a file is no folder.
    if let Err(error) = fs::remove_dir(file)
        && error.kind() == io::ErrorKind::PermissionDenied
    {
        let cause = format!("its folder does not let this user replace it: {error}");
        return Err(io::Error::new(error.kind(), cause));
    }
    match statx(CWD, file, AtFlags::empty(), StatxFlags::empty()) {
        Ok(found) if found.stx_attributes.contains(StatxAttributes::MOUNT_ROOT) => {
            Err(io::Error::other("it is a mount point, which cannot be replaced"))
        }
        _ => Ok(()),
    }
}

#[cfg(not(target_os = "linux"))]
fn check_removable(_: &Path) -> io::Result<()> {
    Ok(())
}

fn folder(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The regular file, present or not, that `path` leads to through any symbolic links.
/// `None` for what must be written in place: a device, a pipe or an open descriptor.
pub fn destination(path: &Path) -> io::Result<Option<PathBuf>> {
    // This gives `NUL` and a final dot their meanings on Windows.
    let mut path = if cfg!(windows) { path::absolute(path)? } else { path.to_owned() };
    if is_windows_device(&path) || fs::metadata(&path).is_ok_and(|found| !found.is_file()) {
        return Ok(None);
    }
    for _ in 0..MOST_LINKS {
        // Windows cannot give the canonical path on every drive, such as a RAM disk.
        let resolve = if cfg!(windows) { path::absolute } else { fs::canonicalize };
        let folder = resolve(folder(&path))?;
        if folder.starts_with("/proc") || folder.starts_with("/dev/fd") {
            return Ok(None);
        }
        let name =
            path.file_name().filter(|_| !path.to_string_lossy().ends_with(path::is_separator));
        let file = folder.join(name.ok_or(io::ErrorKind::IsADirectory)?);
        match fs::read_link(&file) {
            Ok(target) => path = folder.join(target),
            Err(_) => return Ok(Some(file)),
        }
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

fn is_windows_device(path: &Path) -> bool {
    let Some(Component::Prefix(prefix)) = path.components().next() else { return false };
    matches!(prefix.kind(), Prefix::DeviceNS(_))
}

/// Whether two paths that [`destination`] gave are one file, however they are spelt.
pub fn are_one_file(one: &Path, other: &Path) -> bool {
    // A file that is not there yet cannot be asked, so the system's usual rule for names holds.
    same_file::is_same_file(one, other).unwrap_or_else(|_| {
        let folded = |path: &Path| path.to_string_lossy().to_lowercase();
        one == other || cfg!(any(windows, target_os = "macos")) && folded(one) == folded(other)
    })
}

pub fn regular_destination(path: &Path) -> io::Result<PathBuf> {
    destination(path)?.ok_or_else(|| io::Error::other("not a regular file"))
}

/// Fails where [`save`] would, and changes nothing.
pub fn check(path: &Path) -> Result<()> {
    super::stop::stop_gently();
    let rehearsed = regular_destination(path).and_then(|file| Replacement::rehearse(&file));
    rehearsed.map_err(|error| Failure::writing(path, &error))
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
