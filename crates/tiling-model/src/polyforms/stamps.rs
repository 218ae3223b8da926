//! The pieces of a tiling in each of their positions, for an editor to lay on the board.

use puzzle_model::ParseError;
use serde::Serialize;

use super::input;
use crate::lattice::Point;

/// A piece, under the name by which `given` knows it.
///
/// ```
/// let stamps = tiling_model::Stamp::all("board = '2x2'\nset = 'dominoes'")?;
/// assert_eq!((stamps[0].label.as_str(), stamps[0].forms.len()), ("I", 2));
/// # Ok::<(), puzzle_model::ParseError>(())
/// ```
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Stamp {
    /// Unlike every other.
    pub label: String,
    /// Whether it can be used more than once.
    pub has_copies: bool,
    /// The cells of each orientation that fits within the board's box, if its label is one character.
    pub forms: Vec<Vec<Point>>,
}

impl Stamp {
    /// Those of a tiling's TOML.
    ///
    /// # Errors
    ///
    /// The text is no such puzzle.
    pub fn all(text: &str) -> Result<Vec<Self>, ParseError> {
        let (design, _) = input::design(text, false)?;
        let mut stamps = Vec::new();
        for (number, kind) in design.kinds.iter().enumerate() {
            for declaration in &kind.declarations {
                let can_be_given = declaration.label.chars().count() == 1;
                let patterns = design.patterns.all.iter().filter(|_| can_be_given);
                let forms = patterns.filter(|pattern| pattern.kind == number);
                stamps.push(Self {
                    label: declaration.label.clone(),
                    has_copies: declaration.most > 1,
                    forms: forms.map(|pattern| pattern.points.clone()).collect(),
                });
            }
        }
        Ok(stamps)
    }
}
