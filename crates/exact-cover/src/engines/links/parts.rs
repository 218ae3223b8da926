//! Finds the independent parts of what is left: groups of rows that share no item. Counts multiply.

use dlx::c::DanceC;
use dlx::m::DanceM;
use dlx::{Dance, Uint};

use super::dance::Links;
use super::tuning::Tuning;
use crate::control::{Monitor, Outcome};
use crate::matrix::Matrix;

/// The rows and open items that a subsearch is about.
pub(super) struct Scope {
    pub(super) items: Vec<Uint>,
    /// Its bits in `Links::present`, as ascending words.
    mask: Vec<(u32, u64)>,
    /// Its items that are not covered exactly once, whose state is more than a bit.
    counted: Vec<Uint>,
}

impl Scope {
    fn new(matrix: &Matrix, links: &Links, mut items: Vec<Uint>, mut bits: Vec<usize>) -> Self {
        items.sort_unstable();
        bits.sort_unstable();
        bits.extend(items.iter().map(|&item| links.item_bit(item)));
        let mask = bits
            .chunk_by(|a, b| a / 64 == b / 64)
            .map(|run| ((run[0] / 64) as u32, run.iter().map(|bit| 1 << (bit % 64)).sum()))
            .collect();
        let is_counted = |item: &Uint| !matrix.primaries[*item as usize - 1].is_plain();
        Self { counted: items.iter().copied().filter(is_counted).collect(), items, mask }
    }

    pub(super) fn whole(matrix: &Matrix, links: &Links) -> Self {
        let items = (1..=Uint(matrix.primaries.len())).collect();
        Self::new(matrix, links, items, (0..matrix.rows.len()).collect())
    }

    /// Appends what is left of the scope, exactly: equal keys are equal subproblems.
    /// Returns the work it took.
    pub(super) fn write_key(&self, links: &mut Links, key: &mut Vec<u64>) -> u64 {
        // Only changes from one word to the next are written, so long problems keep short keys.
        let (mut next, mut last) = (0, 0);
        for &(index, mask) in &self.mask {
            if index != next && last != 0 {
                key.extend([u64::from(next), 0]);
                last = 0;
            }
            let word = links.present[index as usize] & mask;
            if word != last {
                key.extend([u64::from(index), word]);
            }
            (next, last) = (index + 1, word);
        }
        if last != 0 {
            key.extend([u64::from(next), 0]);
        }
        key.push(u64::MAX);
        for &item in &self.counted {
            match links.load(item) {
                _ if !links.is_open(item) => {}
                Some(load) => key.extend(load.key()),
                None => key.push(*links.bound(item) as u64),
            }
        }
        (self.mask.len() / 2 + self.counted.len()) as u64
    }
}

#[derive(Default)]
pub(super) struct Parts {
    /// Each lies within the one before. There are none until memoising starts.
    pub(super) scopes: Vec<Scope>,
    pub(super) splits: u64,
    seen_items: Vec<u64>,
    seen_rows: Vec<u64>,
    stamp: u64,
    spent: u64,
    earned: u64,
}

impl Parts {
    /// The smallest part and the others, if a look is due and finds several. It adds to `steps`.
    pub(super) fn find(
        &mut self,
        matrix: &Matrix,
        links: &mut Links,
        steps: &mut u64,
        tuning: &Tuning,
        monitor: &Monitor,
    ) -> Outcome<Option<(Scope, Vec<Scope>)>> {
        if self.scopes.is_empty() || self.spent > *steps / tuning.parts_share + self.earned {
            return Ok(None);
        }
        self.seen_items.resize(matrix.items + 1, 0);
        self.seen_rows.resize(matrix.rows.len(), 0);
        self.stamp += 1;
        let before = self.spent;
        let open = links.open_items();
        let mut parts = Vec::new();
        for &start in &open {
            if self.seen_items[start as usize] == self.stamp {
                continue;
            }
            monitor.step(parts.len())?;
            let Some((items, rows)) = self.gather(matrix, links, start, open.len(), monitor)?
            else {
                *steps += self.spent - before;
                return Ok(None);
            };
            parts.push((rows.len(), Scope::new(matrix, links, items, rows)));
        }
        *steps += self.spent - before;
        self.earned += tuning.parts_reward * (self.spent - before);
        self.splits += 1;
        parts.sort_by_key(|&(rows, _)| std::cmp::Reverse(rows));
        let mut parts: Vec<Scope> = parts.into_iter().map(|(_, part)| part).collect();
        Ok(parts.pop().map(|first| (first, parts)))
    }

    /// The primary items and rows that `start` reaches, unless that is all `open` items.
    fn gather(
        &mut self,
        matrix: &Matrix,
        links: &mut Links,
        start: Uint,
        open: usize,
        monitor: &Monitor,
    ) -> Outcome<Option<(Vec<Uint>, Vec<usize>)>> {
        let (mut items, mut rows, mut waiting) = (vec![start], Vec::new(), vec![start]);
        self.seen_items[start as usize] = self.stamp;
        while items.len() < open {
            let Some(item) = waiting.pop() else { return Ok(Some((items, rows))) };
            let mut node = *links.dlink(item);
            while node != item {
                let row = links.rows[node as usize] as usize;
                self.spent += 1;
                if std::mem::replace(&mut self.seen_rows[row], self.stamp) != self.stamp {
                    monitor.step(rows.len())?;
                    rows.push(row);
                    let mut other = node;
                    while *links.top(other - 1) > 0 {
                        other -= 1;
                    }
                    for (cell, other) in matrix.rows[row].iter().zip(other..) {
                        let item = cell.item as usize + 1;
                        self.spent += 1;
                        // A negative colour marks an item whose colour is settled.
                        if self.seen_items[item] != self.stamp && *links.color(other) >= 0 {
                            self.seen_items[item] = self.stamp;
                            waiting.push(Uint(item));
                            items.extend((item <= matrix.primaries.len()).then_some(Uint(item)));
                        }
                    }
                }
                node = *links.dlink(node);
            }
        }
        Ok(None)
    }
}
