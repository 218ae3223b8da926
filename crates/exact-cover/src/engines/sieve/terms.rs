//! Adds up the terms of the sieve exactly, a block at a time.
//!
//! Within a block the lowest signs take all their values, one in each lane. From one block to the
//! next one other sign changes, as in a Gray code, so only its rows are looked at.

use std::ops::Range;

use fearless_simd::{Level, dispatch};

use super::tuning::Tuning;
use crate::control::Work;
use crate::model::Count;

const LOW_SIGNS: u32 = 9;
const LANES: usize = 1 << LOW_SIGNS;
/// Lanes are multiplied so many at a time, which stay in registers.
const TILE: usize = 64;
/// A product is held in limbs of this many bits, of which only the highest has a sign.
const LIMB_BITS: u32 = 31;

/// A small number in each lane.
#[derive(Clone)]
#[repr(align(64))]
struct Block([i16; LANES]);

#[derive(Clone, Copy)]
struct Row {
    factor: usize,
    /// Its signs that change between blocks.
    high: u64,
    /// The place among `patterns` of the product of its other signs, if it has any.
    pattern: Option<usize>,
}

pub(super) struct Terms {
    signs: u32,
    rows: Vec<Row>,
    /// For each sign that changes between blocks, its rows.
    flipped: Vec<Vec<Row>>,
    patterns: Vec<Block>,
    /// Runs of factors whose product fits 16 bits. Two make a limb.
    groups: Vec<Range<usize>>,
    pub(super) block_work: Work,
}

impl Terms {
    /// `None` if they are too many or too large.
    pub(super) fn new(factors: &[Vec<u64>], tuning: &Tuning) -> Option<Self> {
        let used = factors.iter().flatten().fold(0, |used, row| used | row);
        let signs = (u64::BITS - used.leading_zeros()).max(LOW_SIGNS);
        let (mut groups, mut start, mut bound) = (Vec::new(), 0, 1);
        for (factor, rows) in factors.iter().enumerate() {
            bound *= usize::from(i16::try_from(rows.len()).ok()?.unsigned_abs());
            if bound > i16::MAX as usize {
                groups.push(start..factor);
                (start, bound) = (factor, rows.len());
            }
        }
        groups.push(start..factors.len());
        groups.resize(groups.len().next_multiple_of(2), factors.len()..factors.len());
        if signs > tuning.sieve_signs {
            return None;
        }

        let (mut rows, mut patterns, mut places) = (Vec::new(), Vec::new(), [None; LANES]);
        for (factor, own) in factors.iter().enumerate() {
            for &row in own {
                let low = row as usize % LANES;
                let add_pattern = || {
                    patterns.push(Block(std::array::from_fn(|lane| sign((lane & low) as u64))));
                    patterns.len() - 1
                };
                let pattern = (low != 0).then(|| *places[low].get_or_insert_with(add_pattern));
                rows.push(Row { factor, high: row >> LOW_SIGNS, pattern });
            }
        }
        let with = |sign| rows.iter().copied().filter(|row| row.high >> sign & 1 == 1).collect();
        let flipped: Vec<Vec<Row>> = (0..signs - LOW_SIGNS).map(with).collect();
        let (limbs, changes) = (groups.len() / 2, flipped.first().map_or(0, Vec::len));
        let block_work = (16 * factors.len() + 12 * changes + 40 * limbs * (limbs + 1)) as Work;
        Some(Self { signs, rows, flipped, patterns, groups, block_work })
    }

    pub(super) fn blocks(&self) -> u64 {
        1 << (self.signs - LOW_SIGNS)
    }

    pub(super) fn limbs(&self) -> usize {
        self.groups.len() / 2
    }

