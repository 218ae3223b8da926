//! Every way a run can end other than with its answer, and the exit status of each.

use std::fmt::Display;
use std::io;
use std::ops::Range;
use std::path::Path;

pub type Result<T, E = Failure> = std::result::Result<T, E>;

#[derive(Debug)]
pub enum Failure {
    /// `--check` found the answer wrong, and has said why.
    Wrong,
    /// A file could not be read or written.
    File(String),
    /// Bad input or usage.
    Refused(String, Option<Excerpt>),
    /// The run ended before the answer was known, with this status.
    Stopped(u8, String),
    /// Nobody reads the output any more.
    ClosedPipe,
}

/// A line of a file, or a piece of a long one, with a place in it.
#[derive(Debug)]
pub struct Excerpt {
    pub line: usize,
    pub text: String,
    pub span: Range<usize>,
}

impl Failure {
    /// The status of a run that was stopped by anything but a signal.
    pub const UNFINISHED: u8 = 3;

    pub fn refused(message: impl Display) -> Self {
        Self::Refused(message.to_string(), None)
    }

    pub fn unfinished(message: impl Display) -> Self {
        Self::Stopped(Self::UNFINISHED, message.to_string())
    }

    pub fn reading(path: &Path, error: &io::Error) -> Self {
        Self::File(format!("cannot read {}: {error}", path.display()))
    }

    pub fn writing(path: &Path, error: &io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::File(format!("cannot write {}: {error}", path.display())),
        }
    }

    pub fn message(&self) -> Option<&str> {
        match self {
            Self::Wrong | Self::ClosedPipe => None,
            Self::File(text) | Self::Refused(text, _) | Self::Stopped(_, text) => Some(text),
        }
    }

    pub fn status(&self) -> u8 {
        match self {
            Self::ClosedPipe => 0,
            Self::Wrong | Self::File(_) => 1,
            Self::Refused(..) => 2,
            Self::Stopped(status, _) => *status,
        }
    }
}
