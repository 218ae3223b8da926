//! Rows that fit together, and the primary items that they leave short.
//!
//! Each primary item has a weight in the search, which is not that of any cell. A row comes in by evicting those it clashes with, and the cost of
//! that is the weight that is uncovered less the weight that is covered.

use std::sync::Arc;

use crate::control::Work;
use crate::matrix::{Cell, Matrix};

pub(super) const BASE_WEIGHT: i32 = 4;
/// How many holders of a full item are weighed for eviction.
const HOLDERS_WEIGHED: usize = 4;

#[derive(Clone, Copy, Default)]
struct Item {
    least: u64,
    most: u64,
    /// What its rows weigh.
    load: u64,
    /// Its rows are `holders[start..][..count]`.
    start: u32,
    count: u32,
    colour: u32,
    /// Its place in `short`.
    place: u32,
}

/// All that the cost of a row needs of an item, where no item can have two holders.
#[derive(Clone, Copy, Default)]
struct Price {
    weight: i32,
    /// The weight of its holder's items. They are covered, so it does not change.
    loss: i32,
    /// One more than the first item of its holder.
    holder: u32,
}

pub(super) struct Packing {
    matrix: Arc<Matrix>,
    is_plain: bool,
    items: Vec<Item>,
    prices: Vec<Price>,
    /// Each with its weight on the item.
    holders: Vec<(u32, u32)>,
    pub(super) short: Vec<u32>,
    /// The rows that were last evicted, or weighed for it.
    pub(super) victims: Vec<u32>,
    /// By row or by `Price::holder`: the last weighing that met it.
    stamps: Vec<u64>,
    stamp: u64,
    pub(super) work: Work,
}

impl Packing {
    pub(super) fn new(matrix: Arc<Matrix>) -> Self {
        let mut items = vec![Item { most: 1, ..Item::default() }; matrix.items];
        let (mut prices, mut short) = (vec![Price::default(); matrix.items], Vec::new());
        for (number, primary) in matrix.primaries.iter().enumerate() {
            (items[number].least, items[number].most) = (primary.least.into(), matrix.room(number));
            if primary.least > 0 {
                (items[number].place, prices[number].weight) = (short.len() as u32, BASE_WEIGHT);
                short.push(number as u32);
            }
        }
        for cell in matrix
            .rows
            .values()
            .iter()
            .filter(|cell| cell.colour != 0 || matrix.bounds(cell.item as usize).1 > 1)
        {
            items[cell.item as usize].count += 1;
        }
        let mut end = 0;
        for item in &mut items {
            item.start = end;
            end += std::mem::take(&mut item.count).max(1);
        }
        Self {
            is_plain: end as usize == items.len(),
            items,
            prices,
            holders: vec![(0, 0); end as usize],
            short,
            victims: Vec::new(),
            stamps: vec![0; matrix.rows.len().max(matrix.items + 1)],
            stamp: 0,
            work: 0,
            matrix,
        }
    }

    /// `turn` picks among holders that cost the same.
    #[inline]
    pub(super) fn cost(&mut self, row: u32, turn: u32) -> i64 {
        self.stamp += 1;
        if !self.is_plain {
            return self.find_victims(row, turn);
        }
        let (cells, mut cost) = (&self.matrix.rows[row as usize], 0);
        self.work += 20 + 8 * cells.len() as Work;
        for cell in cells {
            let price = self.prices[cell.item as usize];
            let seen = std::mem::replace(&mut self.stamps[price.holder as usize], self.stamp);
            cost += i64::from(price.loss * i32::from(seen != self.stamp) - price.weight);
        }
        cost
    }

