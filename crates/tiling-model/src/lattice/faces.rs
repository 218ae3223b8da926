//! Cells as solids in space. The axes of rows, columns and layers are right-handed.

use super::{Lattice, Point, STEPS, shifted};

/// A vertex, in units that make every one whole.
pub(crate) type Corner = [i32; 3];

/// In cells: the edge of a cube or of a prism, and the width of a hexagon or a sphere.
pub(crate) type Vector = [f64; 3];

pub(crate) struct Face {
    /// The cell on its other side.
    pub(crate) beyond: Point,
    /// Anticlockwise, as seen from there.
    pub(crate) corners: Vec<Corner>,
}

pub(crate) fn minus(a: Vector, b: Vector) -> Vector {
    std::array::from_fn(|axis| a[axis] - b[axis])
}

pub(crate) fn dot(a: Vector, b: Vector) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

pub(crate) fn cross(a: Vector, b: Vector) -> Vector {
    [1, 2, 0].map(|n| a[n] * b[(n + 1) % 3] - a[(n + 1) % 3] * b[n])
}

fn along(axis: usize, length: i32) -> Point {
    std::array::from_fn(|other| if other == axis { length } else { 0 })
}

impl Face {
    pub(crate) fn edges(&self) -> impl Iterator<Item = [Corner; 2]> {
        self.corners.iter().zip(self.corners.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
    }

    /// Outwards, and of length 1.
    pub(crate) fn normal(&self, lattice: Lattice) -> Vector {
        let [a, b, c] = [0, 1, 2].map(|n| lattice.position(self.corners[n]));
        let normal = cross(minus(b, a), minus(c, a));
        normal.map(|part| part / dot(normal, normal).sqrt())
    }
}

impl Lattice {
    pub(crate) fn position(self, corner: Corner) -> Vector {
        let unit = match self {
            Self::Hexagon | Self::Triangle => [3_f64.sqrt() / 6.0, 0.5, 1.0],
            Self::Rhombic => [0.5; 3],
            _ => [1.0; 3],
        };
        std::array::from_fn(|axis| unit[axis] * f64::from(corner[axis]))
    }

    /// The centre of a cell, or for a tetrahedron a point inside it.
    pub(crate) fn middle(self, point: Point) -> Vector {
        let ([row, column, layer], [x, y]) = (point.map(f64::from), self.centre(point));
        match self {
            Self::Sphere => [row + layer / 2.0, column + layer / 2.0, layer / 2_f64.sqrt()],
            _ if self.is_staggered() => minus(self.position([y, x, point[2]]), [0.0, 0.0, -0.5]),
            _ => [row, column, layer].map(|at| (at + 0.5) / f64::from(self.period())),
        }
    }

    /// A sphere has none.
    pub(crate) fn faces(self, point: Point) -> Vec<Face> {
        let mut faces = match self {
            Self::Square => STEPS.map(|step| face_of_cube(point, step)).into(),
            Self::Hexagon | Self::Triangle => self.prism(point),
            Self::Sphere => Vec::new(),
            Self::Rhombic => rhombic(point),
            Self::TetraOcta => tetra_octa(point),
        };
        for face in &mut faces {
            if dot(face.normal(self), minus(self.position(face.corners[0]), self.middle(point)))
                < 0.0
            {
                face.corners.reverse();
            }
        }
        faces
    }

