//! Tells which rows are live in each node of a batch.

use std::ops::Range;

use cover_util::Lists;
use fearless_simd::{Simd, SimdBase};

use super::layout::Layout;
use super::picks::{Picked, Picks};
use crate::engines::plane::{Plane, Vector};
use crate::matrix::Matrix;

/// Rows with up to this many facts have a loop of their own. Longer ones are padded to blocks.
const LONGEST_UNROLLED: usize = 12;
const BLOCK: usize = 4;

/// The facts that kill each row. Rows are sorted into *slots* by how many they have.
#[derive(Clone)]
pub(super) struct RowTests {
    pub(super) slots: Vec<u32>,
    /// The row in each slot.
    pub(super) rows: Vec<u32>,
    /// The facts for each row, and the rows, of each run of slots.
    runs: Vec<(usize, usize)>,
    facts: Picks,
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
        let (mut slots, mut facts) =
            (vec![0; rows], Picks::with_capacity(row_facts.values().len()));
        for (slot, row) in (0..).zip(&order) {
            slots[*row as usize] = slot;
            let own = &row_facts[*row as usize];
            facts.extend(own.iter().copied());
            facts.extend(std::iter::repeat_n(own[0], padded(row) - own.len()));
        }
        Self { slots, rows: order, runs, facts }
    }

    pub(super) fn size(&self) -> usize {
        self.facts.len()
    }

    /// Every fact that kills a row, with the row's slot.
    pub(super) fn pairs(&self) -> impl Iterator<Item = (u32, u32)> + Clone {
        let lengths = self.runs.iter().flat_map(|&(facts, rows)| std::iter::repeat_n(facts, rows));
        let slots = (0..).zip(lengths).flat_map(|(slot, facts)| std::iter::repeat_n(slot, facts));
        self.facts.places().zip(slots)
    }

    /// The facts that kill each row.
    pub(super) fn by_row(&self) -> Lists<u32> {
        Lists::grouped(
            self.rows.len(),
            self.pairs().map(|(fact, slot)| (self.rows[slot as usize] as usize, fact)),
        )
    }

    /// Fills `live`, which has a plane for each slot.
    #[inline(always)]
    pub(super) fn find_live<S: Simd>(&self, simd: S, planes: &[Plane], live: &mut [Plane]) {
        for (slots, length, facts) in self.runs(planes) {
            for_each_row!(simd, length, facts, live[slots].iter_mut(), |live, dead| live
                .store(!dead));
        }
    }

    /// The slots of each run, how many facts each of its rows has, and the planes of those.
    #[inline(always)]
    pub(super) fn runs<'a>(
        &'a self,
        planes: &'a [Plane],
    ) -> impl Iterator<Item = (Range<usize>, usize, Picked<'a>)> {
        self.runs.iter().scan((0, 0), |(slot, fact), &(length, rows)| {
            (*slot, *fact) = (*slot + rows, *fact + length * rows);
            Some((*slot - rows..*slot, length, self.facts.of(*fact - length * rows..*fact, planes)))
        })
    }
}

/// Runs a body for each row of a run, with a value of its own and the OR of the planes of its facts.
/// A closure might not be inlined, and would then not be compiled for the vector level.
macro_rules! for_each_row {
    ($simd:ident, $length:ident, $facts:ident, $values:expr, |$value:pat_param, $any:ident| $body:expr) => {
        for_each_row!(@ 1 2 3 4 5 6 7 8 9 10 11 12; $simd, $length, $facts, $values, $value, $any, $body)
    };
    (@ $($short:literal)*; $simd:ident, $length:ident, $facts:ident, $values:expr, $value:pat_param, $any:ident, $body:expr) => {
        match $length {
            $($short => for ($value, facts) in $values.zip($facts.runs::<$short>().0) {
                let $any = facts.any::<_, $short>($simd, 0);
                $body;
            })*
            _ => for ($value, facts) in $values.zip($facts.runs_of($length)) {
                let $any = $crate::engines::bits::rows::any_of_blocks($simd, facts);
                $body;
            }
        }
    };
}
pub(super) use for_each_row;

#[inline(always)]
pub(super) fn any_of_blocks<S: Simd>(simd: S, facts: Picked<'_>) -> Vector<S> {
    let mut any = Vector::splat(simd, 0);
    for block in facts.runs::<BLOCK>().0 {
        any |= block.any::<S, BLOCK>(simd, 0);
    }
    any
}
