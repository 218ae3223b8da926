//! What some rows leave of each item, and what follows from that without a relaxation.

use crate::matrix::{Cell, Matrix};

/// A longer chain of forced rows is left to the relaxation, as each link takes a pass.
const MOST_PASSES: usize = 6;

#[derive(Clone, Copy)]
pub(super) struct Slot {
    /// How many more rows must use the item, and how many may.
    pub(super) need: u32,
    pub(super) room: u32,
    /// The colour that rows may still share, or 0.
    colour: u32,
    /// The live rows that use it without a colour.
    pub(super) uses: u32,
}

impl Slot {
    /// Whether exactly one more row uses it.
    pub(super) fn is_once(self) -> bool {
        self.need == 1 && self.room == 1
    }

    #[inline]
    fn admits(self, cell: Cell) -> bool {
        self.room > 0 || cell.colour != 0 && cell.colour == self.colour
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
        let slot = |(need, room)| Slot { need, room, colour: 0, uses: 0 };
        let slots = (0..matrix.items).map(|item| slot(matrix.bounds(item))).collect();
        let mut residual = Self { slots, steps: matrix.items };
        taken.iter().all(|&row| residual.take(&matrix.rows[row as usize])).then_some(residual)
    }

    pub(super) fn is_met(&self) -> bool {
        self.slots.iter().all(|slot| slot.need == 0)
    }

    fn take(&mut self, cells: &[Cell]) -> bool {
        self.steps += cells.len();
        cells.iter().all(|&cell| {
            let slot = &mut self.slots[cell.item as usize];
            let fits = slot.admits(cell);
            (slot.need, slot.room) = (slot.need.saturating_sub(1), slot.room.saturating_sub(1));
            slot.colour = cell.colour;
            fits
        })
    }

    /// Drops the live rows that do not fit, and takes those that an item cannot do without.
    /// `false` if there is no solution.
    pub(super) fn propagate(
        &mut self,
        matrix: &Matrix,
        taken: &mut Vec<u32>,
        live: &mut Vec<u32>,
    ) -> bool {
        for pass in 1.. {
            self.slots.iter_mut().for_each(|slot| slot.uses = 0);
            live.retain(|&row| {
                let cells = &matrix.rows[row as usize];
                self.steps += 4 + cells.len();
                let fits = cells.iter().all(|&cell| self.slots[cell.item as usize].admits(cell));
                if fits {
                    cells.iter().for_each(|cell| {
                        self.slots[cell.item as usize].uses += u32::from(cell.colour == 0)
                    });
                }
                fits
            });
            self.steps += self.slots.len();
            let is_forcing = |slot: &Slot| slot.need > 0 && slot.need == slot.uses;
            if self.slots.iter().any(|slot| slot.need > slot.uses) {
                return false;
            } else if pass == MOST_PASSES || !self.slots.iter().any(is_forcing) {
                break;
            }
            let is_forced = |row: &mut u32| {
                matrix.rows[*row as usize]
                    .iter()
                    .any(|cell| is_forcing(&self.slots[cell.item as usize]))
            };
            let start = taken.len();
            taken.extend(live.extract_if(.., is_forced));
            if !taken[start..].iter().all(|&row| self.take(&matrix.rows[row as usize])) {
                return false;
            }
        }
        true
    }
}
