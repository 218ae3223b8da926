//! The costs of a matrix's rows, exactly and as the 64-bit integers that bounds are worked out in.

use num_integer::Integer;

use super::offset;
use crate::control::{Monitor, Outcome};
use crate::matrix::Matrix;
use crate::model::{Cost, OptionId};

/// The magnitudes of all prices add up to about 2 to this at most.
const TOTAL_BITS: u32 = 60;

pub(crate) struct Prices {
    /// What every solution pays beside its rows, in the steps of [`Cost`].
    pub(crate) base: i128,
    /// By row, likewise.
    exact: Vec<i128>,
    /// The greatest common divisor of the costs, so that bounds round up as far as they can.
    /// Costs with too many digits get a larger unit, and are rounded down to it.
    unit: i128,
    pub(crate) units: Vec<i64>,
}

impl Prices {
    /// Above the price of any solution.
    pub(crate) const BEYOND: i64 = 1 << (TOTAL_BITS + 2);

    pub(crate) fn new(
        matrix: &Matrix,
        cost: impl Fn(OptionId) -> Cost,
        monitor: &Monitor,
    ) -> Outcome<Self> {
        let mut exact: Vec<_> = matrix.origins.iter().map(|&option| cost(option).steps()).collect();
        let unit = common_divisor(&exact);
        let mut base = offset::remove_per_row(matrix, &mut exact, unit);
        let unit = common_divisor(&exact);
        base = base.saturating_add(offset::remove_per_item(matrix, &mut exact, unit, monitor)?);
        let divisor = common_divisor(&exact);
        let magnitudes = exact.iter().map(|cost| cost.abs()).sum::<i128>() / divisor;
        let unit = divisor << (magnitudes | 1).ilog2().saturating_sub(TOTAL_BITS - 1);
        Ok(Self {
            units: exact.iter().map(|cost| cost.div_euclid(unit) as i64).collect(),
            base,
            exact,
            unit,
        })
    }

    /// Just these, for a proof, which has no steps to take an offset out. They must be [`fit`](Self::fit).
    pub(crate) fn whole(units: Vec<i64>) -> Self {
        Self { base: 0, exact: units.iter().map(|&price| price.into()).collect(), unit: 1, units }
    }

    /// The greatest common divisor of some costs, if their quotients are small enough to be prices.
    pub(crate) fn fit(costs: &[i128]) -> Option<i128> {
        let unit = common_divisor(costs);
        let total =
            costs.iter().try_fold(0_i128, |total, cost| total.checked_add(cost.abs() / unit))?;
        (total >> TOTAL_BITS == 0).then_some(unit)
    }

    /// Those of some rows, in the same unit.
    pub(crate) fn of_rows(&self, rows: &[u32]) -> Self {
        let (exact, units) =
            rows.iter().map(|&row| (self.exact(row), self.units[row as usize])).unzip();
        Self { base: 0, exact, unit: self.unit, units }
    }

    /// Those of rows that each stand for a set of these.
    pub(crate) fn of_sets(&self, sets: &[Vec<u32>]) -> Self {
        let (exact, units) =
            sets.iter().map(|set| (self.exact_total(set), self.total(set))).unzip();
        Self { base: 0, exact, unit: self.unit, units }
    }

    pub(crate) fn exact(&self, row: u32) -> i128 {
        self.exact[row as usize]
    }

    pub(crate) fn exact_total(&self, rows: &[u32]) -> i128 {
        rows.iter().map(|&row| self.exact(row)).sum()
    }

    pub(crate) fn total(&self, rows: &[u32]) -> i64 {
        rows.iter().map(|&row| self.units[row as usize]).sum()
    }

    /// The least price that shows a solution to cost `exact` or more.
    pub(crate) fn cutoff(&self, exact: i128) -> i64 {
        Integer::div_ceil(&exact, &self.unit) as i64
    }

    pub(crate) fn in_steps(&self, price: i64) -> i128 {
        i128::from(price).saturating_mul(self.unit)
    }

    /// The median magnitude, which a few huge penalties do not move.
    pub(crate) fn typical(&self) -> f64 {
        let mut sizes: Vec<_> =
            self.units.iter().map(|price| price.abs()).filter(|&size| size > 0).collect();
        sizes.push(1);
        let middle = sizes.len() / 2;
        *sizes.select_nth_unstable(middle).1 as f64
    }
}

fn common_divisor(costs: &[i128]) -> i128 {
    let divides = |divisor: i128, cost: &i128| divisor != 0 && cost % divisor == 0;
    costs.iter().fold(0, |d, cost| if divides(d, cost) { d } else { d.gcd(cost) }).max(1)
}
