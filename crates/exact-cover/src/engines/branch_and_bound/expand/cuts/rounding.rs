//! Mixed-integer rounding of a sum of constraints, in exact integers.
//!
//! Each constraint equals its own sum, which is whole. With every variable and every sum measured
//! from its nearer bound, a combination reads `Σ a z = b` over whole `z ≥ 0`. For a divisor `d` and
//! `r = b mod d`, the function `F(a) = ⌊a / d⌋ (d - r) + max(0, a mod d - r)` is superadditive, so
//! `Σ F(a) z ≤ F(b)`. Gomory's cuts and zero-half cuts are of this kind.

use num_integer::Integer;

use super::Optimum;
use crate::control::{Monitor, Outcome, Work};
use crate::engines::branch_and_bound::node::Cut;
use crate::relax::Simplex;

/// No coefficient of a cut is much larger. Every number up to 12 divides it.
const LARGEST: i128 = 27_720;
/// A row of the tableau is rounded to multiples of one over this.
const TABLEAU_DIVISOR: f64 = (1_u64 << 44) as f64;
const TABLEAU_ROWS: usize = 100;
const DIVISORS_TRIED: usize = 6;

pub(super) struct Rounding<'a> {
    optimum: &'a Optimum<'a>,
    /// By variable. All are 0 between cuts.
    sums: Vec<i128>,
    pub(super) work: Work,
}

impl<'a> Rounding<'a> {
    pub(super) fn new(optimum: &'a Optimum<'a>) -> Self {
        Self { optimum, sums: vec![0; optimum.values.len()], work: 0 }
    }

    /// The best cut from each weighted constraint alone, over the weights of its fractional variables.
    pub(super) fn of_constraints(&mut self, monitor: &Monitor) -> Outcome<Vec<Cut>> {
        let (optimum, mut cuts) = (self.optimum, Vec::new());
        for constraint in (0..optimum.items).filter(|&c| optimum.program.is_weighted(c)) {
            monitor.step(constraint * 16 + 15)?;
            let fractional = optimum.terms(constraint).filter(|term| optimum.is_fractional(term.0));
            let mut divisors = Vec::from_iter(fractional.map(|term| term.1.abs()));
            divisors.sort_unstable_by(|a, b| b.cmp(a));
            divisors.dedup();
            divisors.truncate(DIVISORS_TRIED);
            let (sign, slack) = optimum.nearer_side(constraint);
            let tries = divisors.iter().filter(|&&divisor| slack < divisor as f64);
            let tries = tries.flat_map(|&divisor| [1, 2, 4].map(|times| (sign * times, divisor)));
            let found = tries.filter_map(|(times, divisor)| {
                self.cut(&[(constraint, times.into())], divisor.into())
            });
            let rated = found.map(|cut| (optimum.distance(&cut), cut));
            cuts.extend(rated.max_by(|a, b| a.0.total_cmp(&b.0)).map(|best| best.1));
        }
        Ok(cuts)
    }

    /// Gomory's cuts, from the most fractional variables.
    pub(super) fn of_tableau(
        &mut self,
        simplex: &mut Simplex<'_>,
        monitor: &Monitor,
    ) -> Outcome<Vec<Cut>> {
        let (values, program, mut cuts) = (&self.optimum.values, self.optimum.program, Vec::new());
        let mut variables =
            Vec::from_iter((0..values.len()).filter(|&v| (0.02..0.98).contains(&values[v])));
        variables.sort_by(|&a, &b| (values[a] - 0.5).abs().total_cmp(&(values[b] - 0.5).abs()));
        let until = self.work + 500_000 + 200 * program.entries() as Work;
        for &variable in variables.iter().take(TABLEAU_ROWS + self.optimum.items / 10) {
            monitor.poll()?;
            let multiples = simplex.isolating(variable as u32);
            // Past this, 128 bits might not hold the sums.
            let size = |&(constraint, times): &(usize, f64)| {
                let (least, most) = program.sides[constraint];
                times.abs()
                    * (least.abs().max(most.abs()) as f64
                        + 2_f64.powi(33) * program.length(constraint) as f64)
            };
            if self.work < until
                && multiples.iter().map(size).sum::<f64>() * TABLEAU_DIVISOR < 2_f64.powi(120)
            {
                let whole = Vec::from_iter(
                    multiples
                        .iter()
                        .map(|&(c, times)| (c, (times * TABLEAU_DIVISOR).round() as i128)),
                );
                cuts.extend(self.cut(&whole, TABLEAU_DIVISOR as i128));
            }
        }
        cuts.retain(|cut| cut.terms.len() <= 100 + values.len() / 7);
        Ok(cuts)
    }

