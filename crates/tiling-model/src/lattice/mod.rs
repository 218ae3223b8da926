//! The grids that boards and pieces are cut from: which cells touch, and where each one lies.
//!
//! Hexagons and triangles count columns in halves of their width. There is a hexagon, or a triangle
//! that points up, wherever the row and the column add up to an even number. Layers of
//! triangles are prisms. Each layer of spheres lies half a cell further right and down than the one below.
//!
//! The grids of tetrahedra are BurrTools'. They cut up cubes, each of which is a block of places, and
//! a cell is the place that lies where it does in its cube. The other places are not on the lattice.

mod faces;

pub(crate) use faces::{Corner, Face, Vector, cross, dot, minus};

/// Row, column and layer, each counted from 0.
pub(crate) type Point = [i32; 3];

/// Across in columns, and down in thirds of a row. Every centre and corner of a hexagon or a
/// triangle is at whole numbers.
pub(crate) type Spot = [i32; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Lattice {
    /// With layers, cubes.
    Square,
    Hexagon,
    Triangle,
    /// The face-centred cubic packing.
    Sphere,
    /// In a block of 5, the 24 tetrahedra between a cube's centre, that of a face, and an edge.
    Rhombic,
    /// In a block of 3, a regular tetrahedron and four eighths of octahedra. Cubes alternate.
    TetraOcta,
}

/// The step to a neighbour, and the corner where the side between the two starts, from the centre.
type Side = (Point, Spot);

/// The steps to a neighbouring cube, those within a layer first.
pub(crate) const STEPS: [Point; 6] =
    [[-1, 0, 0], [1, 0, 0], [0, -1, 0], [0, 1, 0], [0, 0, -1], [0, 0, 1]];
/// The same for a sphere, without their opposites.
const TOUCHING: [Point; 6] = [[1, 0, 0], [0, 1, 0], [0, 0, 1], [-1, 0, 1], [0, -1, 1], [-1, -1, 1]];
// These run clockwise.
const HEXAGON: [Side; 6] = [
    ([-1, 1, 0], [0, -2]),
    ([0, 2, 0], [1, -1]),
    ([1, 1, 0], [1, 1]),
    ([1, -1, 0], [0, 2]),
    ([0, -2, 0], [-1, 1]),
    ([-1, -1, 0], [-1, -1]),
];
const UP: [Side; 3] = [([0, 1, 0], [0, -2]), ([1, 0, 0], [1, 1]), ([0, -1, 0], [-1, 1])];
const DOWN: [Side; 3] = [([-1, 0, 0], [-1, -1]), ([0, 1, 0], [1, -1]), ([0, -1, 0], [0, 2])];

pub(crate) fn shifted(point: Point, by: Point) -> Point {
    std::array::from_fn(|axis| point[axis] + by[axis])
}

pub(crate) fn is_even([row, column, _]: Point) -> bool {
    (row + column) % 2 == 0
}

impl Lattice {
    /// Those that TOML can state.
    pub(crate) const NAMES: [(&str, Self); 4] = [
        (Self::Square.name(), Self::Square),
        (Self::Hexagon.name(), Self::Hexagon),
        (Self::Triangle.name(), Self::Triangle),
        (Self::Sphere.name(), Self::Sphere),
    ];

    pub(crate) const fn name(self) -> &'static str {
        ["square", "hexagon", "triangle", "sphere", "rhombic", "tetra-octa"][self as usize]
    }

    /// Whether its columns are half a cell wide.
    pub(crate) fn is_staggered(self) -> bool {
        matches!(self, Self::Hexagon | Self::Triangle)
    }

    /// Whether its cells are parts of cubes.
    pub(crate) fn is_tetrahedral(self) -> bool {
        self.period() > 1
    }

    /// What every shift along an axis is a multiple of.
    pub(crate) fn period(self) -> i32 {
        match self {
            Self::Rhombic => 5,
            Self::TetraOcta => 3,
            _ => 1,
        }
    }

    /// Whether there is a cell at a place.
    pub(crate) fn has(self, point: Point) -> bool {
        let mut offsets = point.map(|at| (at.rem_euclid(self.period()) - self.period() / 2).abs());
        offsets.sort_unstable();
        match self {
            Self::Hexagon => is_even(point),
            Self::Rhombic => offsets == [0, 1, 2],
            // The octahedra lie around the corners whose coordinates have an odd sum.
            Self::TetraOcta if offsets == [1; 3] => {
                point.iter().map(|at| (at + 1).div_euclid(3)).sum::<i32>() % 2 != 0
            }
            Self::TetraOcta => offsets == [0; 3],
            _ => true,
        }
    }

    /// The places that share a side with this one.
    pub(crate) fn around(self, point: Point) -> impl Iterator<Item = Point> {
        let (steps, both_ways): (&[Point], &[Point]) = match self {
            Self::Square => (&STEPS, &[]),
            Self::Hexagon | Self::Triangle => (&STEPS[4..], &[]),
            Self::Sphere => (&[], &TOUCHING),
            Self::Rhombic | Self::TetraOcta => (&[], &[]),
        };
        let steps = self.polygon(point).iter().map(|(step, _)| step).chain(steps).copied();
        let steps = steps.chain(both_ways.iter().flat_map(|&step| [step, step.map(|by| -by)]));
        let faces = if self.is_tetrahedral() { self.faces(point) } else { Vec::new() };
        steps.map(move |step| shifted(point, step)).chain(faces.into_iter().map(|face| face.beyond))
    }

    /// Whether a shift by multiples of the period carries the lattice onto itself.
    pub(crate) fn allows(self, shift: Point) -> bool {
        match self {
            Self::Hexagon | Self::Triangle => is_even(shift),
            Self::TetraOcta => shift.iter().sum::<i32>() % 2 == 0,
            _ => true,
        }
    }

    /// How much further right than its period explains a shape may have to start.
    pub(crate) fn slack(self) -> i32 {
        if self.allows([0, self.period(), 0]) { 0 } else { self.period() }
    }

    /// The shift that brings points as near to the origin as they can be without passing it.
    pub(crate) fn to_corner(self, points: &[Point]) -> Point {
        let least = |axis: usize| points.iter().map(|at| at[axis]).min().unwrap_or(0);
        let shift = [0, 1, 2].map(|axis| -least(axis).div_euclid(self.period()) * self.period());
        if self.allows(shift) { shift } else { shifted(shift, [0, self.period(), 0]) }
    }

    /// Coordinates in which every motion of the lattice only swaps axes and changes signs. A layer
    /// of hexagons or triangles lies there as the points whose three coordinates add up to 0.
    pub(crate) fn embed(self, point: Point) -> Point {
        let ([x, y], [row, column, layer]) = (self.centre(point), point);
        match self {
            Self::Square => point,
            Self::Hexagon | Self::Triangle => [2 * y, 3 * x - y, -3 * x - y],
            Self::Sphere => [row + column + layer, column - row, layer],
            Self::Rhombic | Self::TetraOcta => point.map(|at| 2 * at + 1),
        }
    }

    /// The inverse of [`Self::embed`], which gives hexagons and triangles in layer 0.
    pub(crate) fn locate(self, [a, b, c]: Point) -> Point {
        match self {
            Self::Square => [a, b, c],
            Self::Hexagon | Self::Triangle => [a.div_euclid(6), (b - c) / 6, 0],
            Self::Sphere => [(a - b - c) / 2, (a + b - c) / 2, c],
            Self::Rhombic | Self::TetraOcta => [a, b, c].map(|at| (at - 1) / 2),
        }
    }

    pub(crate) fn centre(self, point: Point) -> Spot {
        let below = if self == Self::Triangle { 1 + i32::from(is_even(point)) } else { 0 };
        [point[1], 3 * point[0] + below]
    }

    /// The place beyond each side of a hexagon or a triangle, and the side's ends, clockwise.
    pub(crate) fn sides(self, point: Point) -> impl Iterator<Item = (Point, [Spot; 2])> {
        let (polygon, [x, y]) = (self.polygon(point), self.centre(point));
        polygon.iter().zip(polygon.iter().cycle().skip(1)).map(
            move |(&(step, start), &(_, end))| {
                (shifted(point, step), [start, end].map(|[across, down]| [x + across, y + down]))
            },
        )
    }

    fn polygon(self, point: Point) -> &'static [Side] {
        match self {
            Self::Hexagon => &HEXAGON,
            Self::Triangle if is_even(point) => &UP,
            Self::Triangle => &DOWN,
            _ => &[],
        }
    }
}
