//! Dancing links: the engine that holds any problem in linear memory, one node at a time.
//!
//! It is the only user of the `dlx` crate. It memoises, multiplies independent parts and learns
//! from failures, which the bit-parallel kernel cannot do.

mod board;
mod choose;
mod dance;
mod frontier;
mod memo;
mod parts;
mod probe;
mod search;

pub(crate) use probe::probe;
pub(crate) use search::{Goal, Search, Style, Turn};