    /// From so many times each of some constraints. `None` if it is no cut.
    pub(super) fn cut(&mut self, multiples: &[(usize, i128)], divisor: i128) -> Option<Cut> {
        let optimum = self.optimum;
        let side = |constraint: usize| {
            let (sign, (least, most)) =
                (optimum.nearer_side(constraint).0, optimum.program.sides[constraint]);
            (i128::from(sign), i128::from(if sign > 0 { most } else { least }))
        };
        let is_high = |variable: usize| optimum.values[variable] > 0.5;
        let mut terms = self.combined(multiples.iter().copied(), Vec::new());
        let high: i128 = terms.iter().filter(|term| is_high(term.0)).map(|term| term.1).sum();
        let total =
            multiples.iter().map(|&(constraint, times)| times * side(constraint).1).sum::<i128>()
                - high;
        let remainder = total.rem_euclid(divisor);
        if remainder * 200 < divisor || (divisor - remainder) * 200 < divisor {
            return None;
        }
        let round = |size: i128| {
            let (quotient, rest) = size.div_mod_floor(&divisor);
            quotient * (divisor - remainder) + (rest - remainder).max(0)
        };
        let mut most = round(total);
        for (variable, size) in &mut terms {
            *size = if is_high(*variable) { -round(-*size) } else { round(*size) };
            most += if is_high(*variable) { *size } else { 0 };
        }
        self.work += 60 * terms.len() as Work;
        // The distance of a sum from its side is written in the variables again.
        let slacks = multiples.iter().map(|&(constraint, times)| {
            let (sign, bound) = side(constraint);
            let is_equation =
                optimum.program.sides[constraint].0 == optimum.program.sides[constraint].1;
            let times = if is_equation { 0 } else { -sign * round(sign * times) };
            most += times * bound;
            (constraint, times)
        });
        let terms = self.combined(slacks, terms);
        self.shrunk(terms, most)
    }

    /// Some terms and multiples of constraints, added up.
    fn combined(
        &mut self,
        multiples: impl Iterator<Item = (usize, i128)>,
        mut terms: Vec<(usize, i128)>,
    ) -> Vec<(usize, i128)> {
        terms.retain(|term| term.1 != 0);
        terms.iter().for_each(|&(variable, size)| self.sums[variable] = size);
        for (constraint, times) in multiples.filter(|multiple| multiple.1 != 0) {
            self.work += 30 + 10 * self.optimum.program.length(constraint) as Work;
            for (variable, size) in self.optimum.terms(constraint) {
                if self.sums[variable] == 0 {
                    terms.push((variable, 0));
                }
                self.sums[variable] += times * i128::from(size);
            }
        }
        terms.iter_mut().for_each(|term| term.1 = std::mem::take(&mut self.sums[term.0]));
        terms.retain(|term| term.1 != 0);
        terms
    }

    /// With small coefficients. The side pays for each that is rounded up.
    fn shrunk(&mut self, mut terms: Vec<(usize, i128)>, mut most: i128) -> Option<Cut> {
        let unit = (terms.iter().map(|term| term.1.abs()).max()? / LARGEST).max(1);
        self.work += 100 * terms.len() as Work;
        for (variable, size) in terms.iter_mut().filter(|_| unit > 1) {
            let (quotient, rest) = size.div_mod_floor(&unit);
            let is_high = self.optimum.values[*variable] > 0.5;
            let rounds_up = rest > if is_high { unit / 1000 } else { unit - unit / 1000 };
            (*size, most) =
                if rounds_up { (quotient + 1, most + unit - rest) } else { (quotient, most) };
        }
        let mut terms = Vec::from_iter(
            terms
                .iter()
                .filter(|term| term.1 != 0)
                .map(|&(variable, size)| (variable as u32, size as i32)),
        );
        terms.sort_unstable();
        Cut::tightened(terms, most.div_euclid(unit).try_into().ok()?)
    }
}
