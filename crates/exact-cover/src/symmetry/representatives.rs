//! Rows that may be taken where any one solution will do.
//!
//! If symmetries carry all the live rows of an item into each other, some solution has the first, or there
//! is none. That goes on with the symmetries that keep what is taken. It gives a clique its colours.

use std::cmp::Reverse;

use super::automorphism::{generators, orbit};
use super::refine::Refiner;
use super::tuning::Tuning;
use crate::control::{Monitor, Outcome, Work};
use crate::matrix::Matrix;

/// As many as `budget` finds, and the part of that which is left.
pub(crate) fn representatives(
    matrix: &Matrix,
    budget: Work,
    tuning: &Tuning,
    monitor: &Monitor,
) -> Outcome<(Vec<u32>, Work)> {
    if matrix.is_weighted() {
        return Ok((Vec::new(), budget));
    }
    let (mut refiner, columns) =
        (Refiner::new(matrix, budget, tuning, monitor), matrix.primary_columns());
    let (mut partition, mut taken) = (refiner.start()?, Vec::new());
    let mut needs = Vec::from_iter(matrix.primaries.iter().map(|item| item.least));
    let mut is_live = vec![true; matrix.rows.len()];
    while !refiner.is_spent() {
        let live = |item: usize| {
            Vec::from_iter(columns[item].iter().copied().filter(|&row| is_live[row as usize]))
        };
        let is_uniform = |rows: &Vec<u32>| {
            rows.len() > 1
                && rows
                    .iter()
                    .all(|&row| partition.rows[row as usize] == partition.rows[rows[0] as usize])
        };
        let uniform = (0..needs.len()).filter(|&item| needs[item] > 0).map(live).filter(is_uniform);
        // An item that has lost rows lies next to what is taken, and a long row settles the most.
        let best =
            uniform.min_by_key(|rows| (rows.len(), Reverse(matrix.rows[rows[0] as usize].len())));
        let Some(rows) = best else { break };
        let mut symmetries = generators(&mut refiner, &partition, &rows)?;
        symmetries.retain(|symmetry| taken.iter().all(|&row| symmetry[row as usize] == row));
        let mut images = orbit(rows[0], &symmetries);
        images.sort_unstable();
        if !rows.iter().all(|row| images.binary_search(row).is_ok()) {
            break;
        }
        taken.push(rows[0]);
        for cell in &matrix.rows[rows[0] as usize] {
            needs
                .get_mut(cell.item as usize)
                .into_iter()
                .for_each(|need| *need = need.saturating_sub(1));
        }
        for (row, is_live) in (0..).zip(&mut is_live) {
            *is_live = *is_live && row != rows[0] && matrix.admits(&taken, row);
        }
        taken.iter().try_for_each(|_| refiner.charge())?;
        partition = refiner.with_row_marked(&partition, rows[0] as usize)?;
    }
    Ok((taken, refiner.budget))
}
