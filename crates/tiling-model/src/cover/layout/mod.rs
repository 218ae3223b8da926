//! A solution decoded: which piece lies on which cells.

mod outline;
mod slices;

use std::collections::BTreeMap;

use exact_cover::OptionId;
use puzzle_model::{Json, Rgb, Style, differences, to_json};
use serde::Serialize;

pub(crate) use self::outline::{NO_CELL, Outline};
use super::Cover;
use crate::board::Board;
use crate::lattice::Lattice;

#[derive(Debug)]
pub(crate) struct Piece {
    pub(crate) option: OptionId,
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
            let (kind, cells) =
                self.placement(option).filter(|&(kind, _)| Some(kind) != self.gap)?;
            copies[kind] += 1;
            let (copy, marked) = (copies[kind] - 1, differs(option));
            Some(Piece { option, kind, copy, cells: cells.collect(), marked })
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

    /// Appends the pieces outlined, with a label in each cell.
    pub(crate) fn write<'a>(
        &self,
        label: impl Fn(usize) -> &'a str,
        style: Style,
        out: &mut String,
    ) {
        if self.board.lattice().is_tetrahedral() {
            self.slices(&Vec::from_iter((0..self.owners.len()).map(label)), style, out);
        } else if !self.board.lattice().is_staggered() {
            Outline::new(self.board, &self.owners, |cell| label(cell)).write(self, style, out);
        } else {
            self.sketch(&Vec::from_iter((0..self.owners.len()).map(label)), style, out);
        }
    }

    /// An object with the key `list`: for each piece, its `fields` and its cells. Where cells
    /// can stay empty, those that do follow.
    pub(crate) fn to_json<T: Serialize>(&self, list: &str, fields: impl Fn(&Piece) -> T) -> Json {
        self.to_json_with(list, fields, None::<()>)
    }

    /// The same, followed by the keys of `more`.
    pub(crate) fn to_json_with<T: Serialize>(
        &self,
        list: &str,
        fields: impl Fn(&Piece) -> T,
        more: Option<impl Serialize>,
    ) -> Json {
        #[derive(Serialize)]
        struct Placed<T> {
            #[serde(flatten)]
            fields: T,
            cells: Vec<Position>,
        }
        #[derive(Serialize)]
        #[serde(untagged)]
        enum Position {
            Flat([i32; 2]),
            Solid([i32; 3]),
        }
        #[derive(Serialize)]
        struct Solution<'a, T, M> {
            #[serde(skip_serializing_if = "Option::is_none")]
            grid: Option<&'a str>,
            #[serde(flatten)]
            list: BTreeMap<&'a str, Vec<Placed<T>>>,
            #[serde(skip_serializing_if = "Option::is_none")]
            empty: Option<Vec<Position>>,
            #[serde(flatten)]
            more: Option<M>,
        }
        let position = |cell| match self.board.shown(cell) {
            [row, column, _] if self.board.is_flat() => Position::Flat([row, column]),
            point => Position::Solid(point),
        };
        let placed = |piece: &Piece| Placed {
            fields: fields(piece),
            cells: piece.cells.iter().map(|&cell| position(cell)).collect(),
        };
        let list = BTreeMap::from([(list, Vec::from_iter(self.pieces.iter().map(placed)))]);
        let empty = (0..self.owners.len()).filter(|&cell| self.owners[cell].is_none());
        let lattice = self.board.lattice();
        let is_named =
            lattice == Lattice::Sphere || lattice != Lattice::Square && !self.board.is_flat();
        let solution = Solution {
            grid: is_named.then(|| lattice.name()),
            list,
            more,
            empty: (!self.board.is_full()).then(|| empty.map(position).collect()),
        };
        to_json(&solution)
    }
}
