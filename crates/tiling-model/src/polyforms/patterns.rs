//! The orientations of all pieces that fit within the board's box.

use std::collections::HashMap;
use std::sync::OnceLock;

use super::colours::Colour;
use super::kinds::Kind;
use super::shape::{Motion, at_origin, size};
use crate::board::{Board, places};
use crate::lattice::{Lattice, Point, shifted};

/// Both count the positions within the board's box, which are known before any is tried.
const MOST_POSITIONS: u64 = 10_000_000;
const MOST_COVERED_CELLS: u64 = 100_000_000;

/// One orientation of a piece.
#[derive(Debug)]
pub(super) struct Pattern {
    pub(super) kind: usize,
    /// In the order in which the board numbers its cells.
    pub(super) points: Vec<Point>,
    pub(super) colours: Vec<Colour>,
    /// How many periods it can be shifted along each axis within the board's box, plus one.
    room: [usize; 3],
}

#[derive(Debug)]
pub(super) struct Patterns {
    pub(super) all: Vec<Pattern>,
    /// Those with the same points, gathered when they are first asked for.
    by_points: OnceLock<HashMap<Vec<Point>, Vec<usize>>>,
}

impl Pattern {
    /// Every shift that keeps it on the lattice and may keep it within the board's box.
    pub(super) fn shifts(&self, lattice: Lattice) -> impl Iterator<Item = Point> {
        let (period, back) = (lattice.period(), [0, -lattice.slack(), 0]);
        let shifts = places(self.room).map(move |at| shifted(at.map(|at| at * period), back));
        shifts.filter(move |&by| lattice.allows(by))
    }
}

impl Patterns {
    /// Fails with the limit that is passed.
    pub(super) fn new(board: &Board, kinds: &[Kind], motions: &[Motion]) -> Result<Self, String> {
        let (mut all, slack) = (Vec::new(), [0, board.lattice().slack() as usize, 0]);
        let period = board.lattice().period() as usize;
        let (mut positions, mut covered) = (0, 0);
        for (kind, Kind { shape, .. }) in kinds.iter().enumerate() {
            for image in shape.orientations(motions) {
                let size = size(image.points());
                let room = [0, 1, 2].map(|n| {
                    (board.size()[n] + 1 + slack[n]).saturating_sub(size[n]).div_ceil(period)
                });
                let shifts = room.iter().product::<usize>().div_ceil(1 + slack[1] / period) as u64;
                positions += shifts;
                covered += shifts * image.points().len() as u64;
                if positions > MOST_POSITIONS {
                    return Err(format!("the pieces have more than {MOST_POSITIONS} positions"));
                } else if covered > MOST_COVERED_CELLS {
                    return Err(format!(
                        "the pieces' positions cover more than {MOST_COVERED_CELLS} cells"
                    ));
                } else if shifts > 0 {
                    let mut cells: Vec<_> = image.points().iter().zip(image.colours()).collect();
                    cells.sort_unstable_by_key(|&(&point, _)| board.sweep_key(point));
                    let (points, colours) = cells.into_iter().unzip();
                    all.push(Pattern { kind, points, colours, room });
                }
            }
        }
        Ok(Self { all, by_points: OnceLock::new() })
    }

    /// The numbers of those that have the form of these ascending cells.
    pub(super) fn on(&self, board: &Board, cells: &[usize]) -> &[usize] {
        let by_points = self.by_points.get_or_init(|| {
            let mut by_points: HashMap<_, Vec<_>> = HashMap::new();
            for (number, pattern) in self.all.iter().enumerate() {
                by_points.entry(pattern.points.clone()).or_default().push(number);
            }
            by_points
        });
        let points = cells.iter().map(|&cell| board.points()[cell]).collect();
        by_points.get(&at_origin(board.lattice(), points)).map_or(&[], Vec::as_slice)
    }
}
