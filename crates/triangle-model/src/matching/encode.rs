//! From the rules to the matrix.

use std::collections::HashMap;

use exact_cover::{BuildError, Colour, Entry, ItemId, Problem};

use super::{Matching, Rules, Turn};
use crate::board::Beyond;
use crate::labels::Label;

/// Counted before the rim rules any out.
const MOST_PLACEMENTS: usize = 10_000_000;

impl Rules {
    /// Fails with the limit that is passed.
    pub(crate) fn encode(self) -> Result<Matching, String> {
        let (mut kinds, mut turns, mut known) = (Vec::new(), Vec::new(), HashMap::new());
        for (piece, labels) in self.pieces.iter().enumerate() {
            let rotations = self.rotations(labels);
            let kind = *known.entry(rotations[0].clone()).or_insert(kinds.len());
            if kind == kinds.len() {
                kinds.push(Vec::new());
                turns.extend(rotations.into_iter().map(|labels| Turn { kind, labels }));
            }
            kinds[kind].push(piece);
            if turns.len() * self.board.slots.len() > MOST_PLACEMENTS {
                return Err(format!("the pieces have more than {MOST_PLACEMENTS} positions"));
            }
        }
        let (problem, options) = self.matrix(&kinds, &turns).map_err(|error| error.to_string())?;
        Ok(Matching { rules: self, problem, kinds, turns, options })
    }

    fn matrix(
        &self,
        kinds: &[Vec<usize>],
        turns: &[Turn],
    ) -> Result<(Problem, Vec<[u32; 2]>), BuildError> {
        let Self { board, labels, .. } = self;
        let mut builder = Problem::builder();
        let sweep = board.sweep();
        let place =
            |slot: usize| format!("{}.{}", board.slots[slot][0] + 1, board.slots[slot][1] + 1);
        for &slot in &sweep {
            let item = builder.primary();
            builder.name_item(item, format!("s{}", place(slot)));
        }
        let spare = self.pieces.len().saturating_sub(sweep.len());
        for pieces in kinds {
            let item = match (pieces.len().saturating_sub(spare), pieces.len()) {
                (0, 1) => builder.secondary(),
                (least, most) => builder.primary_between(least as u32..=most as u32),
            };
            builder.name_item(item, format!("p{}", pieces[0] + 1));
        }
        let mut edges = vec![None; board.beyond.len()];
        for (side, &beyond) in board.beyond.iter().enumerate() {
            if let Beyond::Side(other) = beyond
                && side < other
            {
                let (item, name) = (builder.secondary(), board.side_name(side));
                builder.name_item(item, format!("e{}{}", place(side / board.sides), &name[..1]));
                (edges[side], edges[other]) = (Some(item), Some(item));
            }
        }
        for (label, name) in labels.names().iter().enumerate() {
            builder.name_colour(Colour::new(label as u32), name.as_str());
        }

        // A label that the rim uses up, like a jigsaw's straight edge, never faces another piece.
        let frequencies = self.frequencies();
        let is_left_over = |label: Label| frequencies[label].0 > frequencies[label].1;
        let fits = |(side, &label): (usize, &Label)| match board.beyond[side] {
            Beyond::Side(_) => is_left_over(label) && is_left_over(labels.mate(label)),
            Beyond::Rim(at) => self.rim.as_ref().is_none_or(|rim| rim[at] == labels.mate(label)),
        };
        let edge = |(side, &label): (usize, &Label)| {
            let is_earlier = matches!(board.beyond[side], Beyond::Side(other) if side < other);
            let colour = Colour::new(if is_earlier { label } else { labels.mate(label) } as u32);
            edges[side].map(|item| item.coloured(colour))
        };
        let mut options = Vec::new();
        for (position, &slot) in sweep.iter().enumerate() {
            for (index, turn) in turns.iter().enumerate() {
                let sides = board.sides_of(slot).zip(&turn.labels);
                if sides.clone().all(fits) {
                    let items = [position, sweep.len() + turn.kind].map(ItemId::new);
                    builder
                        .option(items.map(Entry::from).into_iter().chain(sides.filter_map(edge)))?;
                    options.push([slot as u32, index as u32]);
                }
            }
        }
        Ok((builder.build()?, options))
    }
}
