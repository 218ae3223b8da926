//! Pieces of hexagons or triangles, drawn in their true shapes.

use puzzle_model::{Canvas, Rgb};

use super::CELL;
use crate::board::Board;
use crate::cover::Layout;
use crate::lattice::{Lattice, Point, Spot};

const BORDER: f64 = 8.0;

/// From the spots of a lattice to pixels.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    least: Spot,
    most: Spot,
    column: f64,
}

/// With the layers side by side.
fn sides(board: &Board, point: Point) -> impl Iterator<Item = (Point, [Spot; 2])> {
    let right = board.beside(point[2]);
    board
        .lattice()
        .sides(point)
        .map(move |(beyond, ends)| (beyond, ends.map(|[x, y]| [x + right, y])))
}

impl Scale {
    pub(super) fn new(board: &Board) -> Self {
        let lattice = board.lattice();
        let corners = |axis: usize| {
            let sides = board.points().iter().flat_map(move |&point| sides(board, point));
            sides.map(move |(_, [start, _])| start[axis])
        };
        let least = [0, 1].map(|axis| corners(axis).min().unwrap_or(0));
        let most = [0, 1].map(|axis| corners(axis).max().unwrap_or(0));
        Self { least, most, column: CELL * if lattice == Lattice::Hexagon { 0.55 } else { 0.7 } }
    }

    pub(super) fn pixel(self, spot: Spot) -> [f64; 2] {
        let [x, y] = [0, 1].map(|axis| f64::from(spot[axis] - self.least[axis]) * self.column);
        [BORDER + x, BORDER + y / 3_f64.sqrt()]
    }

    pub(super) fn draw(self, layout: &Layout<'_>, colours: &[Rgb]) -> Canvas {
        let (board, [width, height]) = (layout.board, self.pixel(self.most));
        let sides = |cell: usize| sides(board, board.points()[cell]);
        let polygon = |cell| Vec::from_iter(sides(cell).map(|(_, [start, _])| self.pixel(start)));
        let mut canvas = Canvas::new(width + BORDER, height + BORDER);
        let tray: Vec<_> = (0..board.points().len()).map(polygon).collect();
        canvas.shape(&tray, BORDER - 2.0, Rgb::BOARD);
        for (piece, &colour) in layout.pieces.iter().zip(colours) {
            let polygons: Vec<_> = piece.cells.iter().map(|&cell| polygon(cell)).collect();
            canvas.shape(&polygons, 0.3, colour);
            canvas.lines(&polygons, 0.8, colour.towards(Rgb::DARK, 14));
        }
        for (is_marked, width, colour) in [(false, 2.0, Rgb::DARK), (true, 4.0, Rgb::MARK)] {
            let pieces = layout.pieces.iter().enumerate().filter(|(_, p)| p.marked == is_marked);
            for (index, piece) in pieces {
                let is_own = |cell: usize| layout.owners[cell] == Some(index);
                let outline = (piece.cells.iter().flat_map(|&cell| sides(cell)))
                    .filter(|&(beyond, _)| !board.cell_at(beyond).is_some_and(is_own))
                    .map(|(_, ends)| ends.map(|end| self.pixel(end)));
                canvas.lines(&Vec::from_iter(outline), width, colour);
            }
        }
        canvas
    }
}
