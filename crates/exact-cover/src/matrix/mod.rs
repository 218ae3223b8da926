//! The form in which engines see a problem: what is left of it, densely numbered.
//!
//! Primary items come first, and ties between them go to the lowest number. Every row has a
//! primary item. Rows keep the order of the options they came from.

mod branch;
mod front;
mod order;
mod restrict;
mod sides;
mod weights;

use cover_util::Lists;
use foldhash::{HashMap, HashMapExt};

pub(crate) use branch::Branch;
pub(crate) use order::Growth;
pub(crate) use weights::ENDLESS;

use crate::control::{Monitor, Outcome, Settings, tuning};
pub(crate) use crate::model::Rule;
use crate::model::{Colour, ItemId, OptionId, Problem};

tuning! {
    /// Colours are numbered in hash tables of about this many entries, so that a stop is heeded.
    entries_per_table: usize = 1 << 16, 4;
}

/// One item of a row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Cell {
    pub(crate) item: u32,
    /// 0 for none. Colours are renumbered so that no two items have one in common.
    pub(crate) colour: u32,
}

/// Which items are branched on first. Forced moves come before all of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Tier {
    Preferred,
    Normal,
    Avoided,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Primary {
    pub(crate) least: u32,
    pub(crate) most: u32,
    /// Whether any of its rows has a weight above 1.
    pub(crate) is_weighted: bool,
    pub(crate) tier: Tier,
    /// The kernel takes its degree to be larger by this many quarters of a doubling.
    pub(crate) penalty: u8,
    pub(crate) origin: ItemId,
}

impl Primary {
    pub(crate) const MOST_PENALTY: u8 = 14;

    /// The item for which this is least is branched on. It is 2 and up: the degree, which must be
    /// at least 2, in quarters of a doubling, and the penalty.
    pub(crate) fn urgency(self, degree: u32) -> u32 {
        let top = degree.ilog2();
        4 * top - 2 + (u64::from(degree) << 2 >> top & 3) as u32 + u32::from(self.penalty)
    }

    pub(crate) fn new(least: u32, most: u32, origin: ItemId) -> Self {
        Self { least, most, is_weighted: false, tier: Tier::Normal, penalty: 0, origin }
    }

