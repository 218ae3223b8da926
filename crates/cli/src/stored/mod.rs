//! The files that outlive a run: checkpoints, work units and their results.
//!
//! Every later release must open what this one writes. So these files hold the matrices that their
//! option numbers refer to, and nothing of an engine's state or of a model's encoding.

mod envelope;
mod identity;
mod ledger;
mod matrix;
mod sum;

pub use envelope::Kind;
pub use identity::{Identity, digest};
pub use ledger::{Ledger, Share};
pub use sum::{Part, Sum};
