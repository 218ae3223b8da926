//! What the puzzle families share.
//!
//! A program sees every family through [`Puzzle`]: it solves the puzzle's matrix with
//! [`exact_cover`], and hands the chosen options back to become an [`Assembly`]. The rest is what
//! families are built from: text and TOML with places, a canvas, symmetry classes and a
//! generator's budget.

mod answer;
mod assembly;
mod batch;
mod canvas;
mod choices;
mod copy;
mod document;
mod error;
mod generator;
mod interlock;
mod judge;
mod lines;
mod marks;
mod paragraphs;
mod picture;
mod plate;
mod puzzle;
mod reason;
mod rgb;
mod style;
mod symmetry;
mod syntax;
mod text;

pub use answer::{Answer, Claim};
pub use assembly::{Assemble, Assembly, Json, Render, to_json};
pub use batch::Batch;
pub(crate) use canvas::CHARACTER_WIDTH;
pub use canvas::Canvas;
pub use choices::{By, Choices, Feature};
pub use copy::{add_option, same_items};
pub use document::{Document, Field};
pub use error::GenerateError;
pub use exact_cover::ParseError;
pub use generator::Generator;
pub use interlock::{Inspector, Interlock};
pub use judge::{Convention, Judge};
pub use lines::{Line, line_number, lines, part_of, with_tabs};
pub use marks::{Look, Marks};
pub use picture::{Picture, contact_sheet};
pub use plate::{Plate, Scale};
pub use puzzle::{Metadata, Puzzle, Subproblem, Symmetric};
pub use reason::{Explain, Obstacle, Thing, reason};
pub use rgb::Rgb;
pub use style::Style;
pub use symmetry::{Symmetry, Term, folded_terms, symmetry};
pub use text::{
    differences, dimensions, empty_input, exactly, is_frame, plural, printable, quoted,
    skip_titles, words_or_letters,
};
