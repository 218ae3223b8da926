//! The shapes that pieces have, each in one orientation, as runs of cells along every axis.

use crate::grid::{Grid, Point};

/// A shape at its place in an assembly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    /// As [`Shapes::add`] numbered it.
    pub shape: usize,
    /// The shift of its points.
    pub at: Point,
}

/// That pieces of a kind may stay in a group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Membership {
    /// Any number that tells the group from the others.
    pub group: usize,
    /// The same for the kind, whose orientations are several shapes.
    pub kind: usize,
    /// How many pieces of the kind may, or else all.
    pub most: Option<usize>,
}

/// Cells that follow each other on a line.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Run {
    pub line: i64,
    pub first: i64,
    pub last: i64,
}

#[derive(Debug)]
pub(crate) struct Shape {
    /// By axis, ascending.
    pub runs: Vec<Vec<Run>>,
    pub cells: usize,
    pub groups: Vec<Membership>,
}

/// All shapes of a puzzle, which any number of threads can share.
#[derive(Debug)]
pub struct Shapes {
    grid: Grid,
    pub(crate) all: Vec<Shape>,
}

impl Shapes {
    /// None yet.
    pub fn new(grid: Grid) -> Self {
        Self { grid, all: Vec::new() }
    }

    /// What they are made of.
    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// Adds a shape of distinct points, whose pieces may stay in these groups. Shapes are numbered
    /// from 0.
    pub fn add(&mut self, points: &[Point], groups: &[Membership]) -> usize {
        let runs = |axis| {
            let mut cells = Vec::from_iter(points.iter().map(|&at| self.grid.project(axis, at)));
            cells.sort_unstable();
            let runs = cells.chunk_by(|a, b| (a.0, a.1 + 1) == *b);
            runs.map(|run| Run { line: run[0].0, first: run[0].1, last: run[run.len() - 1].1 })
                .collect()
        };
        let runs = (0..self.grid.steps().len()).map(runs).collect();
        self.all.push(Shape { runs, cells: points.len(), groups: groups.to_vec() });
        self.all.len() - 1
    }
}
