//! What every stored file starts and ends with: its kind and format, and a checksum.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::identity::sha256;
use crate::failure::{Failure, Result};
use crate::io::replace;

const FORMAT: u64 = 1;
const MAGIC: &str = "excover ";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Checkpoint,
    Unit,
    Result,
}

impl Kind {
    /// The word in its first line, and the extension of its name in a folder of units.
    pub fn name(self) -> &'static str {
        match self {
            Self::Checkpoint => "checkpoint",
            Self::Unit => "unit",
            Self::Result => "result",
        }
    }

    fn head(self) -> String {
        format!("{MAGIC}{} ", self.name())
    }

    /// Whether a later release wrote the file, so that it may be sound though it does not load.
    pub fn is_newer(self, path: &Path) -> bool {
        let format =
            |bytes: Vec<u8>| format_in(String::from_utf8_lossy(&bytes).lines().next()?, self);
        read(path).ok().and_then(format).is_some_and(|format| format > FORMAT)
    }

    pub fn damaged(self, path: &Path, cause: &str) -> Failure {
        Failure::refused(format!("{}: this {} is damaged: {cause}", path.display(), self.name()))
    }
}

/// Stores a body of one line.
pub fn save(path: &Path, kind: Kind, body: &str) -> Result<()> {
    let mut text = format!("{}{FORMAT}\n{body}\n", kind.head());
    text += &format!("sha256 {}\n", sha256([text.as_bytes()]));
    replace::save(path, text.as_bytes())
}

/// The body of a file that is whole, and of a format that this release knows, if it exists.
pub fn load(path: &Path, kind: Kind) -> Result<Option<String>> {
    let refuse = |cause: String| Failure::refused(format!("{}: line 1: {cause}", path.display()));
    let bytes = match read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        read => read.map_err(|error| Failure::reading(path, &error))?,
    };
    let text = String::from_utf8_lossy(&bytes);
    // By lines, because a copy between systems may have changed their ends.
    let mut lines = text.lines();
    let head = lines.next().unwrap_or_default();
    let Some(format) = format_in(head, kind) else {
        let (name, head) = (kind.name(), kind.head());
        return Err(refuse(format!("not a {name}, or a damaged one; expected `{head}{FORMAT}`")));
    };
    if format > FORMAT {
        return Err(refuse(format!(
            "format {format} is newer than this excover, which reads format {FORMAT}; \
             use a later release"
        )));
    }
    let body = lines.next().unwrap_or_default();
    let checksum = sha256([head, "\n", body, "\n"].map(str::as_bytes));
    match lines.next().and_then(|line| line.strip_prefix("sha256 ")) {
        None => Err(kind.damaged(path, "its checksum is missing")),
        Some(stated) if stated != checksum => Err(kind.damaged(path, "its checksum is wrong")),
        Some(_) if lines.any(|line| !line.is_empty()) => {
            Err(kind.damaged(path, "something follows its checksum"))
        }
        Some(_) => Ok(Some(body.to_owned())),
    }
}

fn format_in(head: &str, kind: Kind) -> Option<u64> {
    head.strip_prefix(&kind.head())?.parse().ok()
}

/// Reads past the first word only if the file is ours: a stranger may be of any size.
fn read(path: &Path) -> io::Result<Vec<u8>> {
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("not a regular file"));
    }
    let (file, mut bytes) = (File::open(path)?, Vec::new());
    (&file).take(MAGIC.len() as u64).read_to_end(&mut bytes)?;
    if bytes == MAGIC.as_bytes() {
        (&file).read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}
