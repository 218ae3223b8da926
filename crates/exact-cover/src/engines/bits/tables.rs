//! A matrix compiled for the kernel.
//!
//! A *move* is what a child adds to its parent. The first moves choose a row. The others also
//! exclude the rows before it in a column, so that a set of rows is only reached in one order.

use std::ops::Range;

use fearless_simd::{Level, dispatch};

use super::clashes::add_clashes;
use super::layout::{Layout, UseCounter};
use super::picks::Picks;
use super::rows::RowTests;
use super::tuning::Tuning;
use crate::control::{Monitor, Outcome};
use crate::engines::Query;
use crate::matrix::{Matrix, Rule};

/// Paths hold rows in 16 bits.
const MOST_ROWS: usize = u16::MAX as usize;
/// Columns are padded to a multiple of this with a row that is never live.
pub(super) const COLUMN_BLOCK: usize = 4;
/// The class of an item that waits for the plain ones. Tiers are the classes from 1 up.
pub(super) const LATE: u8 = 4;

/// An item that needs rows.
#[derive(Clone)]
pub(super) struct Column {
    pub(super) item: usize,
    pub(super) full: u32,
    pub(super) counter: Option<UseCounter>,
    /// The place of the plane of the nodes that branch on it. For a plain item that is `full`, so
    /// that a row's facts also tell where it is branched on.
    pub(super) chosen: usize,
    pub(super) class: u8,
    pub(super) penalty: u8,
    pub(super) entries: Range<usize>,
}

#[derive(Clone)]
pub(super) struct Tables {
    pub(super) rule: Rule,
    pub(super) tuning: Tuning,
    pub(super) layout: Layout,
    pub(super) tests: RowTests,
    pub(super) columns: Vec<Column>,
    pub(super) chosen_planes: usize,
    /// Whether five digits are enough to choose among them.
    pub(super) has_short_columns: bool,
    /// The same for three, where few rows are live.
    pub(super) has_tiny_columns: bool,
    /// An item that needs more rows than can be counted would never be seen to lack them.
    pub(super) greatest_need: u32,
    pub(super) has_tiers: bool,
    pub(super) has_penalties: bool,
    /// The entries of the rows that may still be added to a solution.
    pub(super) optional: Range<usize>,
    /// For each entry of a column, where its row's plane is, and its move.
    pub(super) slots: Picks,
    pub(super) moves: Vec<u32>,
    pub(super) move_rows: Vec<u16>,
    /// Runs of moves, each of which excludes the rows of those before it.
    pub(super) chains: Vec<Range<usize>>,
    /// Word `w` of move `m` is at `w * moves + m`.
    effects: Vec<u64>,
}

impl Tables {
    /// `None` if the matrix is too large.
    pub(super) fn new(
        matrix: &Matrix,
        rule: Rule,
        notes_rows: bool,
        level: Level,
        query: &Query,
    ) -> Outcome<Option<Self>> {
        let (rows, tuning, monitor) = (matrix.rows.len(), Tuning::of(query), &query.monitor);
        if rows > MOST_ROWS || matrix.entries() > tuning.kernel_entries {
            return Ok(None);
        }
        let late = matrix.late_items(rule);
        let layout = Layout::new(matrix, &late, tuning.entries_per_fact, notes_rows);
        let tests = RowTests::new(matrix, &layout);
        monitor.poll()?;
        let mut tables = Self {
            rule,
            tuning,
            columns: Vec::with_capacity(late.len()),
            chosen_planes: layout.words * 64,
            has_short_columns: false,
            has_tiny_columns: false,
            greatest_need: matrix.primaries.iter().map(|item| item.least).max().unwrap_or(0),
            has_tiers: false,
            has_penalties: false,
            optional: 0..0,
            slots: Picks::with_capacity(matrix.entries() + COLUMN_BLOCK * late.len()),
            moves: Vec::with_capacity(matrix.entries()),
            move_rows: (0..rows as u16).collect(),
            chains: Vec::new(),
            effects: Vec::new(),
            layout,
            tests,
        };

        let item_rows = matrix.primary_columns();
        let mut chains = Vec::new();
        for (item, primary) in matrix.primaries.iter().enumerate().filter(|(_, p)| p.least > 0) {
            let (full, counter) = (tables.layout.full[item], tables.layout.counters[item]);
            let (entries, chosen) = match counter {
                None => (tables.add_column(&spread(&item_rows[item]), None), full as usize),
                Some(_) => {
                    tables.chosen_planes += 1;
                    (
                        tables.add_column(&item_rows[item], Some(&mut chains)),
                        tables.chosen_planes - 1,
                    )
                }
            };
            let class = if late[item] { LATE } else { 1 + primary.tier as u8 };
            tables.columns.push(Column { item, full, counter, chosen, class, penalty: 0, entries });
        }
        tables.take_penalties(matrix);
        tables.columns.sort_by_key(|column| column.class == LATE);
        let optional: Vec<u32> = (0..rows as u32).filter(|&r| matrix.is_optional(r as _)).collect();
        tables.optional = tables.add_column(&optional, Some(&mut chains));
        let mut classes =
            tables.columns.iter().map(|column| column.class).filter(|&class| class != LATE);
        tables.has_tiers = classes.next().is_some_and(|first| classes.any(|class| class != first));
        tables.has_short_columns =
            tables.slots.len() <= tuning.short_columns * tables.columns.len();

        tables.has_tiny_columns = tables.slots.len() <= tuning.tiny_columns * tables.columns.len();
        tables.move_rows.push(0);

        let size = tables.move_rows.len().saturating_mul(tables.layout.words);
        if size > tuning.kernel_table {
            return Ok(None);
        }
        tables.effects = vec![0; size];
        tables.write_rows(matrix, monitor)?;
        if tables.layout.by_rows {
            let source = (matrix, &tables.layout);
            dispatch!(level, simd => add_clashes(simd, source, &mut tables.effects, monitor))?;
        }
        chains.iter().for_each(|chain| tables.write_chain(chain.clone()));
        tables.chains = chains;
        Ok(Some(tables))
    }

