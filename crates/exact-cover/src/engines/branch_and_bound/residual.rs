//! What some rows leave of each item, and what follows from that without a relaxation.

use crate::engines::Objective;
use crate::matrix::{Cell, Matrix};

/// A longer chain of forced rows is left to the relaxation, as each link takes a pass.
const MOST_PASSES: usize = 6;

#[derive(Clone, Copy)]
pub(super) struct Slot {
    /// How much more the item must be covered, and how much it may.
    pub(super) need: u64,
    pub(super) room: u64,
    /// How much the live rows without a colour cover it: together, and the heaviest alone.
    pub(super) supply: u64,
    heaviest: u32,
    /// The colour that rows may still share, or 0.
    colour: u32,
}

impl Slot {
    /// Whether exactly one more row uses it.
    pub(super) fn is_once(self) -> bool {
        self.need == 1 && self.room == 1
    }

    #[inline]
    fn admits(&self, cell: Cell, weight: u32) -> bool {
        self.room >= u64::from(weight) || cell.colour != 0 && cell.colour == self.colour
    }

    /// Whether the other live rows could not make up for one of this weight.
    #[inline]
    fn demands(&self, weight: u32) -> bool {
        self.need > 0 && self.supply < self.need + u64::from(weight)
    }
}

pub(super) struct Residual {
    pub(super) slots: Vec<Slot>,
    /// The entries that were read.
    pub(super) steps: usize,
}

impl Residual {
    /// `None` if the rows do not fit together.
    pub(super) fn after(matrix: &Matrix, taken: &[u32]) -> Option<Self> {
        let slot = |item| Slot {
            need: matrix.bounds(item).0.into(),
            room: matrix.room(item),
            supply: 0,
            heaviest: 0,
            colour: 0,
        };
        let mut residual =
            Self { slots: (0..matrix.items).map(slot).collect(), steps: matrix.items };
        taken.iter().all(|&row| residual.take(matrix, row)).then_some(residual)
    }

    pub(super) fn is_solution(matrix: &Matrix, rows: &[u32]) -> bool {
        Self::after(matrix, rows)
            .is_some_and(|residual| residual.slots.iter().all(|slot| slot.need == 0))
    }

    fn take(&mut self, matrix: &Matrix, row: u32) -> bool {
        self.steps += matrix.rows[row as usize].len();
        matrix.uses(row as usize).all(|(cell, weight)| {
            let slot = &mut self.slots[cell.item as usize];
            let fits = slot.admits(cell, weight);
            slot.need = slot.need.saturating_sub(weight.into());
            slot.room = slot.room.saturating_sub(weight.into());
            slot.colour = cell.colour;
            fits
        })
    }

    /// Whether a row fits, and could be missed: the cheapest solution needs none that only costs.
    #[inline]
    pub(super) fn wants(&self, matrix: &Matrix, objective: &Objective, row: u32) -> bool {
        let mut need = 0;
        let fits = matrix.uses(row as usize).all(|(cell, weight)| {
            let slot = &self.slots[cell.item as usize];
            need |= slot.need;
            slot.admits(cell, weight)
        });
        fits && (need > 0 || objective.wanted > 1 || objective.prices.units[row as usize] < 0)
    }

    /// Drops the live rows that are not wanted, and takes those that an item cannot do without.
    /// `false` if there is no solution.
    pub(super) fn propagate(
        &mut self,
        matrix: &Matrix,
        objective: &Objective,
        taken: &mut Vec<u32>,
        live: &mut Vec<u32>,
    ) -> bool {
        for pass in 1.. {
            self.slots.iter_mut().for_each(|slot| (slot.supply, slot.heaviest) = (0, 0));
            live.retain(|&row| {
                self.steps += 4 + matrix.rows[row as usize].len();
                let is_wanted = self.wants(matrix, objective, row);
                if is_wanted {
                    for (item, weight) in matrix.loads(row as usize) {
                        let slot = &mut self.slots[item];
                        (slot.supply, slot.heaviest) =
                            (slot.supply + u64::from(weight), slot.heaviest.max(weight));
                    }
                }
                is_wanted
            });
            self.steps += self.slots.len();
            if self.slots.iter().any(|slot| slot.need > slot.supply) {
                return false;
            } else if pass == MOST_PASSES
                || !self.slots.iter().any(|slot| slot.demands(slot.heaviest))
            {
                break;
            }
            let is_forced = |row: &mut u32| {
                matrix.loads(*row as usize).any(|(item, weight)| self.slots[item].demands(weight))
            };
            let start = taken.len();
            taken.extend(live.extract_if(.., is_forced));
            if !taken[start..].iter().all(|&row| self.take(matrix, row)) {
                return false;
            }
        }
        true
    }
}
