//! Shapes made of cells, and the motions that turn and mirror them.

use super::colours::{ANY, Colour};
use crate::lattice::{Lattice, Point, shifted};

/// Which motions a piece may make, beside shifts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Moves {
    Flip,
    /// As real pieces move: flat ones turn over, and solid ones are never mirrored.
    Real,
    Rotate,
    Fixed,
}

/// A turn or a reflection, in the axes of [`Lattice::embed`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Motion {
    /// For each axis of the image, the axis that it comes from and the sign.
    axes: [(usize, i32); 3],
    /// For hexagons and triangles, whose layers are a fourth axis: its sign.
    layers: Option<i32>,
    /// The normal of a plane of spheres to reflect in first. Few shapes stay on the lattice then,
    /// but those that lie in such a plane do, and so can turn by 60° in it.
    twin: Option<Point>,
    /// Whether no real piece can make it.
    pub(super) mirrors: bool,
}

/// The normals of the planes in which spheres lie as in a honeycomb.
const DIAGONALS: [Point; 4] = [[1, 1, 1], [1, 1, -1], [1, -1, 1], [-1, 1, 1]];
const ORDERS: [([usize; 3], i32); 6] = [
    ([0, 1, 2], 1),
    ([1, 2, 0], 1),
    ([2, 0, 1], 1),
    ([1, 0, 2], -1),
    ([0, 2, 1], -1),
    ([2, 1, 0], -1),
];

impl Moves {
    /// The motions of a piece. On a flat board, a piece that is turned over shows its mirror
    /// image, so `Rotate` has only the turns within the plane there.
    pub(super) fn motions(self, lattice: Lattice, flat: bool) -> Vec<Motion> {
        let mut all = Motion::all(lattice);
        for twin in DIAGONALS.map(Some).into_iter().filter(|_| lattice == Lattice::Sphere) {
            let others = Motion::all(lattice).into_iter();
            all.extend(others.map(|motion| Motion { twin, mirrors: !motion.mirrors, ..motion }));
        }
        all.retain(|&motion| self.allows(motion, flat));
        all
    }

    pub(super) fn allows(self, motion: Motion, flat: bool) -> bool {
        let turns = !motion.mirrors && (!flat || motion.keeps_layers());
        match self {
            Self::Flip => true,
            Self::Real => !motion.mirrors,
            Self::Rotate => turns,
            Self::Fixed => {
                turns && motion.keeps_layers() && motion.axes == [(0, 1), (1, 1), (2, 1)]
            }
        }
    }
}

impl Motion {
    /// The group of those that carry the whole lattice onto itself.
    pub(super) fn all(lattice: Lattice) -> Vec<Self> {
        let mut all = Vec::new();
        for ((order, parity), bits) in
            ORDERS.into_iter().flat_map(|own| (0..8).map(move |n| (own, n)))
        {
            let signs = [0, 1, 2].map(|axis| 1 - 2 * (bits >> axis & 1));
            let axes = std::array::from_fn(|axis| (order[axis], signs[axis]));
            let motion =
                |layers, sign| Self { axes, layers, twin: None, mirrors: parity * sign < 0 };
            if !lattice.is_staggered() {
                all.push(motion(None, signs.iter().product()));
            } else if bits % 7 == 0 {
                // A slanting plane stays in place only if all signs change, or none.
                all.extend([1, -1].map(|sign| motion(Some(sign), sign)));
            }
        }
        all
    }

    pub(super) fn keeps_layers(self) -> bool {
        self.twin.is_none() && self.layers.map_or(self.axes[2] == (2, 1), |sign| sign == 1)
    }

    /// Whether a figure in a plane with this normal shows its mirror image afterwards.
    pub(super) fn mirrors_within(self, normal: Point) -> bool {
        self.mirrors == self.layers.map_or(self.turn(normal) == normal, |sign| sign == 1)
    }

    fn turn(self, vector: Point) -> Point {
        self.axes.map(|(axis, sign)| sign * vector[axis])
    }

