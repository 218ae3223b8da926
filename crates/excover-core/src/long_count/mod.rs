//! Counts that outlive a process: resumed from a checkpoint, or spread over machines and added up.

mod apart;
mod divide;
mod merge;
mod resumable;
mod split;

pub use merge::Merge;
pub use resumable::ResumableCount;
