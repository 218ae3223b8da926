//! Finds, for each row, the rows that it clashes with in secondary items.
//!
//! It takes 512 facts at a time. Each item and each colour gets a plane of the rows that a use of it
//! rules out, and a row's clashes are the OR of the planes of its cells.

use fearless_simd::{Simd, SimdBase};

use super::layout::Layout;
use crate::control::{Monitor, Outcome};
use crate::engines::plane::{LANES, Plane, Vector};
use crate::matrix::Matrix;

/// Every row must have a fact of its own. `effects` holds each word of all moves in turn.
#[inline(always)]
pub(super) fn add_clashes<S: Simd>(
    simd: S,
    (matrix, layout): (&Matrix, &Layout),
    effects: &mut [u64],
    monitor: &Monitor,
) -> Outcome<()> {
    let Some(&Some(first_fact)) = layout.own.first() else { return Ok(()) };
    let (first_fact, moves) = (first_fact as usize, effects.len() / layout.words);
    let colour_items = matrix.colour_items();
    let mut planes = vec![Plane::default(); matrix.items + matrix.colours];
    for first_word in (first_fact / 64..layout.words).step_by(LANES / 64) {
        let facts = first_fact.max(first_word * 64)..first_word * 64 + LANES;
        planes.fill(Plane::default());
        for fact in facts.take_while(|fact| fact - first_fact < matrix.rows.len()) {
            for &cell in &matrix.rows[fact - first_fact] {
                for vertex in [cell.item as usize, matrix.vertex(cell)] {
                    planes[vertex].0[fact / 64 - first_word] |= 1 << (fact % 64);
                }
            }
        }
        planes[..matrix.primaries.len()].fill(Plane::default());
        for (vertex, &item) in (matrix.items..).zip(&colour_items).skip(1) {
            let others = planes[item as usize].load(simd) & !planes[vertex].load(simd);
            planes[vertex].store(others);
        }
        monitor.poll()?;
        for (row, cells) in matrix.rows.iter().enumerate() {
            let mut clashes = Vector::splat(simd, 0);
            for &cell in cells {
                clashes |= planes[matrix.vertex(cell)].load(simd);
            }
            for (word, bits) in (first_word..layout.words).zip(clashes.as_slice()) {
                effects[word * moves + row] |= bits;
            }
        }
    }
    Ok(())
}
