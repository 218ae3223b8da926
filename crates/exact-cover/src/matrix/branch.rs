//! The branching rule of the kernel, and the same rule applied to the root of a matrix.

use super::{Matrix, Rule, Tier};

/// The children of the root. Each takes one row, and none of the rows before it.
#[derive(Clone)]
pub(crate) struct Branch {
    /// `None` if no item needs a row. The root is then a solution, beside those of its children.
    pub(crate) item: Option<usize>,
    pub(crate) rows: Vec<u32>,
}

impl Matrix {
    /// Whether a row has no item that is covered exactly once.
    pub(crate) fn is_loose(&self, row: usize) -> bool {
        !self.primaries_of(row).any(|item| item.is_plain())
    }

    /// Whether a row could be added to a solution.
    pub(crate) fn is_optional(&self, row: usize) -> bool {
        self.primaries_of(row).all(|item| item.least < item.most)
    }

    fn primaries_of(&self, row: usize) -> impl Iterator<Item = &super::Primary> {
        self.rows[row].iter().filter_map(|cell| self.primaries.get(cell.item as usize))
    }

    /// For each primary item, whether it waits until all plain items are covered.
    pub(crate) fn late_items(&self, rule: Rule) -> Vec<bool> {
        let mut late = vec![false; self.primaries.len()];
        if rule.counted_items || self.primaries.iter().all(|item| item.most == 1) {
            return late;
        }
        for row in (0..self.rows.len()).filter(|&row| !self.is_loose(row)) {
            for cell in &self.rows[row] {
                if let Some(item) = self.primaries.get(cell.item as usize) {
                    late[cell.item as usize] = item.most > 1 && item.tier != Tier::Preferred;
                }
            }
        }
        late
    }

    pub(crate) fn branch(&self, rule: Rule) -> Branch {
        let mut lengths = vec![0_u32; self.items];
        self.rows.values().iter().for_each(|cell| lengths[cell.item as usize] += 1);
        let late = self.late_items(rule);
        let needy = (0..late.len()).filter(|&item| !late[item] && self.primaries[item].least > 0);
        let degree = |item: usize| match self.primaries[item] {
            primary if primary.is_weighted => lengths[item],
            primary => lengths[item] + 1 - primary.least,
        };
        let item = needy.min_by_key(|&item| match degree(item) {
            1 => None,
            _ if rule.in_order => Some((self.primaries[item].tier, 0, 0)),
            degree => {
                Some((self.primaries[item].tier, self.primaries[item].urgency(degree), degree))
            }
        });
        let rows = match item {
            Some(item) => self.rows_of(item).take(degree(item) as usize).collect(),
            None => (0..self.rows.len() as u32).collect(),
        };
        Branch { item, rows }
    }

    pub(crate) fn rows_of(&self, item: usize) -> impl Iterator<Item = u32> {
        self.cells().filter(move |(_, cell)| cell.item as usize == item).map(|(row, _)| row)
    }

    /// About how many rows a solution has.
    pub(crate) fn depth(&self) -> f64 {
        let is_counted =
            |item: u32| self.primaries.get(item as usize).is_some_and(|own| !own.is_weighted);
        let covers = self.rows.values().iter().filter(|cell| is_counted(cell.item)).count();
        let counted = self.primaries.iter().filter(|item| !item.is_weighted);
        let room: f64 = counted.map(|item| f64::from(item.most)).sum();
        room.max(1.0) * self.rows.len() as f64 / covers.max(1) as f64
    }
}
