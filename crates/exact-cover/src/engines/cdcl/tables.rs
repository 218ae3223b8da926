//! Eliminates the rows of an item that only says which colours go together.
//!
//! Such an item is a table. Where it allows most tuples of colours, a clause against each of the
//! others says the same with no variable for any row.

use cover_util::Lists;

use crate::control::{Monitor, Outcome};
use crate::matrix::Matrix;

pub(super) struct Tables {
    is_table: Vec<bool>,
    /// By item: whether some table gives it a colour.
    pub(super) is_coloured: Vec<bool>,
    /// Tuples of colours.
    pub(super) forbidden: Lists<u32>,
}

impl Tables {
    /// `palettes` has the colours of each item, in ascending order.
    pub(super) fn new(
        matrix: &Matrix,
        columns: &Lists<u32>,
        palettes: &Lists<u32>,
        monitor: &Monitor,
    ) -> Outcome<Self> {
        let (is_table, is_coloured) = (vec![false; matrix.items], vec![false; matrix.items]);
        let mut tables = Self { is_table, is_coloured, forbidden: Lists::with_capacity(0, 0) };
        for item in (0..columns.len()).filter(|&item| matrix.primaries[item].is_plain()) {
            monitor.step(item)?;
            tables.is_table[item] = tables.eliminate(matrix, &columns[item], palettes).is_some();
        }
        Ok(tables)
    }

    pub(super) fn has_item(&self, item: usize) -> bool {
        self.is_table[item]
    }

    pub(super) fn has_row(&self, matrix: &Matrix, row: u32) -> bool {
        let plain = matrix.rows[row as usize].iter().find(|cell| cell.colour == 0);
        plain.is_some_and(|cell| self.is_table[cell.item as usize])
    }

    /// `None` unless the rows are different tuples over the same items, and half of all or more.
    fn eliminate(&mut self, matrix: &Matrix, rows: &[u32], palettes: &Lists<u32>) -> Option<()> {
        let coloured = |row: u32| matrix.rows[row as usize].iter().filter(|cell| cell.colour != 0);
        let first = *rows.first()?;
        let arity = coloured(first).count();
        if arity == 0 || arity > 16 || matrix.rows[first as usize].len() != arity + 1 {
            return None;
        }
        let scope: Vec<_> = coloured(first).map(|c| (c.item, &palettes[c.item as usize])).collect();
        let tuples = scope.iter().try_fold(1_usize, |all, (_, p)| all.checked_mul(p.len()))?;
        let mut is_allowed = (tuples <= 2 * rows.len()).then(|| vec![false; tuples])?;
        for &row in rows {
            let tuple = scope.iter().try_fold(0, |tuple, &(item, palette)| {
                let colour = coloured(row).find(|cell| cell.item == item)?.colour;
                Some(tuple * palette.len() + palette.binary_search(&colour).ok()?)
            })?;
            let is_repeated = std::mem::replace(&mut is_allowed[tuple], true);
            if is_repeated || matrix.rows[row as usize].len() != arity + 1 {
                return None;
            }
        }
        for mut tuple in (0..tuples).filter(|&tuple| !is_allowed[tuple]) {
            for (_, palette) in scope.iter().rev() {
                self.forbidden.add(palette[tuple % palette.len()]);
                tuple /= palette.len();
            }
            self.forbidden.close();
        }
        scope.iter().for_each(|&(item, _)| self.is_coloured[item as usize] = true);
        Some(())
    }
}
