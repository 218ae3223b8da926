//! Why a puzzle has no solution.

use exact_cover::{ItemId, Problem};
use puzzle_model::{Marks, Picture};
use serde::Serialize;

use super::plain;
use crate::family::Instance;

/// Why a puzzle has no solution.
#[derive(Clone, Debug, Serialize)]
pub struct Reason {
    /// One sentence in the puzzle's own words.
    pub(crate) text: String,
    /// Primary items that cannot all be satisfied, even if every other one may stay uncovered.
    /// There are none if the forced options are at fault by themselves.
    #[serde(serialize_with = "plain::items")]
    pub(crate) items: Vec<ItemId>,
    /// Whether it was shown that none of the items can be dropped.
    pub(crate) minimal: bool,
    /// Upper bounds, each with a raise that together give a solution.
    #[serde(serialize_with = "plain::amounts", skip_serializing_if = "Vec::is_empty")]
    pub(crate) limits: Vec<(ItemId, u32)>,
    /// If a search found it: the other items that its sentence names. The sentence of an obstacle
    /// is about other cells than the `items`, which are found separately.
    #[serde(skip)]
    pub(crate) scarce: Option<Vec<ItemId>>,
}

impl Reason {
    pub(crate) fn new(text: String, items: &[ItemId], minimal: bool) -> Self {
        Self { text, items: items.to_vec(), minimal, limits: Vec::new(), scarce: None }
    }

    pub(crate) fn item_names<'a>(&self, problem: &'a Problem) -> Vec<&'a str> {
        self.items.iter().map(|&item| problem.item_name(item).unwrap_or_default()).collect()
    }

    /// The board with the cells marked that the sentence speaks of, if the puzzle has one.
    pub(crate) fn picture(&self, instance: &Instance) -> Option<Picture> {
        let (puzzle, board) = (&instance.puzzle, instance.puzzle.picture(&[], None)?);
        let marks = match &self.scarce {
            Some(scarce) => Marks::of_items(puzzle.problem(), board.cells(), &self.items, scarce),
            None => puzzle.marked_obstacle().map(|obstacle| obstacle.marks).unwrap_or_default(),
        };
        Some(board.marked(&marks))
    }
}
