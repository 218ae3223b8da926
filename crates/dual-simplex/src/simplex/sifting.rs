//! Sifting: a program with many variables for each constraint is solved over a few of them.
//!
//! The basis that this comes to prices all the others, and those that would gain join the few.

use super::{Basic, Simplex, Status};
use crate::{Interrupt, Work};

/// A program is wide from this many variables for each constraint, and so many more.
const WIDE: (usize, usize) = if cfg!(test) { (2, 0) } else { (16, 1500) };
/// So many variables join at a time, for each constraint and beside that.
const JOINING: (usize, usize) = if cfg!(test) { (0, 2) } else { (2, 100) };
/// Pivots over all variables before sifting, which is not worth it for a basis that is nearly right.
pub(super) const FULL_PIVOTS: usize = if cfg!(test) { 1 } else { 6 };

impl Simplex<'_> {
    pub(super) fn is_wide(&self) -> bool {
        self.program.variables() > WIDE.0 * self.program.constraints() + WIDE.1
    }

    /// Goes on until no variable outside `is_sifted` would gain, or the objective passes `limit`.
    pub(super) fn sift<I: Interrupt>(
        &mut self,
        is_sifted: &mut Vec<bool>,
        limit: f64,
        until: Work,
        interrupt: &I,
    ) -> Result<(), I::Reason> {
        is_sifted.resize(self.program.variables(), false);
        loop {
            interrupt.poll()?;
            let few = self.widen(is_sifted);
            self.solve_over(&few, limit, until, interrupt)?;
            let mut outside = self.point.sides.iter().zip(&*is_sifted);
            let would_gain = outside.any(|(&side, &is_sifted)| side < 0.0 && !is_sifted);
            if !would_gain || self.objective() > limit || self.work() >= until {
                return Ok(());
            }
        }
    }

    /// Adds the basic variables and those of least reduced cost. Returns them all.
    fn widen(&mut self, is_sifted: &mut [bool]) -> Vec<u32> {
        let point = &self.point;
        for basic in &point.basis {
            is_sifted.get_mut(basic.variable as usize).into_iter().for_each(|is_in| *is_in = true);
        }
        let outside = (0..is_sifted.len()).filter(|&v| !is_sifted[v] && point.sides[v] != 0.0);
        let mut outside: Vec<_> = outside.map(|v| (point.reduced[v] as f32, v as u32)).collect();
        // The best of each constraint, or all that join might crowd around the same few.
        let mut best = vec![(f32::MAX, u32::MAX); self.program.constraints()];
        for &candidate in &outside {
            self.program.for_column(candidate.1 as usize, |constraint, _| {
                if candidate.0 < best[constraint].0 {
                    best[constraint] = candidate;
                }
            });
        }
        let joining = JOINING.0 * best.len() + JOINING.1;
        if joining < outside.len() {
            outside.select_nth_unstable_by(joining, |a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
            outside.truncate(joining);
        }
        for (_, variable) in outside.into_iter().chain(best) {
            is_sifted.get_mut(variable as usize).into_iter().for_each(|is_in| *is_in = true);
        }
        self.work += (20 * is_sifted.len() + 2 * self.program.entries()) as Work;
        (0..is_sifted.len() as u32).filter(|&variable| is_sifted[variable as usize]).collect()
    }

    /// Takes over the basis to which these variables lead.
    fn solve_over<I: Interrupt>(
        &mut self,
        few: &[u32],
        limit: f64,
        until: Work,
        interrupt: &I,
    ) -> Result<(), I::Reason> {
        let (program, all) = (self.program.over(few), self.program.variables());
        let costs = few.iter().map(|&variable| self.costs[variable as usize]).collect();
        let free = few.partition_point(|&variable| self.point.upper[variable as usize] > 0.0);
        let inward = |(variable, weight): (usize, f32)| match variable.checked_sub(all) {
            Some(slack) => ((few.len() + slack) as u32, weight),
            None => (few.partition_point(|&other| (other as usize) < variable) as u32, weight),
        };
        let (basis, left) =
            (Vec::from_iter(self.basis().map(inward)), until.saturating_sub(self.work()));
        let mut narrow = Simplex::new(&program, self.space, costs, free, &basis, interrupt)?;
        // Far past the limit, the duals would only point at what the few lack.
        let status = narrow.pivot_on(limit + limit.abs(), left, usize::MAX, interrupt)?;
        if status != Status::Failed {
            let outward = |basic: &Basic| {
                let slack = || (basic.variable as usize - few.len() + all) as u32;
                Basic {
                    variable: few.get(basic.variable as usize).copied().unwrap_or_else(slack),
                    ..*basic
                }
            };
            self.point.basis = narrow.point.basis.iter().map(outward).collect();
            self.point.sides[..all].fill(0.0);
            (0..few.len()).for_each(|v| self.point.sides[few[v] as usize] = narrow.point.sides[v]);
            self.point.sides[all..].copy_from_slice(&narrow.point.sides[few.len()..]);
        }
        self.work += narrow.work() + 20 * program.entries() as Work;
        self.refresh(interrupt)
    }
}
