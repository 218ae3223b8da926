//! The parts from which a puzzle family is built. A program that only solves puzzles needs none.

mod document;
mod generator;
mod ink;
mod text;

pub use document::{Document, Field};
pub use generator::Generator;
pub use ink::Ink;
pub use text::{
    differences, dimensions, empty_input, expect_count, is_frame, plural, quoted, skip_titles,
};
