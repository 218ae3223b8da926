//! Cells in three dimensions, painted from the back to the front.
//!
//! The eye is above the last layer, in front of the last row and right of the last column.

use std::collections::{HashMap, HashSet};

use puzzle_model::{Canvas, Rgb};

use crate::lattice::{Corner, Face, Lattice, Point, Vector, dot};

/// What one cell along each axis is on the page.
const AXES: [[f64; 2]; 3] = [[-13.0, 10.5], [22.0, 6.0], [0.0, -22.5]];
const TO_EYE: Vector = [22.0, 13.0, 13.73];
/// How much darker a face is that looks along each axis, and against it, in percent.
const SHADES: [[f64; 2]; 3] = [[14.0, 44.0], [30.0, 6.0], [0.0, 50.0]];
const BALL_RADIUS: f64 = 12.7;
pub(super) const SPACING: f64 = 12.0;

pub(super) type Pixel = [f64; 2];

pub(super) fn plus(a: Pixel, b: Pixel) -> Pixel {
    [a[0] + b[0], a[1] + b[1]]
}

/// A rectangle on the page.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub(super) least: Pixel,
    pub(super) most: Pixel,
}

impl Frame {
    pub(super) fn around(pixels: impl Iterator<Item = Pixel>) -> Self {
        let nothing = Self { least: [f64::INFINITY; 2], most: [f64::NEG_INFINITY; 2] };
        pixels.fold(nothing, |Self { least, most }, [x, y]| Self {
            least: [least[0].min(x), least[1].min(y)],
            most: [most[0].max(x), most[1].max(y)],
        })
    }

    pub(super) fn middle(self) -> Pixel {
        [0, 1].map(|axis| (self.least[axis] + self.most[axis]) / 2.0)
    }

    pub(super) fn moved(self, by: Pixel) -> Self {
        Self { least: plus(self.least, by), most: plus(self.most, by) }
    }

    pub(super) fn is_near(self, other: Self) -> bool {
        let reaches = |a: Self, b: Self| (0..2).all(|axis| a.most[axis] + SPACING > b.least[axis]);
        reaches(self, other) && reaches(other, self)
    }

    /// An empty canvas for it, and the shift that brings it onto that.
    pub(super) fn canvas(self) -> (Canvas, Pixel) {
        let origin = self.least.map(|least| SPACING - least);
        let [width, height] = plus(self.most, origin);
        (Canvas::new(width + SPACING, height + SPACING), origin)
    }
}

/// How the cells of one piece are painted.
#[derive(Clone, Copy)]
pub(super) struct Paint {
    pub(super) colour: Rgb,
    pub(super) is_marked: bool,
}

pub(super) struct Scene {
    lattice: Lattice,
    /// From the back to the front, each with its piece.
    cells: Vec<(Point, usize)>,
    zoom: f64,
}

impl Scene {
    pub(super) fn new(lattice: Lattice, cells: impl Iterator<Item = (Point, usize)>) -> Self {
        let mut cells = Vec::from_iter(cells);
        // The parts of a cube are sorted only among themselves.
        let depth = |point: Point| {
            let cube = point.map(|at| f64::from(at.div_euclid(lattice.period())));
            let cube = if lattice.is_tetrahedral() { dot(cube, TO_EYE) } else { 0.0 };
            (
                [cube, dot(lattice.middle(point), TO_EYE)]
                    .map(|depth| (1e3 * depth).round() as i64),
                point,
            )
        };
        cells.sort_by_cached_key(|&(point, _)| depth(point));
        Self { lattice, cells, zoom: if lattice == Lattice::Square { 1.0 } else { 1.5 } }
    }

    pub(super) fn zoomed(self, by: f64) -> Self {
        Self { zoom: by * self.zoom, ..self }
    }

    fn project(&self, position: Vector) -> Pixel {
        [0, 1].map(|on| self.zoom * dot(position, AXES.map(|axis| axis[on])))
    }

