//! What `excover` does, as a library: every puzzle family, every question, threads, and counts that
//! can be stored and spread over machines. It opens no file, prints nothing and catches no signal.
//!
//! A [`Source`] is an [`Input`] read as a [`Family`]. A [`Session`] answers a [`Question`] about all
//! its puzzles in the command's formats, or about one [`Instance`] as plain values.
//!
//! ```
//! use excover_core::{Error, Family, Format, Input, Question, Reading, Session, Settings, Source};
//!
//! let input = Input::decode("box.toml", b"board = '3x20'\nset = 'pentominoes'")?;
//! let tiling = Family::named("tiling").ok_or("no such family")?;
//! let source = Source::new(tiling, Reading::default().up_to_symmetry(true), input)?;
//! let session = Session::new(Settings::default());
//!
//! let mut json = String::new();
//! session.answer(&source, Question::Count, Format::Json, |lines| {
//!     json += lines;
//!     Ok::<(), Error>(())
//! })?;
//! assert_eq!(json, "{\"puzzle\":1,\"count\":\"2\"}\n");
//!
//! for instance in session.instances(&source) {
//!     assert_eq!(session.count(&instance?)?, 2);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![deny(clippy::print_stdout, clippy::print_stderr, clippy::exit)]

mod error;
mod family;
mod input;
mod long_count;
mod questions;
mod session;
mod stored;

pub use error::{Diagnostic, Error};
pub use family::{Family, Instance, Reading, Sharp, Source};
pub use input::Input;
pub use long_count::{Merge, ResumableCount};
pub use puzzle_model::printable;
pub use questions::{
    Estimate, ExportFormat, Format, Frequencies, Question, Ranking, Reason, Verdict,
};
pub use session::{Event, Progress, Session, Settings, require_memory};
pub use stored::{Record, RecordKind};
