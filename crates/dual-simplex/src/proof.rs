//! What a vector of duals proves, in integers.
//!
//! For any duals `y`, a solution `x` costs `y·Ax + (c - yA)·x`. Each term of either sum is at least
//! its value at one of its two bounds. So the duals may be as wrong as they like: rounding errors
//! can only make the bound weaker.

use super::Program;

/// Duals are whole multiples of 2 to the minus this.
const FRACTION_BITS: u32 = 24;
/// No dual is larger, so that sums over all entries of a program stay within 128 bits.
const LARGEST: f64 = (1_u128 << 92) as f64;

/// A lower bound, and what each variable adds to it.
pub struct Proof {
    total: i128,
    reduced: Vec<i128>,
    duals: Vec<i128>,
    /// Whether the costs are a part of it. They are not, if it shows that there is no solution.
    has_costs: bool,
}

impl Proof {
    pub(super) fn of_duals(
        program: &Program,
        duals: impl Iterator<Item = f64>,
        lower: &[f64],
        upper: &[f64],
    ) -> Self {
        let costs = program.costs.iter().map(|&cost| i128::from(cost) << FRACTION_BITS);
        Self::new(
            program,
            costs,
            duals.map(|dual| dual * f64::from(1 << FRACTION_BITS)),
            lower,
            upper,
        )
    }

    /// If with no costs at all the bound is above 0, there is no solution.
    pub(super) fn of_ray(program: &Program, ray: &[f64], lower: &[f64], upper: &[f64]) -> Self {
        let longest = ray.iter().fold(f64::MIN_POSITIVE, |most, weight| most.max(weight.abs()));
        let ray = ray.iter().map(|weight| weight / longest * (1_u64 << 50) as f64);
        let Self { total, duals, .. } = Self::new(program, std::iter::repeat(0), ray, lower, upper);
        let total = if total > 0 { i128::MAX / 2 } else { i128::MIN / 2 };
        Self { total, reduced: Vec::new(), duals, has_costs: false }
    }

    fn new(
        program: &Program,
        costs: impl Iterator<Item = i128>,
        duals: impl Iterator<Item = f64>,
        lower: &[f64],
        upper: &[f64],
    ) -> Self {
        let whole = |dual: f64| match dual.abs() < 9e18 {
            true => i128::from(dual as i64),
            false => dual.clamp(-LARGEST, LARGEST) as i128,
        };
        let duals: Vec<_> = duals.map(whole).collect();
        let mut total = 0;
        for ((&dual, &(least, most)), &shift) in
            duals.iter().zip(&program.sides).zip(&program.shifts)
        {
            total += product(dual, if dual > 0 { least } else { most }, shift);
        }
        let mut reduced = Vec::with_capacity(program.variables());
        for (variable, (ones, cost)) in program.columns.ones.iter().zip(costs).enumerate() {
            let mut cost = ones.iter().fold(cost, |cost, &row| cost - duals[row as usize]);
            for (row, value) in
                program.columns.others(variable).iter().map(|&(row, value)| (row as usize, value))
            {
                cost +=
                    product(-duals[row], (value * program.unit(row)) as i64, program.shifts[row]);
            }
            total += if if cost > 0 { lower } else { upper }[variable] == 1.0 { cost } else { 0 };
            reduced.push(cost);
        }
        Self { total, reduced, duals, has_costs: true }
    }

    /// The proof for a problem of `size` variables, of which the first here are `own`. Those that are
    /// `taken` there, if they are not here, cost `paid`; and the rest are ruled out.
    pub fn embedded(&self, own: &[u32], taken: &[u32], paid: i64, size: usize) -> Self {
        let mut reduced = vec![i128::MAX / 4; size];
        taken.iter().for_each(|&variable| reduced[variable as usize] = 0);
        own.iter()
            .zip(&self.reduced)
            .for_each(|(&variable, &cost)| reduced[variable as usize] = cost);
        let total = self.total + (i128::from(paid) << FRACTION_BITS);
        Self { total, reduced, duals: Vec::new(), has_costs: self.has_costs }
    }

    /// For a checker: the multiple of the costs, and for each constraint two factors of its own. One
    /// above 0 is of the lower side. It must not be embedded.
    pub fn multiples(&self, program: &Program) -> (u128, impl Iterator<Item = (i128, u128)>) {
        let most = program.shifts.iter().copied().max().unwrap_or(0);
        let own = self
            .duals
            .iter()
            .zip(&program.shifts)
            .map(move |(&dual, shift)| (dual, 1 << (most - shift)));
        (u128::from(self.has_costs) << (FRACTION_BITS + u32::from(most)), own)
    }

    /// No solution costs less. `i64::MAX` if there is none.
    pub fn bound(&self) -> i64 {
        rounded_up(self.total)
    }

    /// Whether a solution that costs less than `cutoff` may have this variable.
    pub fn allows(&self, variable: usize, cutoff: i64) -> bool {
        self.bounds_by(variable)[1] < cutoff
    }

    /// The bounds on solutions without a variable that is not fixed, and on those with it.
    pub fn bounds_by(&self, variable: usize) -> [i64; 2] {
        let reduced = self.reduced.get(variable).copied().unwrap_or(0);
        [-reduced, reduced].map(|extra| rounded_up(self.total + extra.max(0)))
    }
}

/// `dual * factor / 2^shift`, rounded down, which can only lower a bound.
#[inline]
fn product(dual: i128, factor: i64, shift: u8) -> i128 {
    let (high, factor) = (dual >> shift, i128::from(factor));
    high * factor + (((dual - (high << shift)) * factor) >> shift)
}

fn rounded_up(sum: i128) -> i64 {
    (-(-sum >> FRACTION_BITS)).clamp(i64::MIN.into(), i64::MAX.into()) as i64
}
