//! A solid solution in three dimensions: whole, and with its pieces drawn apart.
//!
//! The eye is above the last layer, in front of the last row and right of the last column. So cubes
//! that are painted in the order of their layers, rows and columns hide each other rightly.

use puzzle_model::{Canvas, Rgb};

use super::Layout;
use crate::lattice::{Point, shifted};

/// What one step along each axis is on the page.
const AXES: [[f64; 2]; 3] = [[-13.0, 10.5], [22.0, 6.0], [0.0, -22.5]];
/// How much darker the face that looks along each axis is, in percent.
const SHADES: [u8; 3] = [14, 30, 0];
const SPACING: f64 = 12.0;
const LABEL_HEIGHT: f64 = 20.0;
/// More pieces than this make no picture that anyone could build from.
const MOST_PIECES_APART: usize = 300;

type Pixel = [f64; 2];

/// A rectangle on the page.
#[derive(Clone, Copy)]
struct Frame {
    least: Pixel,
    most: Pixel,
}

impl Frame {
    fn around(pixels: impl Iterator<Item = Pixel>) -> Self {
        let nothing = Self { least: [f64::INFINITY; 2], most: [f64::NEG_INFINITY; 2] };
        pixels.fold(nothing, |Self { least, most }, [x, y]| Self {
            least: [least[0].min(x), least[1].min(y)],
            most: [most[0].max(x), most[1].max(y)],
        })
    }

    fn of_cubes(points: impl Iterator<Item = Point>) -> Self {
        let corners = |at| (0..8).map(move |bits| shifted(at, [0, 1, 2].map(|n| bits >> n & 1)));
        Self::around(points.flat_map(corners).map(project))
    }

    fn middle(self) -> Pixel {
        [0, 1].map(|axis| (self.least[axis] + self.most[axis]) / 2.0)
    }

    fn moved(self, by: Pixel) -> Self {
        Self { least: plus(self.least, by), most: plus(self.most, by) }
    }

    fn is_near(self, other: Self) -> bool {
        let reaches = |a: Self, b: Self| (0..2).all(|axis| a.most[axis] + SPACING > b.least[axis]);
        reaches(self, other) && reaches(other, self)
    }

    /// An empty canvas for it, and the shift that brings it onto that.
    fn canvas(self) -> (Canvas, Pixel) {
        let origin = self.least.map(|least| SPACING - least);
        let [width, height] = plus(self.most, origin);
        (Canvas::new(width + SPACING, height + SPACING), origin)
    }
}

fn plus(a: Pixel, b: Pixel) -> Pixel {
    [a[0] + b[0], a[1] + b[1]]
}

fn project(point: Point) -> Pixel {
    [0, 1].map(|on| (0..3).map(|axis| f64::from(point[axis]) * AXES[axis][on]).sum())
}

fn step(axis: usize, length: i32) -> Point {
    std::array::from_fn(|other| if other == axis { length } else { 0 })
}

