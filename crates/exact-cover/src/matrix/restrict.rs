//! Re-packing: the matrix that is left once some options are chosen and others ruled out.

use cover_util::Lists;

use super::{Cell, Matrix, Primary};
use crate::control::{Monitor, Outcome};
use crate::model::OptionId;

const DROPPED: u32 = u32::MAX;

/// What the chosen options have done to one item.
#[derive(Clone, Copy)]
struct Slot {
    /// How many more options of any colour may use it.
    room: u32,
    /// The colour that options may still share, or `DROPPED`.
    colour: u32,
    /// The live options that use it and can still clash there.
    uses: u32,
}

impl Slot {
    #[inline]
    fn admits(self, cell: Cell) -> bool {
        self.room > 0 || self.colour == cell.colour
    }
}

impl Matrix {
    /// The rest of the problem, or `None` where it plainly has no solution.
    ///
    /// In the result every primary item has at least `most` rows, and `most` is not 0. Secondary
    /// items that can cause no clash are gone, and so are colours that no two rows share.
    pub(crate) fn restrict(
        &self,
        forced: &[OptionId],
        excluded: &[OptionId],
        monitor: &Monitor,
    ) -> Outcome<Option<Self>> {
        Ok(self.restrict_numbered(forced, excluded, monitor)?.map(|(rest, _)| rest))
    }

    /// Also gives the new number of each item, which is past the last for one that is gone.
    pub(crate) fn restrict_numbered(
        &self,
        forced: &[OptionId],
        excluded: &[OptionId],
        monitor: &Monitor,
    ) -> Outcome<Option<(Self, Vec<u32>)>> {
        let mut slots = vec![Slot { room: 1, colour: DROPPED, uses: 0 }; self.items];
        for (slot, primary) in slots.iter_mut().zip(&self.primaries) {
            slot.room = primary.most;
        }
        let mut live = vec![true; self.rows.len()];
        for row in excluded.iter().filter_map(|&option| self.row_of(option)) {
            live[row] = false;
        }
        for (step, &option) in forced.iter().enumerate() {
            monitor.step(step)?;
            let Some(row) = self.row_of(option).filter(|&row| live[row]) else { return Ok(None) };
            live[row] = false;
            for &cell in &self.rows[row] {
                let slot = &mut slots[cell.item as usize];
                if !slot.admits(cell) {
                    return Ok(None);
                }
                slot.room = slot.room.saturating_sub(1);
                if cell.colour != 0 {
                    slot.colour = cell.colour;
                }
            }
        }

        let mut colour_uses = vec![0_u32; self.colours];
        let mut colour_items = vec![0_u32; self.colours];
        let (mut rows, mut entries) = (0, 0);
        for (step, (cells, live)) in self.rows.iter().zip(&mut live).enumerate() {
            monitor.step(step)?;
            *live = *live && cells.iter().all(|&cell| slots[cell.item as usize].admits(cell));
            if *live {
                (rows, entries) = (rows + 1, entries + cells.len());
                for cell in cells {
                    slots[cell.item as usize].uses += 1;
                    if cell.colour != 0 {
                        colour_uses[cell.colour as usize] += 1;
                        colour_items[cell.colour as usize] = cell.item;
                    }
                }
            }
        }

        let mut colours = 1;
        for (uses, &item) in colour_uses.iter_mut().zip(&colour_items).skip(1) {
            let slot = &mut slots[item as usize];
            if *uses > 0 && *uses == slot.uses {
                slot.uses = 0;
            }
            let shared = *uses > 1 && slot.uses > 0;
            *uses = if shared { colours } else { 0 };
            colours += u32::from(shared);
        }
        let new_colours = colour_uses;

        let mut primaries = Vec::with_capacity(self.primaries.len());
        let mut numbers = vec![DROPPED; self.items];
        let mut items = 0;
        for (item, slot) in slots.iter().enumerate() {
            if let Some(primary) = self.primaries.get(item) {
                let least = primary.least.saturating_sub(primary.most - slot.room);
                if least > slot.uses {
                    return Ok(None);
                } else if slot.uses == 0 {
                    continue;
                }
                primaries.push(Primary { least, most: slot.room.min(slot.uses), ..*primary });
            } else if slot.uses < 2 {
                continue;
            }
            numbers[item] = items;
            items += 1;
        }

        let mut rest = Self {
            primaries,
            items: items as usize,
            colours: colours as usize,
            rows: Lists::with_capacity(rows, entries),
            origins: Vec::with_capacity(rows),
        };
        for row in (0..live.len()).filter(|&row| live[row]) {
            monitor.step(rest.origins.len())?;
            for cell in &self.rows[row] {
                let item = numbers[cell.item as usize];
                if item != DROPPED {
                    rest.rows.add(Cell { item, colour: new_colours[cell.colour as usize] });
                }
            }
            rest.rows.close();
            rest.origins.push(self.origins[row]);
        }
        Ok(Some((rest, numbers)))
    }
}
