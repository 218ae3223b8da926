//! Puzzles in which pieces cover the cells of a board, as exact-cover problems.
//!
//! [`Domino`], [`Dominosa`] and [`Tiling`] share one encoding: cells are primary items, each kind
//! of piece is one more item, and each way to lay a piece is an option. All three are used through
//! [`puzzle_model::Puzzle`].

mod board;
mod cover;
mod dominoes;
mod lattice;
mod mesh;
mod polyforms;

pub use dominoes::{Domino, DominoAssembly, Dominosa};
pub use polyforms::{Mirrors, Rules, Stamp, Tiling, TilingAssembly, Tilings};
