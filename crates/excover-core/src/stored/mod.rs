//! The records that outlive a run: checkpoints, work units and their results.
//!
//! Every later release must open what this one writes. So they hold the matrices that their
//! option numbers refer to, nothing of a model's encoding, and of an engine's state only a head
//! start that can be done without.

mod body;
mod envelope;
mod identity;
mod matrix;
mod record;
mod sum;

pub(crate) use body::{Body, Share};
pub use envelope::RecordKind;
pub(crate) use identity::{Identity, ListDigest, digest};
pub use record::Record;
pub(crate) use sum::{Part, Sum};
