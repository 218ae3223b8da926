//! Tells which rows are live in each node of a batch.

use fearless_simd::{Simd, SimdBase};

use super::layout::Layout;
use super::plane::{Plane, Vector};
use crate::matrix::Matrix;
use crate::util::Lists;

/// Rows with up to this many facts have a loop of their own. Longer ones are padded to blocks.
const LONGEST_UNROLLED: usize = 12;
const BLOCK: usize = 4;

/// The facts that kill each row. Rows are sorted into *slots* by how many they have.
pub(super) struct RowTests {
    pub(super) slots: Vec<u32>,
    /// The facts for each row, and the rows, of each run of slots.
    runs: Vec<(usize, usize)>,
    facts: Vec<u32>,
}

impl RowTests {
    pub(super) fn new(matrix: &Matrix, layout: &Layout) -> Self {
        let rows = matrix.rows.len();
        let mut row_facts = Lists::with_capacity(rows, matrix.entries() + rows);
        for (cells, own) in matrix.rows.iter().zip(&layout.own) {
            row_facts.push(cells.iter().filter_map(|&cell| layout.fact(cell)).chain(*own));
        }
        let padded = |row: &u32| match row_facts[*row as usize].len() {
            length @ ..=LONGEST_UNROLLED => length,
            length => length.next_multiple_of(BLOCK),
        };
        let mut order: Vec<u32> = (0..rows as u32).collect();
        order.sort_by_key(padded);
        let runs = order.chunk_by(|a, b| padded(a) == padded(b));
        let runs = runs.map(|run| (padded(&run[0]), run.len())).collect();
        let (mut slots, mut facts) = (vec![0; rows], Vec::with_capacity(row_facts.values().len()));
        for (slot, row) in (0..).zip(&order) {
            slots[*row as usize] = slot;
            let (own, end) = (&row_facts[*row as usize], facts.len() + padded(row));
            facts.extend_from_slice(own);
            facts.resize(end, own[0]);
        }
        Self { slots, runs, facts }
    }

    pub(super) fn size(&self) -> usize {
        self.facts.len()
    }

    /// Every fact that kills a row, with the row's slot.
    pub(super) fn pairs(&self) -> impl Iterator<Item = (u32, u32)> + Clone {
        let lengths = self.runs.iter().flat_map(|&(facts, rows)| std::iter::repeat_n(facts, rows));
        let slots = (0..).zip(lengths).flat_map(|(slot, facts)| std::iter::repeat_n(slot, facts));
        self.facts.iter().copied().zip(slots)
    }

    #[inline(always)]
    pub(super) fn run<S: Simd>(&self, simd: S, planes: &[Plane], mut live: &mut [Plane]) {
        let mut rest = &self.facts[..];
        for &(length, rows) in &self.runs {
            let (facts, run);
            (facts, rest) = rest.split_at(length * rows);
            (run, live) = live.split_at_mut(rows);
            macro_rules! unrolled {
                ($($length:literal)*) => {
                    match length {
                        $($length => test_short::<S, $length>(simd, planes, facts, run),)*
                        _ => test_long(simd, planes, facts, run, length),
                    }
                };
            }
            unrolled!(1 2 3 4 5 6 7 8 9 10 11 12);
        }
    }
}

#[inline(always)]
fn any_of<S: Simd, const N: usize>(simd: S, planes: &[Plane], facts: &[u32; N]) -> Vector<S> {
    let mut any = Vector::splat(simd, 0);
    for &fact in facts {
        any |= planes[fact as usize].load(simd);
    }
    any
}

#[inline(always)]
fn test_short<S: Simd, const N: usize>(simd: S, planes: &[Plane], facts: &[u32], to: &mut [Plane]) {
    for (live, facts) in to.iter_mut().zip(facts.as_chunks::<N>().0) {
        live.store(!any_of(simd, planes, facts));
    }
}

#[inline(always)]
fn test_long<S: Simd>(simd: S, planes: &[Plane], facts: &[u32], to: &mut [Plane], length: usize) {
    for (live, facts) in to.iter_mut().zip(facts.chunks_exact(length)) {
        let mut dead = Vector::splat(simd, 0);
        for block in facts.as_chunks::<BLOCK>().0 {
            dead |= any_of(simd, planes, block);
        }
        live.store(!dead);
    }
}
