//! The one encoding of both families, and the way back from it.
//!
//! An option puts one kind of piece, turned one way, in one slot. Equal pieces are one item with a
//! multiplicity, and turns that look alike are one option, so no solution is found twice. An edge
//! between two slots takes the colour of the label on the earlier one; the rim needs no items.

mod check;
mod drawing;
mod obstacle;

use std::collections::HashMap;
use std::fmt::Write;

use exact_cover::{BuildError, Colour, Entry, ItemId, OptionId, Problem};
use puzzle_model::kit::differences;

use crate::board::{Beyond, Board};
use crate::labels::{Label, Labels};

/// Counted before the rim rules any out.
const MOST_PLACEMENTS: usize = 10_000_000;

/// A puzzle as it was read.
#[derive(Clone, Debug)]
pub(crate) struct Rules {
    pub(crate) board: Board,
    pub(crate) labels: Labels,
    /// Each one's labels, clockwise.
    pub(crate) pieces: Vec<Vec<Label>>,
    /// Clockwise from the top left corner; `None` if the outer edges are free.
    pub(crate) rim: Option<Vec<Label>>,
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

/// What lies in a slot.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placed<'a> {
    /// Its position in the input.
    pub(crate) piece: usize,
    pub(crate) labels: &'a [Label],
    /// Whether it is missing from the solution that this one is compared with.
    pub(crate) marked: bool,
}

/// The distinct ways to turn a piece, sorted.
fn rotations(labels: &[Label]) -> Vec<Vec<Label>> {
    let turned = |by: usize| [&labels[by..], &labels[..by]].concat();
    let mut all: Vec<_> = (0..labels.len()).map(turned).collect();
    all.sort_unstable();
    all.dedup();
    all
}

impl Rules {
    fn has_spare_pieces(&self) -> bool {
        self.pieces.len() > self.board.slots.len()
    }

    /// For each label, how many edges of pieces show it, and how many of those the rim takes.
    fn census(&self) -> Vec<(usize, usize)> {
        let mut census = vec![(0, 0); self.labels.names().len()];
        for &label in self.pieces.iter().flatten() {
            census[label].0 += 1;
        }
        for &label in self.rim.iter().flatten() {
            census[self.labels.mate(label)].1 += 1;
        }
        census
    }

    /// Fails with the limit that is passed.
    pub(crate) fn encode(self) -> Result<Matching, String> {
        let (mut kinds, mut turns, mut known) = (Vec::new(), Vec::new(), HashMap::new());
        for (piece, labels) in self.pieces.iter().enumerate() {
            let rotations = rotations(labels);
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
            builder.name_colour(Colour::new(label), name.as_str());
        }

        // A label that the rim uses up, like a jigsaw's straight edge, never faces another piece.
        let census = self.census();
        let is_left_over = |label: Label| census[label].0 > census[label].1;
        let fits = |(side, &label): (usize, &Label)| match board.beyond[side] {
            Beyond::Side(_) => is_left_over(label) && is_left_over(labels.mate(label)),
            Beyond::Rim(at) => self.rim.as_ref().is_none_or(|rim| rim[at] == labels.mate(label)),
        };
        let edge = |(side, &label): (usize, &Label)| {
            let is_earlier = matches!(board.beyond[side], Beyond::Side(other) if side < other);
            let colour = Colour::new(if is_earlier { label } else { labels.mate(label) });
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

    pub(crate) fn write_json(&self, solution: &[OptionId], out: &mut String) {
        out.push_str("{\"pieces\":[");
        let slots = self.decode(solution, None).into_iter().zip(&self.rules.board.slots);
        let placed = slots.filter_map(|(placed, slot)| Some((placed?, slot)));
        for (index, (Placed { piece, labels, .. }, [row, place])) in placed.enumerate() {
            let names = labels.iter().map(|&label| self.rules.labels.names()[label].as_str());
            let number = piece + 1;
            let (comma, edges) =
                (if index == 0 { "" } else { "," }, serde_json::Value::from_iter(names));
            let _ = write!(
                out,
                r#"{comma}{{"number":{number},"slot":[{row},{place}],"edges":{edges}}}"#
            );
        }
        out.push_str("]}");
    }

    /// The image of every option, for each rotation that keeps the board and its rim.
    pub(crate) fn motions(&self) -> Vec<Vec<OptionId>> {
        let Rules { board, rim, .. } = &self.rules;
        let keeps_rim = |&shift: &usize| {
            rim.as_ref()
                .is_none_or(|rim| rim.iter().cycle().skip(shift).zip(rim).all(|(a, b)| a == b))
        };
        let turn_numbers: HashMap<&[Label], u32> =
            self.turns.iter().map(|turn| &turn.labels[..]).zip(0..).collect();
        let numbers: HashMap<[u32; 2], OptionId> =
            self.options.iter().copied().zip(self.problem.options()).collect();
        let motion = |images: Vec<usize>| {
            let image = |&[slot, turn]: &[u32; 2]| {
                let first = images[slot as usize * board.sides];
                let mut labels = self.turns[turn as usize].labels.clone();
                labels.rotate_right(first % board.sides);
                numbers[&[(first / board.sides) as u32, turn_numbers[&labels[..]]]]
            };
            self.options.iter().map(image).collect()
        };
        let rotations = board.rotations().filter(keeps_rim).map(|shift| board.rotated(shift));
        rotations.map(motion).collect()
    }
}
