//! A problem as its blocks' patterns, and the links between them.

use std::sync::Arc;

use cover_util::Lists;

use super::blocks::Blocks;
use super::patterns::Patterns;
use crate::control::{Monitor, Outcome, Work};
use crate::engines::Objective;
use crate::matrix::Matrix;

/// Duals are whole multiples of 2 to the minus this.
pub(super) const FRACTION_BITS: u32 = 16;
/// The prices of all rows, and all that duals add to them, each stay below 2 to this with their fraction.
const TOTAL_BITS: u32 = 58;

/// A block and the rows of one of its patterns, or a loose row.
pub(super) type Column = (Option<u32>, Vec<u32>);

pub(super) struct Model {
    pub(super) matrix: Arc<Matrix>,
    pub(super) objective: Arc<Objective>,
    pub(super) blocks: Blocks,
    /// By link: its bounds, and the weight of all its rows.
    pub(super) sides: Vec<(i64, i64)>,
    pub(super) supplies: Vec<i64>,
    /// By row, its links with their weights.
    loads: Lists<(u32, i64)>,
    /// No dual is larger, so that no sum overflows.
    pub(super) largest_dual: f64,
}

/// What some duals prove, with their fraction. Any duals give a true bound.
#[derive(Clone)]
pub(super) struct Pricing {
    pub(super) duals: Vec<i64>,
    /// A solution costs at least this, and what each of its patterns costs more than the cheapest of its block.
    pub(super) bound: i64,
}

impl Model {
    /// `None` if the prices have too many digits.
    pub(super) fn new(
        matrix: Arc<Matrix>,
        objective: Arc<Objective>,
        blocks: Blocks,
    ) -> Option<Self> {
        let magnitudes: i64 = objective.prices.units.iter().map(|price| price.abs()).sum();
        let (supplies, mut loads) = (matrix.supplies(), Lists::with_capacity(matrix.rows.len(), 0));
        let side = |&item: &usize| {
            (i64::from(matrix.bounds(item).0), matrix.room(item).min(supplies[item]) as i64)
        };
        for row in 0..matrix.rows.len() {
            loads.push(matrix.loads(row).filter_map(|(item, weight)| {
                Some((blocks.links.binary_search(&item).ok()? as u32, weight.into()))
            }));
        }
        let sides = blocks.links.iter().map(side).collect();
        let supplies = Vec::from_iter(blocks.links.iter().map(|&item| supplies[item] as i64));
        let supply: i64 = supplies.iter().sum();
        let largest_dual = ((1_i64 << (TOTAL_BITS - FRACTION_BITS)) / supply.max(1)) as f64;
        let fits = magnitudes >> (TOTAL_BITS - FRACTION_BITS) == 0 && supply >> 31 == 0;
        fits.then_some(Self { matrix, objective, blocks, sides, supplies, loads, largest_dual })
    }

    /// `None` if they take over `memory`.
    pub(super) fn patterns(
        &self,
        block: usize,
        memory: usize,
        work: &mut Work,
        monitor: &Monitor,
    ) -> Outcome<Option<Patterns>> {
        let rows = &self.blocks.rows[block];
        let own = self.matrix.over(rows, |item| self.blocks.links.binary_search(&item).is_err());
        *work += 2000 + 100 * own.entries() as Work;
        Patterns::new(&own, rows, memory, work, monitor)
    }

    /// By row, with the fraction: its price, less the duals of its links.
    pub(super) fn reduced_prices(&self, duals: &[i64]) -> Vec<i64> {
        let reduced = |(loads, price): (&[(u32, i64)], &i64)| {
            let paid = loads.iter().map(|&(link, weight)| duals[link as usize] * weight);
            (price << FRACTION_BITS) - paid.sum::<i64>()
        };
        self.loads.iter().zip(&self.objective.prices.units).map(reduced).collect()
    }

    /// The least that the links and the loose rows add to the reduced prices of a solution's patterns.
    pub(super) fn worth(&self, duals: &[i64], reduced_prices: &[i64]) -> i64 {
        let gains = self.blocks.loose.iter().map(|&row| reduced_prices[row as usize].min(0));
        let worth = |(&dual, &(least, most)): (&i64, &(i64, i64))| {
            dual * if dual > 0 { least } else { most }
        };
        duals.iter().zip(&self.sides).map(worth).chain(gains).sum()
    }

    pub(super) fn loose_columns(&self) -> impl Iterator<Item = Column> {
        self.blocks.loose.iter().map(|&row| (None, vec![row]))
    }

    /// The links of a pattern, ascending, with its weight on each.
    pub(super) fn links_of(&self, rows: &[u32]) -> Vec<(u32, i64)> {
        let mut loads =
            Vec::from_iter(rows.iter().flat_map(|&row| &self.loads[row as usize]).copied());
        loads.sort_unstable();
        loads.dedup_by(|next, kept| {
            kept.1 += if next.0 == kept.0 { next.1 } else { 0 };
            next.0 == kept.0
        });
        loads
    }
}

/// The least whole price that is no less than one with a fraction.
pub(super) fn rounded_up(price: i64) -> i64 {
    -(-price >> FRACTION_BITS)
}
