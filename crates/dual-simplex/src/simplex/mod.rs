//! The bounded dual simplex method, with steepest-edge pricing.
//!
//! Each constraint has a slack, which is minus its sum. Every variable has two bounds, so any
//! basis is dual feasible once each other variable lies at the bound that its reduced cost favours.
//! The objective only rises, and is a lower bound wherever the method is stopped.

mod ratio;
mod sifting;
#[cfg(test)]
mod tests;

use self::ratio::PivotRow;
use super::elimination::{Elimination, NONE};
use super::inverse::{Inverse, Pair};
use super::{Program, Proof};
use crate::{Interrupt, POLL_EVERY, Work};

pub(super) const DUAL_TOLERANCE: f64 = 1e-9;
const PRIMAL_TOLERANCE: f64 = 1e-7;
const LEAST_WEIGHT: f64 = 1e-4;

/// How a run of pivots ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// No variable is outside its bounds.
    Optimal,
    /// The objective has passed the limit.
    Exceeded,
    /// A ray shows that there is no solution.
    Infeasible,
    /// The work or the pivots are spent.
    Paused,
    /// Rounding errors have won.
    Failed,
}

/// A basic variable, with its bounds at hand.
#[derive(Clone, Copy)]
struct Basic {
    variable: u32,
    value: f64,
    lower: f64,
    upper: f64,
    /// The squared length of its row of the inverse.
    weight: f64,
}

/// All that a pivot changes, but for the inverse.
#[derive(Clone, Default)]
pub struct Point {
    basis: Vec<Basic>,
    /// By variable, slacks included: 1 at its lower bound, -1 at its upper, 0 if fixed or basic.
    pub(super) sides: Vec<f64>,
    pub(super) reduced: Vec<f64>,
    pub(super) lower: Vec<f64>,
    pub(super) upper: Vec<f64>,
    objective: f64,
}

impl Point {
    /// The value of a variable that is not basic.
    fn resting(&self, variable: usize) -> f64 {
        if self.sides[variable] < 0.0 { self.upper[variable] } else { self.lower[variable] }
    }
}

/// Buffers that serve one program after another.
#[derive(Default)]
pub struct Workspace {
    elimination: Elimination,
    inverse: Inverse,
}

/// A basis of one program, and the pivots from it.
pub struct Simplex<'a> {
    program: &'a Program,
    space: &'a mut Workspace,
    /// Over the scale, and a little lower than they should be, each by its own amount, against ties.
    costs: Vec<f64>,
    point: Point,
    pivot_row: PivotRow,
    /// A row of the inverse. After `Infeasible`, the combination of constraints that shows it.
    row: Vec<f64>,
    columns: Vec<Pair>,
    work: Work,
}

impl<'a> Simplex<'a> {
    /// The variables from `free` on are fixed at 0. `basis` has variables with their weights, and
    /// may be any set: what is dependent in it is dropped, and slacks fill it up.
    pub fn new<I: Interrupt>(
        program: &'a Program,
        space: &'a mut Workspace,
        mut costs: Vec<f64>,
        free: usize,
        basis: &[(u32, f32)],
        interrupt: &I,
    ) -> Result<Self, I::Reason> {
        let (variables, size) = (program.variables(), program.constraints());
        let (mut lower, mut upper) = (vec![0.0; variables], vec![1.0; free]);
        upper.resize(variables, 0.0);
        for (constraint, &(least, most)) in program.sides.iter().enumerate() {
            lower.push(-most as f64 / program.unit(constraint));
            upper.push(-least as f64 / program.unit(constraint));
        }
        costs.resize(variables + size, 0.0);
        let basic = |&(variable, weight): &(u32, f32)| Basic {
            variable,
            weight: weight.into(),
            value: 0.0,
            lower: 0.0,
            upper: 0.0,
        };
        let (basis, sides) = (basis.iter().map(basic).collect(), vec![0.0; costs.len()]);
        let point = Point { basis, sides, lower, upper, ..Point::default() };
        let (row, columns, pivot_row) =
            (vec![0.0; size], vec![[0.0; 2]; size], PivotRow::new(program));
        let mut simplex = Self { program, space, costs, point, pivot_row, row, columns, work: 0 };
        simplex.refresh(interrupt)?;
        Ok(simplex)
    }

    /// All its work so far.
    pub fn work(&self) -> Work {
        self.work + self.pivot_row.work
    }

    /// In the units of the program's costs, as are reduced costs.
    pub fn objective(&self) -> f64 {
        self.point.objective * self.program.scale
    }

