//! The cells to be covered, within a box of rows, columns and layers.

use crate::lattice::{Lattice, Point, shifted};

/// The most places in a board's box, cells or not.
pub(crate) const MOST_CELLS: usize = 1_000_000;

/// Whether a solution covers a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Need {
    Covered,
    /// It may stay empty, as a *gap*.
    Optional,
    /// It stays empty, and is no gap.
    Left,
}

/// Cells are numbered in a sweep along the longest side, which keeps the frontier of a search,
/// and with it the number of distinct residues, small.
#[derive(Clone, Debug)]
pub(crate) struct Board {
    lattice: Lattice,
    size: [usize; 3],
    /// The axes, longest first.
    sweep: [usize; 3],
    points: Vec<Point>,
    /// The cell at each place of the box, in reading order.
    cells: Vec<Option<u32>>,
    needs: Vec<Need>,
    /// The least and the most.
    gaps: (usize, usize),
    /// The first column with a cell. Among hexagons and triangles it can be 1, and is shown as 0.
    margin: i32,
}

/// The number of places in a box, if it is within the limit.
pub(crate) fn volume(size: [usize; 3]) -> Option<usize> {
    size.into_iter().try_fold(1, usize::checked_mul).filter(|&places| places <= MOST_CELLS)
}

/// Every place of a box in reading order: layer by layer, and row by row in each.
pub(crate) fn places(size: [usize; 3]) -> impl Iterator<Item = Point> {
    let [rows, columns, layers] = size.map(|side| side as i32);
    (0..layers).flat_map(move |layer| {
        (0..rows).flat_map(move |row| (0..columns).map(move |column| [row, column, layer]))
    })
}

impl Board {
    /// A board of squares or cubes.
    pub(crate) fn new(size: [usize; 3], points: impl Iterator<Item = Point>) -> Self {
        Self::on(Lattice::Square, size, points)
    }

    /// The points must be distinct and inside the box, and the box within the limit.
    pub(crate) fn on(
        lattice: Lattice,
        size: [usize; 3],
        points: impl Iterator<Item = Point>,
    ) -> Self {
        let mut sweep = [0, 1, 2];
        let is_staggered = lattice.is_staggered();
        let length = |axis: usize| if is_staggered && axis == 1 { size[1] / 2 } else { size[axis] };
        sweep.sort_by_key(|&axis| std::cmp::Reverse(length(axis)));
        let cells = vec![None; size.iter().product()];
        let mut points: Vec<Point> = points.collect();
        let margin = i32::from(is_staggered && points.iter().all(|point| point[1] > 0));
        let (needs, gaps) = (vec![Need::Covered; points.len()], (0, 0));
        let mut board =
            Self { lattice, size, sweep, points: Vec::new(), cells, needs, gaps, margin };
        points.sort_unstable_by_key(|&point| board.sweep_key(point));
        for (cell, &point) in points.iter().enumerate() {
            let place = board.place(point);
            board.cells[place] = Some(cell as u32);
        }
        Self { points, ..board }
    }

    pub(crate) fn lattice(&self) -> Lattice {
        self.lattice
    }

    pub(crate) fn need(&self, cell: usize) -> Need {
        self.needs[cell]
    }

    pub(crate) fn set_need(&mut self, cell: usize, need: Need) {
        self.needs[cell] = need;
    }

    pub(crate) fn number_of(&self, need: Need) -> usize {
        self.needs.iter().filter(|&&own| own == need).count()
    }

    /// The least and the most gaps.
    pub(crate) fn gaps(&self) -> (usize, usize) {
        self.gaps
    }

    pub(crate) fn set_gaps(&mut self, least: usize, most: usize) {
        self.gaps = (least, most);
    }

    pub(crate) fn has_gaps(&self) -> bool {
        self.gaps.1 > 0
    }

    /// Whether every cell must be covered.
    pub(crate) fn is_full(&self) -> bool {
        self.needs.iter().all(|&need| need == Need::Covered)
    }

    pub(crate) fn size(&self) -> [usize; 3] {
        self.size
    }

    pub(crate) fn is_flat(&self) -> bool {
        self.size[2] == 1
    }

    /// The point of each cell.
    pub(crate) fn points(&self) -> &[Point] {
        &self.points
    }

    /// Orders points as cells are numbered.
    pub(crate) fn sweep_key(&self, point: Point) -> Point {
        self.sweep.map(|axis| point[axis])
    }

    /// The position in reading order of a point inside the box.
    pub(crate) fn place(&self, point: Point) -> usize {
        let [row, column, layer] = point.map(|coordinate| coordinate as usize);
        (layer * self.size[0] + row) * self.size[1] + column
    }

    pub(crate) fn cell_at(&self, point: Point) -> Option<usize> {
        let inside = (0..3).all(|axis| (0..self.size[axis] as i32).contains(&point[axis]));
        if inside { self.cells[self.place(point)].map(|cell| cell as usize) } else { None }
    }

    /// The cells that share a side with this one.
    pub(crate) fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> {
        self.lattice.around(self.points[cell]).filter_map(|point| self.cell_at(point))
    }

    /// How far the columns of a layer of hexagons or triangles lie from those of the first, side by side.
    pub(crate) fn beside(&self, layer: i32) -> i32 {
        layer * (self.size[1] as i32 + 3)
    }

    /// A cell's point as the user sees it.
    pub(crate) fn shown(&self, cell: usize) -> Point {
        shifted(self.points[cell], [0, -self.margin, 0])
    }

    /// A cell's name in the matrix.
    pub(crate) fn item_name(&self, cell: usize) -> String {
        let [row, column, layer] = shifted(self.shown(cell), [1; 3]);
        if self.is_flat() { format!("r{row}c{column}") } else { format!("r{row}c{column}z{layer}") }
    }

    /// A cell's place in a message.
    pub(crate) fn describe(&self, cell: usize) -> String {
        let [row, column, layer] = shifted(self.shown(cell), [1; 3]);
        let layer = if self.is_flat() { String::new() } else { format!(", layer {layer}") };
        format!("row {row}, column {column}{layer}")
    }
}
