//! From chosen options back to pieces in their slots.

use exact_cover::OptionId;
use puzzle_model::{Json, differences, to_json};
use serde::Serialize;

use super::{Matching, Turn};
use crate::labels::Label;

/// What lies in a slot.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placed<'a> {
    /// Its position in the input.
    pub(crate) piece: usize,
    pub(crate) labels: &'a [Label],
    /// Whether it is missing from the solution that this one is compared with.
    pub(crate) marked: bool,
}

impl Matching {
    /// What lies in each slot. Equal pieces are handed out in reading order.
    pub(crate) fn decode(
        &self,
        solution: &[OptionId],
        other: Option<&[OptionId]>,
    ) -> Vec<Option<Placed<'_>>> {
        let differs = differences(other);
        let mut chosen = vec![None; self.rules.board.slots.len()];
        for &option in solution {
            if let Some(&[slot, turn]) = self.options.get(option.index()) {
                chosen[slot as usize] = Some((&self.turns[turn as usize], differs(option)));
            }
        }
        let mut supplies: Vec<_> = self.kinds.iter().map(|pieces| pieces.iter()).collect();
        let placed = chosen.into_iter().map(|choice| {
            let (Turn { kind, labels }, marked) = choice?;
            Some(Placed { piece: *supplies[*kind].next()?, labels, marked })
        });
        placed.collect()
    }

    pub(crate) fn to_json(&self, placed: &[Option<Placed<'_>>]) -> Json {
        #[derive(Serialize)]
        struct Piece<'a> {
            number: usize,
            slot: [usize; 2],
            edges: Vec<&'a str>,
        }
        #[derive(Serialize)]
        struct Solution<'a> {
            pieces: Vec<Piece<'a>>,
        }
        let slots = placed.iter().copied().zip(&self.rules.board.slots);
        let pieces = slots.filter_map(|(placed, &slot)| {
            let Placed { piece, labels, .. } = placed?;
            let edges = labels.iter().map(|&label| self.rules.labels.names()[label].as_str());
            Some(Piece { number: piece + 1, slot, edges: edges.collect() })
        });
        to_json(&Solution { pieces: pieces.collect() })
    }
}
