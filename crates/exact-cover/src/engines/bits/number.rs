//! Bit-sliced arithmetic: a number for each node of a batch, as planes, lowest digit first.

use fearless_simd::{Simd, SimdBase};

use super::plane::{Plane, Vector};
use super::tables::COLUMN_BLOCK;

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

#[inline(always)]
fn add_block<S: Simd>(
    simd: S,
    sum: &mut [Vector<S>],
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
pub(super) fn length<S: Simd, const DIGITS: usize>(
    simd: S,
    live: &[Plane],
    slots: &[u32],
) -> ([Vector<S>; DIGITS], Vector<S>) {
    let zero = Vector::splat(simd, 0);
    let (mut sum, mut is_long) = ([zero; DIGITS], zero);
    let blocks = slots.as_chunks::<COLUMN_BLOCK>().0;
    if DIGITS < LOW_DIGITS {
        for &slot in blocks.as_flattened() {
            let row = live[slot as usize].load(simd);
            is_long |= sum[0] & row;
            sum[0] |= row;
        }
    } else {
        let (pairs, odd) = blocks.as_chunks::<2>();
        if let [block] = odd {
            sum[2] = add_block(simd, &mut sum, live, block);
        }
        for run in pairs.chunks((1 << LOW_DIGITS) / (2 * COLUMN_BLOCK)) {
            let mut overflow = zero;
            for [first, second] in run {
                let first = add_block(simd, &mut sum, live, first);
                let second = add_block(simd, &mut sum, live, second);
                let eights = add_two(&mut sum[2], first, second);
                overflow |= ripple(&mut sum[3..LOW_DIGITS], eights);
            }
            is_long |= ripple(&mut sum[LOW_DIGITS..], overflow);
        }
    }
    for digit in &mut sum {
        *digit |= is_long;
    }
    (sum, is_long)
}
