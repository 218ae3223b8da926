//! What the engines that look for the cheapest solutions share: the best so far, and the bounds.
//!
//! They take turns on one thread, so each sees the same here on every run.

mod offset;
mod prices;

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};

pub(crate) use prices::Prices;

use crate::control::lock;
use crate::matrix::Matrix;
use crate::relax::Proof;

pub(crate) struct Objective {
    pub(crate) prices: Prices,
    /// How many solutions are asked for, which is not 0.
    pub(crate) wanted: usize,
    standing: Mutex<Standing>,
}

struct Standing {
    /// Exact costs and sorted rows.
    incumbents: BTreeSet<(i128, Vec<u32>)>,
    /// The cutoff is no higher, whatever they are.
    ceiling: i64,
    /// No solution that would be kept has a lower price.
    bound: i64,
    /// The same by row, from the relaxation of the whole matrix.
    proof: Option<Arc<Proof>>,
}

impl Objective {
    pub(crate) fn new(matrix: &Matrix, prices: Prices, wanted: usize) -> Self {
        let bound = first_bound(matrix, &prices);
        let (incumbents, ceiling) = (BTreeSet::new(), Prices::BEYOND);
        Self {
            prices,
            wanted,
            standing: Standing { incumbents, ceiling, bound, proof: None }.into(),
        }
    }

    /// From now on, a solution of this price or more is of no use.
    pub(crate) fn lower_ceiling(&self, price: i64) {
        let standing = &mut lock(&self.standing);
        standing.ceiling = standing.ceiling.min(price);
    }

    /// Keeps a solution if it is among the cheapest. Of two that cost the same, the earlier stays.
    pub(crate) fn offer(&self, rows: &[u32]) {
        let (cost, incumbents) =
            (self.prices.exact_total(rows), &mut lock(&self.standing).incumbents);
        if incumbents.len() < self.wanted || incumbents.last().is_some_and(|worst| cost < worst.0) {
            let mut rows = rows.to_vec();
            rows.sort_unstable();
            incumbents.insert((cost, rows));
            if incumbents.len() > self.wanted {
                incumbents.pop_last();
            }
        }
    }

    /// A solution of this price or more is of no use.
    pub(crate) fn cutoff(&self) -> i64 {
        let Standing { incumbents, ceiling, .. } = &*lock(&self.standing);
        let worst = incumbents.last().filter(|_| incumbents.len() == self.wanted);
        worst.map_or(*ceiling, |worst| self.prices.cutoff(worst.0).min(*ceiling))
    }

    pub(crate) fn has_solution(&self) -> bool {
        !lock(&self.standing).incumbents.is_empty()
    }

    pub(crate) fn best_cost(&self) -> Option<i128> {
        lock(&self.standing).incumbents.first().map(|best| best.0)
    }

    pub(crate) fn best(&self) -> Option<(i128, Vec<u32>)> {
        lock(&self.standing).incumbents.first().cloned()
    }

    pub(crate) fn take_incumbents(&self) -> BTreeSet<(i128, Vec<u32>)> {
        std::mem::take(&mut lock(&self.standing).incumbents)
    }

    pub(crate) fn bound(&self) -> i64 {
        lock(&self.standing).bound
    }

    pub(crate) fn raise_bound(&self, bound: i64) {
        let standing = &mut lock(&self.standing);
        standing.bound = standing.bound.max(bound);
    }

    pub(crate) fn is_proved(&self) -> bool {
        self.bound() >= self.cutoff()
    }

    pub(crate) fn proof(&self) -> Option<Arc<Proof>> {
        lock(&self.standing).proof.clone()
    }

    pub(crate) fn set_proof(&self, proof: Proof) {
        self.raise_bound(proof.bound());
        lock(&self.standing).proof = Some(Arc::new(proof));
    }
}

/// Shares each price out over the row's primary items, and gives each item its lowest share.
fn first_bound(matrix: &Matrix, prices: &Prices) -> i64 {
    let mut lowest = vec![i64::MAX; matrix.primaries.len()];
    for (row, &price) in prices.units.iter().enumerate() {
        let loads = matrix.loads(row).filter(|&(item, _)| item < lowest.len());
        let share = price.div_euclid(loads.map(|(_, weight)| i64::from(weight)).sum());
        for cell in &matrix.rows[row] {
            lowest.get_mut(cell.item as usize).into_iter().for_each(|own| *own = share.min(*own));
        }
    }
    let shares = lowest.into_iter().enumerate().map(|(item, share)| {
        let uses = if share < 0 { matrix.room(item) } else { matrix.bounds(item).0.into() };
        (i128::from(share) * i128::from(uses)).max(-(1 << 100))
    });
    let gains: i64 = prices.units.iter().map(|&price| price.min(0)).sum();
    shares.sum::<i128>().clamp(gains.into(), Prices::BEYOND.into()) as i64
}
