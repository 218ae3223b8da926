//! Pictures. Where opposites meet, a round head and a pointed tail join into one animal across
//! each edge; where equal labels meet, each edge colours its share of the piece.

use puzzle_model::{Canvas, Picture, Rgb};

use super::{Matching, Placed, Rules};
use crate::board::Corner;
use crate::labels::Label;

type Point = [f64; 2];

/// The length of an edge, in pixels.
const SQUARE: f64 = 110.0;
const TRIANGLE: f64 = 150.0;
const RIM: f64 = 34.0;
const RADIUS: f64 = 24.0;
const CARD: Rgb = Rgb::new(0xfffbf0);

/// An edge, as seen from one of its sides.
#[derive(Clone, Copy)]
struct Edge([Point; 2]);

impl Edge {
    fn length(self) -> f64 {
        let Self([[x, y], [end_x, end_y]]) = self;
        ((end_x - x) * (end_x - x) + (end_y - y) * (end_y - y)).sqrt()
    }

    fn direction(self) -> Point {
        [0, 1].map(|axis| (self.0[1][axis] - self.0[0][axis]) / self.length())
    }

    /// So many pixels along it from its middle, and away from it.
    fn at(self, along: f64, away: f64) -> Point {
        let [across, down] = self.direction();
        let [x, y] = [0, 1].map(|axis| (self.0[0][axis] + self.0[1][axis]) / 2.0);
        [x + along * across - away * down, y + along * down + away * across]
    }

    fn reversed(self) -> Self {
        Self([self.0[1], self.0[0]])
    }
}

struct Drawing<'a> {
    rules: &'a Rules,
    canvas: Canvas,
    scale: Point,
    margin: f64,
}

impl Matching {
    pub(crate) fn picture(&self, placed: &[Option<Placed<'_>>]) -> Picture {
        let Rules { board, rim, .. } = &self.rules;
        let scale = match board.sides {
            4 => [SQUARE; 2],
            _ => [TRIANGLE / 2.0, TRIANGLE * 3f64.sqrt() / 2.0],
        };
        let margin = if rim.is_some() { RIM } else { 6.0 };
        let [width, height] =
            [0, 1].map(|axis| board.extent()[axis] as f64 * scale[axis] + 2.0 * margin);
        let mut drawing =
            Drawing { rules: &self.rules, canvas: Canvas::new(width, height), scale, margin };
        let border: Vec<Point> = board.rim.iter().map(|&side| drawing.edge(side).0[0]).collect();
        drawing.canvas.shape(&[border], margin, Rgb::BOARD);
        for (&side, &label) in board.rim.iter().zip(rim.iter().flatten()) {
            let edge = drawing.edge(side).reversed();
            let (half, depth) = (edge.length() / 2.0, RIM - 10.0);
            let strip = [edge.0[0], edge.0[1], edge.at(half, depth), edge.at(-half, depth)];
            drawing.label(edge, label, &strip);
        }
        for (slot, placed) in placed.iter().enumerate() {
            if let Some(placed) = placed {
                drawing.piece(slot, placed);
            }
        }
        for slot in 0..placed.len() {
            let corners = drawing.corners(slot);
            drawing.outline(corners, 1.5, Rgb::DARK);
        }
        let centres = board.sweep().into_iter().map(|slot| drawing.centre(slot)).collect();
        Picture::from(drawing.canvas).with_cells(centres, RADIUS)
    }
}

impl Drawing<'_> {
    fn point(&self, corner: Corner) -> Point {
        [0, 1].map(|axis| self.margin + corner[axis] as f64 * self.scale[axis])
    }

    fn edge(&self, side: usize) -> Edge {
        Edge(self.rules.board.ends(side).map(|corner| self.point(corner)))
    }

    fn corners(&self, slot: usize) -> Vec<Point> {
        self.rules.board.corners_of(slot).iter().map(|&corner| self.point(corner)).collect()
    }

    fn outline(&mut self, mut corners: Vec<Point>, width: f64, colour: Rgb) {
        corners.push(corners[0]);
        self.canvas.line(&corners, width, colour);
    }

    fn centre(&self, slot: usize) -> Point {
        let corners = self.corners(slot);
        [0, 1].map(|axis| corners.iter().map(|at| at[axis]).sum::<f64>() / corners.len() as f64)
    }

    fn piece(&mut self, slot: usize, placed: &Placed<'_>) {
        let (corners, centre) = (self.corners(slot), self.centre(slot));
        self.canvas.shape(&[&corners], 0.0, CARD);
        for (side, &label) in self.rules.board.sides_of(slot).zip(placed.labels) {
            let edge = self.edge(side);
            self.label(edge, label, &[edge.0[0], edge.0[1], centre]);
        }
        let (disc, digits) = if placed.marked {
            // Inside the piece, so that an unmarked one among marked ones still shows.
            let inset = |at: &Point| [0, 1].map(|axis| at[axis] + (centre[axis] - at[axis]) * 0.05);
            self.outline(corners.iter().map(inset).collect(), 3.0, Rgb::MARK);
            (Rgb::MARK, Rgb::WHITE)
        } else {
            (CARD, Rgb::DARK.towards(CARD, 35))
        };
        self.canvas.disc(centre, 11.0, disc);
        self.canvas.label(centre, 11.0, 20.0, digits, &(placed.piece + 1).to_string());
    }

    /// Draws a label by an edge; `share` is what it may colour.
    fn label(&mut self, edge: Edge, label: Label, share: &[Point]) {
        let labels = &self.rules.labels;
        let name = &labels.names()[label];
        let colour = labels.colour(label);
        if labels.opposite {
            self.half_animal(edge, labels.is_head(label), colour);
        } else {
            self.canvas.shape(&[share], 0.2, colour);
        }
        let centre = edge.at(0.0, 11.0);
        if name.chars().count() == 1 {
            self.canvas.label(centre, 15.0, RADIUS, Rgb::DARK, name);
            let eyes: &[f64] = if labels.is_head(label) { &[-14.0, 14.0] } else { &[] };
            for &along in eyes {
                self.canvas.disc(edge.at(along, 11.0), 3.6, Rgb::WHITE);
                self.canvas.disc(edge.at(along, 11.8), 1.8, Rgb::DARK);
            }
        } else {
            let upright = if edge.direction()[0] < 0.0 { edge.reversed() } else { edge };
            self.canvas.turned(centre, upright.direction(), |canvas| {
                canvas.label([0.0; 2], 13.0, 0.65 * edge.length(), Rgb::DARK, name);
            });
        }
    }

    fn half_animal(&mut self, edge: Edge, is_head: bool, colour: Rgb) {
        // Points of a half circle without sines, whose last digits vary between machines.
        let arc = (-8..=8).map(|step| {
            let t = f64::from(step) / 8.0;
            edge.at(-RADIUS * 2.0 * t / (1.0 + t * t), RADIUS * (1.0 - t * t) / (1.0 + t * t))
        });
        let tail = [edge.at(RADIUS, 0.0), edge.at(0.0, 1.25 * RADIUS), edge.at(-RADIUS, 0.0)];
        let (border, fill) = match is_head {
            true => (arc.collect(), colour),
            false => (tail.to_vec(), colour.towards(Rgb::WHITE, 50)),
        };
        self.canvas.shape(&[&border], 0.0, fill);
        self.canvas.line(&border, 1.2, colour.towards(Rgb::DARK, 45));
    }
}
