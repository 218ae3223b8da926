//! The one encoding of all three families, and the way back from it.
//!
//! The cells are the first items. Each kind of piece whose number matters has one more item, so
//! equal pieces are interchangeable. An option holds a placement's cells, ascending, then its kind.
//! A cell that may stay empty is a secondary item, or else gaps are one more kind, of one cell each.

mod drawing;
mod layout;
mod obstacle;
mod reason;
mod scene;
mod sketch;
mod solid;
mod steps;
mod surface;

use exact_cover::{BuildError, Cost, ItemId, OptionId, Problem};
use puzzle_model::add_option;

pub(crate) use drawing::{CELL, Drawing};
pub(crate) use layout::{Layout, NO_CELL, Outline, Piece};

use crate::board::{Board, Need};

/// The supply of one kind of piece.
#[derive(Clone, Debug)]
pub(crate) struct Stock {
    /// Its name in the matrix and in messages.
    pub(crate) name: String,
    /// The cells of one piece.
    pub(crate) size: usize,
    pub(crate) least: usize,
    /// `usize::MAX` for any number.
    pub(crate) most: usize,
    pub(crate) cost: Option<Cost>,
}

/// Every way to lay a piece.
#[derive(Debug, Default)]
pub(crate) struct Placements {
    kinds: Vec<u32>,
    /// The cells of one placement after another.
    cells: Vec<ItemId>,
}

impl Placements {
    /// Makes room for a piece of so many cells, if the process can have the memory.
    pub(crate) fn reserve(&mut self, cells: usize) -> Result<(), BuildError> {
        self.cells.try_reserve(cells).map_err(|_| BuildError::OutOfMemory)
    }

    /// The cells must ascend.
    pub(crate) fn push(&mut self, kind: usize, cells: &[usize]) {
        self.kinds.push(kind as u32);
        self.cells.extend(cells.iter().map(|&cell| ItemId::new(cell)));
    }
}

/// A board and its pieces, with their matrix.
#[derive(Clone, Debug)]
pub(crate) struct Cover {
    pub(crate) board: Board,
    pub(crate) stocks: Vec<Stock>,
    pub(crate) problem: Problem,
    /// The least and the most pieces of each kind that a solution can have.
    pub(crate) uses: Vec<(usize, usize)>,
    /// The kind of each option.
    kinds: Vec<u32>,
    /// The kind of each item after the cells.
    counted: Vec<u32>,
    /// The kind that stands for gaps, which is the last.
    gap: Option<usize>,
}

impl Cover {
    pub(crate) fn new(
        board: Board,
        stocks: Vec<Stock>,
        placements: Placements,
    ) -> Result<Self, BuildError> {
        Self::with_gaps(board, stocks, placements, None)
    }

    /// With the least and the most `gaps`, they are options, which come after those of the pieces.
    pub(crate) fn with_gaps(
        board: Board,
        mut stocks: Vec<Stock>,
        mut placements: Placements,
        gaps: Option<(usize, usize)>,
    ) -> Result<Self, BuildError> {
        let gap = gaps.map(|_| stocks.len());
        let cells = board.points().len();
        if let Some((least, most)) = gaps {
            let optional =
                (0..cells).filter(|&cell| most > 0 && board.need(cell) == Need::Optional);
            optional.for_each(|cell| placements.push(stocks.len(), &[cell]));
            let is_unbounded = least == 0 && most >= board.number_of(Need::Optional);
            let most = if is_unbounded { usize::MAX } else { most };
            stocks.push(Stock { name: "+".to_owned(), size: 1, least, most, cost: None });
        }
        let (mut builder, mut required) = (Problem::builder(), 0);
        for cell in 0..cells {
            let need = board.need(cell);
            let is_primary = need == Need::Covered || need == Need::Optional && gap.is_some();
            required += usize::from(is_primary);
            let item = if is_primary { builder.primary() } else { builder.secondary() };
            builder.name_item(item, board.item_name(cell));
        }
        let mut items = Vec::new();
        let uses = uses(required, cells - board.number_of(Need::Left), &stocks, &placements.kinds);
        for (stock, &(least, most)) in stocks.iter().zip(&uses) {
            let never_runs_out = stock.most > 1 && stock.most >= cells / stock.size;
            let item = match (least, most) {
                _ if never_runs_out && stock.least == 0 => None,
                (0, 0 | 1) => Some(builder.secondary()),
                _ => Some(builder.primary_between(least as u32..=most.max(least) as u32)),
            };
            if let Some(item) = item {
                builder.name_item(item, stock.name.as_str());
            }
            items.push(item);
        }
        let counted = (0..).zip(&items).filter_map(|(kind, item)| item.map(|_| kind)).collect();
        let mut rest = placements.cells.into_iter();
        for &kind in &placements.kinds {
            let kind = kind as usize;
            let entries = rest.by_ref().take(stocks[kind].size).chain(items[kind]);
            add_option(&mut builder, entries, stocks[kind].cost)?;
        }
        let (problem, kinds) = (builder.build()?, placements.kinds);
        Ok(Self { board, stocks, problem, uses, kinds, counted, gap })
    }

    /// The kind and the ascending cells of an option, if there is such an option.
    pub(crate) fn placement(
        &self,
        option: OptionId,
    ) -> Option<(usize, impl Iterator<Item = usize> + Clone)> {
        let kind = *self.kinds.get(option.index())? as usize;
        let cells = &self.problem.entries(option)[..self.stocks[kind].size];
        Some((kind, cells.iter().map(|entry| entry.item().index())))
    }
}

/// The least and most uses of each kind. A kind must cover whatever all the others cannot, so
/// with no piece to spare every one is required, which lets the search prune far more.
/// Of the `cells` that may be covered, so many are `required`.
fn uses(required: usize, cells: usize, stocks: &[Stock], kinds: &[u32]) -> Vec<(usize, usize)> {
    let mut room = vec![0; stocks.len()];
    for &kind in kinds {
        room[kind as usize] += 1;
    }
    for (room, stock) in room.iter_mut().zip(stocks) {
        *room = stock.most.min(cells / stock.size).min(*room);
    }
    let area: u64 = stocks.iter().zip(&room).map(|(stock, room)| (room * stock.size) as u64).sum();
    let spare = usize::try_from(area.saturating_sub(required as u64)).unwrap_or(usize::MAX);
    let bounds = |(stock, most): (&Stock, usize)| {
        (most.saturating_sub(spare / stock.size).max(stock.least), most)
    };
    stocks.iter().zip(room).map(bounds).collect()
}