    pub(super) fn take_penalties(&mut self, matrix: &Matrix) {
        for column in &mut self.columns {
            column.penalty = matrix.primaries[column.item].penalty;
        }
        self.has_penalties = self.columns.windows(2).any(|pair| pair[0].penalty != pair[1].penalty);
    }

    /// With `chains`, each row that can be excluded gets a move of its own, noted there.
    fn add_column(&mut self, rows: &[u32], chains: Option<&mut Vec<Range<usize>>>) -> Range<usize> {
        let start = self.slots.len();
        self.slots.extend(rows.iter().map(|&row| self.tests.slots[row as usize]));
        self.moves.extend(rows);
        if let Some(chains) = chains {
            let first = self.move_rows.len();
            for row in &mut self.moves[start..] {
                if self.layout.own[*row as usize].is_some() {
                    self.move_rows.push(*row as u16);
                    *row = self.move_rows.len() as u32 - 1;
                }
            }
            chains.push(first..self.move_rows.len());
        }
        let end = self.slots.len().next_multiple_of(COLUMN_BLOCK);
        self.slots
            .extend(std::iter::repeat_n(self.tests.slots.len() as u32, end - self.slots.len()));
        self.moves.resize(end, 0);
        start..end
    }

    fn write_rows(&mut self, matrix: &Matrix, monitor: &Monitor) -> Outcome<()> {
        let (layout, moves) = (&self.layout, self.move_rows.len());
        for (row, cells) in matrix.rows.iter().enumerate() {
            monitor.step(row * 16 + 15)?;
            let mut set =
                |fact: u32| self.effects[fact as usize / 64 * moves + row] |= 1 << (fact % 64);
            layout.own[row].into_iter().chain(layout.taken.clone().nth(row)).for_each(&mut set);
            for &cell in cells {
                let item = cell.item as usize;
                if let Some(counter) = layout.counters.get(item) {
                    set(counter.map_or(layout.full[item], |counter| counter.first));
                } else if let Some(facts) = layout.secondary.get(item - layout.full.len()) {
                    let spared = layout.fact(cell).filter(|_| cell.colour != 0);
                    facts.clone().filter(|&fact| Some(fact) != spared).for_each(&mut set);
                }
            }
        }
        Ok(())
    }

    fn write_chain(&mut self, chain: Range<usize>) {
        for (word, effects) in self.effects.chunks_mut(self.move_rows.len().max(1)).enumerate() {
            let mut excluded = 0;
            for step in chain.clone() {
                let row = usize::from(self.move_rows[step]);
                effects[step] = effects[row] | excluded;
                let own = self.layout.own[row].filter(|&fact| fact as usize / 64 == word);
                excluded |= own.map_or(0, |fact| 1 << (fact % 64));
            }
        }
    }

    /// Whether branching only needs to tell columns with no row, one row and several apart.
    pub(super) fn only_tells_several(&self) -> bool {
        self.rule.in_order && self.layout.counter_words == 0
    }

    /// The last move, which changes nothing.
    pub(super) fn idle_move(&self) -> u32 {
        self.move_rows.len() as u32 - 1
    }

    /// One word of every move.
    pub(super) fn effects(&self, word: usize) -> &[u64] {
        &self.effects[word * self.move_rows.len()..][..self.move_rows.len()]
    }
}

/// Rows that are close in a column tend to be live together, so each block gets distant ones.
fn spread(rows: &[u32]) -> Vec<u32> {
    let blocks = rows.len().div_ceil(COLUMN_BLOCK);
    let mut spread = Vec::with_capacity(rows.len());
    (0..blocks).for_each(|block| spread.extend(rows[block..].iter().step_by(blocks)));
    spread
}
