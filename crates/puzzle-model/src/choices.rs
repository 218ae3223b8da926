//! What tells some solutions from others: which pieces they use, or which cells they leave empty.

use exact_cover::OptionId;
use serde::{Deserialize, Serialize};

/// What solutions are grouped by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum By {
    /// How many they use of each kind of piece.
    Pieces,
    /// The cells that they leave empty.
    Gaps,
}

/// A *choice* is how many options of each feature a solution holds.
#[derive(Clone, Debug, Default)]
pub struct Choices {
    /// In the order in which they are named.
    pub features: Vec<Feature>,
}

/// A kind of piece, or a cell that may stay empty.
#[derive(Clone, Debug)]
pub struct Feature {
    /// Those that use the piece, or cover the cell.
    pub options: Vec<OptionId>,
    /// The least and the most of them that a solution can hold.
    pub bounds: (usize, usize),
    /// One word for each copy of the piece, or else the cell's.
    pub names: Vec<String>,
    /// Whether it is named where none of its options is held, as a cell is.
    pub is_gap: bool,
}

impl Choices {
    /// The words for a choice.
    pub fn names(&self, choice: &[u32]) -> Vec<&str> {
        let names = self.features.iter().zip(choice).flat_map(|(feature, &held)| {
            feature.names.iter().take(if feature.is_gap {
                usize::from(held == 0)
            } else {
                held as usize
            })
        });
        names.map(String::as_str).collect()
    }
}