    /// The images of the points, in order, shifted to the origin, if they lie on the lattice.
    pub(super) fn apply(self, lattice: Lattice, points: &[Point]) -> Option<Vec<Point>> {
        let first = lattice.embed(*points.first()?);
        let image = |&point: &Point| {
            let mut at = lattice.embed(point);
            if let Some(normal) = self.twin {
                let height = dot(at, normal) - dot(first, normal);
                (height % 3 == 0).then_some(())?;
                at = shifted(at, normal.map(|part| -2 * part * height / 3));
            }
            let layer = self.layers.map_or(0, |sign| sign * point[2]);
            Some(shifted(lattice.locate(self.turn(at)), [0, 0, layer]))
        };
        Some(at_origin(lattice, points.iter().map(image).collect::<Option<_>>()?))
    }
}

fn dot(a: Point, b: Point) -> i32 {
    (0..3).map(|axis| a[axis] * b[axis]).sum()
}

/// The normal of a plane of the lattice in which all the points lie, if there is one.
pub(super) fn plane(lattice: Lattice, points: &[Point]) -> Option<Point> {
    let first = *points.first()?;
    let normals: &[Point] = match lattice {
        Lattice::Hexagon | Lattice::Triangle => {
            return points.iter().all(|at| at[2] == first[2]).then_some([0, 0, 1]);
        }
        Lattice::Rhombic | Lattice::TetraOcta => return None,
        Lattice::Square => &[],
        Lattice::Sphere => &DIAGONALS,
    };
    let height = |at: Point, normal| dot(lattice.embed(at), normal);
    let mut normals = [[0, 0, 1], [0, 1, 0], [1, 0, 0]].iter().chain(normals).copied();
    normals.find(|&normal| points.iter().all(|&at| height(at, normal) == height(first, normal)))
}

pub(super) fn at_origin(lattice: Lattice, mut points: Vec<Point>) -> Vec<Point> {
    let shift = lattice.to_corner(&points);
    points.iter_mut().for_each(|point| *point = shifted(*point, shift));
    points
}

/// A set of coloured points up to shifts: sorted, and as near to the origin as they can be.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Shape {
    points: Vec<Point>,
    colours: Vec<Colour>,
    lattice: Lattice,
}

impl Shape {
    pub(super) fn plain(lattice: Lattice, points: Vec<Point>) -> Self {
        let colours = vec![ANY; points.len()];
        Self::new(lattice, points, &colours)
    }

    pub(super) fn new(lattice: Lattice, points: Vec<Point>, colours: &[Colour]) -> Self {
        let mut cells: Vec<_> =
            at_origin(lattice, points).into_iter().zip(colours.iter().copied()).collect();
        cells.sort_unstable();
        let (points, colours) = cells.into_iter().unzip();
        Self { points, colours, lattice }
    }

    pub(super) fn points(&self) -> &[Point] {
        &self.points
    }

    pub(super) fn colours(&self) -> &[Colour] {
        &self.colours
    }

    /// Its distinct images, sorted.
    pub(super) fn orientations(&self, motions: &[Motion]) -> Vec<Self> {
        let image = |motion: &Motion| motion.apply(self.lattice, &self.points);
        let mut images: Vec<_> =
            motions.iter().filter_map(image).map(|points| self.with(points)).collect();
        images.sort_unstable();
        images.dedup();
        images
    }

    /// With each cell still in its layer.
    pub(super) fn mirrored(&self) -> Self {
        let mirror = Motion::all(self.lattice).into_iter().find(|m| m.mirrors && m.keeps_layers());
        self.orientations(mirror.as_slice()).swap_remove(0)
    }

    /// Whether no turn in space makes it its own mirror image.
    pub(super) fn is_chiral(&self) -> bool {
        let turns = || Moves::Real.motions(self.lattice, false);
        !size(&self.points).contains(&1) && !self.orientations(&turns()).contains(&self.mirrored())
    }

    /// The image that all its images share.
    pub(super) fn canonical(&self, motions: &[Motion]) -> Self {
        self.orientations(motions).swap_remove(0)
    }

    fn with(&self, points: Vec<Point>) -> Self {
        Self::new(self.lattice, points, &self.colours)
    }
}

/// The sides of the smallest box from the origin that holds the points.
pub(super) fn size(points: &[Point]) -> [usize; 3] {
    [0, 1, 2].map(|axis| points.iter().map(|point| point[axis] as usize + 1).max().unwrap_or(0))
}
