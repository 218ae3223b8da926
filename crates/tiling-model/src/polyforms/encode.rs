//! Every placement of every piece, and of the gaps where those must be counted.

use std::sync::{Arc, OnceLock};

use disassembly::Piece;
use exact_cover::BuildError;
use puzzle_model::{Interlock, ParseError};

use super::Tiling;
use super::design::Design;
use super::kinds::Kind;
use super::patterns::Pattern;
use crate::board::{Board, Need};
use crate::cover::{Cover, Placements, Stock};
use crate::lattice::{Point, shifted};

impl Tiling {
    /// The puzzle in which no piece covers the cells that are `left`.
    pub(super) fn new(
        design: &Arc<Design>,
        left: &[usize],
        title: Option<String>,
    ) -> Result<Self, ParseError> {
        let supply = Vec::from_iter(design.kinds.iter().map(|kind| (kind.least(), kind.most())));
        Self::with_supply(design, left, &supply).map(|tiling| Self { title, ..tiling })
    }

    /// The same with other least and most numbers of each kind.
    pub(super) fn with_supply(
        design: &Arc<Design>,
        left: &[usize],
        supply: &[(usize, usize)],
    ) -> Result<Self, ParseError> {
        let mut board = design.board.clone();
        let mut is_left = vec![false; board.points().len()];
        for &cell in left {
            is_left[cell] = true;
            // A cell that is also given stays required, so that there is no solution.
            if design.demands[cell].given.is_none() {
                board.set_need(cell, Need::Left);
            }
        }
        let (mut placements, mut patterns) = (Placements::default(), Vec::new());
        let (mut cells, mut has_free_piece) = (Vec::new(), false);
        let mut fits = fits(design, &is_left);
        fits.retain(|&(_, number, _)| supply[design.patterns.all[number as usize].kind].1 > 0);
        for &(_, number, shift) in &fits {
            let Pattern { kind, points, .. } = &design.patterns.all[number as usize];
            cells.clear();
            cells.extend(points.iter().filter_map(|&point| board.cell_at(shifted(point, shift))));
            placements
                .reserve(cells.len())
                .map_err(|error| design.past_limit(error.to_string()))?;
            placements.push(*kind, &cells);
            patterns.push(number);
            has_free_piece |= supply[*kind].0 == 0
                && cells.iter().all(|&cell| board.need(cell) == Need::Optional);
        }
        let stock = |(kind, &(least, most)): (&Kind, &(usize, usize))| Stock {
            name: kind.declarations[0].label.clone(),
            size: kind.shape.points().len(),
            least: least.min(board.points().len() + 1),
            most,
            cost: kind.cost,
        };
        let stocks: Vec<_> = design.kinds.iter().zip(supply).map(stock).collect();
        let gaps = gaps(&board, &stocks, has_free_piece);
        let cover = Cover::with_gaps(board, stocks, placements, gaps).map_err(|error| {
            design.past_limit(match error {
                BuildError::CostOverflow { .. } => {
                    "the costs of all placements add up to 10^19 or more".to_owned()
                }
                other => other.to_string(),
            })
        })?;
        let interlock = design.shapes.clone().map(|shapes| {
            let pieces = fits.iter().map(|&(_, shape, at)| Piece { shape: shape as usize, at });
            Arc::new(Interlock::new(shapes, pieces.collect()))
        });
        let (design, left) = (Arc::clone(design), left.to_vec());
        Ok(Self {
            design,
            cover,
            patterns,
            interlock,
            left,
            title: None,
            shows_colours: OnceLock::new(),
        })
    }
}

/// The first cell, the pattern and the shift of each placement. They follow the sweep, as cells do.
fn fits(design: &Design, is_left: &[bool]) -> Vec<(u32, u32, Point)> {
    let board = &design.board;
    let mut given = vec![0; design.kinds.len()];
    design
        .demands
        .iter()
        .flat_map(|demand| demand.given)
        .for_each(|kind| given[kind as usize] += 1);
    let mut fits = Vec::new();
    for (pattern, number) in design.patterns.all.iter().zip(0..) {
        let wanted = if design.kinds[pattern.kind].most() == 1 { given[pattern.kind] } else { 0 };
        fits.extend(pattern.shifts(board.lattice()).filter_map(|shift| {
            let (mut first, mut given) = (None, 0);
            for (&point, &colour) in pattern.points.iter().zip(&pattern.colours) {
                let cell = board.cell_at(shifted(point, shift))?;
                (!is_left[cell] && design.admits(cell, pattern.kind, colour)).then_some(())?;
                given += usize::from(design.demands[cell].given.is_some());
                first.get_or_insert(cell as u32);
            }
            (given >= wanted).then_some((first?, number, shift))
        }));
    }
    fits.sort_unstable();
    fits
}

/// The bounds on the number of gaps, if a gap is to be an option of its own. Otherwise the cells
/// that may stay empty are secondary items, which is cheaper where the others decide the search.
///
/// An option needs a primary item, which a piece that is `free` of all required cells may lack.
fn gaps(board: &Board, stocks: &[Stock], has_free_piece: bool) -> Option<(usize, usize)> {
    let [required, optional] = [Need::Covered, Need::Optional].map(|need| board.number_of(need));
    let (least, most) = board.gaps();
    let spare = |pieces: fn(&Stock) -> usize| {
        let areas = stocks.iter().map(|stock| pieces(stock).saturating_mul(stock.size));
        (required + optional).saturating_sub(areas.fold(0, usize::saturating_add))
    };
    let (fewest, at_most) = (spare(|stock| stock.most), spare(|stock| stock.least).min(optional));
    let is_implied = least <= fewest && at_most <= most;
    if is_implied && (optional == 0 || !has_free_piece && required > 0) {
        return None;
    }
    let tight = (least.max(fewest), most.min(at_most));
    Some(if tight.0 <= tight.1 { tight } else { (least, most) })
}