    /// That of a variable, or of a slack.
    pub fn reduced_cost(&self, variable: usize) -> f64 {
        self.point.reduced[variable] * self.program.scale
    }

    /// What one more in each constraint's sum is worth.
    pub fn duals(&self) -> impl Iterator<Item = f64> {
        (0..self.program.constraints()).map(|constraint| {
            -self.reduced_cost(self.program.variables() + constraint)
                / self.program.unit(constraint)
        })
    }

    /// The basic variables with their weights, to start another program from.
    pub fn basis(&self) -> impl Iterator<Item = (usize, f32)> {
        self.point.basis.iter().map(|basic| (basic.variable as usize, basic.weight as f32))
    }

    /// The variables that are above 0, in order, with their values.
    pub fn support(&self) -> Vec<(u32, f64)> {
        let at_upper = (0..).zip(&self.point.sides[..self.program.variables()]);
        let mut support: Vec<_> =
            at_upper.filter(|(_, side)| **side < 0.0).map(|(v, _)| (v, 1.0)).collect();
        let basics = self.point.basis.iter().map(|basic| (basic.variable, basic.value));
        support.extend(
            basics.filter(|&(v, value)| value > 1e-6 && (v as usize) < self.program.variables()),
        );
        support.sort_unstable_by_key(|&(variable, _)| variable);
        support
    }

    /// What the duals show, or after `Infeasible` the ray.
    pub fn proof(&mut self, status: Status) -> Proof {
        let (Point { lower, upper, reduced, .. }, variables) =
            (&self.point, self.program.variables());
        self.work += (3 * self.program.entries() + 20 * reduced.len()) as Work;
        if status == Status::Infeasible {
            return Proof::of_ray(self.program, &self.row, lower, upper);
        }
        let duals = reduced[variables..].iter().map(|reduced| -reduced * self.program.scale);
        Proof::of_duals(self.program, duals, lower, upper)
    }

    /// After `Infeasible`, the multiples of the constraints whose sum shows it. One above 0 is of the lower side.
    pub fn ray(&self) -> impl Iterator<Item = f64> {
        self.row
            .iter()
            .enumerate()
            .map(|(constraint, weight)| weight / self.program.unit(constraint))
    }

    /// Factors the basis anew, and works out all else from it.
    pub fn refresh<I: Interrupt>(&mut self, interrupt: &I) -> Result<(), I::Reason> {
        let (program, Point { basis, sides, reduced, lower, upper, .. }) =
            (self.program, &mut self.point);
        let factors = loop {
            let variables: Vec<_> = basis.iter().map(|basic| basic.variable).collect();
            let mut factors = self.space.elimination.run(program, &variables, interrupt)?;
            let is_regular = basis.len() == factors.order.len() && !factors.columns.contains(&NONE);
            let slack = |row: usize| Basic {
                variable: (program.variables() + row) as u32,
                weight: 1.0,
                value: 0.0,
                lower: 0.0,
                upper: 0.0,
            };
            let placed = factors.columns.iter().enumerate();
            *basis = placed
                .map(|(row, &at)| basis.get(at as usize).copied().unwrap_or(slack(row)))
                .collect();
            if is_regular {
                break factors;
            }
            // Should even the mended basis fail, it ends as slacks alone, which cannot.
            self.work += std::mem::take(&mut factors.work);
        };
        self.space.inverse.reset(factors);
        self.row
            .iter_mut()
            .zip(&*basis)
            .for_each(|(dual, basic)| *dual = self.costs[basic.variable as usize]);
        self.work += self.space.inverse.factoring_work()
            + self.space.inverse.solve_transposed(&mut self.row);
        reduced.clone_from(&self.costs);
        for (row, &dual) in self.row.iter().enumerate().filter(|(_, dual)| **dual != 0.0) {
            program.rows.add_to(reduced, row, -dual);
            reduced[program.variables() + row] = -dual;
        }
        for (variable, side) in sides.iter_mut().enumerate() {
            let lean = reduced[variable] + if *side < 0.0 { -1e-7 } else { 1e-7 };
            *side = if lower[variable] == upper[variable] { 0.0 } else { 1.0_f64.copysign(lean) };
        }
        for basic in basis {
            let variable = basic.variable as usize;
            (sides[variable], reduced[variable]) = (0.0, 0.0);
            (basic.lower, basic.upper) = (lower[variable], upper[variable]);
        }
        self.work += (2 * program.entries() + 15 * sides.len()) as Work;
        self.work_out_values();
        Ok(())
    }

