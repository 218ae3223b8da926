//! Bit-sliced arithmetic: a number for each node of a batch, as planes, lowest digit first.

use fearless_simd::{Simd, SimdBase};

use super::picks::Picked;
use crate::engines::plane::Vector;

/// Only these digits stay in registers. They overflow at most once in a run of rows.
const LOW_DIGITS: usize = 5;

#[inline(always)]
pub(super) fn constant<S: Simd>(simd: S, value: u32, digit: usize) -> Vector<S> {
    Vector::splat(simd, u64::from(value >> digit & 1).wrapping_neg())
}

/// The borrow out of `a - b - borrow`.
#[inline(always)]
pub(super) fn borrow<S: Simd>(a: Vector<S>, b: Vector<S>, borrow: Vector<S>) -> Vector<S> {
    (!a & b) | ((!a | b) & borrow)
}

/// Stops at 0.
#[inline(always)]
pub(super) fn subtract<S: Simd>(simd: S, from: &mut [Vector<S>], amount: &[Vector<S>]) {
    let mut borrowed = Vector::splat(simd, 0);
    for (a, &b) in from.iter_mut().zip(amount) {
        (*a, borrowed) = (*a ^ b ^ borrowed, borrow(*a, b, borrowed));
    }
    for digit in from {
        *digit &= !borrowed;
    }
}

/// Adds two planes to a digit, and returns the carry.
#[inline(always)]
fn add_two<S: Simd>(digit: &mut Vector<S>, a: Vector<S>, b: Vector<S>) -> Vector<S> {
    let before = *digit;
    *digit = before ^ a ^ b;
    // Written on the sum, so that each of the two is one three-input instruction.
    (a & b) | ((a | b) & !*digit)
}

/// Returns what is carried out of the last digit.
#[inline(always)]
fn ripple<S: Simd>(digits: &mut [Vector<S>], mut carry: Vector<S>) -> Vector<S> {
    for digit in digits {
        (*digit, carry) = (*digit ^ carry, *digit & carry);
    }
    carry
}

/// How many runs of `ROWS` rows in a column have a live one, and where there were too many to count.
/// Where few rows are live, that is close to their number and much cheaper. `FOUR` is four runs.
#[inline(always)]
pub(super) fn length<S: Simd, const DIGITS: usize, const ROWS: usize, const FOUR: usize>(
    simd: S,
    rows: Picked<'_>,
) -> ([Vector<S>; DIGITS], Vector<S>) {
    let zero = Vector::splat(simd, 0);
    let (mut sum, mut is_long) = ([zero; DIGITS], zero);
    // Columns are padded, so single rows leave no rest.
    for run in rows.runs::<FOUR>().1.runs::<ROWS>().0.filter(|_| ROWS > 1) {
        ripple(&mut sum[..2], run.any::<S, ROWS>(simd, 0));
    }
    let low = DIGITS.min(LOW_DIGITS);
    for part in rows.runs_of(if DIGITS > low { ROWS << low } else { usize::MAX }) {
        let mut overflow = zero;
        for four in part.runs::<FOUR>().0 {
            let (a, b) = (four.any::<S, ROWS>(simd, 0), four.any::<S, ROWS>(simd, ROWS));
            if DIGITS == 2 {
                let (c, d) =
                    (four.any::<S, ROWS>(simd, 2 * ROWS), four.any::<S, ROWS>(simd, 3 * ROWS));
                let (first, second) = (a | b, c | d);
                overflow |= (a & b) | (c & d) | (first & second) | (sum[0] & (first | second));
                sum[0] |= first | second;
                continue;
            }
            let first = add_two(&mut sum[0], a, b);
            let (c, d) = (four.any::<S, ROWS>(simd, 2 * ROWS), four.any::<S, ROWS>(simd, 3 * ROWS));
            let second = add_two(&mut sum[0], c, d);
            let fours = add_two(&mut sum[1], first, second);
            overflow |= ripple(&mut sum[2..low], fours);
        }
        is_long |= ripple(&mut sum[low..], overflow);
    }
    for digit in &mut sum {
        *digit |= is_long;
    }
    (sum, is_long)
}

#[inline(always)]
pub(super) fn any_digit<S: Simd>(simd: S, digits: &[Vector<S>]) -> Vector<S> {
    let mut any = Vector::splat(simd, 0);
    for &digit in digits {
        any |= digit;
    }
    any
}

/// [`Primary::urgency`](crate::matrix::Primary::urgency), where the degree is at least 2.
#[inline(always)]
pub(super) fn penalised<S: Simd, const DIGITS: usize>(
    simd: S,
    degree: &[Vector<S>; DIGITS],
    penalty: u8,
) -> [Vector<S>; DIGITS] {
    let zero = Vector::splat(simd, 0);
    let (mut rank, mut higher) = ([zero; DIGITS], zero);
    for top in (1..DIGITS).rev() {
        let is_top = degree[top] & !higher;
        higher |= degree[top];
        rank[1] |= is_top & degree[top - 1];
        rank[0] |= if top > 1 { is_top & degree[top - 2] } else { zero };
        for (place, digit) in rank[2..].iter_mut().enumerate() {
            *digit |= if (top - 1) >> place & 1 == 1 { is_top } else { zero };
        }
    }
    let mut carry = zero;
    for (place, digit) in rank.iter_mut().enumerate() {
        carry = add_two(digit, constant(simd, u32::from(penalty) + 2, place), carry);
    }
    rank
}
