//! Picks the branch item of each node of a batch, in bit-sliced arithmetic.
//!
//! A number is an array of planes, lowest digit first.

use fearless_simd::{Simd, SimdBase};

use super::layout::Tally;
use super::plane::{Plane, Vector, any};
use super::tables::{COLUMN_BLOCK, Column, LATE, Tables};

/// Lengths saturate at this many digits, which only blurs the choice among long columns.
const DIGITS: usize = 6;
/// Items are ranked by their degree, under their class.
const RANK_DIGITS: usize = DIGITS + 3;

type Number<S> = [Vector<S>; DIGITS];

#[derive(Clone, Copy, Default)]
pub(super) struct Verdict {
    /// The nodes in which no item needs a row.
    pub(super) solved: Plane,
    /// The nodes in which an item has too few rows.
    pub(super) dead: Plane,
    /// The entries and columns that were counted.
    pub(super) entries: usize,
    pub(super) columns: usize,
}

/// Leaves in `chosen` the nodes that branch on each column.
#[inline(always)]
pub(super) fn choose<S: Simd>(
    simd: S,
    tables: &Tables,
    (planes, live): (&[Plane], &[Plane]),
    nodes: Vector<S>,
    chosen: &mut [Plane],
) -> Verdict {
    let zero = Vector::splat(simd, 0);
    let mut verdict = Verdict::default();
    let mut best = [!zero; RANK_DIGITS];
    for (column, chosen) in tables.columns.iter().zip(&mut *chosen) {
        let (open, further) = match column.tally {
            None => (!planes[column.full as usize].load(simd), None),
            Some(tally) => {
                let (open, further) = needs(simd, planes, tally, column.full);
                (open, Some(further))
            }
        };
        let open = open & nodes;
        if !any(open) {
            chosen.store(zero);
            continue;
        }
        verdict.entries += column.entries.len();
        verdict.columns += 1;
        let (mut degree, is_long) = length(simd, live, &tables.slots[column.entries.clone()]);
        if let Some(further) = further {
            subtract(simd, &mut degree, &further);
            degree[1] |= is_long;
        }
        let rank = rank(simd, degree, column, tables.rule.in_order);
        let mut is_less = zero;
        for digit in 0..RANK_DIGITS {
            is_less = borrow(rank[digit], best[digit], is_less);
        }
        is_less &= open;
        for digit in 0..RANK_DIGITS {
            best[digit] = (rank[digit] & is_less) | (best[digit] & !is_less);
        }
        chosen.store(is_less);
    }

    let mut alive = zero;
    for digit in best {
        alive |= digit;
    }
    // A node keeps the last column that improved on those before it.
    let mut undecided = alive & nodes;
    for chosen in chosen.iter_mut().rev() {
        let improved = chosen.load(simd);
        chosen.store(improved & undecided);
        undecided &= !improved;
    }
    verdict.solved.store(undecided);
    verdict.dead.store(!alive);
    verdict
}

/// Dead ends rank 0, and forced moves 1 unless the item is late.
#[inline(always)]
fn rank<S: Simd>(
    simd: S,
    degree: Number<S>,
    column: &Column,
    in_order: bool,
) -> [Vector<S>; RANK_DIGITS] {
    let mut rank = [Vector::splat(simd, 0); RANK_DIGITS];
    let several = degree[1] | degree[2] | degree[3] | degree[4] | degree[5];
    if in_order {
        rank[0] = degree[0] | several;
    } else {
        rank[..DIGITS].copy_from_slice(&degree);
    }
    let classed = if column.class == LATE { several | degree[0] } else { several };
    for digit in 0..RANK_DIGITS - DIGITS {
        rank[DIGITS + digit] = classed & constant(simd, column.class.into(), digit);
    }
    rank
}

#[inline(always)]
fn constant<S: Simd>(simd: S, value: u32, digit: usize) -> Vector<S> {
    Vector::splat(simd, u64::from(value >> digit & 1).wrapping_neg())
}

/// The borrow out of `a - b - borrow`.
#[inline(always)]
fn borrow<S: Simd>(a: Vector<S>, b: Vector<S>, borrow: Vector<S>) -> Vector<S> {
    (!a & b) | ((!a | b) & borrow)
}

/// Stops at 0.
#[inline(always)]
fn subtract<S: Simd>(simd: S, from: &mut Number<S>, amount: &Number<S>) {
    let mut borrowed = Vector::splat(simd, 0);
    for (a, &b) in from.iter_mut().zip(amount) {
        (*a, borrowed) = (*a ^ b ^ borrowed, borrow(*a, b, borrowed));
    }
    for digit in from {
        *digit &= !borrowed;
    }
}

/// Where a counted item needs a row, and how many it needs after that one.
#[inline(always)]
fn needs<S: Simd>(simd: S, planes: &[Plane], tally: Tally, full: u32) -> (Vector<S>, Number<S>) {
    let zero = Vector::splat(simd, 0);
    let (mut further, mut borrowed, mut is_large) = ([zero; DIGITS], zero, zero);
    for (digit, plane) in planes[tally.first as usize..=full as usize].iter().enumerate() {
        let (a, b) = (constant(simd, tally.satisfied - 1, digit), plane.load(simd));
        match further.get_mut(digit) {
            Some(further) => *further = a ^ b ^ borrowed,
            None => is_large |= a ^ b ^ borrowed,
        }
        borrowed = borrow(a, b, borrowed);
    }
    for digit in &mut further {
        *digit |= is_large;
    }
    (!borrowed, further)
}

/// Adds two planes to a digit, and returns the carry.
#[inline(always)]
fn add_two<S: Simd>(digit: &mut Vector<S>, a: Vector<S>, b: Vector<S>) -> Vector<S> {
    let before = *digit;
    *digit = before ^ a ^ b;
    // Written on the sum, so that each of the two is one three-input instruction.
    (a & b) | ((a | b) & !*digit)
}

#[inline(always)]
fn add_block<S: Simd>(
    simd: S,
    sum: &mut Number<S>,
    live: &[Plane],
    slots: &[u32; COLUMN_BLOCK],
) -> Vector<S> {
    let [a, b, c, d] = *slots;
    let first = add_two(&mut sum[0], live[a as usize].load(simd), live[b as usize].load(simd));
    let second = add_two(&mut sum[0], live[c as usize].load(simd), live[d as usize].load(simd));
    add_two(&mut sum[1], first, second)
}

/// Returns what is carried out of the last digit.
#[inline(always)]
fn ripple<S: Simd>(digits: &mut [Vector<S>], mut carry: Vector<S>) -> Vector<S> {
    for digit in digits {
        (*digit, carry) = (*digit ^ carry, *digit & carry);
    }
    carry
}

/// The live rows of a column, and where there were too many to count.
#[inline(always)]
fn length<S: Simd>(simd: S, live: &[Plane], slots: &[u32]) -> (Number<S>, Vector<S>) {
    let zero = Vector::splat(simd, 0);
    let (mut sum, mut is_long) = ([zero; DIGITS], zero);
    let (pairs, odd) = slots.as_chunks::<COLUMN_BLOCK>().0.as_chunks::<2>();
    if let [block] = odd {
        sum[2] = add_block(simd, &mut sum, live, block);
    }
    for [first, second] in pairs {
        let first = add_block(simd, &mut sum, live, first);
        let second = add_block(simd, &mut sum, live, second);
        let eights = add_two(&mut sum[2], first, second);
        is_long |= ripple(&mut sum[3..], eights);
    }
    for digit in &mut sum {
        *digit |= is_long;
    }
    (sum, is_long)
}
