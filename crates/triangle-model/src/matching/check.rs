//! Judges placed pieces by the rules.

use std::collections::HashMap;

use puzzle_model::{Line, ParseError, exactly, plural, quoted, words_or_letters};

use super::Rules;
use crate::board::Beyond;
use crate::labels::Label;

impl Rules {
    /// Judges one piece a line, in reading order, and returns the label on every side.
    pub(crate) fn check_list(&self, lines: &[Line<'_>]) -> Result<Vec<Label>, ParseError> {
        let (sides, slots) = (self.board.sides, self.board.slots.len());
        let mut edges = Vec::new();
        for &line in lines.iter().take(slots + 1) {
            edges.extend(words_or_letters(sides, "edge", line, |_| false)?);
        }
        exactly(slots, "piece", lines.iter().copied(), None)?;
        self.check_edges(&edges)
    }

    /// `edges` has the text on each side of the board.
    pub(crate) fn check_edges(&self, edges: &[Line<'_>]) -> Result<Vec<Label>, ParseError> {
        let Self { board, labels, .. } = self;
        // For each kind of piece, how many there are and how many are used.
        let mut stock: HashMap<Vec<Label>, (usize, usize)> = HashMap::new();
        for piece in &self.pieces {
            stock.entry(self.rotations(piece).swap_remove(0)).or_default().0 += 1;
        }
        let mut shown = Vec::with_capacity(edges.len());
        for slot in 0..board.slots.len() {
            let sides = board.sides_of(slot);
            for edge in &edges[sides.clone()] {
                let unknown =
                    || edge.error(format!("no piece shows {edge}"), "a label of the puzzle");
                shown.push(labels.find(edge.text()).ok_or_else(unknown)?);
            }
            let fault = |cause: String, expected: &str| {
                let cause = format!("the piece in {} {cause}", board.describe(slot));
                edges[sides.start].error(cause, expected)
            };
            let (count, used) = (stock.get_mut(&self.rotations(&shown[sides.clone()])[0]))
                .ok_or_else(|| {
                    let how =
                        if self.pieces_turn { "turned, never flipped" } else { "as it is listed" };
                    fault("is not in the puzzle".into(), &format!("a piece {how}"))
                })?;
            *used += 1;
            if used > count {
                let expected = format!("at most {}", plural(*count, "such piece"));
                return Err(fault("is used once too often".into(), &expected));
            }
            for side in sides {
                let (facing, what) = match (board.beyond[side], &self.rim) {
                    (Beyond::Side(other), _) if other < side => (shown[other], "its neighbour"),
                    (Beyond::Rim(at), Some(rim)) => (rim[at], "the rim"),
                    _ => continue,
                };
                if shown[side] != labels.mate(facing) {
                    let name = |label: Label| quoted(&labels.names()[label]);
                    let (edge, place) = (board.side_name(side), board.describe(slot));
                    let cause =
                        format!("the {edge} edge in {place} meets {} on {what}", name(facing));
                    return Err(edges[side].error(cause, name(labels.mate(facing))));
                }
            }
        }
        Ok(shown)
    }

    /// Whether a piece, turned some way, shows these labels.
    pub(crate) fn shows(&self, piece: usize, labels: &[Label]) -> bool {
        self.pieces.get(piece).is_some_and(|own| self.rotations(own) == self.rotations(labels))
    }
}
