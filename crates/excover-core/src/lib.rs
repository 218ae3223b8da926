//! What `excover` does, as a library: every puzzle family, every question, and counts that can be
//! stored and spread over machines. It opens no file, prints nothing, catches no signal, and has
//! only the [`Threads`] that it is given, so it runs as WebAssembly too.
//!
//! A front hands a [`Request`] to a [`Session`], and gets a stream of [`Event`]s.
//! [`Session::run`] puts them in the front's own [`Sink`], [`Session::print`] lays them out as the
//! command does, and [`Session::respond`] as lines of JSON for a page.
//!
//! ```
//! use excover_core::{Error, Format, Request, Session, Settings};
//!
//! let request: Request = serde_json::from_str(
//!     r#"{"ask": {
//!         "puzzle": {
//!             "name": "box.toml",
//!             "family": "tiling",
//!             "text": "board = '3x20'\nset = 'pentominoes'",
//!             "flags": {"up-to-symmetry": true}
//!         },
//!         "question": {"kind": "count"}
//!     }}"#,
//! )?;
//! let mut printed = String::new();
//! Session::new(Settings::default()).print(&request, Format::Text, |lines| {
//!     printed += lines;
//!     Ok::<(), Error>(())
//! })?;
//! assert_eq!(printed, "2\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![deny(clippy::print_stdout, clippy::print_stderr, clippy::exit)]

mod edit;
mod error;
mod event;
mod family;
mod input;
mod long_count;
mod print;
mod questions;
mod request;
mod session;
mod stored;

pub use edit::{Edit, Table, Value};
pub use error::{Diagnostic, Error};
pub use event::{
    Answer, Choice, Estimate, Event, File, Found, Frequencies, Progress, Reason, Shortfall, Sink,
    Verdict,
};
pub use family::{Each, Family, Instance, OrLibrary, Reading, Sharp, Source};
pub use input::Input;
pub use long_count::{Merge, ResumableCount};
pub use print::Format;
pub use puzzle_model::{By, Plate, Scale, printable};
pub use questions::{ExportFormat, Question};
pub use request::{Draft, Request, Subject};
pub use session::{Job, Pool, ProofSink, Session, Settings, Start, Threads, require_memory};
pub use stored::{Record, RecordKind};
pub use tiling_model::Mirrors;
