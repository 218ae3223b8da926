//! The named sets of pieces, grown cell by cell.

use std::collections::BTreeSet;

use super::shape::{Motion, Moves, Shape};
use crate::board::{Point, STEPS, shifted};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Set {
    Tetrominoes,
    Pentominoes,
    Hexominoes,
    Soma,
}

impl Set {
    pub(super) const NAMES: [(&str, Self); 4] = [
        ("tetrominoes", Self::Tetrominoes),
        ("pentominoes", Self::Pentominoes),
        ("hexominoes", Self::Hexominoes),
        ("soma", Self::Soma),
    ];

    /// How its pieces move where the puzzle does not say.
    pub(super) fn usual_moves(self) -> Moves {
        if self == Self::Soma { Moves::Real } else { Moves::Flip }
    }

    /// Each piece with its customary letter, where it has one.
    pub(super) fn pieces(self) -> Vec<(Option<char>, Shape)> {
        let (letters, shapes) = match self {
            Self::Tetrominoes => ("ILTOS", polyominoes(4)),
            Self::Pentominoes => ("ILYPUVTNFWZX", polyominoes(5)),
            Self::Hexominoes => ("", polyominoes(6)),
            Self::Soma => ("VLTPABZ", soma()),
        };
        letters.chars().map(Some).chain(std::iter::repeat(None)).zip(shapes).collect()
    }
}

/// Every flat shape of that many cells, once for it and its mirror image.
fn polyominoes(cells: usize) -> Vec<Shape> {
    let flat = Moves::Flip.motions(true).into_iter().filter(|motion| motion.keeps_layers());
    grown(cells, &STEPS[..4], &flat.collect::<Vec<_>>())
}

/// Piet Hein's definition: the shapes of up to four cubes that are not boxes.
fn soma() -> Vec<Shape> {
    let rotations = Moves::Rotate.motions(false);
    let all = (1..=4).flat_map(|cells| grown(cells, &STEPS, &rotations));
    all.filter(|shape| shape.points().len() < shape.size().iter().product()).collect()
}

fn grown(cells: usize, steps: &[Point], motions: &[Motion]) -> Vec<Shape> {
    let mut shapes = BTreeSet::from([Shape::new(vec![[0; 3]])]);
    for _ in 1..cells {
        let mut larger = BTreeSet::new();
        for points in shapes.iter().map(Shape::points) {
            let around = points.iter().flat_map(|&at| steps.iter().map(move |&by| shifted(at, by)));
            for point in around.filter(|point| !points.contains(point)) {
                larger.insert(Shape::new([points, &[point]].concat()).canonical(motions));
            }
        }
        shapes = larger;
    }
    shapes.into_iter().collect()
}
