//! Every way a run can end other than with its answer, and the exit status of each.

use std::fmt::Display;
use std::io;
use std::path::Path;

use excover_core::{Diagnostic, Session};

pub type Result<T, E = Failure> = std::result::Result<T, E>;

/// One of the errors with which Windows says that a pipe has no reader.
const PIPE_NOT_CONNECTED: i32 = 233;

#[derive(Debug)]
pub enum Failure {
    /// `--check` found the answer wrong, and has said why.
    Wrong(Diagnostic),
    /// A file could not be read or written.
    File(String),
    /// Bad input or usage.
    Refused(String),
    /// The same, as the library found it, perhaps at a place in a text.
    Fault(Diagnostic),
    /// The run ended before the answer was known, with this status.
    Stopped(u8, String),
    /// The same, but the best answer known by then has been written.
    CutShort(u8, String),
    /// Nobody reads the output any more.
    ClosedPipe,
}

impl Failure {
    /// The status of a run that was stopped by anything but a signal.
    pub const UNFINISHED: u8 = 3;

    pub fn refused(message: impl Display) -> Self {
        Self::Refused(message.to_string())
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
            _ if cfg!(windows) && error.raw_os_error() == Some(PIPE_NOT_CONNECTED) => {
                Self::ClosedPipe
            }
            _ => Self::File(format!("cannot write {}: {error}", path.display())),
        }
    }

    /// A search that ends because its engine declined was no stop, but bad usage.
    pub fn or_declined(self, session: &Session) -> Self {
        session.declined().map_or(self, Self::refused)
    }

    pub fn status(&self) -> u8 {
        match self {
            Self::ClosedPipe => 0,
            Self::Wrong(_) | Self::File(_) => 1,
            Self::Refused(_) | Self::Fault(_) => 2,
            Self::Stopped(status, _) | Self::CutShort(status, _) => *status,
        }
    }
}
