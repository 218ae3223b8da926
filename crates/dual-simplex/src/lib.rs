//! The linear relaxation of a 0/1 program. It knows nothing of exact cover.
//!
//! A dual simplex method solves it in floating point. Nothing that it says is believed: its duals
//! are rounded, and [`Proof`] works out in integers what they show.

mod elimination;
mod inverse;
mod proof;
mod simplex;

pub use proof::Proof;
pub use simplex::{Point, Simplex, Status, Workspace};

use cover_util::Lists;

/// Operations, counted and priced at about one unit for a cycle. It is the same on every CPU.
pub type Work = u64;

/// About a millisecond.
const POLL_EVERY: Work = 3_500_000;

/// What a long computation asks now and then whether it may go on.
pub trait Interrupt {
    /// Why it may not.
    type Reason;

    /// An error ends the computation.
    fn poll(&self) -> Result<(), Self::Reason>;
}

/// Least total cost over variables from 0 to 1, whose sums must lie between two sides.
///
/// All coefficients are small positive integers, and are written by repeating an index.
pub struct Program {
    /// The constraints of each variable.
    pub columns: Lists<u32>,
    /// The variables of each constraint.
    pub rows: Lists<u32>,
    /// The least and the most of each constraint.
    pub sides: Vec<(u32, u32)>,
    /// By variable.
    pub costs: Vec<i64>,
    /// A typical cost, which is 1 to the simplex method.
    pub scale: f64,
}

impl Program {
    /// How many there are, without the slacks.
    pub fn variables(&self) -> usize {
        self.costs.len()
    }

    /// How many there are.
    pub fn constraints(&self) -> usize {
        self.sides.len()
    }

    /// The constraints of a variable. After the variables come the slacks, one for each constraint.
    fn column(&self, variable: usize) -> impl Iterator<Item = usize> {
        let slack = variable.checked_sub(self.variables());
        let own = if slack.is_none() { &self.columns[variable] } else { &[] };
        own.iter().map(|&row| row as usize).chain(slack)
    }
}