    /// Whether it is covered exactly once.
    pub(crate) fn is_plain(self) -> bool {
        self.least == 1 && self.most == 1
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Matrix {
    pub(crate) primaries: Vec<Primary>,
    /// Primary and secondary items together.
    pub(crate) items: usize,
    /// One more than the highest colour.
    pub(crate) colours: usize,
    pub(crate) rows: Lists<Cell>,
    /// By cell, or empty if all are 1.
    weights: Vec<u32>,
    pub(crate) origins: Vec<OptionId>,
}

impl Matrix {
    /// The whole problem. Only the result of `restrict` is fit to be searched.
    pub(crate) fn new(problem: &Problem, settings: &Settings, monitor: &Monitor) -> Outcome<Self> {
        let items = problem.items().len();
        let mut numbers = vec![0; items];
        let mut primaries = Vec::with_capacity(items);
        let mut secondary = problem.items().filter_map(|item| problem.bounds(item)).count() as u32;
        for (item, number) in problem.items().zip(&mut numbers) {
            if let Some((least, most)) = problem.bounds(item).map(|bounds| bounds.into_inner()) {
                *number = primaries.len() as u32;
                primaries.push(Primary::new(least, most, item));
            } else {
                *number = secondary;
                secondary += 1;
            }
        }
        let hints = [(&settings.preferred, Tier::Preferred), (&settings.avoided, Tier::Avoided)];
        for (hinted, tier) in hints {
            for item in hinted.iter().filter(|&&item| problem.bounds(item).is_some()) {
                primaries[numbers[item.index()] as usize].tier = tier;
            }
        }

        let tables =
            (problem.entry_count() / Tuning::of(settings).entries_per_table).next_power_of_two();
        let mut tables: Vec<HashMap<(u32, Colour), u32>> = vec![HashMap::new(); tables];
        let (mask, mut colours) = (tables.len() - 1, 1);
        let mut rows = Lists::with_capacity(problem.options().len(), problem.entry_count());
        let mut origins = Vec::with_capacity(problem.options().len());
        for option in problem.options().filter(|&option| problem.can_choose(option)) {
            monitor.step(origins.len())?;
            rows.push(problem.entries(option).iter().map(|entry| {
                let item = numbers[entry.item().index()];
                let Some(colour) = entry.colour() else { return Cell { item, colour: 0 } };
                let table = &mut tables[(item as usize / 256 + colour.number() as usize) & mask];
                let colour = *table.entry((item, colour)).or_insert(colours);
                colours += u32::from(colour == colours);
                Cell { item, colour }
            }));
            origins.push(option);
        }
        let entries = origins
            .iter()
            .filter(|_| problem.has_weights())
            .flat_map(|&option| problem.entries(option));
        let weights = entries.map(|entry| entry.weight()).collect();
        Ok(Self::of_parts(primaries, (items, colours as usize), rows, weights, origins))
    }

    /// `weights` is by cell, or empty.
    pub(crate) fn of_parts(
        mut primaries: Vec<Primary>,
        (items, colours): (usize, usize),
        rows: Lists<Cell>,
        mut weights: Vec<u32>,
        origins: Vec<OptionId>,
    ) -> Self {
        primaries.iter_mut().for_each(|primary| primary.is_weighted = false);
        let mut heavy =
            rows.values().iter().zip(&weights).filter(|(_, weight)| **weight > 1).peekable();
        let is_weighted = heavy.peek().is_some();
        heavy.for_each(|(cell, _)| primaries[cell.item as usize].is_weighted = true);
        weights.truncate(if is_weighted { weights.len() } else { 0 });
        Self { primaries, items, colours, rows, weights, origins }
    }

    /// The same items, and the rows that pass a test.
    pub(crate) fn with_rows(&self, mut test: impl FnMut(usize) -> bool) -> Self {
        self.of_rows((0..self.rows.len()).filter(|&row| test(row)))
    }

    /// The same items, and these rows, which must ascend.
    pub(crate) fn of_rows(&self, kept: impl Iterator<Item = usize>) -> Self {
        let (mut rows, mut weights, mut origins) =
            (Lists::with_capacity(0, 0), Vec::new(), Vec::new());
        for row in kept {
            rows.push(self.rows[row].iter().copied());
            weights.extend(self.weights.get(self.rows.places(row)).unwrap_or_default());
            origins.push(self.origins[row]);
        }
        Self::of_parts(self.primaries.clone(), (self.items, self.colours), rows, weights, origins)
    }

    /// These rows, with only those of their items that pass a test. A row may be left with none.
    pub(crate) fn over(&self, kept: &[u32], test: impl Fn(usize) -> bool) -> Self {
        let cells = kept.iter().flat_map(|&row| &self.rows[row as usize]);
        let mut cells = Vec::from_iter(cells.filter(|cell| test(cell.item as usize)));
        cells.sort_unstable();
        cells.dedup();
        let mut items = Vec::from_iter(cells.iter().map(|cell| cell.item));
        items.dedup();
        cells.retain(|cell| cell.colour != 0);
        let (mut rows, mut weights) = (Lists::with_capacity(kept.len(), 0), Vec::new());
        for &row in kept {
            for (cell, weight) in self.uses(row as usize) {
                let Ok(item) = items.binary_search(&cell.item) else { continue };
                let colour = cells.binary_search(&&cell).map_or(0, |place| place as u32 + 1);
                rows.add(Cell { item: item as u32, colour });
                weights.push(weight);
            }
            rows.close();
        }
        let primaries = items.iter().filter_map(|&item| self.primaries.get(item as usize).copied());
        let sizes = (items.len(), cells.len() + 1);
        Self::of_parts(primaries.collect(), sizes, rows, weights, self.options_of(kept))
    }

    pub(crate) fn entries(&self) -> usize {
        self.rows.values().len()
    }

    /// How often the rows without a colour may cover an item, at least and at most.
    #[inline]
    pub(crate) fn bounds(&self, item: usize) -> (u32, u32) {
        self.primaries.get(item).map_or((0, 1), |primary| (primary.least, primary.most))
    }

    pub(crate) fn row_of(&self, option: OptionId) -> Option<usize> {
        self.origins.binary_search(&option).ok()
    }

    pub(crate) fn options_of(&self, rows: &[u32]) -> Vec<OptionId> {
        rows.iter().map(|&row| self.origins[row as usize]).collect()
    }

    /// Whether a row can join others that fit together, where there are no weights.
    pub(crate) fn admits(&self, chosen: &[u32], row: u32) -> bool {
        self.rows[row as usize].iter().all(|cell| {
            let others = chosen.iter().flat_map(|&other| &self.rows[other as usize]);
            let clashing = others
                .filter(|o| o.item == cell.item && (o.colour == 0 || o.colour != cell.colour));
            clashing.count()
                < self.primaries.get(cell.item as usize).map_or(1, |item| item.most as usize)
        })
    }

    /// Every cell with the number of its row.
    pub(crate) fn cells(&self) -> impl Iterator<Item = (u32, Cell)> + Clone {
        (0..).zip(self.rows.iter()).flat_map(|(row, cells)| cells.iter().map(move |&c| (row, c)))
    }

    /// The items and then the colours, numbered together. A cell stands for its colour if it has one.
    #[inline]
    pub(crate) fn vertex(&self, cell: Cell) -> usize {
        if cell.colour == 0 { cell.item as usize } else { self.items + cell.colour as usize }
    }

    /// The item of each colour. Colour 0 has none, and its value means nothing.
    pub(crate) fn colour_items(&self) -> Vec<u32> {
        let mut items = vec![0; self.colours];
        if self.colours > 1 {
            self.rows.values().iter().for_each(|cell| items[cell.colour as usize] = cell.item);
        }
        items
    }

    /// How many colours each item has.
    pub(crate) fn colour_counts(&self) -> Vec<usize> {
        let mut counts = vec![0; self.items];
        self.colour_items()[1..].iter().for_each(|&item| counts[item as usize] += 1);
        counts
    }

    /// The rows of each primary item.
    pub(crate) fn primary_columns(&self) -> Lists<u32> {
        let cells = self.cells().map(|(row, cell)| (cell.item as usize, row));
        Lists::grouped(self.primaries.len(), cells.filter(|&(item, _)| item < self.primaries.len()))
    }

    /// The rows of each item.
    pub(crate) fn columns(&self) -> Lists<u32> {
        Lists::grouped(self.items, self.cells().map(|(row, cell)| (cell.item as usize, row)))
    }
}
