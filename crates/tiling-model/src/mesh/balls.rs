//! Pieces of balls, joined by a rod wherever two touch.
//!
//! A ball is cut into twelve patches, one towards each neighbour: the faces of the rhombic
//! dodecahedron around it. A patch is rings that narrow to its pole, or to the rod.

use std::collections::HashSet;

use crate::lattice::{Lattice, Point, Vector, cross, dot, minus, shifted};

/// Of each side of a rhombus.
const PARTS: i32 = 6;
/// The angles of the rings from the pole, in degrees. A rod starts at the first. The rim of a patch
/// is 35° to 45° away.
const RINGS: [f64; 3] = [24.0, 16.0, 8.0];

pub(super) fn surface(points: &[Point], inset: f64) -> Vec<Vec<Vector>> {
    let (lattice, balls) = (Lattice::Sphere, HashSet::<_>::from_iter(points));
    let mut polygons = Vec::new();
    for (&ball, next) in
        points.iter().flat_map(|ball| lattice.around(*ball).map(move |next| (ball, next)))
    {
        let on = |ball: Point, way: Vector| {
            minus(lattice.middle(ball), unit(way).map(|part| (inset - 0.5) * part))
        };
        let step = lattice.embed(shifted(next, ball.map(|at| -at)));
        let (pole, rim) = (unit(in_space(step)), rim(step));
        // Across the pole, so that both ends of a rod turn alike.
        let ring = |ball: Point, pole: Vector, degrees: f64| {
            let (sin, cos) = degrees.to_radians().sin_cos();
            let sideways =
                rim.iter().map(|&at| unit(in_space(shifted(at, step.map(|by| -PARTS * by)))));
            Vec::from_iter(
                sideways.map(|side| on(ball, [0, 1, 2].map(|n| cos * pole[n] + sin * side[n]))),
            )
        };
        let mut rings = vec![Vec::from_iter(rim.iter().map(|&at| on(ball, in_space(at))))];
        if !balls.contains(&next) {
            rings.extend(RINGS.map(|degrees| ring(ball, pole, degrees)));
            let (last, top) = (&rings[RINGS.len()], on(ball, pole));
            polygons
                .extend((0..last.len()).map(|n| vec![last[n], last[(n + 1) % last.len()], top]));
        } else {
            rings.push(ring(ball, pole, RINGS[0]));
            rings.extend((ball < next).then(|| ring(next, pole.map(|part| -part), RINGS[0])));
        }
        for [wide, narrow] in rings.array_windows() {
            let sides = (0..wide.len()).map(|n| (n, (n + 1) % wide.len()));
            polygons.extend(sides.map(|(a, b)| vec![wide[a], wide[b], narrow[b], narrow[a]]));
        }
    }
    polygons
}

/// The outline of the face towards a neighbour, anticlockwise around `PARTS` times the step to it.
fn rim(step: Point) -> Vec<Point> {
    let level = step.iter().position(|&by| by == 0).unwrap_or(0);
    let with = |axis: usize, length| std::array::from_fn(|n| if n == axis { length } else { 0 });
    let [first, second] = [1, 2].map(|on| (level + on) % 3).map(|axis| with(axis, 2 * step[axis]));
    let mut corners: [Point; 4] =
        [first, shifted(step, with(level, 1)), second, shifted(step, with(level, -1))];
    if dot(cross(in_space(corners[0]), in_space(corners[1])), in_space(step)) < 0.0 {
        corners.reverse();
    }
    let between = |n: i32| {
        let ([from, to], part) =
            ([0, 1].map(|on| corners[(n / PARTS + on) as usize % 4]), n % PARTS);
        [0, 1, 2].map(|axis| from[axis] * (PARTS - part) + to[axis] * part)
    };
    (0..4 * PARTS).map(between).collect()
}

/// The direction of a vector of [`Lattice::embed`].
fn in_space([a, b, c]: Point) -> Vector {
    [f64::from(a - b), f64::from(a + b), f64::from(c) * 2_f64.sqrt()]
}

fn unit(vector: Vector) -> Vector {
    vector.map(|part| part / dot(vector, vector).sqrt())
}
