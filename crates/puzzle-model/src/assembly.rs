//! A solution in the puzzle's own terms, and the forms in which it is shown.

use exact_cover::OptionId;
use serde::Serialize;
use serde_json::value::RawValue;

use crate::{Picture, Plate, Scale, Style};

/// One JSON value, which can be placed in another without being parsed again.
pub type Json = Box<RawValue>;

/// A decoded solution: which piece or digit lies where.
pub trait Assembly {
    /// Appends lines of text, none of them blank.
    fn write_text(&self, style: Style, out: &mut String);

    /// The same as one JSON object.
    fn to_json(&self) -> Json;

    /// The same as a picture, if the family has a board.
    fn picture(&self) -> Option<Picture> {
        None
    }

    /// The faces of its cells in space, for a viewer, if it is a solid.
    fn surfaces(&self) -> Option<Json> {
        None
    }

    /// How it comes apart, move by move, if that was asked.
    fn steps(&self) -> Option<Picture> {
        None
    }

    /// Its pieces for a 3D printer, if they are solids.
    fn plate(&self, _scale: Scale) -> Option<Result<Plate, String>> {
        None
    }
}

/// The way back from chosen options to a puzzle's own type of solution.
///
/// ```
/// use puzzle_model::{Assemble, Assembly, Puzzle};
///
/// let game = tiling_model::Domino::parse("1 2 1\n3 4\n3 4\n0 0 0").next().ok_or("no game")??;
/// let solution = exact_cover::Solver::new(game.problem()).first()?.ok_or("no solution")?;
/// let assembly = game.assemble(&solution, None);
/// assert!(assembly.to_json().get().contains(r#""numbers":[3,4]"#) && assembly.picture().is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Assemble {
    /// What a solution is decoded into.
    type Assembly<'a>: Assembly
    where
        Self: 'a;

    /// Decodes the options, and marks whatever lies differently in the `other` solution. With no
    /// options it is the bare board.
    fn assemble<'a>(
        &'a self,
        solution: &'a [OptionId],
        other: Option<&'a [OptionId]>,
    ) -> Self::Assembly<'a>;
}

/// [`Assemble`] for a puzzle whose type is not known. No family implements it by hand.
pub trait Render {
    /// As [`Assemble::assemble`].
    fn assembly<'a>(
        &'a self,
        solution: &'a [OptionId],
        other: Option<&'a [OptionId]>,
    ) -> Box<dyn Assembly + 'a>;

    /// Appends the text of a solution without boxing its assembly, for lists of millions.
    fn write_text(&self, solution: &[OptionId], style: Style, out: &mut String);
}

impl<P: Assemble> Render for P {
    fn assembly<'a>(
        &'a self,
        solution: &'a [OptionId],
        other: Option<&'a [OptionId]>,
    ) -> Box<dyn Assembly + 'a> {
        Box::new(self.assemble(solution, other))
    }

    fn write_text(&self, solution: &[OptionId], style: Style, out: &mut String) {
        self.assemble(solution, None).write_text(style, out);
    }
}

/// The JSON of a value.
///
/// # Panics
///
/// The value has a map whose keys are not text.
pub fn to_json(value: &impl Serialize) -> Json {
    serde_json::value::to_raw_value(value).expect("all keys are text")
}
