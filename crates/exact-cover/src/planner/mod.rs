//! Picks among the engines, by short trials that are measured in work and never by the clock.
//!
//! 1. Dancing links gets a moment, which is all that small and easy problems need.
//! 2. `plan` drops dead rows, and probes the kernel's tree under several branching rules.
//! 3. `mirror` drops the subtrees that are images of others.
//! 4. `race` gives the methods that can remove a tree altogether a small part of that forecast.
//! 5. Otherwise the tree is cut into `cube`s, each packed afresh and walked by the kernel.

pub(crate) mod cube;
mod entrant;
mod job;
pub(crate) mod plan;
pub(crate) mod race;
mod split;
pub(crate) mod subtree;
mod symmetric;
pub(crate) mod walk;

pub(crate) use job::{Harvest, Job};
pub(crate) use split::{split, units, weigh};
