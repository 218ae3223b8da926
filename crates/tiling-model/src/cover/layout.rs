//! A solution decoded: which piece lies on which cells.

use std::collections::BTreeMap;

use exact_cover::OptionId;
use puzzle_model::kit::{Rgb, differences};
use serde::Serialize;

use super::Cover;
use crate::board::Board;

#[derive(Debug)]
pub(crate) struct Piece {
    pub(crate) kind: usize,
    /// How many of its kind come before it.
    pub(crate) copy: usize,
    pub(crate) cells: Vec<usize>,
    /// Whether it is missing from the solution that this one is compared with.
    pub(crate) marked: bool,
}

#[derive(Debug)]
pub(crate) struct Layout<'a> {
    pub(crate) board: &'a Board,
    /// In the order of their first cells.
    pub(crate) pieces: Vec<Piece>,
    /// The piece on each cell.
    pub(crate) owners: Vec<Option<usize>>,
}

impl Cover {
    pub(crate) fn decode(&self, solution: &[OptionId], other: Option<&[OptionId]>) -> Layout<'_> {
        let differs = differences(other);
        let mut options = solution.to_vec();
        options.sort_unstable();
        let mut copies = vec![0; self.stocks.len()];
        let pieces = options.into_iter().filter_map(|option| {
            let (kind, cells) = self.placement(option)?;
            copies[kind] += 1;
            let (copy, marked) = (copies[kind] - 1, differs(option));
            Some(Piece { kind, copy, cells: cells.collect(), marked })
        });
        let pieces: Vec<Piece> = pieces.collect();
        let mut owners = vec![None; self.board.points().len()];
        for (index, piece) in pieces.iter().enumerate() {
            for &cell in &piece.cells {
                owners[cell] = Some(index);
            }
        }
        Layout { board: &self.board, pieces, owners }
    }
}

impl Layout<'_> {
    /// A colour for each piece that no neighbour has: that of its kind where possible, so that a
    /// piece is easy to follow from one solution to the next.
    pub(crate) fn colours(&self) -> Vec<Rgb> {
        let mut chosen: Vec<usize> = Vec::with_capacity(self.pieces.len());
        for piece in &self.pieces {
            let around = piece.cells.iter().flat_map(|&cell| self.board.neighbours(cell));
            let mut taken: Vec<usize> =
                around.filter_map(|cell| chosen.get(self.owners[cell]?).copied()).collect();
            taken.sort_unstable();
            let palette = (0..Rgb::DISTINCT).map(|step| (piece.kind + step) % Rgb::DISTINCT);
            let mut all = palette.chain(Rgb::DISTINCT..);
            chosen
                .push(all.find(|colour| taken.binary_search(colour).is_err()).unwrap_or_default());
        }
        chosen.into_iter().map(Rgb::nth).collect()
    }

    /// Appends an object whose one key is `list`: for each piece, its `fields` and its cells.
    pub(crate) fn write_json<T: Serialize>(
        &self,
        list: &str,
        fields: impl Fn(&Piece) -> T,
        out: &mut String,
    ) {
        #[derive(Serialize)]
        struct Placed<'a, T> {
            #[serde(flatten)]
            fields: T,
            cells: Vec<&'a [i32]>,
        }
        let axes = if self.board.is_flat() { 2 } else { 3 };
        let placed = |piece: &Piece| Placed {
            fields: fields(piece),
            cells: piece.cells.iter().map(|&cell| &self.board.points()[cell][..axes]).collect(),
        };
        let solution = BTreeMap::from([(list, Vec::from_iter(self.pieces.iter().map(placed)))]);
        *out += &serde_json::to_string(&solution).expect("all keys are text");
    }
}
