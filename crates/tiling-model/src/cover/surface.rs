//! A solid solution as data for a viewer: where each cell lies in space, and what its faces are.

use std::collections::HashMap;

use puzzle_model::{Json, to_json};
use serde::Serialize;

use super::Layout;
use crate::lattice::{Lattice, Point, Vector, minus};

#[derive(Serialize)]
struct Surfaces {
    /// What a step along each axis is in space. A cell's origin is the sum of its steps.
    axes: [Vector; 3],
    /// The faces of each kind of cell. A ball has none.
    shapes: Vec<Vec<Side>>,
    /// The row, column, layer and kind of each cell.
    pieces: Vec<Vec<[i32; 4]>>,
}

#[derive(Serialize)]
struct Side {
    /// The step to the cell on its other side.
    beyond: Point,
    normal: Vector,
    /// From the cell's origin.
    corners: Vec<Vector>,
}

fn shape(lattice: Lattice, axes: [Vector; 3], point: Point) -> Vec<Side> {
    let origin =
        [0, 1, 2].map(|on| (0..3).map(|axis| f64::from(point[axis]) * axes[axis][on]).sum());
    let sides = lattice.faces(point).into_iter().map(|face| Side {
        beyond: [0, 1, 2].map(|axis| face.beyond[axis] - point[axis]),
        normal: face.normal(lattice),
        corners: face.corners.iter().map(|&at| minus(lattice.position(at), origin)).collect(),
    });
    sides.collect()
}

impl Layout<'_> {
    /// A flat board has none, and nor has a bare one.
    pub(crate) fn surfaces(&self) -> Option<Json> {
        (!self.board.is_flat() && !self.pieces.is_empty()).then_some(())?;
        let lattice = self.board.lattice();
        // Cells that are so far apart along an axis are alike.
        let repeat = lattice.period() + lattice.slack();
        let axes = [0, 1, 2].map(|axis| {
            let far = lattice.middle([0, 1, 2].map(|own| if own == axis { repeat } else { 0 }));
            minus(far, lattice.middle([0; 3])).map(|part| part / f64::from(repeat))
        });
        let (mut kinds, mut shapes) = (HashMap::new(), Vec::new());
        let mut cell = |&cell: &usize| {
            let point @ [row, column, layer] = self.board.points()[cell];
            let kind = kinds.entry(point.map(|at| at.rem_euclid(repeat))).or_insert_with(|| {
                shapes.push(shape(lattice, axes, point));
                shapes.len() as i32 - 1
            });
            [row, column, layer, *kind]
        };
        let pieces = self.pieces.iter().map(|piece| piece.cells.iter().map(&mut cell).collect());
        let pieces = pieces.collect();
        Some(to_json(&Surfaces { axes, shapes, pieces }))
    }
}
