//! What the puzzle families share.
//!
//! A program sees every family through [`Puzzle`]: it solves the puzzle's matrix with
//! [`exact_cover`], and hands the chosen options back to be written out.

mod answer;
mod batch;
mod error;
#[doc(hidden)]
pub mod kit;
mod lines;
mod paragraphs;
mod picture;
mod puzzle;
mod style;
mod symmetry;

pub use answer::{Answer, Claim};
pub use batch::Batch;
pub use error::{GenerateError, InputError};
pub use lines::{Line, lines};
pub use picture::{Picture, contact_sheet};
pub use puzzle::{Convention, Puzzle};
pub use style::Style;
pub use symmetry::{Symmetry, Term};