    fn pixel(&self, corner: Corner) -> Pixel {
        self.project(self.lattice.position(corner))
    }

    pub(super) fn centre(&self, point: Point) -> Pixel {
        self.project(self.lattice.middle(point))
    }

    pub(super) fn frame(&self) -> Frame {
        let points = self.cells.iter().map(|&(point, _)| point);
        if self.lattice == Lattice::Sphere {
            let reach = [-1.0, 1.0].map(|way| [way * self.zoom * BALL_RADIUS; 2]);
            return Frame::around(points.flat_map(|at| reach.map(|by| plus(self.centre(at), by))));
        }
        let faces = points.flat_map(|point| self.lattice.faces(point));
        Frame::around(faces.flat_map(|face| face.corners).map(|corner| self.pixel(corner)))
    }

    /// Paints the faces that no cell covers. The lines between the cells of a piece are `detail`.
    pub(super) fn paint(
        &self,
        paint: impl Fn(usize) -> Paint,
        detail: bool,
        origin: Pixel,
        canvas: &mut Canvas,
    ) {
        let outline = |is_marked| if is_marked { (2.4, Rgb::MARK) } else { (1.3, Rgb::DARK) };
        for &(point, piece) in self.cells.iter().filter(|_| self.lattice == Lattice::Sphere) {
            let (Paint { colour, is_marked }, at) =
                (paint(piece), plus(origin, self.centre(point)));
            let ((width, edge), radius) = (outline(is_marked), self.zoom * BALL_RADIUS);
            canvas.disc(at, radius, edge);
            canvas.disc(at, radius - width, colour.towards(Rgb::DARK, 14));
            canvas.disc(plus(at, [-0.15 * radius; 2]), 0.65 * radius, colour);
        }
        let (faces, mut edges) = (self.visible_faces(), HashMap::new());
        for (face, piece) in &faces {
            edges.extend(face.edges().map(|edge| ((edge, *piece), face.normal(self.lattice))));
        }
        for (face, piece) in &faces {
            let (Paint { colour, is_marked }, normal) = (paint(*piece), face.normal(self.lattice));
            let shade = normal
                .iter()
                .zip(SHADES)
                .map(|(part, by)| part * part * by[usize::from(*part < 0.0)]);
            let colour = colour.towards(Rgb::DARK, shade.sum::<f64>().round() as u8);
            let pixel = |corner: Corner| plus(origin, self.pixel(corner));
            canvas.shape(&[Vec::from_iter(face.corners.iter().copied().map(pixel))], 0.2, colour);
            let goes_on = |&[from, to]: &[Corner; 2]| {
                edges.get(&([to, from], *piece)).is_some_and(|&next| dot(next, normal) > 0.999)
            };
            let (inner, outer): (Vec<_>, Vec<_>) = face.edges().partition(goes_on);
            let lines =
                |edges: Vec<[Corner; 2]>| Vec::from_iter(edges.iter().map(|edge| edge.map(pixel)));
            if detail && !self.lattice.is_tetrahedral() {
                canvas.lines(&lines(inner), 0.6, colour.towards(Rgb::DARK, 22));
            }
            let (width, edge) = outline(is_marked);
            canvas.lines(&lines(outer), width, edge);
        }
    }

    fn visible_faces(&self) -> Vec<(Face, usize)> {
        let filled: HashSet<Point> = self.cells.iter().map(|&(point, _)| point).collect();
        let is_open = |point| self.lattice.around(point).any(|beyond| !filled.contains(&beyond));
        let is_visible = |face: &Face| {
            !filled.contains(&face.beyond) && dot(face.normal(self.lattice), TO_EYE) > 0.0
        };
        let mut faces = Vec::new();
        for &(point, piece) in self.cells.iter().filter(|&&(point, _)| is_open(point)) {
            faces.extend(
                self.lattice.faces(point).into_iter().filter(is_visible).map(|face| (face, piece)),
            );
        }
        faces
    }
}
