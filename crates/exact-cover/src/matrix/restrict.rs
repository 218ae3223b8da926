//! Re-packing: the matrix that is left once some options are chosen and others ruled out.

use cover_util::Lists;

use super::{Cell, Matrix, Primary};
use crate::control::{Monitor, Outcome};
use crate::model::{OptionId, Problem};

const DROPPED: u32 = u32::MAX;

/// What the chosen options have done to one item.
#[derive(Clone, Copy)]
struct Slot {
    /// How many more times options of any colour may cover it.
    room: u64,
    /// The colour that options may still share, or `DROPPED`.
    colour: u32,
    /// The live options that use it and can still clash there.
    uses: u32,
}

impl Slot {
    #[inline]
    fn admits(self, (cell, weight): (Cell, u32)) -> bool {
        self.room >= u64::from(weight) || self.colour == cell.colour
    }
}

impl Matrix {
    /// The rest of the problem, or `None` where it plainly has no solution.
    ///
    /// In the result the rows of a primary item weigh at least `most` together and no more each, and
    /// `most` is not 0. Secondary items that can cause no clash are gone, and so are colours that no
    /// two rows share, and weights that say no more than 1 does.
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
        let slot = |item| Slot { room: self.room(item), colour: DROPPED, uses: 0 };
        let mut slots = Vec::from_iter((0..self.items).map(slot));
        let mut live = vec![true; self.rows.len()];
        for row in excluded.iter().filter_map(|&option| self.row_of(option)) {
            live[row] = false;
        }
        for (step, &option) in forced.iter().enumerate() {
            monitor.step(step)?;
            let Some(row) = self.row_of(option).filter(|&row| live[row]) else { return Ok(None) };
            live[row] = false;
            for (cell, weight) in self.uses(row) {
                let slot = &mut slots[cell.item as usize];
                if !slot.admits((cell, weight)) {
                    return Ok(None);
                }
                slot.room = slot.room.saturating_sub(weight.into());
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
            *live = *live && self.uses(step).all(|own| slots[own.0.item as usize].admits(own));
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

        let sides = |item: usize| {
            let (least, room) = (u64::from(self.primaries[item].least), slots[item].room);
            (least.saturating_sub(self.room(item) - room) as u32, room)
        };
        let scales = if self.is_weighted() { self.scales(&live, sides) } else { Vec::new() };
        let mut primaries = Vec::with_capacity(self.primaries.len());
        let mut numbers = vec![DROPPED; self.items];
        let mut items = 0;
        for (item, slot) in slots.iter().enumerate() {
            if let Some(primary) = self.primaries.get(item) {
                let (need, room) = sides(item);
                let (least, most) = match scales.get(item).filter(|scale| scale.unit > 0) {
                    Some(scale) => {
                        (need.div_ceil(scale.unit), room.min(scale.supply) / u64::from(scale.unit))
                    }
                    None => (need, room.min(slot.uses.into())),
                };
                if u64::from(least) > most {
                    return Ok(None);
                } else if slot.uses == 0 {
                    continue;
                }
                let most = most.try_into().unwrap_or(Problem::UNBOUNDED);
                primaries.push(Primary { least, most, ..*primary });
            } else if slot.uses < 2 {
                continue;
            }
            numbers[item] = items;
            items += 1;
        }

        let (mut kept, mut origins) =
            (Lists::with_capacity(rows, entries), Vec::with_capacity(rows));
        let mut weights = Vec::new();
        for row in (0..live.len()).filter(|&row| live[row]) {
            monitor.step(origins.len())?;
            for cell in &self.rows[row] {
                let item = numbers[cell.item as usize];
                if item != DROPPED {
                    kept.add(Cell { item, colour: new_colours[cell.colour as usize] });
                }
            }
            kept.close();
            origins.push(self.origins[row]);
            if self.is_weighted() {
                let uses = self.uses(row).filter(|own| numbers[own.0.item as usize] != DROPPED);
                weights.extend(uses.map(|(cell, weight)| {
                    scales.get(cell.item as usize).map_or(1, |scale| scale.apply(weight))
                }));
            }
        }
        let sizes = (items as usize, colours as usize);
        Ok(Some((Self::of_parts(primaries, sizes, kept, weights, origins), numbers)))
    }
}