    fn find_victims(&mut self, row: u32, turn: u32) -> i64 {
        let Self { matrix, items, prices, stamps, victims, work, .. } = self;
        let is_needed = |&(cell, weight): &(Cell, u32)| {
            let item = &items[cell.item as usize];
            item.load < item.least + u64::from(weight)
        };
        let mut loss = |row: u32| -> i64 {
            *work += 20 + 5 * matrix.rows[row as usize].len() as Work;
            let needed = matrix.uses(row as usize).filter(is_needed);
            needed.map(|(cell, _)| i64::from(prices[cell.item as usize].weight)).sum()
        };
        let (stamp, mut cost) = (self.stamp, 0);
        victims.clear();
        // Items with a choice of victim come last, when an eviction may have made room already.
        for has_choice in [false, true] {
            for (cell, weight) in matrix.uses(row as usize) {
                let item = items[cell.item as usize];
                if (item.most > 1) != has_choice {
                    continue;
                }
                let holders = &self.holders[item.start as usize..][..item.count as usize];
                let evicted = holders.iter().filter(|holder| stamps[holder.0 as usize] == stamp);
                let mut load = item.load - evicted.map(|holder| u64::from(holder.1)).sum::<u64>();
                let is_shared = cell.colour != 0 && cell.colour == item.colour;
                while load + u64::from(weight) > item.most && !is_shared {
                    let (before, after) = holders.split_at((turn % item.count) as usize);
                    let mut left = after
                        .iter()
                        .chain(before)
                        .filter(|holder| stamps[holder.0 as usize] != stamp);
                    let victim = match has_choice {
                        true => left.take(HOLDERS_WEIGHED).min_by_key(|holder| loss(holder.0)),
                        false => left.next(),
                    };
                    let Some(&(victim, freed)) = victim else { break };
                    stamps[victim as usize] = stamp;
                    victims.push(victim);
                    (cost, load) = (cost + loss(victim), load - u64::from(freed));
                }
                if load < item.least {
                    cost -= i64::from(prices[cell.item as usize].weight);
                }
            }
        }
        *work += 20 + 25 * matrix.rows[row as usize].len() as Work;
        cost
    }

    /// Takes a row in, and evicts those that [`cost`](Self::cost) had in mind.
    pub(super) fn insert(&mut self, row: u32, turn: u32) {
        self.stamp += 1;
        self.find_victims(row, turn);
        (0..self.victims.len()).for_each(|victim| self.remove(self.victims[victim]));
        let cells = &self.matrix.rows[row as usize];
        let loss = cells.iter().map(|cell| self.prices[cell.item as usize].weight).sum();
        for (cell, weight) in self.matrix.uses(row as usize) {
            let (item, price) =
                (&mut self.items[cell.item as usize], &mut self.prices[cell.item as usize]);
            let was_short = item.load < item.least;
            item.load += u64::from(weight);
            debug_assert!(item.load <= item.most || item.colour == cell.colour && cell.colour != 0);
            self.holders[(item.start + item.count) as usize] = (row, weight);
            (item.count, item.colour) = (item.count + 1, cell.colour);
            (price.loss, price.holder) = (loss, cells[0].item + 1);
            if was_short && item.load >= item.least {
                let place = item.place;
                self.short.swap_remove(place as usize);
                if let Some(&moved) = self.short.get(place as usize) {
                    self.items[moved as usize].place = place;
                }
            }
        }
        self.work += 20 * cells.len() as Work;
    }

    pub(super) fn remove(&mut self, row: u32) {
        for (cell, weight) in self.matrix.uses(row as usize) {
            let (item, price) =
                (&mut self.items[cell.item as usize], &mut self.prices[cell.item as usize]);
            let holders = &mut self.holders[item.start as usize..][..item.count as usize];
            let place = holders.iter().position(|holder| holder.0 == row).unwrap_or_default();
            holders[place] = holders[holders.len() - 1];
            let was_met = item.load >= item.least;
            item.load -= u64::from(weight);
            if was_met && item.load < item.least {
                item.place = self.short.len() as u32;
                self.short.push(cell.item);
            }
            item.count -= 1;
            (price.loss, price.holder) = (0, 0);
            self.work += 20 + place as Work;
        }
    }

    pub(super) fn rows(&mut self) -> Vec<u32> {
        let mut rows = Vec::new();
        for (number, item) in (0..).zip(&self.items) {
            let holders = self.holders[item.start as usize..][..item.count as usize].iter();
            rows.extend(
                holders
                    .map(|holder| holder.0)
                    .filter(|&row| self.matrix.rows[row as usize][0].item == number),
            );
            self.work += 10 + 20 * Work::from(item.count);
        }
        rows
    }

    /// The item must be short.
    pub(super) fn add_weight(&mut self, item: u32, weight: i32) {
        self.prices[item as usize].weight += weight;
    }

    /// Halves the weight that was added, so that old failures fade.
    pub(super) fn smooth(&mut self) {
        for price in self.prices.iter_mut().filter(|price| price.weight > 0) {
            price.weight = (price.weight + BASE_WEIGHT) / 2;
        }
        for (number, item) in self.items.iter().enumerate().filter(|(_, item)| item.count > 0) {
            let cells = &self.matrix.rows[self.holders[item.start as usize].0 as usize];
            self.prices[number].loss =
                cells.iter().map(|c| self.prices[c.item as usize].weight).sum();
            self.work += 20 + 2 * cells.len() as Work;
        }
    }
}
