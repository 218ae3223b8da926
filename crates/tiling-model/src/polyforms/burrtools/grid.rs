//! BurrTools' grids, and its coordinates on each.

use crate::lattice::{Lattice, Point, shifted};

/// By their numbers in a file.
pub(super) const GRIDS: [Lattice; 5] =
    [Lattice::Square, Lattice::Triangle, Lattice::Sphere, Lattice::Rhombic, Lattice::TetraOcta];

/// The cell at a voxel, if the grid has one there. Rows run down and `y` runs up, so this keeps each
/// piece's hand.
pub(super) fn point(lattice: Lattice, [x, y, z]: Point) -> Option<Point> {
    match lattice {
        Lattice::Sphere => ((x + y + z) % 2 == 0).then(|| lattice.locate([x, y, z])),
        _ => Some([mirrored(lattice, y), x, z]).filter(|&point| lattice.has(point)),
    }
}

/// The voxels of some cells, none of them negative.
pub(super) fn voxels(lattice: Lattice, points: &[Point]) -> Vec<Point> {
    let voxel = |&point: &Point| match lattice {
        Lattice::Sphere => lattice.embed(point),
        _ => [point[1], mirrored(lattice, point[0]), point[2]],
    };
    let voxels = Vec::from_iter(points.iter().map(voxel));
    let mut shift = lattice.to_corner(&voxels);
    shift[0] += i32::from(lattice == Lattice::Sphere && shift.iter().sum::<i32>() % 2 != 0);
    voxels.into_iter().map(|voxel| shifted(voxel, shift)).collect()
}

/// A row for a `y`, or the other way round. Blocks of places stay blocks.
fn mirrored(lattice: Lattice, at: i32) -> i32 {
    -at - i32::from(lattice.is_tetrahedral())
}
