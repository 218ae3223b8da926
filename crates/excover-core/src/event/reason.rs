//! Why a puzzle has no solution.

use exact_cover::{ItemId, Problem};
use puzzle_model::Picture;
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
}

impl Reason {
    pub(crate) fn new(text: String, items: &[ItemId], minimal: bool) -> Self {
        Self { text, items: items.to_vec(), minimal, limits: Vec::new() }
    }

    pub(crate) fn item_names<'a>(&self, problem: &'a Problem) -> Vec<&'a str> {
        self.items.iter().map(|&item| problem.item_name(item).unwrap_or_default()).collect()
    }

    /// The board with the cells at fault marked, if the puzzle has one.
    pub(crate) fn picture(&self, instance: &Instance) -> Option<Picture> {
        Some(instance.puzzle.picture(&[], None)?.marked(instance.puzzle.problem(), &self.items))
    }
}
