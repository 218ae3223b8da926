//! Renumbers the primary items so that each lies next to those before it.
//!
//! Ties between items then keep a search in one place, however the input was ordered.

use cover_util::Lists;
use foldhash::HashMap;

use super::{Cell, Matrix, Primary, Rule};
use crate::control::{Monitor, Outcome};
use crate::model::Advice;

/// What a row weighs at first. It halves for each of its secondary items that may be taken.
const FULL_WEIGHT: u64 = 1 << 12;

/// How the covered region grows.
#[derive(Clone, Copy)]
pub(crate) enum Growth {
    /// Where the fewest rows are left, which tends to follow the rim.
    Greedy,
    /// Where rows were first lost, which moves one front across the problem.
    Wave,
}

impl Matrix {
    /// Takes time quadratic in the primary items.
    pub(crate) fn in_local_order(&self, growth: Growth, monitor: &Monitor) -> Outcome<Self> {
        Ok(self.in_order(&self.local_order(growth, monitor)?))
    }

    /// With the items of the advice first, in its order and with its penalties.
    pub(crate) fn as_advised(&self, advice: &Advice) -> Self {
        let places: HashMap<_, _> = advice
            .items
            .iter()
            .zip(0..)
            .map(|(&(item, penalty), place)| (item, (place, penalty)))
            .collect();
        let place = |item: &Primary| places.get(&item.origin).copied().unwrap_or((usize::MAX, 0));
        let mut order: Vec<usize> = (0..self.primaries.len()).collect();
        order.sort_by_cached_key(|&item| place(&self.primaries[item]));
        let mut advised = self.in_order(&order);
        for item in &mut advised.primaries {
            item.penalty = place(item).1.min(Primary::MOST_PENALTY);
        }
        advised
    }

    pub(crate) fn advice(&self, rule: Rule) -> Advice {
        Advice {
            rule,
            items: self.primaries.iter().map(|item| (item.origin, item.penalty)).collect(),
        }
    }

    pub(crate) fn in_order(&self, order: &[usize]) -> Self {
        let mut numbers: Vec<u32> = (0..self.items as u32).collect();
        for (number, &item) in (0..).zip(order) {
            numbers[item] = number;
        }
        let mut rows = Lists::with_capacity(self.rows.len(), self.entries());
        for cells in self.rows.iter() {
            rows.push(cells.iter().map(|&cell| Cell { item: numbers[cell.item as usize], ..cell }));
        }
        let primaries = order.iter().map(|&item| self.primaries[item]).collect();
        Self {
            primaries,
            rows,
            weights: self.weights.clone(),
            origins: self.origins.clone(),
            ..*self
        }
    }

    /// Covers one item after another. An item's score is the weight of its remaining rows.
    pub(crate) fn local_order(&self, growth: Growth, monitor: &Monitor) -> Outcome<Vec<usize>> {
        let primaries = self.primaries.len();
        let columns = self.columns();
        let mut weights = vec![FULL_WEIGHT; self.rows.len()];
        let mut scores: Vec<u64> = columns.iter().map(|c| c.len() as u64 * FULL_WEIGHT).collect();
        let mut first_touched = vec![usize::MAX; self.items];
        let mut is_taken = vec![false; self.items];
        let mut waiting: Vec<usize> = (0..primaries).collect();
        let mut order = Vec::with_capacity(primaries);
        let mut changed = Vec::new();
        while let Some(place) = (0..waiting.len()).min_by_key(|&place| {
            let (score, age) = (scores[waiting[place]], first_touched[waiting[place]] as u64);
            match growth {
                Growth::Greedy => (score, age),
                Growth::Wave => (age, score),
            }
        }) {
            order.push(waiting.remove(place));
            changed.extend(order.last());
            while let Some(item) = changed.pop() {
                monitor.poll()?;
                for &row in &columns[item] {
                    let weight = &mut weights[row as usize];
                    let loss = if item < primaries { *weight } else { *weight / 2 };
                    *weight -= loss;
                    for cell in self.rows[row as usize].iter().filter(|_| loss > 0) {
                        let other = cell.item as usize;
                        scores[other] -= loss;
                        first_touched[other] = first_touched[other].min(order.len());
                        if item < primaries && other >= primaries && !is_taken[other] {
                            is_taken[other] = true;
                            changed.push(other);
                        }
                    }
                }
            }
        }
        Ok(order)
    }
}
