//! Gives each fact its bit in a node.
//!
//! Counters come first, in words of their own, since they are added to and not ORed. Then come the
//! plain items, and last the facts that only serve to rule rows out.

use std::ops::Range;

use crate::matrix::{Cell, Matrix};

/// The uses of an item with a multiplicity, offset so that the bit above them means "full".
#[derive(Clone, Copy, Debug)]
pub(super) struct UseCounter {
    pub(super) first: u32,
    /// From this value up, the item needs no more rows.
    pub(super) satisfied: u32,
}

#[derive(Clone)]
pub(super) struct Layout {
    pub(super) words: usize,
    pub(super) counter_words: usize,
    /// The root's counter words.
    pub(super) start: Vec<u64>,
    /// For each primary item, the fact that it can take no more rows.
    pub(super) full: Vec<u32>,
    pub(super) counters: Vec<Option<UseCounter>>,
    /// For each row that can be excluded by itself, that fact.
    pub(super) own: Vec<Option<u32>>,
    /// Whether clashes in secondary items set the rows' own facts. Those items then have none.
    pub(super) by_rows: bool,
    /// The facts of each secondary item.
    pub(super) secondary: Vec<Range<u32>>,
    /// For each colour, the fact that it is ruled out.
    colours: Vec<u32>,
    /// The facts that only rule rows out.
    pub(super) barring: Range<u32>,
    /// For each row, the fact that it was taken. Only a search without paths has these.
    pub(super) taken: Range<u32>,
}

impl Layout {
    pub(super) fn new(
        matrix: &Matrix,
        late: &[bool],
        entries_per_fact: usize,
        notes_rows: bool,
    ) -> Self {
        let primaries = matrix.primaries.len();
        let (mut full, mut counters) = (vec![0; primaries], vec![None; primaries]);
        let mut start: Vec<u64> = Vec::new();
        let mut next = 0_u32;
        for (number, item) in matrix.primaries.iter().enumerate().filter(|(_, i)| i.most > 1) {
            let width = item.most.next_power_of_two().ilog2();
            if next % 64 + width >= 64 {
                next = next.next_multiple_of(64);
            }
            let offset = (1 << width) - item.most;
            start.resize(next as usize / 64 + 1, 0);
            start[next as usize / 64] |= u64::from(offset) << (next % 64);
            counters[number] = Some(UseCounter { first: next, satisfied: offset + item.least });
            full[number] = next + width;
            next += width + 1;
        }
        next = next.next_multiple_of(64);
        let mut take = |facts: u32| {
            next += facts;
            next - facts
        };
        let mut number_items = |least: u32, take: &mut dyn FnMut(u32) -> u32| {
            for (full, item) in full.iter_mut().zip(&matrix.primaries) {
                if (item.least, item.most) == (least, 1) {
                    *full = take(1);
                }
            }
        };
        number_items(1, &mut take);
        let first_barring = take(0);
        number_items(0, &mut take);

        // An item's first fact rules out its uses without a colour, where it has any.
        let mut sizes = vec![0_u32; matrix.items - primaries];
        let mut is_used_bare = vec![false; sizes.len()];
        let mut colour_items = vec![None; matrix.colours];
        let mut entries = 0;
        for cell in matrix.rows.values() {
            let Some(item) = (cell.item as usize).checked_sub(primaries) else { continue };
            entries += 1;
            sizes[item] += u32::from(match cell.colour {
                0 => !std::mem::replace(&mut is_used_bare[item], true),
                colour => colour_items[colour as usize].replace(item).is_none(),
            });
        }
        let facts = sizes.iter().sum::<u32>() as usize;
        let by_rows =
            facts * entries_per_fact + entries > matrix.rows.len() * (entries_per_fact + 1);

        let has_counters = !start.is_empty();
        let is_branch_item = |cell: &Cell| {
            let item = cell.item as usize;
            late.get(item) == Some(&false) && counters[item].is_some()
        };
        let own = (0..matrix.rows.len()).map(|row| {
            let is_needed = by_rows
                || matrix.is_loose(row)
                || has_counters && matrix.rows[row].iter().any(is_branch_item);
            is_needed.then(|| take(1))
        });
        let own = own.collect();

        let (mut secondary, mut colours) = (Vec::new(), Vec::new());
        if !by_rows {
            secondary.extend(sizes.iter().map(|&size| take(size)..take(0)));
            let mut place = |item: usize| {
                sizes[item] -= 1;
                secondary[item].start + sizes[item]
            };
            colours.extend(colour_items.iter().map(|item| item.map_or(0, &mut place)));
        }
        let barring = first_barring..take(0);
        let taken = take(if notes_rows { matrix.rows.len() as u32 } else { 0 })..take(0);
        let (words, counter_words) = ((taken.end as usize).div_ceil(64).max(1), start.len());
        Self {
            words,
            counter_words,
            start,
            full,
            counters,
            own,
            by_rows,
            secondary,
            colours,
            barring,
            taken,
        }
    }

    /// The fact that rules a cell out, if it has one.
    #[inline]
    pub(super) fn fact(&self, cell: Cell) -> Option<u32> {
        let Some(item) = (cell.item as usize).checked_sub(self.full.len()) else {
            return Some(self.full[cell.item as usize]);
        };
        let facts = self.secondary.get(item)?;
        Some(if cell.colour == 0 { facts.start } else { self.colours[cell.colour as usize] })
    }
}
