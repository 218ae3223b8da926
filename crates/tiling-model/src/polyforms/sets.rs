//! The named sets of pieces, grown cell by cell.

use std::collections::BTreeSet;

use super::shape::{Moves, Shape, size};
use crate::lattice::Lattice::{self, Hexagon, Square, Triangle};

/// One piece of three cubes, and six of four.
const SOMA: &str = "VLTPABZ";
/// As for [`Set::Flat`].
const PENTOMINOES: Set = Set::Flat(Square, 5, "ILYpUVTNfWZX");
/// Kadon's names for the pentacubes that are not flat, in the order that they are grown.
const PENTACUBES: &str = "L3 L2 L1 L4 J2 T1 T2 J1 J4 Q S1 A N1 N2 S2 V1 V2";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Set {
    /// Every flat shape of so many cells, once for it and its mirror image, with their customary
    /// letters in the order that they are grown. A small one is grown as its letter's mirror image.
    Flat(Lattice, usize, &'static str),
    /// The same for cubes, where a shape and its mirror image are two pieces.
    Solid(usize, &'static str),
    /// The pentominoes under their letters, and 17 more.
    Pentacubes,
    /// Piet Hein's definition: the shapes of up to four cubes that are not boxes.
    Soma,
}

impl Set {
    pub(super) const NAMES: &[(&str, Self)] = &[
        ("monominoes", Self::Flat(Square, 1, "O")),
        ("dominoes", Self::Flat(Square, 2, "I")),
        ("trominoes", Self::Flat(Square, 3, "IV")),
        ("tetrominoes", Self::Flat(Square, 4, "ILTOs")),
        ("pentominoes", PENTOMINOES),
        ("hexominoes", Self::Flat(Square, 6, "")),
        ("heptominoes", Self::Flat(Square, 7, "")),
        ("octominoes", Self::Flat(Square, 8, "")),
        ("monohexes", Self::Flat(Hexagon, 1, "O")),
        ("dihexes", Self::Flat(Hexagon, 2, "I")),
        ("trihexes", Self::Flat(Hexagon, 3, "IAV")),
        ("tetrahexes", Self::Flat(Hexagon, 4, "IPJOSUY")),
        ("pentahexes", Self::Flat(Hexagon, 5, "")),
        ("hexahexes", Self::Flat(Hexagon, 6, "")),
        ("moniamonds", Self::Flat(Triangle, 1, "")),
        ("diamonds", Self::Flat(Triangle, 2, "")),
        ("triamonds", Self::Flat(Triangle, 3, "")),
        ("tetriamonds", Self::Flat(Triangle, 4, "")),
        ("pentiamonds", Self::Flat(Triangle, 5, "")),
        ("hexiamonds", Self::Flat(Triangle, 6, "IJEGFVHOSPCX")),
        ("heptiamonds", Self::Flat(Triangle, 7, "")),
        ("octiamonds", Self::Flat(Triangle, 8, "")),
        ("tricubes", Self::Solid(3, "IV")),
        ("tetracubes", Self::Solid(4, "ILTOPABS")),
        ("pentacubes", Self::Pentacubes),
        ("hexacubes", Self::Solid(6, "")),
        ("soma", Self::Soma),
    ];

    pub(super) fn lattice(self) -> Lattice {
        if let Self::Flat(lattice, ..) = self { lattice } else { Square }
    }

    pub(super) fn is_solid(self) -> bool {
        !matches!(self, Self::Flat(..))
    }

    /// Whether it has a piece with this letter and another number of cells.
    pub(super) fn has_letter_elsewhere(self, letter: char, cells: usize) -> bool {
        let has = |letters: &str| letters.chars().any(|own| own.eq_ignore_ascii_case(&letter));
        match self {
            Self::Flat(_, own, letters) | Self::Solid(own, letters) => own != cells && has(letters),
            Self::Pentacubes => {
                PENTOMINOES.has_letter_elsewhere(letter, cells) || cells != 5 && has("AJQS")
            }
            Self::Soma => cells != 3 && has(&SOMA[..1]) || cells != 4 && has(&SOMA[1..]),
        }
    }

    /// Each piece with its customary name, where it has one.
    pub(super) fn pieces(self) -> Vec<(Option<&'static str>, Shape)> {
        let (letters, shapes) = match self {
            Self::Flat(lattice, cells, letters) => (letters, grown(lattice, cells, false)),
            Self::Solid(cells, letters) => (letters, grown(Square, cells, true)),
            Self::Pentacubes => return pentacubes(),
            Self::Soma => {
                let all = (1..=4).flat_map(|cells| grown(Square, cells, true));
                let is_no_box = |s: &Shape| s.points().len() < size(s.points()).iter().product();
                (SOMA, all.filter(is_no_box).collect())
            }
        };
        letters
            .split_inclusive(|_| true)
            .map(Some)
            .chain(std::iter::repeat(None))
            .zip(shapes)
            .collect()
    }
}

fn pentacubes() -> Vec<(Option<&'static str>, Shape)> {
    let (flat, turns) = (PENTOMINOES.pieces(), Moves::Real.motions(Square, false));
    let mut names = PENTACUBES.split(' ');
    let named = grown(Square, 5, true).into_iter().map(|shape| {
        let twin = flat.iter().find(|(_, own)| own.canonical(&turns) == shape);
        twin.cloned().unwrap_or_else(|| (names.next(), shape))
    });
    named.collect()
}

/// The forms that a real piece can take and that `moves` tells apart, its own first. On a board one
/// cell thick, a flat piece has only those that lie in its plane.
pub(super) fn forms_of(
    shape: &Shape,
    lattice: Lattice,
    moves: Moves,
    board: [usize; 3],
) -> Vec<Shape> {
    if matches!(moves, Moves::Flip | Moves::Real) {
        return vec![shape.clone()];
    }
    let (motions, thin) =
        (moves.motions(lattice, board[2] == 1), board.iter().rposition(|&side| side == 1));
    let mut forms = shape.orientations(&Moves::Real.motions(lattice, false));
    forms.retain(|form| thin.is_none_or(|axis| size(form.points())[axis] == 1));
    let forms: BTreeSet<_> = forms.iter().map(|form| form.canonical(&motions)).collect();
    let mut forms = Vec::from_iter(forms);
    if forms.is_empty() {
        return vec![shape.clone()];
    }
    let own = shape.canonical(&motions);
    forms.sort_by_key(|form| *form != own);
    forms
}

fn grown(lattice: Lattice, cells: usize, is_solid: bool) -> Vec<Shape> {
    let mut motions = if is_solid { Moves::Real } else { Moves::Flip }.motions(lattice, false);
    motions.retain(|motion| is_solid || lattice != Square || motion.keeps_layers());
    let mut shapes = BTreeSet::from([Shape::plain(lattice, vec![[0; 3]])]);
    for _ in 1..cells {
        let mut larger = BTreeSet::new();
        for points in shapes.iter().map(Shape::points) {
            let around = points.iter().flat_map(|&at| lattice.around(at));
            for point in around.filter(|at| !points.contains(at) && (is_solid || at[2] == 0)) {
                let shape = Shape::plain(lattice, [points, &[point]].concat());
                larger.insert(shape.canonical(&motions));
            }
        }
        shapes = larger;
    }
    shapes.into_iter().collect()
}