    fn work_out_values(&mut self) {
        let point = &mut self.point;
        let mut resting: Vec<_> =
            (0..point.sides.len()).map(|variable| point.resting(variable)).collect();
        point.basis.iter().for_each(|basic| resting[basic.variable as usize] = 0.0);
        self.columns.fill([0.0; 2]);
        point.objective = 0.0;
        for (variable, value) in resting.into_iter().enumerate().filter(|&(_, value)| value != 0.0)
        {
            self.program.for_column(variable, |row, entry| self.columns[row][0] -= entry * value);
            point.objective += point.reduced[variable] * value;
        }
        self.work += self.space.inverse.solve(&mut self.columns);
        point.basis.iter_mut().zip(&self.columns).for_each(|(basic, pair)| basic.value = pair[0]);
    }

    /// Pivots until the objective passes `limit` or the work reaches `until`.
    pub fn solve<I: Interrupt>(
        &mut self,
        limit: f64,
        until: Work,
        interrupt: &I,
    ) -> Result<Status, I::Reason> {
        if !self.is_wide() {
            return self.pivot_on(limit, until, usize::MAX, interrupt);
        }
        let mut is_sifted = Vec::new();
        loop {
            match self.pivot_on(limit, until, sifting::FULL_PIVOTS, interrupt)? {
                Status::Paused if self.work() < until => {
                    self.sift(&mut is_sifted, limit, until, interrupt)?
                }
                status => return Ok(status),
            }
        }
    }

    fn pivot_on<I: Interrupt>(
        &mut self,
        limit: f64,
        until: Work,
        pivots: usize,
        interrupt: &I,
    ) -> Result<Status, I::Reason> {
        let mut polled = self.work();
        for _ in 0..pivots {
            if self.objective() > limit {
                return Ok(Status::Exceeded);
            } else if self.work() >= until {
                break;
            } else if self.work() > polled + POLL_EVERY {
                polled = self.work();
                interrupt.poll()?;
            }
            let is_fresh = self.space.inverse.exchanges() == 0;
            match self.pivot() {
                None if !self.space.inverse.is_stale() => {}
                Some(status) if is_fresh || status != Status::Failed => return Ok(status),
                _ => self.refresh(interrupt)?,
            }
        }
        Ok(Status::Paused)
    }

    /// The multiples of the constraints in whose sum this is the only basic variable, with the
    /// coefficient 1. Those that are left out are 0.
    pub fn isolating(&mut self, variable: u32) -> Vec<(usize, f64)> {
        let Some(place) = self.point.basis.iter().position(|basic| basic.variable == variable)
        else {
            return Vec::new();
        };
        self.work += self.space.inverse.row(place, &mut self.row) + 4 * self.row.len() as Work;
        let used = self.row.iter().enumerate().filter(|(_, weight)| weight.abs() > 1e-10);
        used.map(|(constraint, weight)| (constraint, weight / self.program.unit(constraint)))
            .collect()
    }

    /// A point to make probes from.
    pub fn anchor<I: Interrupt>(&mut self, interrupt: &I) -> Result<Point, I::Reason> {
        if self.space.inverse.exchanges() > 4 {
            self.refresh(interrupt)?;
        }
        Ok(self.point.clone())
    }

    /// The objective, and a proof if that is past `limit`, after fixing some variables and pivoting a few times.
    /// It starts and ends at `anchor`.
    pub fn probe(
        &mut self,
        anchor: &Point,
        fixed: &[(u32, bool)],
        limit: f64,
        pivots: usize,
    ) -> (f64, Option<Proof>) {
        let (exchanges, point, mut moves) =
            (self.space.inverse.exchanges(), &mut self.point, false);
        for &(variable, value) in fixed {
            let (variable, value) = (variable as usize, f64::from(value));
            moves |= point.sides[variable] != 0.0 && point.resting(variable) != value;
            (point.lower[variable], point.upper[variable], point.sides[variable]) =
                (value, value, 0.0);
        }
        for basic in &mut point.basis {
            let variable = basic.variable as usize;
            (basic.lower, basic.upper) = (point.lower[variable], point.upper[variable]);
        }
        if moves {
            self.work_out_values();
        }
        let mut steps = (0..pivots).map(|_| match self.objective() > limit {
            true => Some(Status::Exceeded),
            false => self.pivot(),
        });
        let status = steps.find_map(|status| status).unwrap_or(Status::Paused);
        let objective = if status == Status::Infeasible { f64::INFINITY } else { self.objective() };
        let proof = (objective > limit || status == Status::Infeasible).then(|| self.proof(status));
        self.space.inverse.truncate(exchanges);
        let Point { basis, sides, reduced, lower, upper, objective: before } = &mut self.point;
        basis.clone_from(&anchor.basis);
        sides.clone_from(&anchor.sides);
        reduced.clone_from(&anchor.reduced);
        for variable in fixed.iter().map(|&(variable, _)| variable as usize) {
            (lower[variable], upper[variable]) = (anchor.lower[variable], anchor.upper[variable]);
        }
        *before = anchor.objective;
        self.work += (2 * sides.len() + 8 * basis.len() + 10 * fixed.len()) as Work;
        (objective, proof)
    }

