//! Picks among the engines, by short trials that are measured in work and never by the clock.
//!
//! `race` is the loop of turns, and `counting`, `finding` and `optimising` are its policies. They
//! take their methods from the `portfolio`. A `job` takes one subtree of a count through its stages:
//!
//! 1. Dancing links gets a moment, which is all that small and easy problems need.
//! 2. `plan` drops dead rows, and probes the kernel's tree under several branching rules.
//! 3. `symmetric` drops the subtrees that are images of others.
//! 4. The methods that can remove a tree altogether have their trial.
//! 5. Otherwise it `learn`s how to branch, and the tree is cut into `cube`s, each packed afresh and
//!    walked by the kernel.

mod counting;
mod cube;
mod enumeration;
mod finding;
mod head_start;
mod job;
mod learn;
mod optimising;
mod pipeline;
mod plan;
mod planned_walk;
mod portfolio;
mod race;
mod snapshot;
mod split;
mod subtree;
mod symmetric;
mod tuning;
mod walk;

pub(crate) use cube::Cube;
pub(crate) use finding::{Finding, WALK_RUNNER};
pub use head_start::HeadStartError;
pub(crate) use job::{Job, JobResult};
pub(crate) use optimising::Optimising;
pub(crate) use race::Race;
pub use snapshot::Snapshot;
pub(crate) use split::{split, units, weigh};
pub(crate) use subtree::Subtree;
