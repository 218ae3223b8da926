//! The surface of a piece, closed and without a pinch: each edge lies in exactly two triangles.

mod balls;
mod polyhedra;

use crate::lattice::{Lattice, Point, Vector};

/// Anticlockwise, as seen from outside. Corners that meet are equal to the last bit.
pub(crate) type Triangle = [Vector; 3];

/// With every face moved in by `inset`, which is at most a tenth of a cell.
pub(crate) fn surface(lattice: Lattice, points: &[Point], inset: f64) -> Vec<Triangle> {
    let polygons = match lattice {
        Lattice::Sphere => balls::surface(points, inset),
        _ => polyhedra::surface(lattice, points, inset),
    };
    let fans =
        polygons.iter().flat_map(|all| all[1..].windows(2).map(|two| [all[0], two[0], two[1]]));
    fans.collect()
}
