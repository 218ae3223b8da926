//! Model rotation: a solution that leaves just one member short shows that member to be needed, and
//! swapping one of its rows often leaves just one other.

use cover_util::Lists;

use super::Core;
use crate::control::Outcome;
use crate::matrix::{Cell, Matrix};
use crate::model::OptionId;

/// The chosen rows that hold each item, with their colours and their weights there.
struct Holders<'a>(&'a Matrix, Vec<Vec<(u32, u32, u32)>>);

impl Holders<'_> {
    fn set(&mut self, row: u32, is_chosen: bool) {
        for (cell, weight) in self.0.uses(row as usize) {
            let holders = &mut self.1[cell.item as usize];
            holders.retain(|holder| holder.0 != row);
            holders.extend(is_chosen.then_some((row, cell.colour, weight)));
        }
    }

    fn load(&self, item: usize) -> u64 {
        self.1[item].iter().map(|holder| u64::from(holder.2)).sum()
    }

    fn is_short(&self, item: usize) -> bool {
        self.load(item) < u64::from(self.0.bounds(item).0)
    }

    /// The holders of an item, if it has no room for this cell.
    fn blockers(&self, (cell, weight): (Cell, u32)) -> Option<&[(u32, u32, u32)]> {
        let (item, holders) = (cell.item as usize, &self.1[cell.item as usize]);
        let is_full = self.load(item) + u64::from(weight) > self.0.room(item);
        let is_shared = cell.colour != 0 && holders.iter().all(|holder| holder.1 == cell.colour);
        (is_full && !is_shared).then_some(holders)
    }
}

impl Core<'_> {
    /// Marks the members that `solution` and its rotations show to be needed.
    pub(super) fn rotate(&mut self, columns: &Lists<u32>, solution: &[OptionId]) -> Outcome<()> {
        let (matrix, base) = (&*self.whole, &self.query.base);
        let mut holders = Holders(matrix, vec![Vec::new(); matrix.items]);
        let rows = |options: &[OptionId]| -> Vec<_> {
            options.iter().filter_map(|&option| matrix.row_of(option)).collect()
        };
        rows(solution).into_iter().for_each(|row| holders.set(row as u32, true));
        let mut is_fixed = vec![false; matrix.rows.len()];
        rows(&base.forced).into_iter().chain(rows(&base.excluded)).for_each(|r| is_fixed[r] = true);
        let is_short = |holders: &Holders, item: usize| {
            self.is_member.get(item) == Some(&true) && holders.is_short(item)
        };
        let short: Vec<_> = (0..matrix.items).filter(|&item| is_short(&holders, item)).collect();
        let [first] = short[..] else { return Ok(()) };
        self.is_needed[first] = true;

        // Each frame has an item that is short, its rows still to try, and the swap that led to it.
        let (mut frames, mut steps) = (vec![(first, columns[first].iter(), None)], 0);
        while let Some((item, rows, swap)) = frames.last_mut() {
            steps += 1;
            self.query.monitor.step(steps)?;
            let Some(&row) = rows.next() else {
                if let Some((added, removed)) = *swap {
                    holders.set(added, false);
                    holders.set(removed, true);
                }
                frames.pop();
                continue;
            };
            let (item, cells) = (*item, matrix.uses(row as usize));
            let is_chosen = holders.1[item].iter().any(|holder| holder.0 == row);
            let victim = cells.clone().find_map(|cell| holders.blockers(cell)?.first());
            let Some(&(victim, ..)) = victim.filter(|_| !is_chosen && !is_fixed[row as usize])
            else {
                continue;
            };
            holders.set(victim, false);
            if !is_fixed[victim as usize] && cells.clone().all(|c| holders.blockers(c).is_none()) {
                holders.set(row, true);
                let left = matrix.rows[victim as usize].iter().map(|cell| cell.item as usize);
                let short: Vec<_> = left.filter(|&other| is_short(&holders, other)).collect();
                if let [next] = short[..]
                    && !holders.is_short(item)
                    && !std::mem::replace(&mut self.is_needed[next], true)
                {
                    frames.push((next, columns[next].iter(), Some((row, victim))));
                    continue;
                }
                holders.set(row, false);
            }
            holders.set(victim, true);
        }
        Ok(())
    }
}
