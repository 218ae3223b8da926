//! Edge-matching puzzles as exact-cover problems.
//!
//! [`Triangle`] and [`Edges`] share one encoding: slots and kinds of piece are primary items, and
//! each edge between two slots is a secondary item that both sides must give the same colour.
//! Both are used through [`puzzle_model::Puzzle`].

mod board;
mod edges;
mod labels;
mod matching;
mod triangle;

pub use edges::{Edges, EdgesAssembly};
pub use triangle::{Triangle, TriangleAssembly};
