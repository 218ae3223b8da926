//! The linear relaxation of a 0/1 program. It knows nothing of exact cover.
//!
//! A dual simplex method solves it in floating point. Nothing that it says is believed: its duals
//! are rounded, and [`Proof`] works out in integers what they show.

mod elimination;
mod inverse;
mod program;
mod proof;
mod simplex;

pub use program::Program;
pub use proof::Proof;
pub use simplex::{Point, Simplex, Status, Workspace};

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