    fn prism(self, point: Point) -> Vec<Face> {
        let corner = |[x, y]: [i32; 2], up: i32| [y, x, point[2] + up];
        let walls = self.sides(point).map(|(beyond, [a, b])| Face {
            beyond,
            corners: vec![corner(a, 0), corner(b, 0), corner(b, 1), corner(a, 1)],
        });
        let ends = [0, 1].map(|up| Face {
            beyond: shifted(point, along(2, 2 * up - 1)),
            corners: self.sides(point).map(|(_, [start, _])| corner(start, up)).collect(),
        });
        walls.chain(ends).collect()
    }
}

fn face_of_cube(point: Point, step: Point) -> Face {
    let axis = step.iter().position(|&by| by != 0).unwrap_or(0);
    let start = shifted(point, step.map(|by| by.max(0)));
    let corner = |[u, v]: [i32; 2]| {
        shifted(start, shifted(along((axis + 1) % 3, u), along((axis + 2) % 3, v)))
    };
    Face {
        beyond: shifted(point, step),
        corners: [[0, 0], [1, 0], [1, 1], [0, 1]].map(corner).into(),
    }
}

/// From its corners, each with the cell that lies opposite to it.
fn tetrahedron(corners: [(Corner, Point); 4]) -> Vec<Face> {
    let others = |n: usize| (1..4).map(|next| corners[(n + next) % 4].0).collect();
    (0..4).map(|n| Face { beyond: corners[n].1, corners: others(n) }).collect()
}

fn rhombic(point: Point) -> Vec<Face> {
    let offsets = point.map(|at| at.rem_euclid(5) - 2);
    let [end, edge, face] =
        [0, 1, 2].map(|far| offsets.iter().position(|by| by.abs() == far).unwrap_or(0));
    let [to_edge, to_face] = [edge, face].map(|axis| along(axis, offsets[axis].signum()));
    let back = |step: Point| shifted(point, step.map(|by| -by));
    let centre = point.map(|at| 2 * at.div_euclid(5) + 1);
    let of_face = shifted(centre, to_face);
    let [first, last] = [-1, 1].map(|way| {
        (
            shifted(shifted(of_face, to_edge), along(end, way)),
            shifted(back(to_edge), along(end, -way)),
        )
    });
    tetrahedron([
        (centre, shifted(point, to_face)),
        (of_face, shifted(back(to_face), to_edge)),
        first,
        last,
    ])
}

fn tetra_octa(point: Point) -> Vec<Face> {
    let (cube, offsets) = (point.map(|at| at.div_euclid(3)), point.map(|at| at.rem_euclid(3) - 1));
    let corner = |towards: Point| shifted(cube, towards.map(|by| by.max(0)));
    if offsets == [0; 3] {
        let sign = if cube.iter().sum::<i32>() % 2 == 0 { 1 } else { -1 };
        let eighths =
            [[1, 1, 1], [1, -1, -1], [-1, 1, -1], [-1, -1, 1]].map(|to| to.map(|by| sign * by));
        return tetrahedron(eighths.map(|to| (corner(to.map(|by| -by)), shifted(point, to))));
    }
    let [a, b, c] = [0, 1, 2].map(|axis| {
        let outwards = along(axis, offsets[axis]);
        (shifted(corner(offsets), outwards.map(|by| -by)), shifted(point, outwards))
    });
    tetrahedron([(corner(offsets), shifted(point, offsets.map(|by| -by))), a, b, c])
}

#[test]
fn neighbours_share_a_face_and_cells_fill_space() {
    use Lattice::*;
    for lattice in [Square, Hexagon, Triangle, Rhombic, TetraOcta] {
        let side = 2 * lattice.period();
        let block =
            (0..side.pow(3)).map(|n| [n % side, n / side % side, n / side / side].map(|at| at - 3));
        let mut volume = 0.0;
        for point in block.filter(|&point| lattice.has(point)) {
            for face in lattice.faces(point) {
                let back = lattice
                    .faces(face.beyond)
                    .into_iter()
                    .find(|back| back.beyond == point)
                    .unwrap();
                assert!(
                    lattice.has(face.beyond) && lattice.around(point).any(|at| at == face.beyond)
                );
                assert!(face.edges().all(|[a, b]| back.edges().any(|edge| edge == [b, a])));
                let at = |corner| minus(lattice.position(corner), lattice.middle(point));
                volume += face
                    .edges()
                    .map(|[a, b]| dot(at(face.corners[0]), cross(at(a), at(b))) / 6.0)
                    .sum::<f64>();
            }
        }
        let expected = if lattice.is_staggered() { 2.0 * 3_f64.sqrt() } else { 8.0 };
        assert!((volume - expected).abs() < 1e-9, "{lattice:?}: {volume}");
    }
}
