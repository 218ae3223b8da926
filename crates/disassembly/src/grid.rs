//! The axes along which pieces slide, and the lines of cells that run along each.

/// Row, column and layer.
pub type Point = [i32; 3];

/// What pieces are made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grid {
    /// They slide along three axes.
    Cubes,
    /// Layers of triangles, which slide along the three sides and from layer to layer. Columns are
    /// half a side wide. A triangle points up where its row and column add up to an even number,
    /// and only shifts that keep this are on the grid.
    Prisms,
}

pub(crate) const MOST_AXES: usize = 4;

impl Grid {
    /// One step along each axis.
    pub fn steps(self) -> &'static [Point] {
        match self {
            Self::Cubes => &[[1, 0, 0], [0, 1, 0], [0, 0, 1]],
            Self::Prisms => &[[0, 2, 0], [1, 1, 0], [1, -1, 0], [0, 0, 1]],
        }
    }

    /// The line along an axis that holds a cell, and the cell's place on it. A shift of the cell
    /// adds to both what this gives for the shift.
    pub(crate) fn project(self, axis: usize, point: Point) -> (i64, i64) {
        let [row, column, layer] = point.map(i64::from);
        let (major, minor, place) = match (self, axis) {
            (Self::Cubes, 0) => (column, layer, row),
            (Self::Cubes, 1) | (Self::Prisms, 0) => (row, layer, column),
            (Self::Prisms, 1) => ((column - row + 1).div_euclid(2), layer, row + column),
            (Self::Prisms, 2) => ((column + row).div_euclid(2), layer, row - column),
            _ => (row, column, layer),
        };
        ((major << 28) + minor, place)
    }

    /// How many places of its line a cell sweeps in one step.
    pub(crate) fn stride(self, axis: usize) -> i64 {
        self.project(axis, self.steps()[axis]).1
    }
}
