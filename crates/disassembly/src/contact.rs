//! How one piece stands in the way of another. Thousands of assemblies and states share the same
//! pairs, so each contact is worked out once and then looked up.

use crate::grid::Point;
use crate::shapes::{Piece, Run, Shapes};

/// Four bits for each axis, of which [`bit`] gives the places.
pub(crate) type Contact = u16;

/// When a piece that slides would hit another.
#[derive(Clone, Copy)]
pub(crate) enum Reach {
    Step,
    Ever,
}

/// The bit for sliding in a direction. Those along an axis are twice its number, and one more for
/// the way back. So the other piece of the pair has the bit beside it.
pub(crate) fn bit(direction: usize, reach: Reach) -> usize {
    direction / 2 * 4 + 2 * reach as usize + direction % 2
}

const FEWEST_SLOTS: usize = 1 << 8;
/// A larger table is no quicker than working the contact out.
const MOST_SLOTS: usize = 1 << 20;

/// A table in which each pair has one slot, and takes it from whichever pair was there.
pub(crate) struct Contacts<'a> {
    pub shapes: &'a Shapes,
    /// The offset, and the shapes with the contact below them. No pair is all zeros: it would overlap.
    slots: Vec<[u64; 2]>,
    most_slots: usize,
    misses: usize,
}

impl<'a> Contacts<'a> {
    pub fn new(shapes: &'a Shapes) -> Self {
        Self { shapes, slots: vec![[0; 2]; FEWEST_SLOTS], most_slots: FEWEST_SLOTS, misses: 0 }
    }

    pub fn keep_to(&mut self, bytes: usize) {
        self.most_slots = (bytes / size_of::<[u64; 2]>()).clamp(FEWEST_SLOTS, MOST_SLOTS);
        if self.slots.len() > self.most_slots {
            self.slots = vec![[0; 2]; FEWEST_SLOTS];
        }
    }

    /// Where `other` stands in the way of `own`.
    #[inline]
    pub fn between(&mut self, own: &Piece, other: &Piece) -> Contact {
        let offset: Point = std::array::from_fn(|axis| other.at[axis] - own.at[axis]);
        let packed = offset.iter().fold(0, |packed, &by| (packed << 21) + i64::from(by)) as u64;
        let shapes = ((own.shape as u64) << 24 | other.shape as u64) << 16;
        let slot = self.slots[self.place([packed, shapes])];
        if [slot[0], slot[1] >> 16] == [packed, shapes >> 16] {
            return slot[1] as Contact;
        }
        self.learn([own.shape, other.shape], offset, [packed, shapes])
    }

    fn place(&self, [offset, shapes]: [u64; 2]) -> usize {
        let product = u128::from(offset ^ 0x243f_6a88_85a3_08d3)
            * u128::from(
                (shapes >> 16).wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ 0x1319_8a2e_0370_7344,
            );
        ((product >> 64) as usize ^ product as usize) & (self.slots.len() - 1)
    }

    #[inline(never)]
    fn learn(&mut self, shapes: [usize; 2], offset: Point, key: [u64; 2]) -> Contact {
        self.misses += 1;
        if 4 * self.misses > self.slots.len() && 2 * self.slots.len() <= self.most_slots {
            let larger = vec![[0; 2]; 2 * self.slots.len()];
            for slot in std::mem::replace(&mut self.slots, larger) {
                let place = self.place(slot);
                self.slots[place] = slot;
            }
        }
        let (grid, [own, other]) = (self.shapes.grid(), shapes.map(|n| &self.shapes.all[n].runs));
        let along = |axis: usize| {
            let contact =
                along(&own[axis], &other[axis], grid.project(axis, offset), grid.stride(axis));
            contact << (4 * axis)
        };
        let contact = (0..own.len()).map(along).sum();
        let place = self.place(key);
        self.slots[place] = [key[0], key[1] | u64::from(contact)];
        contact
    }
}

/// The contact along one axis, with the `other` runs shifted across the lines and along them.
fn along(own: &[Run], mut other: &[Run], (across, by): (i64, i64), stride: i64) -> Contact {
    let mut contact = 0;
    for run in own {
        while other.first().is_some_and(|next| next.line + across < run.line) {
            other = &other[1..];
        }
        for next in other.iter().take_while(|next| next.line + across == run.line) {
            let gaps = [next.first + by - run.last, run.first - next.last - by];
            let is_behind = usize::from(gaps[0] <= 0);
            contact |= 1 << bit(is_behind, Reach::Ever);
            contact |= Contact::from(gaps[is_behind] <= stride) << bit(is_behind, Reach::Step);
        }
    }
    contact
}