    /// The place of the basic variable that is furthest past a bound, for its weight.
    fn leaving(&self) -> Option<usize> {
        let (mut best, mut leaving) = (0.0, None);
        for (place, basic) in self.point.basis.iter().enumerate() {
            let (below, above) = (basic.lower - basic.value, basic.value - basic.upper);
            let excess = if below > above { below } else { above };
            if excess * excess.abs() > best * basic.weight && excess > PRIMAL_TOLERANCE {
                (best, leaving) = (excess * excess / basic.weight, Some(place));
            }
        }
        leaving
    }

    /// One exchange of variables, or why there is none.
    fn pivot(&mut self) -> Option<Status> {
        let Some(place) = self.leaving() else { return Some(Status::Optimal) };
        let (point, inverse) = (&mut self.point, &mut self.space.inverse);
        let leaving = point.basis[place];
        let bound = if leaving.value > leaving.upper { leaving.upper } else { leaving.lower };
        let sign = (leaving.value - bound).signum();
        self.work += inverse.row(place, &mut self.row) + 300 + 20 * self.row.len() as Work;
        self.pivot_row.fill(self.program, &self.row);
        let Some(entering) = self.pivot_row.test(point, leaving.value - bound) else {
            self.pivot_row.drain_into(&mut point.reduced, 0.0);
            self.row.iter_mut().for_each(|weight| *weight *= sign);
            return Some(Status::Infeasible);
        };

        self.columns.iter_mut().zip(&self.row).for_each(|(pair, &weight)| *pair = [0.0, weight]);
        self.program.for_column(entering, |row, entry| self.columns[row][0] = entry);
        self.work += inverse.solve(&mut self.columns);
        let [pivot, weight] = self.columns[place];
        let error = (pivot - self.pivot_row.entry(entering)).abs();
        if error.is_nan() || error > 1e-6 * pivot.abs() {
            self.pivot_row.drain_into(&mut point.reduced, 0.0);
            return Some(Status::Failed);
        }

        if !self.pivot_row.flips.is_empty() {
            let mut shifts = vec![[0.0; 2]; self.row.len()];
            for variable in self.pivot_row.flips.iter().map(|&variable| variable as usize) {
                let shift = point.sides[variable] * (point.upper[variable] - point.lower[variable]);
                self.program.for_column(variable, |row, entry| shifts[row][0] += entry * shift);
                point.objective += point.reduced[variable] * shift;
                point.sides[variable] *= -1.0;
            }
            self.work += inverse.solve(&mut shifts);
            point.basis.iter_mut().zip(shifts).for_each(|(basic, shift)| basic.value -= shift[0]);
        }

        // A reduced cost that has strayed past 0 within the tolerance counts as 0.
        let side = point.sides[entering];
        let reduced = (point.reduced[entering] * side).max(0.0) * side;
        let (dual_step, step) = (reduced / pivot, (point.basis[place].value - bound) / pivot);
        self.pivot_row.drain_into(&mut point.reduced, dual_step);
        point.objective += reduced * step;
        let (reciprocal, weight) = (1.0 / pivot, weight.max(LEAST_WEIGHT));
        for (basic, &[entry, product]) in point.basis.iter_mut().zip(&self.columns) {
            let ratio = entry * reciprocal;
            let updated = basic.weight + ratio * (ratio * weight - 2.0 * product);
            basic.weight = if updated > LEAST_WEIGHT { updated } else { LEAST_WEIGHT };
            basic.value -= step * entry;
        }
        point.basis[place] = Basic {
            variable: entering as u32,
            value: point.resting(entering) + step,
            lower: point.lower[entering],
            upper: point.upper[entering],
            weight: weight * reciprocal * reciprocal,
        };
        let left = leaving.variable as usize;
        (point.reduced[entering], point.sides[entering]) = (0.0, 0.0);
        point.reduced[left] = -dual_step;
        point.sides[left] = if leaving.lower == leaving.upper { 0.0 } else { -sign };
        inverse.exchange(place, &self.columns);
        None
    }
}
