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

/// For each axis of the image, the axis that it comes from and the sign. The axes are those of
/// [`Lattice::embed`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Motion {
    axes: [(usize, i32); 3],
    /// Whether no real piece can make it.
    pub(super) mirrors: bool,
}

impl Moves {
    /// The group of motions. On a flat board, a piece that is turned over shows its mirror
    /// image, so `Rotate` has only the turns within the plane there.
    pub(super) fn motions(self, lattice: Lattice, flat: bool) -> Vec<Motion> {
        const ORDERS: [([usize; 3], i32); 6] = [
            ([0, 1, 2], 1),
            ([1, 2, 0], 1),
            ([2, 0, 1], 1),
            ([1, 0, 2], -1),
            ([0, 2, 1], -1),
            ([2, 1, 0], -1),
        ];
        let is_square = lattice == Lattice::Square;
        let all = ORDERS.into_iter().flat_map(|(axes, parity)| {
            // A slanting plane stays in place only if all signs change, or none.
            (0..8).filter(move |bits| is_square || bits % 7 == 0).map(move |bits| {
                let signs = [0, 1, 2].map(|axis| 1 - 2 * (bits >> axis & 1));
                let mirrors = is_square && parity * signs.iter().product::<i32>() < 0;
                let axes = std::array::from_fn(|axis| (axes[axis], signs[axis]));
                let motion = Motion { axes, mirrors };
                (motion, if is_square { flat && !motion.keeps_layers() } else { parity < 0 })
            })
        });
        let allowed = all.filter(|&(motion, turns_over)| match self {
            Self::Flip => true,
            Self::Real => !motion.mirrors,
            Self::Rotate => !motion.mirrors && !turns_over,
            Self::Fixed => motion.axes == [(0, 1), (1, 1), (2, 1)],
        });
        allowed.map(|(motion, _)| motion).collect()
    }
}

impl Motion {
    pub(super) fn keeps_layers(self) -> bool {
        self.axes[2] == (2, 1)
    }

    /// The images of the points, in order, shifted to the origin.
    pub(super) fn apply(self, lattice: Lattice, points: &[Point]) -> Vec<Point> {
        let image = |&point: &Point| {
            let point = lattice.embed(point);
            lattice.locate(self.axes.map(|(axis, sign)| sign * point[axis]))
        };
        at_origin(lattice, points.iter().map(image).collect())
    }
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
        let image = |motion: &Motion| self.with(motion.apply(self.lattice, &self.points));
        let mut images: Vec<_> = motions.iter().map(image).collect();
        images.sort_unstable();
        images.dedup();
        images
    }

    pub(super) fn mirrored(&self) -> Self {
        self.with(self.points.iter().map(|&[row, column, layer]| [row, -column, layer]).collect())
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
