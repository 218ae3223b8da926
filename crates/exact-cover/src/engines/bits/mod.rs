//! The bit-parallel kernel: 512 nodes of the tree at once, one in each bit of a vector.
//!
//! A node is a short row of *facts*: this item is covered, this colour is ruled out, this row is
//! excluded. A row of the matrix is dead once any of its few facts holds, and choosing a row sets
//! facts, so there is nothing to undo. A batch of nodes is transposed into *planes*, one for each
//! fact. An OR of planes then tells for all nodes whether a row is live, carry-save adders give the
//! lengths of all items, and a running minimum picks the branches.
//!
//! Every level of SIMD visits the same nodes in the same order.

mod children;
mod choose;
mod clashes;
mod count;
mod force;
mod kernel;
mod lanes;
mod layer;
mod layout;
mod list;
mod many;
mod merge;
mod number;
mod picks;
mod probe;
mod prune;
mod rows;
mod tables;
mod tuning;
mod write;

pub(crate) use count::{WALKING, Walker};
pub(crate) use kernel::Kernel;
pub(crate) use lanes::{Lanes, TaskVisitor};
pub(crate) use list::Listing;
pub(crate) use many::Many;
pub(crate) use merge::{MERGING, Merger, read_state};
pub(crate) use probe::probe;
pub(crate) use prune::dead_rows;

use tuning::Tuning;

use super::Query;
use crate::control::Engine;
use crate::matrix::Matrix;

/// Whether the kernel can take this matrix, or its cubes.
pub(crate) fn suits(matrix: &Matrix, query: &Query) -> bool {
    matches!(query.settings.engine, Engine::Auto | Engine::Bits)
        && !matrix.is_weighted()
        && matrix.primaries.len() <= Tuning::of(query).kernel_primaries
        && matrix.depth() * matrix.entries() as f64 <= Tuning::of(query).kernel_depth_times_entries
}
