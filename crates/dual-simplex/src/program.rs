//! A linear program over variables from 0 to 1, with whole coefficients.

use cover_util::Lists;

/// The coefficients by variable, or by constraint. Ones are kept apart, as most programs have no others.
#[derive(Clone)]
pub(crate) struct Coefficients {
    pub(crate) ones: Lists<u32>,
    /// Scaled by the constraint's power of two. Empty if there are none at all.
    others: Lists<(u32, f64)>,
}

impl Coefficients {
    #[inline]
    pub(crate) fn others(&self, list: usize) -> &[(u32, f64)] {
        if self.others.is_empty() { &[] } else { &self.others[list] }
    }

    #[inline]
    pub(crate) fn scaled(&self, list: usize) -> impl Iterator<Item = (usize, f64)> + Clone {
        let ones = self.ones[list].iter().map(|&index| (index as usize, 1.0));
        ones.chain(self.others(list).iter().map(|&(index, value)| (index as usize, value)))
    }

    /// Adds so many times a list to a vector. Returns its length.
    #[inline]
    pub(crate) fn add_to(&self, vector: &mut [f64], list: usize, times: f64) -> usize {
        let (ones, others) = (&self.ones[list], self.others(list));
        ones.iter().for_each(|&index| vector[index as usize] += times);
        others.iter().for_each(|&(index, value)| vector[index as usize] += times * value);
        ones.len() + others.len()
    }

    fn transposed(&self, lists: usize) -> Self {
        let others = self.others.iter().zip(0..).flat_map(|(list, index)| {
            list.iter().map(move |&(other, value)| (other as usize, (index, value)))
        });
        let others = Lists::grouped(if self.others.is_empty() { 0 } else { lists }, others);
        Self { ones: self.ones.transposed(lists), others }
    }
}

/// Least total cost over variables from 0 to 1, whose weighted sums must lie between two sides.
pub struct Program {
    pub(crate) columns: Coefficients,
    pub(crate) rows: Coefficients,
    /// The simplex method sees each constraint over 2 to this, so that no coefficient reaches 2.
    pub(crate) shifts: Vec<u8>,
    /// The least and the most of each constraint.
    pub sides: Vec<(i64, i64)>,
    pub(crate) costs: Vec<i64>,
    /// A typical cost, which is 1 to the simplex method.
    pub(crate) scale: f64,
}

impl Program {
    /// `ones` has the constraints in which each variable has the coefficient 1. `others` has its
    /// other constraints with their coefficients, which are below 2 to the 40, or has no lists.
    /// No constraint is in both. `scale` is a typical cost.
    pub fn new(
        ones: Lists<u32>,
        others: &Lists<(u32, i64)>,
        sides: Vec<(i64, i64)>,
        costs: Vec<i64>,
        scale: f64,
    ) -> Self {
        let mut shifts = vec![0; sides.len()];
        for &(constraint, coefficient) in others.values() {
            let shift = &mut shifts[constraint as usize];
            *shift = ((coefficient.unsigned_abs() | 1).ilog2() as u8).max(*shift);
        }
        let mut scaled = Lists::with_capacity(others.len(), others.values().len());
        for column in others.iter().filter(|_| !others.values().is_empty()) {
            scaled.push(
                column.iter().map(|&(c, value)| (c, value as f64 / power(shifts[c as usize]))),
            );
        }
        let columns = Coefficients { ones, others: scaled };
        Self { rows: columns.transposed(sides.len()), columns, shifts, sides, costs, scale }
    }

    /// The same constraints over some of the variables.
    pub(crate) fn over(&self, variables: &[u32]) -> Self {
        let (ones, others) = (Lists::with_capacity(variables.len(), 0), Lists::with_capacity(0, 0));
        let mut columns = Coefficients { ones, others };
        for variable in variables.iter().map(|&variable| variable as usize) {
            columns.ones.push(self.columns.ones[variable].iter().copied());
            if !self.columns.others.is_empty() {
                columns.others.push(self.columns.others[variable].iter().copied());
            }
        }
        Self {
            rows: columns.transposed(self.constraints()),
            columns,
            shifts: self.shifts.clone(),
            sides: self.sides.clone(),
            costs: variables.iter().map(|&variable| self.costs[variable as usize]).collect(),
            scale: self.scale,
        }
    }

    /// How many there are, without the slacks.
    pub fn variables(&self) -> usize {
        self.costs.len()
    }

    /// How many there are.
    pub fn constraints(&self) -> usize {
        self.sides.len()
    }

    /// How many coefficients there are.
    pub fn entries(&self) -> usize {
        self.columns.ones.values().len() + self.columns.others.values().len()
    }

    /// Whether a constraint was given with coefficients.
    pub fn is_weighted(&self, constraint: usize) -> bool {
        !self.rows.others(constraint).is_empty()
    }

    /// How many variables a constraint has.
    pub fn length(&self, constraint: usize) -> usize {
        self.rows.ones[constraint].len() + self.rows.others(constraint).len()
    }

    /// The variables of a constraint, in order, with their coefficients.
    #[inline]
    pub fn terms(&self, constraint: usize) -> impl Iterator<Item = (usize, i64)> + Clone {
        let unit = self.unit(constraint);
        self.rows.scaled(constraint).map(move |(variable, value)| (variable, (value * unit) as i64))
    }

    /// The sum of each constraint, where the variables that are not 0 have these values.
    pub fn sums(&self, values: &[(u32, f64)]) -> Vec<f64> {
        let mut sums = vec![0.0; self.constraints()];
        for &(variable, value) in values {
            self.columns.add_to(&mut sums, variable as usize, value);
        }
        sums.iter_mut().zip(&self.shifts).for_each(|(sum, &shift)| *sum *= power(shift));
        sums
    }

    /// What is 1 to the simplex method in a constraint.
    #[inline]
    pub(crate) fn unit(&self, constraint: usize) -> f64 {
        power(self.shifts[constraint])
    }

    /// The scaled coefficients of a variable. After the variables come the slacks, one for each constraint.
    #[inline]
    pub(crate) fn for_column(&self, variable: usize, mut visit: impl FnMut(usize, f64)) {
        match variable.checked_sub(self.variables()) {
            Some(constraint) => visit(constraint, 1.0),
            None => self.columns.scaled(variable).for_each(|(row, value)| visit(row, value)),
        }
    }
}

fn power(shift: u8) -> f64 {
    (1_i64 << shift) as f64
}
