//! Shapes made of cells, and the motions that turn and mirror them.

use crate::board::Point;

/// Which motions a piece may make, beside shifts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Moves {
    Flip,
    /// As real pieces move: flat ones turn over, and solid ones are never mirrored.
    Real,
    Rotate,
    Fixed,
}

/// For each axis of the image, the axis that it comes from and the sign.
#[derive(Clone, Copy, Debug)]
pub(super) struct Motion([(usize, i32); 3]);

impl Moves {
    /// The group of motions. On a flat board, a piece that is turned over shows its mirror
    /// image, so `Rotate` has only the turns within the plane there.
    pub(super) fn motions(self, flat: bool) -> Vec<Motion> {
        const ORDERS: [([usize; 3], i32); 6] = [
            ([0, 1, 2], 1),
            ([1, 2, 0], 1),
            ([2, 0, 1], 1),
            ([1, 0, 2], -1),
            ([0, 2, 1], -1),
            ([2, 1, 0], -1),
        ];
        let all = ORDERS.into_iter().flat_map(|(axes, parity)| {
            (0..8).map(move |bits| {
                let signs = [0, 1, 2].map(|axis| 1 - 2 * (bits >> axis & 1));
                let motion = Motion(std::array::from_fn(|axis| (axes[axis], signs[axis])));
                (motion, parity * signs.iter().product::<i32>() > 0)
            })
        });
        let allowed = all.filter(|&(motion, is_rotation)| match self {
            Self::Flip => true,
            Self::Real => is_rotation,
            Self::Rotate => is_rotation && (!flat || motion.keeps_layers()),
            Self::Fixed => motion.0 == [(0, 1), (1, 1), (2, 1)],
        });
        allowed.map(|(motion, _)| motion).collect()
    }
}

impl Motion {
    pub(super) fn keeps_layers(self) -> bool {
        self.0[2] == (2, 1)
    }

    /// The images of the points, in order, shifted to touch all three planes of the axes.
    pub(super) fn apply(self, points: &[Point]) -> Vec<Point> {
        let mut images: Vec<Point> =
            points.iter().map(|point| self.0.map(|(axis, sign)| sign * point[axis])).collect();
        to_corner(&mut images);
        images
    }
}

fn to_corner(points: &mut [Point]) {
    for axis in 0..3 {
        let least = points.iter().map(|point| point[axis]).min().unwrap_or(0);
        for point in points.iter_mut() {
            point[axis] -= least;
        }
    }
}

/// A set of points up to shifts: sorted, and touching all three planes of the axes.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Shape(Vec<Point>);

impl Shape {
    pub(super) fn new(mut points: Vec<Point>) -> Self {
        to_corner(&mut points);
        points.sort_unstable();
        Self(points)
    }

    pub(super) fn points(&self) -> &[Point] {
        &self.0
    }

    /// The sides of the smallest box around it.
    pub(super) fn size(&self) -> [usize; 3] {
        [0, 1, 2].map(|axis| self.0.iter().map(|point| point[axis] as usize + 1).max().unwrap_or(0))
    }

    /// Its distinct images, sorted.
    pub(super) fn orientations(&self, motions: &[Motion]) -> Vec<Self> {
        let mut images: Vec<_> =
            motions.iter().map(|motion| Self::new(motion.apply(&self.0))).collect();
        images.sort_unstable();
        images.dedup();
        images
    }

    pub(super) fn mirrored(&self) -> Self {
        Self::new(self.0.iter().map(|&[row, column, layer]| [row, -column, layer]).collect())
    }

    /// Whether no turn in space makes it its own mirror image.
    pub(super) fn is_chiral(&self) -> bool {
        let is_solid = !self.size().contains(&1);
        is_solid && !self.orientations(&Moves::Real.motions(false)).contains(&self.mirrored())
    }

    /// The image that all its images share.
    pub(super) fn canonical(&self, motions: &[Motion]) -> Self {
        self.orientations(motions).swap_remove(0)
    }
}
