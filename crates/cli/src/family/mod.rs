//! The puzzle families. Past this module, each is seen only as a [`Puzzle`].

mod dlx;
mod lookalike;
mod source;

use std::iter;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use clap::ValueEnum;
use exact_cover::{CancelToken, ItemId, Problem, Solver};
use puzzle_model::kit::Document;
use puzzle_model::{GenerateError, InputError, Puzzle};
use serde::{Deserialize, Serialize};
use tiling_model::{Domino, Dominosa, Tiling};
use triangle_model::{Edges, Triangle};

pub use source::{Entry, Reading, Source};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Family {
    Domino,
    Triangle,
    Solve,
    Dominosa,
    Tiling,
    Edges,
}

type Parsed<'a> = Box<dyn Iterator<Item = Result<Box<dyn Puzzle>, InputError>> + Send + 'a>;
type Generator = fn(usize, u64, &CancelToken) -> Result<String, GenerateError>;

impl Family {
    pub fn name(self) -> &'static str {
        match self {
            Self::Domino => "domino",
            Self::Triangle => "triangle",
            Self::Solve => "solve",
            Self::Dominosa => "dominosa",
            Self::Tiling => "tiling",
            Self::Edges => "edges",
        }
    }

    pub fn usual_input(self) -> &'static Path {
        Path::new(if self == Self::Triangle { "input.txt" } else { "-" })
    }

    /// Whether an input can hold several puzzles.
    pub fn is_batch(self) -> bool {
        matches!(self, Self::Domino | Self::Dominosa)
    }

    pub fn has_symmetry(self) -> bool {
        matches!(self, Self::Tiling | Self::Edges)
    }

    /// What makes new puzzles, and their usual size.
    pub fn generator(self) -> Option<(Generator, usize)> {
        match self {
            Self::Domino => Some((Domino::generate, 6)),
            Self::Dominosa => Some((Dominosa::generate, 6)),
            Self::Triangle => Some((Triangle::generate, 4)),
            Self::Solve | Self::Tiling | Self::Edges => None,
        }
    }

    /// The places where its reader takes any character as data. Everywhere else a strange one is
    /// either in a comment or a fault.
    fn free_text(self, text: &str) -> Vec<Range<usize>> {
        match self {
            Self::Solve => dlx::items_and_options(text),
            Self::Tiling | Self::Edges => Document::new(text, &[]).strings(),
            Self::Domino | Self::Triangle | Self::Dominosa => Vec::new(),
        }
    }

    fn parse(self, text: &Arc<String>, all_tiles: bool) -> Parsed<'_> {
        fn boxed<'a, P: Puzzle + 'static>(
            puzzles: impl Iterator<Item = Result<P, InputError>> + Send + 'a,
        ) -> Parsed<'a> {
            Box::new(puzzles.map(|puzzle| Ok(Box::new(puzzle?) as Box<dyn Puzzle>)))
        }
        match self {
            Self::Domino if all_tiles => boxed(Domino::parse_all_tiles(text)),
            Self::Domino => boxed(Domino::parse(text)),
            Self::Triangle => boxed(iter::once(Triangle::parse(text))),
            Self::Solve => boxed(iter::once(dlx::Dlx::parse(text))),
            Self::Dominosa => boxed(Dominosa::parse(text)),
            Self::Tiling => boxed(iter::once(Tiling::parse(text))),
            Self::Edges => boxed(iter::once(Edges::parse(text))),
        }
    }
}

/// Knuth's hint about the items whose names start with `#`.
#[derive(Clone, Copy, Debug, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Sharp {
    Prefer,
    Avoid,
}

impl Sharp {
    pub fn items(problem: &Problem) -> impl Iterator<Item = ItemId> {
        let is_sharp = |name: &str| name.starts_with('#');
        problem.items().filter(move |&item| problem.item_name(item).is_some_and(is_sharp))
    }

    pub fn apply(self, solver: Solver, problem: &Problem) -> Solver {
        match self {
            Self::Prefer => solver.prefer(Self::items(problem)),
            Self::Avoid => solver.avoid(Self::items(problem)),
        }
    }
}
