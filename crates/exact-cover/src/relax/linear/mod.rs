//! The linear relaxation of a problem with costs.
//!
//! A dual simplex method solves it in floating point. Nothing that it says is believed: its duals
//! are rounded, and [`Proof`] works out in integers what they show.

mod elimination;
mod inverse;
mod proof;
mod simplex;

pub(crate) use proof::Proof;
pub(crate) use simplex::{Simplex, Status, Workspace};

use crate::util::Lists;

/// Least total cost over variables from 0 to 1, whose sums must lie between two sides.
///
/// All coefficients are small positive integers, and are written by repeating an index.
pub(crate) struct Program {
    /// The constraints of each variable, and the variables of each constraint.
    pub(crate) columns: Lists<u32>,
    pub(crate) rows: Lists<u32>,
    pub(crate) sides: Vec<(u32, u32)>,
    pub(crate) costs: Vec<i64>,
    /// A typical cost, which is 1 to the simplex method.
    pub(crate) scale: f64,
}

impl Program {
    pub(crate) fn variables(&self) -> usize {
        self.costs.len()
    }

    pub(crate) fn constraints(&self) -> usize {
        self.sides.len()
    }

    /// The constraints of a variable. After the variables come the slacks, one for each constraint.
    fn column(&self, variable: usize) -> impl Iterator<Item = usize> {
        let slack = variable.checked_sub(self.variables());
        let own = if slack.is_none() { &self.columns[variable] } else { &[] };
        own.iter().map(|&row| row as usize).chain(slack)
    }
}
