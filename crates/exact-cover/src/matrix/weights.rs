//! The weights of cells: how many times a row covers a primary item.

use num_integer::Integer;

use super::{Cell, Matrix};
use crate::model::Problem;

/// More than all rows together cover any item.
pub(crate) const ENDLESS: u64 = 1 << 60;

/// How the weights of one item are made as small as they can be, with the same solutions.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    /// Where the upper bound cannot bind, no row needs to weigh more than the lower one.
    cap: u32,
    /// The greatest common divisor of the capped weights.
    pub(super) unit: u32,
    /// Their sum.
    pub(super) supply: u64,
}

impl Scale {
    pub(super) fn apply(self, weight: u32) -> u32 {
        weight.min(self.cap) / self.unit
    }
}

impl Matrix {
    pub(crate) fn is_weighted(&self) -> bool {
        !self.weights.is_empty()
    }

    /// The cells of a row, each with its weight.
    #[inline]
    pub(crate) fn uses(&self, row: usize) -> impl Iterator<Item = (Cell, u32)> + Clone {
        let weight = |place: usize| self.weights.get(place).copied().unwrap_or(1);
        self.rows[row].iter().copied().zip(self.rows.places(row).map(weight))
    }

    /// The same without the coloured ones, and by the items' numbers.
    #[inline]
    pub(crate) fn loads(&self, row: usize) -> impl Iterator<Item = (usize, u32)> + Clone {
        let plain = self.uses(row).filter(|(cell, _)| cell.colour == 0);
        plain.map(|(cell, weight)| (cell.item as usize, weight))
    }

    /// The upper bound of an item, or `ENDLESS`.
    #[inline]
    pub(crate) fn room(&self, item: usize) -> u64 {
        match self.bounds(item).1 {
            Problem::UNBOUNDED => ENDLESS,
            most => most.into(),
        }
    }

    pub(crate) fn has_weights_on(&self, item: usize) -> bool {
        self.primaries.get(item).is_some_and(|primary| primary.is_weighted)
    }

    /// By item, how often all rows together cover it without a colour.
    pub(crate) fn supplies(&self) -> Vec<u64> {
        let mut supplies = vec![0; self.items];
        let loads = (0..self.rows.len()).flat_map(|row| self.loads(row));
        loads.for_each(|(item, weight)| supplies[item] += u64::from(weight));
        supplies
    }

    /// By primary item, for the live rows. `sides` gives what an item still needs, and its room.
    pub(super) fn scales(&self, live: &[bool], sides: impl Fn(usize) -> (u32, u64)) -> Vec<Scale> {
        let loads = (0..live.len()).filter(|&row| live[row]).flat_map(|row| self.loads(row));
        let loads = loads.filter(|&(item, _)| item < self.primaries.len());
        let mut scales = vec![Scale { cap: u32::MAX, unit: 0, supply: 0 }; self.primaries.len()];
        loads.clone().for_each(|(item, weight)| scales[item].supply += u64::from(weight));
        for (item, scale) in scales.iter_mut().enumerate() {
            let (need, room) = sides(item);
            if std::mem::take(&mut scale.supply) <= room {
                scale.cap = need.max(1);
            }
        }
        for (item, weight) in loads {
            let Scale { cap, unit, supply } = &mut scales[item];
            (*unit, *supply) = (unit.gcd(&weight.min(*cap)), *supply + u64::from(weight.min(*cap)));
        }
        scales
    }
}
