//! The cells to be covered, within a box of rows, columns and layers.

/// Row, column and layer, each counted from 0.
pub(crate) type Point = [i32; 3];

/// The steps to a neighbour, those within a layer first.
pub(crate) const STEPS: [Point; 6] =
    [[-1, 0, 0], [1, 0, 0], [0, -1, 0], [0, 1, 0], [0, 0, -1], [0, 0, 1]];

/// The most places in a board's box, cells or not.
pub(crate) const MOST_CELLS: usize = 1_000_000;

/// Cells are numbered in a sweep along the longest side, which keeps the frontier of a search,
/// and with it the number of distinct residues, small.
#[derive(Clone, Debug)]
pub(crate) struct Board {
    size: [usize; 3],
    /// The axes, longest first.
    sweep: [usize; 3],
    points: Vec<Point>,
    /// The cell at each place of the box, in reading order.
    cells: Vec<Option<u32>>,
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

pub(crate) fn shifted(point: Point, by: Point) -> Point {
    std::array::from_fn(|axis| point[axis] + by[axis])
}

impl Board {
    /// The points must be distinct and inside the box, and the box within the limit.
    pub(crate) fn new(size: [usize; 3], points: impl Iterator<Item = Point>) -> Self {
        let mut sweep = [0, 1, 2];
        sweep.sort_by_key(|&axis| std::cmp::Reverse(size[axis]));
        let cells = vec![None; size.iter().product()];
        let mut board = Self { size, sweep, points: Vec::new(), cells };
        let mut points: Vec<Point> = points.collect();
        points.sort_unstable_by_key(|&point| board.sweep_key(point));
        for (cell, &point) in points.iter().enumerate() {
            let place = board.place(point);
            board.cells[place] = Some(cell as u32);
        }
        Self { points, ..board }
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
        STEPS.into_iter().filter_map(move |step| self.cell_at(shifted(self.points[cell], step)))
    }

    /// A cell's name in the matrix.
    pub(crate) fn item_name(&self, cell: usize) -> String {
        let [row, column, layer] = shifted(self.points[cell], [1; 3]);
        if self.is_flat() { format!("r{row}c{column}") } else { format!("r{row}c{column}z{layer}") }
    }

    /// A cell's place in a message.
    pub(crate) fn describe(&self, cell: usize) -> String {
        let [row, column, layer] = shifted(self.points[cell], [1; 3]);
        let layer = if self.is_flat() { String::new() } else { format!(", layer {layer}") };
        format!("row {row}, column {column}{layer}")
    }
}