    /// The sum of each limb over the terms of these blocks, which must be under 2^28.
    pub(super) fn sum(&self, level: Level, blocks: Range<u64>) -> Vec<i128> {
        let factors = self.groups.last().map_or(0, |group| group.end);
        let mut sums = Sums { lanes: vec![Block([0; LANES]); factors], shared: vec![0; factors] };
        let (mut limbs, mut totals) =
            (vec![[0; TILE]; self.limbs()], vec![[0; TILE]; self.limbs()]);
        dispatch!(level, _ => {
            for block in blocks.clone() {
                let (rows, change) = match block == blocks.start {
                    true => (&self.rows, 1),
                    false => (&self.flipped[block.trailing_zeros() as usize], 2),
                };
                for row in rows {
                    sums.add(row, change * sign(row.high & (block ^ block >> 1)), &self.patterns);
                }
                sums.multiply(&self.groups, &mut limbs, &mut totals);
            }
        });
        totals.iter().map(|total| total.iter().copied().map(i128::from).sum()).collect()
    }

    /// Of all terms, from the sums of their limbs. `None` if that is no count.
    pub(super) fn mean(&self, limbs: &[i128]) -> Option<Count> {
        let [positive, negative] = [1, -1].map(|side| {
            limbs.iter().rev().fold(Count::ZERO, |high, limb| {
                let size = if limb.signum() == side { limb.unsigned_abs() } else { 0 };
                let digits = [0, 32, 64, 96].map(|shift| (size >> shift) as u32);
                high * &Count::from(1 << LIMB_BITS) + &Count::from_digits(&digits)
            })
        });
        let (mean, rest) = positive.checked_sub(&negative)?.div_rem(1 << self.signs)?;
        (rest == 0).then_some(mean)
    }
}

/// The product of signs, of which these are negative.
#[inline(always)]
fn sign(negative: u64) -> i16 {
    1 - 2 * (negative.count_ones() % 2) as i16
}

/// For each factor, the sum of its rows: a part for each lane, and one that all share.
struct Sums {
    lanes: Vec<Block>,
    shared: Vec<i16>,
}

impl Sums {
    #[inline(always)]
    fn add(&mut self, row: &Row, times: i16, patterns: &[Block]) {
        let Some(pattern) = row.pattern else { return self.shared[row.factor] += times };
        for (sum, sign) in self.lanes[row.factor].0.iter_mut().zip(&patterns[pattern].0) {
            *sum = sum.wrapping_add(sign.wrapping_mul(times));
        }
    }

    /// Adds each lane's product of all factors to `totals`. Nothing here wraps, but a check that it
    /// does not would keep a test build from using vectors.
    #[inline(always)]
    fn multiply(
        &self,
        groups: &[Range<usize>],
        limbs: &mut [[i32; TILE]],
        totals: &mut [[i64; TILE]],
    ) {
        for tile in 0..LANES / TILE {
            for (known, [left, right]) in groups.as_chunks().0.iter().enumerate() {
                let (left, right) = (self.product(left, tile), self.product(right, tile));
                let mut word = [0_i32; TILE];
                for lane in 0..TILE {
                    word[lane] = i32::from(left[lane]).wrapping_mul(right[lane].into());
                }
                let mut carry = if known == 0 { word } else { [0; TILE] };
                for limb in &mut limbs[..known] {
                    for lane in 0..TILE {
                        let wide = i64::from(limb[lane]).wrapping_mul(word[lane].into());
                        let wide = wide.wrapping_add(carry[lane].into());
                        (limb[lane], carry[lane]) =
                            (wide as i32 & i32::MAX, (wide >> LIMB_BITS) as i32);
                    }
                }
                limbs[known] = carry;
            }
            for (total, limb) in totals.iter_mut().zip(&*limbs) {
                for lane in 0..TILE {
                    total[lane] = total[lane].wrapping_add(limb[lane].into());
                }
            }
        }
    }

    #[inline(always)]
    fn product(&self, factors: &Range<usize>, tile: usize) -> [i16; TILE] {
        let mut product = [1_i16; TILE];
        for (lanes, &shared) in
            self.lanes[factors.clone()].iter().zip(&self.shared[factors.clone()])
        {
            let sums = &lanes.0.as_chunks::<TILE>().0[tile];
            for lane in 0..TILE {
                product[lane] = product[lane].wrapping_mul(sums[lane].wrapping_add(shared));
            }
        }
        product
    }
}
