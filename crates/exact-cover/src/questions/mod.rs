//! The questions that a problem can be asked, each in terms of the planner.

mod counter;
mod each;
mod estimate;
mod figures;
mod frequencies;
mod ledger;
mod list;
mod optimise;
mod prove;
mod sample;
mod shuffle;
mod solutions;
mod tuning;
mod why;
mod zdd;

pub use counter::Counter;
pub(crate) use each::visit_each;
pub(crate) use estimate::estimate;
pub use figures::{Approximate, Estimate};
pub use frequencies::Frequencies;
pub(crate) use list::Lister;
pub(crate) use optimise::{Aim, best, closest};
pub use optimise::{Closest, Unproved, Unsettled};
pub(crate) use prove::prove;
pub use prove::{Claim, ProofError};
pub(crate) use sample::Sampler;
pub use solutions::{Samples, Solutions};
pub use why::Why;
pub(crate) use why::explain;
pub(crate) use zdd::zdd;
