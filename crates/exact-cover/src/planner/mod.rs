//! Picks among the engines, by short trials that are measured in work and never by the clock.
//!
//! 1. Dancing links gets a moment, which is all that small and easy problems need.
//! 2. `plan` drops dead rows, and probes the kernel's tree under several branching rules.
//! 3. `symmetric` drops the subtrees that are images of others.
//! 4. The `scheduler` races the engines of the `portfolio`, which can remove a tree altogether.
//! 5. Otherwise it `learn`s how to branch, and the tree is cut into `cube`s, each packed afresh and
//!    walked by the kernel.

mod counting;
mod cube;
mod enumeration;
mod finding;
mod job;
mod learn;
mod optimising;
mod orders;
mod pipeline;
mod plan;
mod portfolio;
mod scheduler;
mod split;
mod subtree;
mod symmetric;
mod trial;
mod walk;

pub(crate) use cube::Cube;
pub(crate) use finding::{WALK_RUNNER, race_for_solutions};
pub(crate) use job::{Job, JobResult};
pub(crate) use optimising::race_for_cheapest;
pub(crate) use scheduler::Race;
pub(crate) use split::{split, units, weigh};
pub(crate) use subtree::Subtree;
