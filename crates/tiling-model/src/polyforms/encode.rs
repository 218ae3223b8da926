//! Every placement of every piece, and what the board's motions make of them.

use std::collections::HashMap;

use exact_cover::OptionId;

use super::kinds::Kind;
use super::shape::Motion;
use crate::board::{Board, Point, places, shifted};
use crate::cover::{Cover, Placements, Stock};

/// Both count the positions within the board's box, which are known before any is tried.
const MOST_POSITIONS: u64 = 10_000_000;
const MOST_COVERED_CELLS: u64 = 100_000_000;

/// One orientation of a piece.
struct Pattern {
    kind: usize,
    /// In the order in which the board numbers its cells.
    points: Vec<Point>,
    /// How far it can be shifted along each axis within the board's box, plus one.
    room: [usize; 3],
}

/// Fails with the limit that is passed.
pub(super) fn cover(board: Board, kinds: &[Kind], motions: &[Motion]) -> Result<Cover, String> {
    let patterns = patterns(&board, kinds, motions)?;
    let mut fits: Vec<(u32, u32, Point)> = Vec::new();
    for (index, Pattern { points, room, .. }) in patterns.iter().enumerate() {
        fits.extend(places(*room).filter_map(|shift| {
            let mut cells = points.iter().map(|&point| board.cell_at(shifted(point, shift)));
            let first = cells.next()??;
            cells.all(|cell| cell.is_some()).then_some((first as u32, index as u32, shift))
        }));
    }
    // Options then follow the sweep, as the cells do.
    fits.sort_unstable();
    let (mut placements, mut cells) = (Placements::default(), Vec::new());
    for (_, index, shift) in fits {
        let Pattern { kind, points, .. } = &patterns[index as usize];
        cells.clear();
        cells.extend(points.iter().filter_map(|&point| board.cell_at(shifted(point, shift))));
        placements.push(*kind, &cells);
    }
    let stock = |kind: &Kind| {
        let (name, size) = (kind.declarations[0].label.clone(), kind.shape.points().len());
        Stock { name, size, least: 0, most: kind.count() }
    };
    Cover::new(board, kinds.iter().map(stock).collect(), placements).map_err(|e| e.to_string())
}

fn patterns(board: &Board, kinds: &[Kind], motions: &[Motion]) -> Result<Vec<Pattern>, String> {
    let mut patterns = Vec::new();
    let (mut positions, mut covered) = (0, 0);
    for (kind, Kind { shape, .. }) in kinds.iter().enumerate() {
        for image in shape.orientations(motions) {
            let size = image.size();
            let room = [0, 1, 2].map(|axis| (board.size()[axis] + 1).saturating_sub(size[axis]));
            let shifts = room.iter().product::<usize>() as u64;
            positions += shifts;
            covered += shifts * image.points().len() as u64;
            if positions > MOST_POSITIONS {
                return Err(format!("the pieces have more than {MOST_POSITIONS} positions"));
            } else if covered > MOST_COVERED_CELLS {
                return Err(format!(
                    "the pieces' positions cover more than {MOST_COVERED_CELLS} cells"
                ));
            } else if shifts > 0 {
                let mut points = image.points().to_vec();
                points.sort_unstable_by_key(|&point| board.sweep_key(point));
                patterns.push(Pattern { kind, points, room });
            }
        }
    }
    Ok(patterns)
}

/// The image of every option, for each motion that carries the board onto itself. The image of a
/// placement must be one of the same kind, or of a kind that has as many pieces.
pub(super) fn symmetries(cover: &Cover, motions: &[Motion]) -> Vec<Vec<OptionId>> {
    let board = &cover.board;
    let images = |motion: &Motion| {
        motion.apply(board.points()).into_iter().map(|point| board.cell_at(point)).collect()
    };
    let mut cell_maps: Vec<Vec<usize>> = motions.iter().filter_map(images).collect();
    cell_maps.sort_unstable();
    cell_maps.dedup();
    let cells = |option| cover.placement(option).into_iter().flat_map(|(_, cells)| cells);
    let options: HashMap<Vec<usize>, OptionId> =
        cover.problem.options().map(|option| (cells(option).collect(), option)).collect();
    let image = |map: &[usize], option| {
        let mut image: Vec<usize> = cells(option).map(|cell| map[cell]).collect();
        image.sort_unstable();
        options[&image]
    };
    cell_maps.iter().map(|map| cover.problem.options().map(|o| image(map, o)).collect()).collect()
}
