//! The one encoding of both families, and the way back from it.
//!
//! An option puts one kind of piece, turned one way, in one slot. Equal pieces are one item with a
//! multiplicity, and turns that look alike are one option, so no solution is found twice. An edge
//! between two slots takes the colour of the label on the earlier one; the rim needs no items.

mod check;
mod decode;
mod drawing;
mod encode;
mod motions;
mod obstacle;
mod reason;

pub(crate) use decode::Placed;
use exact_cover::Problem;

use crate::board::Board;
use crate::labels::{Label, Labels};

/// A puzzle as it was read.
#[derive(Clone, Debug)]
pub(crate) struct Rules {
    pub(crate) board: Board,
    pub(crate) labels: Labels,
    /// Each one's labels, clockwise.
    pub(crate) pieces: Vec<Vec<Label>>,
    /// Clockwise from the top left corner; `None` if the outer edges are free.
    pub(crate) rim: Option<Vec<Label>>,
    /// If not, the board is of squares, and cannot be turned either.
    pub(crate) pieces_turn: bool,
}

/// One kind of piece, turned one way.
#[derive(Clone, Debug)]
struct Turn {
    kind: usize,
    labels: Vec<Label>,
}

#[derive(Clone, Debug)]
pub(crate) struct Matching {
    pub(crate) rules: Rules,
    pub(crate) problem: Problem,
    /// The pieces of each kind.
    kinds: Vec<Vec<usize>>,
    turns: Vec<Turn>,
    /// The slot and the turn of each option.
    options: Vec<[u32; 2]>,
}

impl Rules {
    /// The distinct ways in which a piece may lie, sorted.
    fn rotations(&self, labels: &[Label]) -> Vec<Vec<Label>> {
        let turned = |by: usize| [&labels[by..], &labels[..by]].concat();
        let ways = if self.pieces_turn { labels.len() } else { 1 };
        let mut all: Vec<_> = (0..ways).map(turned).collect();
        all.sort_unstable();
        all.dedup();
        all
    }

    fn has_spare_pieces(&self) -> bool {
        self.pieces.len() > self.board.slots.len()
    }

    /// For each label, how many edges of pieces show it, and how many of those the rim takes.
    fn frequencies(&self) -> Vec<(usize, usize)> {
        let mut frequencies = vec![(0, 0); self.labels.names().len()];
        for &label in self.pieces.iter().flatten() {
            frequencies[label].0 += 1;
        }
        for &label in self.rim.iter().flatten() {
            frequencies[self.labels.mate(label)].1 += 1;
        }
        frequencies
    }
}
