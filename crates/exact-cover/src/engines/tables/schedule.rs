//! An order of elimination as operations on a stack of tables, and what they are likely to cost.

use std::ops::Range;

use cover_util::Lists;

use super::key::{Check, Codes, Kind, Move};

#[derive(Clone)]
pub(super) struct Order {
    /// They must reach every row.
    pub(super) items: Vec<u32>,
    /// Whether all rows go into one table, as in a transfer matrix.
    pub(super) is_path: bool,
}

pub(super) enum Action {
    /// Begins a table with the one empty state.
    Push,
    /// Takes one of these moves, which exclude each other, or none.
    Step(Range<usize>),
    /// Joins the top table to the one below it: each of its fields, where it is and where it goes.
    Join(Vec<(Kind, u32, u32)>),
}

impl Action {
    /// It takes them off the stack, and puts one back.
    pub(super) fn tables_read(&self) -> usize {
        match self {
            Self::Push => 0,
            Self::Step(_) => 1,
            Self::Join(_) => 2,
        }
    }
}

pub(super) struct Operation {
    pub(super) action: Action,
    pub(super) check: Check<u128>,
    /// The fields that it reads or writes.
    pub(super) touched: u128,
    /// If that is noted: the items that it leaves in the table, and where their fields are.
    pub(super) front: Vec<(u32, u8)>,
    /// That table has at most 2 to this power of states.
    pub(super) made_width: u8,
    /// If its front is noted: about the part of those states that is left, since an item with nearly all
    /// of its rows on one side varies less than others.
    pub(super) evenness: f64,
}

pub(super) struct Schedule {
    pub(super) order: Order,
    pub(super) operations: Vec<Operation>,
    pub(super) moves: Vec<Move<u128>>,
    /// For each operation, the bits that its work is exponential in.
    pub(super) widths: Vec<u8>,
    pub(super) codes: Codes,
    pub(super) columns: Lists<u32>,
    /// For each row, its place among the moves.
    pub(super) row_moves: Vec<usize>,
}

impl Schedule {
    /// The states that some operations would read, if this part of their bits varied freely.
    pub(super) fn states(&self, range: Range<usize>, entropy: f64) -> f64 {
        let sizes = sizes(entropy);
        // Steps go in batches, and are far cheaper for each state than a join is.
        let price = |operation: &Operation| {
            if matches!(operation.action, Action::Join(_)) { 8.0 } else { 1.0 }
        };
        let operations = self.operations[range.clone()].iter().zip(&self.widths[range]);
        operations
            .map(|(operation, &width)| 32.0 + price(operation) * sizes[usize::from(width)])
            .sum()
    }

    /// The same for all that they make, with their evenness. It only compares paths.
    pub(super) fn uneven_states(&self, entropy: f64) -> f64 {
        let sizes = sizes(entropy);
        let states = |own: &Operation| 32.0 + own.evenness * sizes[usize::from(own.made_width)];
        self.operations.iter().map(states).sum()
    }

    /// The front before a step, if it was noted, and the first of the moves that are still to come.
    pub(super) fn front(&self, next: usize) -> Option<(&[(u32, u8)], usize)> {
        let Action::Step(moves) = &self.operations[next].action else { return None };
        Some((&self.operations[next.checked_sub(1)?].front, moves.start))
    }

    /// For each move, its row.
    pub(super) fn move_rows(&self) -> Vec<u32> {
        let mut rows = vec![0; self.moves.len()];
        self.row_moves.iter().zip(0..).for_each(|(&own, row)| rows[own] = row);
        rows
    }

    /// The same items on a path. The larger side of each join comes first, so that few sides wait at once.
    pub(super) fn as_path(&self) -> Order {
        let mut items = vec![0; self.moves.len()];
        for &item in self.order.items.iter().rev() {
            let rows = self.columns[item as usize].iter();
            rows.for_each(|&row| items[self.row_moves[row as usize]] = item);
        }
        let mut sides = Vec::new();
        for operation in &self.operations {
            let mut read = sides.split_off(sides.len() - operation.action.tables_read());
            read.sort_by_key(Vec::len);
            let mut side: Vec<u32> = read.pop().unwrap_or_default();
            side.extend(read.concat());
            if let Action::Step(moves) = &operation.action {
                side.push(items[moves.start]);
            }
            sides.push(side);
        }
        Order { items: sides.concat(), is_path: true }
    }

    pub(super) fn is_wide(&self) -> bool {
        self.operations.iter().any(|operation| operation.touched >> 64 != 0)
    }
}

/// By width, the states of a table if this part of its bits vary freely.
pub(super) fn sizes(entropy: f64) -> Vec<f64> {
    std::iter::successors(Some(1.0), |size| Some(size * exp2(entropy))).take(256).collect()
}

/// For powers from 0 to 1. Unlike the library's, it is the same on every machine.
pub(super) fn exp2(power: f64) -> f64 {
    1.0 + power * (0.6957 + power * (0.2262 + power * 0.0781))
}
