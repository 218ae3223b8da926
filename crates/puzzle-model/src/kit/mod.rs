//! The parts from which this workspace's families are built. Not for other crates: anything here
//! may change in any release.

mod canvas;
mod document;
mod generator;
mod ink;
mod text;

pub(crate) use canvas::CHARACTER_WIDTH;
pub use canvas::Canvas;
pub use document::{Document, Field};
pub use generator::Generator;
pub use ink::Ink;
pub use text::{
    differences, dimensions, empty_input, expect_count, is_frame, plural, quoted, skip_titles,
};

pub use crate::lines::{line_number, part_of};
pub use crate::symmetry::{folded_terms, symmetry};
