//! The parts from which this workspace's families are built. Not for other crates: anything here
//! may change in any release.

mod canvas;
mod copy;
mod document;
mod generator;
mod reason;
mod rgb;
mod text;

pub(crate) use canvas::CHARACTER_WIDTH;
pub use canvas::Canvas;
pub use copy::{add_option, same_items};
pub use document::{Document, Field};
pub use generator::Generator;
pub use reason::{Thing, reason};
pub use rgb::Rgb;
pub use text::{
    differences, dimensions, empty_input, exactly, is_frame, plural, quoted, skip_titles,
    words_or_letters,
};

pub use crate::lines::{line_number, part_of, with_tabs};
pub use crate::symmetry::{folded_terms, symmetry};
