//! What every record starts and ends with: its kind and format, and a checksum.

use super::identity::sha256;
use crate::error::{Error, Result};

const FORMAT: u64 = 1;
/// Of a unit that holds its input. A release that knew only the first would count the wrong thing.
const FORMAT_WITH_INPUT: u64 = 2;
pub(super) const MAGIC: &str = "excover ";

/// What a [`Record`](super::Record) is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RecordKind {
    /// A count to go on from.
    Checkpoint,
    /// A share of a count, for another machine.
    Unit,
    /// A finished unit.
    Result,
}

impl RecordKind {
    /// The word in its first line, and the extension of its name in a folder of units.
    pub fn name(self) -> &'static str {
        match self {
            Self::Checkpoint => "checkpoint",
            Self::Unit => "unit",
            Self::Result => "result",
        }
    }

    /// The command's Slurm script spells this name too.
    pub(crate) fn file_name(self, unit: usize) -> String {
        format!("{unit:04}.{}", self.name())
    }

    fn head(self) -> String {
        format!("{MAGIC}{} ", self.name())
    }

    pub(crate) fn damaged(self, name: &str, cause: &str) -> Error {
        Error::refused(format!("{name}: this {} is damaged: {cause}", self.name()))
    }
}

/// Wraps a body of one line.
pub fn seal(kind: RecordKind, has_input: bool, body: &str) -> String {
    let head = format!("{}{}\n", kind.head(), if has_input { FORMAT_WITH_INPUT } else { FORMAT });
    let checksum = sha256([&head, body, "\n"].map(str::as_bytes));
    [&head, body, "\nsha256 ", &checksum, "\n"].concat()
}

/// The body of a text that is whole, and of a format that this release knows.
pub fn open<'a>(name: &str, kind: RecordKind, text: &'a str) -> Result<&'a str> {
    // By lines, because a copy between systems may have changed their ends.
    let mut lines = text.lines();
    let head = lines.next().unwrap_or_default();
    let Some(format) = format_in(head, kind) else {
        let (kind, head) = (kind.name(), kind.head());
        return Err(Error::refused(format!(
            "{name}: line 1: not a {kind}, or a damaged one; expected `{head}{FORMAT}`"
        )));
    };
    let newest = if kind == RecordKind::Unit { FORMAT_WITH_INPUT } else { FORMAT };
    if format > newest {
        return Err(Error::NewerFormat(format!(
            "{name}: line 1: format {format} is newer than this excover, which reads format \
             {newest}; use a later release"
        )));
    }
    let body = lines.next().unwrap_or_default();
    let checksum = sha256([head, "\n", body, "\n"].map(str::as_bytes));
    match lines.next().and_then(|line| line.strip_prefix("sha256 ")) {
        None => Err(kind.damaged(name, "its checksum is missing")),
        Some(stated) if stated != checksum => Err(kind.damaged(name, "its checksum is wrong")),
        Some(_) if lines.any(|line| !line.is_empty()) => {
            Err(kind.damaged(name, "something follows its checksum"))
        }
        Some(_) => Ok(body),
    }
}

fn format_in(head: &str, kind: RecordKind) -> Option<u64> {
    head.strip_prefix(&kind.head())?.parse().ok()
}
