//! A solid solution in three dimensions: whole, and with its pieces drawn apart.

use puzzle_model::{Canvas, Picture, Rgb};

use super::Layout;
use super::scene::{Frame, Paint, Pixel, SPACING, Scene, plus};

const LABEL_HEIGHT: f64 = 20.0;
/// More pieces than this make no picture that anyone could build from.
const MOST_PIECES_APART: usize = 300;

impl Layout<'_> {
    /// The whole, and the pieces apart with their `labels`. Without pieces there is no view.
    pub(crate) fn views(&self, colours: &[Rgb], labels: &[String]) -> Vec<Canvas> {
        if self.pieces.is_empty() {
            return Vec::new();
        }
        let scene = self.scene(0..self.pieces.len());
        let frame = scene.frame();
        let (mut whole, origin) = frame.canvas();
        scene.paint(|piece| self.paint(piece, colours), true, origin, &mut whole);
        let is_few = self.pieces.len() <= MOST_PIECES_APART;
        let apart = is_few.then(|| self.exploded(frame.middle(), colours, labels));
        [whole].into_iter().chain(apart).collect()
    }

    /// The board alone, for a grid whose layers would tell nothing.
    pub(crate) fn bare_solid(&self) -> Picture {
        let points = self.board.points();
        let scene = Scene::new(self.board.lattice(), points.iter().map(|&at| (at, 0))).zoomed(2.0);
        let (mut canvas, origin) = scene.frame().canvas();
        scene.paint(|_| Paint { colour: Rgb::BOARD, is_marked: false }, true, origin, &mut canvas);
        let centres = points.iter().map(|&point| plus(origin, scene.centre(point)));
        Picture::from(canvas).with_cells(centres.collect(), 6.0)
    }

    fn scene(&self, pieces: impl Iterator<Item = usize>) -> Scene {
        let cells = pieces.flat_map(|n| self.pieces[n].cells.iter().map(move |&cell| (cell, n)));
        Scene::new(
            self.board.lattice(),
            cells.map(|(cell, piece)| (self.board.points()[cell], piece)),
        )
    }

    fn paint(&self, piece: usize, colours: &[Rgb]) -> Paint {
        Paint { colour: colours[piece], is_marked: self.pieces[piece].marked }
    }

    /// Each piece keeps its attitude, and moves out from the `middle` until it hides no other.
    fn exploded(&self, middle: Pixel, colours: &[Rgb], labels: &[String]) -> Canvas {
        let scenes = Vec::from_iter((0..self.pieces.len()).map(|piece| self.scene(piece..=piece)));
        let frames = scenes.iter().map(|scene| {
            let Frame { least, most } = scene.frame();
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
            scenes[piece].paint(
                |own| self.paint(own, colours),
                true,
                plus(origin, by),
                &mut canvas,
            );
            let below = plus(origin, [frame.middle()[0], frame.most[1] - LABEL_HEIGHT / 2.0]);
            canvas.label(below, 14.0, frame.most[0] - frame.least[0], Rgb::DARK, &labels[piece]);
        }
        canvas
    }
}
