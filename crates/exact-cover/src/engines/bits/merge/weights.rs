//! The weights of merged nodes, as limbs of 64 bits, lowest first.
//!
//! The last limb of a parent is under 2^32, so that a whole depth can be added up without a new one.

use crate::model::Count;

/// Whether a last limb leaves too little room for the sums of the next depth.
pub(super) fn is_crowded(last_limb: u64) -> bool {
    last_limb >> 32 != 0
}

/// Whether a last limb has been added to so often that it might overflow.
pub(super) fn is_critical(last_limb: u64) -> bool {
    last_limb >> 63 != 0
}

/// Returns the last limb of the sum.
#[inline(always)]
pub(super) fn add(sum: &mut [u64], weight: &[u64]) -> u64 {
    let (mut last, mut carry) = (0, false);
    for (sum, &limb) in sum.iter_mut().zip(weight) {
        (last, carry) = sum.carrying_add(limb, carry);
        *sum = last;
    }
    last
}

pub(super) fn to_f64(weight: &[u64]) -> f64 {
    weight.iter().rev().fold(0.0, |high, &low| high * (u64::MAX as f64) + low as f64)
}

pub(super) fn to_count(weight: &[u64]) -> Count {
    Count::from_digits(&Vec::from_iter(weight.iter().flat_map(|&limb| digits(limb))))
}

/// The two digits of 32 bits in a limb, as stored counts have them.
pub(super) fn digits(limb: u64) -> [u32; 2] {
    [limb as u32, (limb >> 32) as u32]
}
