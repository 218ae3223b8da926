//! Finds in a matrix what edge matching has: slots, the coloured edges between them, and pieces.

use cover_util::Lists;

use crate::matrix::Matrix;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    /// Taking one row for each slot is all that it asks.
    Settled,
    /// A coloured item that is in every row of some slots, and in no other.
    Edge,
    /// Any other that is in several slots, or needed.
    Piece,
}

/// Items that are covered exactly once, of which each row has exactly one.
pub(super) struct Slots {
    /// By slot.
    pub(super) items: Vec<usize>,
    pub(super) rows: Lists<u32>,
    pub(super) edges: Lists<u32>,
    /// By item, with the number of slots whose rows hold it.
    pub(super) roles: Vec<(Role, u32)>,
}

impl Slots {
    /// In the order of their items. `None` if the matrix has none, or no edge between them.
    pub(super) fn of(matrix: &Matrix) -> Option<Self> {
        let is_coloured = Vec::from_iter(matrix.colour_counts().iter().map(|&count| count > 0));
        let coloured = |row: u32| {
            let items = matrix.rows[row as usize].iter().map(|cell| cell.item);
            items.filter(|&item| is_coloured[item as usize])
        };
        let (columns, mut holder) = (matrix.primary_columns(), vec![usize::MAX; matrix.items]);
        let mut is_taken = vec![false; matrix.rows.len()];
        let mut items = Vec::from_iter(0..matrix.primaries.len());
        items.sort_by_key(|&item| std::cmp::Reverse(columns[item].len()));
        items.retain(|&item| {
            let rows = &columns[item];
            let Some(&first) = rows.first() else { return false };
            let edges = coloured(first).map(|edge| holder[edge as usize] = item).count();
            let is_like_first = |&row: &u32| {
                !is_taken[row as usize]
                    && coloured(row).all(|edge| holder[edge as usize] == item)
                    && coloured(row).count() == edges
            };
            let is_slot = matrix.primaries[item].is_plain() && rows.iter().all(is_like_first);
            rows.iter().for_each(|&row| is_taken[row as usize] |= is_slot);
            is_slot
        });
        if is_taken.contains(&false) {
            return None;
        }
        items.sort_unstable();

        let (mut rows, mut edges) = (Lists::with_capacity(0, 0), Lists::with_capacity(0, 0));
        let mut roles = vec![(Role::Settled, 0); matrix.items];
        holder.fill(usize::MAX);
        for &slot in &items {
            rows.push(columns[slot].iter().copied());
            for cell in columns[slot].iter().flat_map(|&row| &matrix.rows[row as usize]) {
                let item = cell.item as usize;
                roles[item].1 += u32::from(std::mem::replace(&mut holder[item], slot) != slot);
            }
        }
        for (item, (role, slots)) in roles.iter_mut().enumerate() {
            let is_needed = matrix.bounds(item).0 > 0 && items.binary_search(&item).is_err();
            if *slots > 1 || is_needed {
                *role = if is_coloured[item] { Role::Edge } else { Role::Piece };
            }
        }
        for own in rows.iter() {
            edges.push(coloured(own[0]).filter(|&item| roles[item as usize].0 == Role::Edge));
        }
        (!edges.values().is_empty()).then_some(Self { items, rows, edges, roles })
    }
}
