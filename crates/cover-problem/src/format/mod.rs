//! Knuth's DLX text, in and out, and the formats of SAT and MIP solvers, out.
//!
//! The first line names the items, and every later line is an option. `lex` finds lines and words,
//! `read` gives them meaning, and `write` and `portable` go the other way.

mod cnf;
mod dictionary;
mod error;
mod lex;
mod lp;
mod names;
mod opb;
mod portable;
mod read;
mod size;
mod source;
mod usage;
mod write;

pub use error::ParseError;
pub use opb::Opb;
pub use source::DlxSource;
