//! The pieces of a solution side by side, as binary STL.

use std::collections::HashSet;

use puzzle_model::{Plate, Scale};

use super::shape::{Motion, size};
use crate::lattice::{Lattice, Point, Vector, cross, dot, minus, shifted};
use crate::mesh::{Triangle, surface};

const MOST_TRIANGLES: usize = 4_000_000;
/// Of the plate, in cells. Beyond it the numbers of STL are too coarse for the least clearance.
const LONGEST_SIDE: f64 = 1000.0;
/// Between two pieces, in cells.
const SPACING: f64 = 0.5;
/// Readers take a file that starts with `solid` for text.
const HEADER: &[u8] = b"excover: binary STL, in millimetres";

/// Each piece is its cells and its label.
pub(super) fn plate(
    lattice: Lattice,
    pieces: impl Iterator<Item = (Vec<Point>, String)>,
    scale: Scale,
) -> Result<Plate, String> {
    scale.validate()?;
    let too_large =
        || format!("a plate holds at most {MOST_TRIANGLES} triangles, within {LONGEST_SIDE} cells");
    let (mut solids, mut loose, mut triangles) = (Vec::new(), Vec::new(), 0);
    for (points, label) in pieces {
        let fewest = if lattice == Lattice::Sphere { 600 * points.len() } else { 0 };
        (triangles + fewest <= MOST_TRIANGLES).then_some(()).ok_or_else(too_large)?;
        let solid = surface(lattice, &lying(lattice, &points), scale.gap() / scale.cell / 2.0);
        triangles += solid.len();
        loose.extend((!is_connected(lattice, &points)).then_some(label));
        solids.push((bounds(&solid), solid));
    }
    let room = |[least, most]: [Vector; 2]| minus(most, least).map(|side| side + SPACING);
    let width =
        1.2 * solids.iter().map(|(own, _)| room(*own)[0] * room(*own)[1]).sum::<f64>().sqrt();
    solids.sort_by(|a, b| room(b.0)[1].total_cmp(&room(a.0)[1]));

    let mut stl = HEADER.to_vec();
    stl.resize(80, b' ');
    stl.extend((triangles as u32).to_le_bytes());
    let (mut corner, mut next_shelf) = ([0.0; 3], 0.0_f64);
    for (bounds, solid) in solids {
        if corner[0] + room(bounds)[0] > width {
            corner = [0.0, next_shelf, 0.0];
        }
        let fits = (0..3).all(|axis| corner[axis] + room(bounds)[axis] <= LONGEST_SIDE);
        (fits && triangles <= MOST_TRIANGLES).then_some(()).ok_or_else(too_large)?;
        for triangle in solid {
            let [a, b, c] =
                triangle.map(|at| minus(at, minus(bounds[0], corner)).map(|at| at * scale.cell));
            let normal = cross(minus(b, a), minus(c, a));
            let numbers = [normal.map(|part| part / dot(normal, normal).sqrt()), a, b, c];
            stl.extend(
                numbers.as_flattened().iter().flat_map(|&number| (number as f32).to_le_bytes()),
            );
            stl.extend([0; 2]);
        }
        next_shelf = next_shelf.max(corner[1] + room(bounds)[1]);
        corner[0] += room(bounds)[0];
    }
    Ok(Plate { stl, loose })
}

/// The piece turned so that the fewest cells hang in the air, and then so that it is lowest.
fn lying(lattice: Lattice, points: &[Point]) -> Vec<Point> {
    let turns = Motion::all(lattice).into_iter().filter(|motion| !motion.mirrors);
    let overhang = |points: &[Point]| {
        let cells = HashSet::<_>::from_iter(points);
        points.iter().filter(|&&at| at[2] > 0 && !cells.contains(&shifted(at, [0, 0, -1]))).count()
    };
    let is_stacked = lattice == Lattice::Square || lattice.is_staggered();
    let effort = |points: &Vec<Point>| (is_stacked.then(|| overhang(points)), size(points)[2]);
    turns.filter_map(|turn| turn.apply(lattice, points)).min_by_key(effort).unwrap_or_default()
}

fn is_connected(lattice: Lattice, points: &[Point]) -> bool {
    let mut left: HashSet<Point> = points.iter().skip(1).copied().collect();
    let mut open = Vec::from_iter(points.first().copied());
    while let Some(point) = open.pop() {
        open.extend(lattice.around(point).filter(|next| left.remove(next)));
    }
    left.is_empty()
}

fn bounds(solid: &[Triangle]) -> [Vector; 2] {
    let along = |axis: usize| solid.as_flattened().iter().map(move |at| at[axis]);
    [f64::min, f64::max].map(|pick| [0, 1, 2].map(|axis| along(axis).reduce(pick).unwrap_or(0.0)))
}
