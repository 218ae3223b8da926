//! Pieces as rounded, coloured shapes, with the layers of a solid side by side.

mod polygons;

use puzzle_model::{Canvas, Picture, Rgb};

use self::polygons::Scale;
use super::{Layout, Piece};
use crate::board::Board;
use crate::lattice::{Lattice, Point, shifted};

/// The side of a cell, in pixels.
pub(crate) const CELL: f64 = 48.0;
const BORDER: f64 = 6.0;
const LAYER_GAP: f64 = 30.0;
const LAYER_TITLE: f64 = 24.0;
/// From a cell's side to the square whose growth by a rounding makes the piece.
const INSET: f64 = 9.0;

/// A picture of a layout, for a family to put its pips or labels on.
pub(crate) struct Drawing<'a> {
    board: &'a Board,
    /// For hexagons and triangles.
    scale: Option<Scale>,
    pub(crate) canvas: Canvas,
}

impl<'a> Drawing<'a> {
    pub(crate) fn new(layout: &Layout<'a>, colours: &[Rgb]) -> Self {
        let board = layout.board;
        if board.lattice().is_staggered() {
            let scale = Scale::new(board);
            return Self { board, scale: Some(scale), canvas: scale.draw(layout, colours) };
        }
        let [rows, columns, layers] = board.size().map(|side| side as f64);
        let width = layers * (columns * CELL + LAYER_GAP) - LAYER_GAP + 2.0 * BORDER;
        let height = rows * CELL + 2.0 * BORDER + if board.is_flat() { 0.0 } else { LAYER_TITLE };
        let mut drawing = Self { board, scale: None, canvas: Canvas::new(width, height) };
        let tray = drawing.squares(0..board.points().len(), |_| true);
        drawing.canvas.shape(&tray, INSET + BORDER - 1.0, Rgb::BOARD);
        for (index, (piece, &colour)) in layout.pieces.iter().zip(colours).enumerate() {
            let holds = |cell| layout.owners[cell] == Some(index);
            match board.lattice() {
                Lattice::Sphere => drawing.balls(piece, holds, colour),
                _ => drawing.piece(piece, holds, colour),
            }
        }
        for layer in (0..layers as i32).filter(|_| !board.is_flat()) {
            let [left, _] = drawing.centre([0, 0, layer]);
            let at = [left + (columns - 1.0) * CELL / 2.0, height - LAYER_TITLE / 2.0 + 2.0];
            let title = format!("layer {}", layer + 1);
            drawing.canvas.label(at, 14.0, columns * CELL + LAYER_GAP, Rgb::DARK, &title);
        }
        drawing
    }

    pub(crate) fn finish(self) -> Picture {
        let centres = self.board.points().iter().map(|&point| self.centre(point)).collect();
        let radius = if self.board.lattice() == Lattice::Triangle { 0.35 } else { 0.42 } * CELL;
        Picture::from(self.canvas).with_cells(centres, radius)
    }

    pub(crate) fn label(&mut self, cell: usize, text: &str) {
        let room = if self.board.lattice() == Lattice::Triangle { 0.65 } else { 0.85 } * CELL;
        self.canvas.label(self.centre(self.board.points()[cell]), 18.0, room, Rgb::DARK, text);
    }

    /// Shows where a cell is, on a board with no pieces.
    pub(crate) fn point(&mut self, cell: usize) {
        self.canvas.disc(
            self.centre(self.board.points()[cell]),
            2.5,
            Rgb::BOARD.towards(Rgb::DARK, 35),
        );
    }

    /// Shows the colour of a cell, above any label.
    pub(crate) fn dot(&mut self, cell: usize, colour: Rgb) {
        let [x, y] = self.centre(self.board.points()[cell]);
        self.canvas.disc([x, y - 14.0], 5.0, Rgb::DARK);
        self.canvas.disc([x, y - 14.0], 4.2, colour);
    }

    pub(crate) fn centre(&self, point: Point) -> [f64; 2] {
        if let Some(scale) = self.scale {
            let [x, y] = self.board.lattice().centre(point);
            return scale.pixel([x + self.board.beside(point[2]), y]);
        }
        let [row, column, layer] = point.map(f64::from);
        let left = layer * (self.board.size()[1] as f64 * CELL + LAYER_GAP);
        [BORDER + left + (column + 0.5) * CELL, BORDER + (row + 0.5) * CELL]
    }

    fn piece(&mut self, piece: &Piece, holds: impl Fn(usize) -> bool, colour: Rgb) {
        let squares = self.squares(piece.cells.iter().copied(), holds);
        let (edge, thickness) = edge(piece, colour);
        self.canvas.shape(&squares, INSET - 1.5, edge);
        self.canvas.shape(&squares, INSET - 1.5 - thickness, colour);
    }

    /// Joined by rods where they touch within a layer.
    fn balls(&mut self, piece: &Piece, holds: impl Fn(usize) -> bool, colour: Rgb) {
        let points = || piece.cells.iter().map(|&cell| self.board.points()[cell]);
        let pairs = points().flat_map(|at| [[1, 0, 0], [0, 1, 0]].map(|by| [at, shifted(at, by)]));
        let joined = pairs.filter(|pair| self.board.cell_at(pair[1]).is_some_and(&holds));
        let rods = Vec::from_iter(joined.map(|pair| pair.map(|at| self.centre(at))));
        let centres = Vec::from_iter(points().map(|at| self.centre(at)));
        let (edge, thickness) = edge(piece, colour);
        for (paint, inset) in [(edge, 0.0), (colour, thickness)] {
            self.canvas.lines(&rods, CELL / 2.5 - 2.0 * inset, paint);
            centres.iter().for_each(|&at| self.canvas.disc(at, CELL / 2.0 - 2.0 - inset, paint));
        }
    }

    /// Rectangles that join the inset squares of these cells wherever they are neighbours.
    fn squares(
        &self,
        cells: impl Iterator<Item = usize>,
        holds: impl Fn(usize) -> bool,
    ) -> Vec<[[f64; 2]; 4]> {
        let mut rectangles = Vec::new();
        for point in cells.map(|cell| self.board.points()[cell]) {
            let has = |step| self.board.cell_at(shifted(point, step)).is_some_and(&holds);
            let (right, down) = (has([0, 1, 0]), has([1, 0, 0]));
            let is_inside = has([0, -1, 0]) || has([-1, 0, 0]);
            let spans: &[[f64; 2]] = match (right, down) {
                (true, true) if has([1, 1, 0]) => &[[CELL, CELL]],
                (true, true) => &[[CELL, 0.0], [0.0, CELL]],
                (true, false) => &[[CELL, 0.0]],
                (false, true) => &[[0.0, CELL]],
                (false, false) if is_inside => &[],
                (false, false) => &[[0.0, 0.0]],
            };
            let ([x, y], half) = (self.centre(point), CELL / 2.0 - INSET);
            for [across, down] in spans {
                let (left, top, right, bottom) =
                    (x - half, y - half, x + half + across, y + half + down);
                rectangles.push([[left, top], [right, top], [right, bottom], [left, bottom]]);
            }
        }
        rectangles
    }
}

/// The colour and the thickness of a piece's outline.
fn edge(piece: &Piece, colour: Rgb) -> (Rgb, f64) {
    if piece.marked { (Rgb::MARK, 4.0) } else { (colour.towards(Rgb::DARK, 45), 1.5) }
}
