//! Weights, which the `dlx` crate does not have.
//!
//! To it a weighted item has bounds that never bind. The real ones are kept here: a row that is taken
//! lowers them, and the rows that are then too heavy are unlinked until it is given back.

use cover_util::Lists;
use dlx::Uint;

use crate::matrix::Matrix;

#[derive(Clone, Copy, Default)]
pub(super) struct Load {
    /// Below 0 once the lower bound is passed.
    pub(super) need: i64,
    pub(super) room: i64,
    /// What its live rows weigh.
    supply: i64,
    pub(super) heaviest: i64,
}

impl Load {
    fn is_starved(&self) -> bool {
        self.need > self.supply
    }

    /// The same for all that leave the live rows the same choices.
    pub(super) fn key(&self) -> [u64; 2] {
        [self.need.max(0) as u64, self.room.min(self.supply) as u64]
    }
}

pub(super) struct Loads {
    /// By item, as `dlx` numbers them. `None` for one without weights.
    pub(super) items: Vec<Option<Load>>,
    /// The weighted items of each row, with its weights.
    pub(super) rows: Lists<(u32, u32)>,
    /// How many items need more than their live rows weigh.
    pub(super) starved: usize,
    /// The nodes of the rows that were too heavy.
    pub(super) unlinked: Vec<Uint>,
    /// For each row that is taken, where its part of those begins.
    pub(super) starts: Vec<usize>,
}

impl Loads {
    pub(super) fn new(matrix: &Matrix) -> Self {
        let load = |item: usize| {
            let (need, room) = (matrix.bounds(item).0.into(), matrix.room(item) as i64);
            matrix.has_weights_on(item).then_some(Load { need, room, ..Load::default() })
        };
        let mut items =
            Vec::from_iter([None].into_iter().chain((0..matrix.primaries.len()).map(load)));
        let mut rows = Lists::with_capacity(matrix.rows.len(), 0);
        for row in 0..matrix.rows.len() {
            for (item, weight) in matrix.loads(row) {
                if let Some(Some(load)) = items.get_mut(item + 1) {
                    load.supply += i64::from(weight);
                    load.heaviest = load.heaviest.max(weight.into());
                    rows.add((item as u32 + 1, weight));
                }
            }
            rows.close();
        }
        let starved = items.iter().flatten().filter(|load| load.is_starved()).count();
        Self { items, rows, starved, unlinked: Vec::new(), starts: Vec::new() }
    }

    /// Changes each weighted item of a row by its weight there.
    fn change(&mut self, row: u32, change: impl Fn(&mut Load, i64)) {
        for &(item, weight) in &self.rows[row as usize] {
            let Some(load) = &mut self.items[item as usize] else { continue };
            self.starved -= usize::from(load.is_starved());
            change(load, weight.into());
            self.starved += usize::from(load.is_starved());
        }
    }

    /// A row is live again, or with a `sign` of -1 no longer.
    pub(super) fn supply(&mut self, row: u32, sign: i64) {
        self.change(row, |load, weight| load.supply += sign * weight);
    }

    /// A row is taken, or with a `sign` of -1 given back.
    pub(super) fn take(&mut self, row: u32, sign: i64) {
        self.change(row, |load, weight| {
            (load.need, load.room) = (load.need - sign * weight, load.room - sign * weight)
        });
    }

    pub(super) fn is_too_heavy(&self, row: u32, item: u32, room: i64) -> bool {
        self.rows[row as usize].iter().any(|own| own.0 == item && i64::from(own.1) > room)
    }
}
