//! The grids that boards and pieces are cut from: which cells touch, and where each one lies.
//!
//! Hexagons and triangles count columns in halves of their width. There is a hexagon, or a triangle
//! that points up, wherever the row and the column add up to an even number.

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
}

/// The step to a neighbour, and the corner where the side between the two starts, from the centre.
type Side = (Point, Spot);

/// The steps to a neighbouring cube, those within a layer first.
pub(crate) const STEPS: [Point; 6] =
    [[-1, 0, 0], [1, 0, 0], [0, -1, 0], [0, 1, 0], [0, 0, -1], [0, 0, 1]];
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
    pub(crate) const NAMES: [(&str, Self); 3] =
        [("square", Self::Square), ("hexagon", Self::Hexagon), ("triangle", Self::Triangle)];

    pub(crate) fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }

    /// The places that share a side with this one.
    pub(crate) fn around(self, point: Point) -> impl Iterator<Item = Point> {
        let of_cube: &[Point] = if self == Self::Square { &STEPS } else { &[] };
        let steps = of_cube.iter().chain(self.polygon(point).iter().map(|(step, _)| step));
        steps.map(move |&step| shifted(point, step))
    }

    /// Whether a shift carries the lattice onto itself.
    pub(crate) fn allows(self, shift: Point) -> bool {
        self == Self::Square || is_even(shift)
    }

    /// The shift that brings points as near to the origin as they can be without passing it.
    pub(crate) fn to_corner(self, points: &[Point]) -> Point {
        let shift = [0, 1, 2].map(|axis| -points.iter().map(|at| at[axis]).min().unwrap_or(0));
        if self.allows(shift) { shift } else { shifted(shift, [0, 1, 0]) }
    }

    /// Coordinates in which every motion of the lattice only swaps axes and changes signs. A plane
    /// of hexagons or triangles lies there as the points whose three coordinates add up to 0.
    pub(crate) fn embed(self, point: Point) -> Point {
        let [x, y] = self.centre(point);
        if self == Self::Square { point } else { [2 * y, 3 * x - y, -3 * x - y] }
    }

    /// The inverse of [`Self::embed`].
    pub(crate) fn locate(self, [a, b, c]: Point) -> Point {
        if self == Self::Square { [a, b, c] } else { [a.div_euclid(6), (b - c) / 6, 0] }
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
            Self::Square => &[],
            Self::Hexagon => &HEXAGON,
            Self::Triangle if is_even(point) => &UP,
            Self::Triangle => &DOWN,
        }
    }
}
