//! Pieces of cells with flat faces.
//!
//! Each cell shrinks by itself. The room between two is filled again where their common face is
//! inside the piece, and likewise around an edge and a corner. Cells that meet only in an edge or a
//! corner are then apart, so the surface never touches itself.

use std::collections::{BTreeMap, HashMap, HashSet};

use crate::lattice::{Corner, Face, Lattice, Point, Vector, cross, dot, minus};

/// Enough to part such cells in the numbers of an STL file.
const LEAST_INSET: f64 = 2e-4;

pub(super) fn surface(lattice: Lattice, points: &[Point], inset: f64) -> Vec<Vec<Vector>> {
    let cells: BTreeMap<Point, Vec<Face>> =
        points.iter().map(|&at| (at, lattice.faces(at))).collect();
    let is_outer = |face: &&Face| !cells.contains_key(&face.beyond);
    let outer = || cells.values().flatten().filter(is_outer);
    if inset == 0.0 && is_unpinched(outer()) {
        return outer()
            .map(|face| face.corners.iter().map(|&at| lattice.position(at)).collect())
            .collect();
    }
    let at = |cell: Point, corner| shrunk(lattice, &cells[&cell], corner, inset.max(LEAST_INSET));
    // Each comes in both directions.
    let outer_edges: HashSet<[Corner; 2]> = outer().flat_map(Face::edges).collect();
    let outer_corners: HashSet<Corner> = outer_edges.iter().map(|edge| edge[0]).collect();
    let mut polygons = Vec::new();
    for (&cell, face) in
        cells.iter().flat_map(|(cell, faces)| faces.iter().map(move |face| (cell, face)))
    {
        if is_outer(&face) {
            polygons.push(face.corners.iter().map(|&corner| at(cell, corner)).collect());
            continue;
        }
        for [from, to] in face.edges().filter(|_| cell < face.beyond) {
            let next = face.beyond;
            if outer_edges.contains(&[from, to]) {
                polygons.push(vec![at(cell, from), at(cell, to), at(next, to), at(next, from)]);
            } else if outer_corners.contains(&to) {
                let around = |cell: &Point| {
                    cells[cell].iter().find(|face| face.edges().any(|edge| edge == [from, to]))
                };
                let ring = std::iter::successors(Some(cell), |own| {
                    Some(around(own)?.beyond).filter(|&next| next != cell)
                });
                if ring.clone().all(|other| cell <= other) {
                    polygons.push(ring.map(|own| at(own, to)).collect());
                }
            }
        }
    }
    polygons
}

/// Where the three faces of a cell at a corner meet, once they are moved in.
fn shrunk(lattice: Lattice, faces: &[Face], corner: Corner, inset: f64) -> Vector {
    let mut normals =
        faces.iter().filter(|face| face.corners.contains(&corner)).map(|face| face.normal(lattice));
    let [a, b, c] = [(); 3].map(|()| normals.next().unwrap_or_default());
    let (bc, ca, ab) = (cross(b, c), cross(c, a), cross(a, b));
    minus(lattice.position(corner), [0, 1, 2].map(|n| inset * (bc[n] + ca[n] + ab[n]) / dot(a, bc)))
}

/// Whether the faces at each corner form one ring.
fn is_unpinched<'a>(faces: impl Iterator<Item = &'a Face>) -> bool {
    let mut rings: HashMap<Corner, Vec<[Corner; 2]>> = HashMap::new();
    for Face { corners, .. } in faces {
        for (n, &corner) in corners.iter().enumerate() {
            let beside = [1, corners.len() - 1].map(|on| corners[(n + on) % corners.len()]);
            rings.entry(corner).or_default().push(beside);
        }
    }
    rings.values().all(|links| {
        let next = |link: &[Corner; 2]| links.iter().copied().find(|next| next[0] == link[1]);
        let ring = std::iter::successors(Some(links[0]), next).take(links.len());
        HashSet::<_>::from_iter(ring).len() == links.len()
    })
}