impl Layout<'_> {
    /// The whole, and the pieces apart with their `labels`. Without pieces there is no view.
    pub(crate) fn views(&self, colours: &[Rgb], labels: &[String]) -> Vec<Canvas> {
        if self.pieces.is_empty() {
            return Vec::new();
        }
        let cells: Vec<_> = self.pieces.iter().flat_map(|piece| &piece.cells).copied().collect();
        let frame = self.frame(&cells);
        let (mut whole, origin) = frame.canvas();
        self.paint(&cells, |_| true, colours, origin, &mut whole);
        let is_few = self.pieces.len() <= MOST_PIECES_APART;
        let apart = is_few.then(|| self.exploded(frame.middle(), colours, labels));
        [whole].into_iter().chain(apart).collect()
    }

    fn frame(&self, cells: &[usize]) -> Frame {
        Frame::of_cubes(cells.iter().map(|&cell| self.board.points()[cell]))
    }

    /// Each piece keeps its attitude, and moves out from the `middle` until it hides no other.
    fn exploded(&self, middle: Pixel, colours: &[Rgb], labels: &[String]) -> Canvas {
        let frames = self.pieces.iter().map(|piece| {
            let Frame { least, most } = self.frame(&piece.cells);
            Frame { least, most: plus(most, [0.0, LABEL_HEIGHT]) }
        });
        let frames: Vec<Frame> = frames.collect();
        let offset = |piece: usize| {
            let [x, y] = frames[piece].middle();
            [x - middle[0], y - LABEL_HEIGHT / 2.0 - middle[1]]
        };
        let length = |[x, y]: Pixel| (x * x + y * y).sqrt();
        let mut order: Vec<usize> = (0..frames.len()).collect();
        order.sort_by(|&a, &b| length(offset(a)).total_cmp(&length(offset(b))));
        let mut placed: Vec<(usize, Pixel, Frame)> = Vec::new();
        for piece in order {
            let outwards = Some(offset(piece)).filter(|&by| length(by) > 1.0).unwrap_or([1.0, 0.0]);
            let (stride, mut by) =
                (outwards.map(|part| SPACING * part / length(outwards)), [0.0; 2]);
            while placed.iter().any(|&(_, _, other)| frames[piece].moved(by).is_near(other)) {
                by = plus(by, stride);
            }
            placed.push((piece, by, frames[piece].moved(by)));
        }
        let corners = placed.iter().flat_map(|(_, _, frame)| [frame.least, frame.most]);
        let (mut canvas, origin) = Frame::around(corners).canvas();
        for (piece, by, frame) in placed {
            let cells = &self.pieces[piece].cells;
            self.paint(cells, |other| other == piece, colours, plus(origin, by), &mut canvas);
            let below = plus(origin, [frame.middle()[0], frame.most[1] - LABEL_HEIGHT / 2.0]);
            canvas.label(below, 14.0, frame.most[0] - frame.least[0], Rgb::DARK, &labels[piece]);
        }
        canvas
    }

    /// Paints the faces of these cells that no piece which `is_shown` covers.
    fn paint(
        &self,
        cells: &[usize],
        is_shown: impl Fn(usize) -> bool,
        colours: &[Rgb],
        origin: Pixel,
        canvas: &mut Canvas,
    ) {
        let owner = |at| self.owners[self.board.cell_at(at)?].filter(|&piece| is_shown(piece));
        let mut points: Vec<_> = cells.iter().map(|&cell| self.board.points()[cell]).collect();
        points.sort_unstable_by_key(|&point| self.board.place(point));
        for (point, axis) in points.into_iter().flat_map(|point| [0, 1, 2].map(|n| (point, n))) {
            let front = shifted(point, step(axis, 1));
            let (Some(piece), None) = (owner(point), owner(front)) else { continue };
            let (u, v) = ((axis + 1) % 3, (axis + 2) % 3);
            let corner = |[i, j]: [i32; 2]| {
                plus(origin, project(shifted(shifted(front, step(u, i)), step(v, j))))
            };
            let face = [[0, 0], [1, 0], [1, 1], [0, 1]].map(corner);
            let colour = colours[piece].towards(Rgb::DARK, SHADES[axis]);
            canvas.shape(&[face], 0.2, colour);
            let edge = |side: usize| [face[side], face[(side + 1) % 4]];
            let goes_on = |&side: &usize| {
                let by = [step(v, -1), step(u, 1), step(v, 1), step(u, -1)][side];
                owner(shifted(point, by)) == Some(piece) && owner(shifted(front, by)).is_none()
            };
            let (inner, outer): (Vec<_>, Vec<_>) = (0..4).partition(goes_on);
            let edges = |sides: Vec<usize>| Vec::from_iter(sides.into_iter().map(edge));
            canvas.lines(&edges(inner), 0.6, colour.towards(Rgb::DARK, 22));
            let is_marked = self.pieces[piece].marked;
            let (width, outline) = if is_marked { (2.4, Rgb::MARK) } else { (1.3, Rgb::DARK) };
            canvas.lines(&edges(outer), width, outline);
        }
    }
}
