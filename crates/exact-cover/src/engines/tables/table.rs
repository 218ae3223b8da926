//! States with their weights, which are numbers of equally many 64-bit limbs.

use std::ops::Range;
use std::sync::Arc;

use cover_util::Random;

use super::key::Key;
use crate::model::Count;

/// Threads share out chunks, and poll the limits between them.
const LONGEST_CHUNK: usize = 1 << 16;

/// Its chunks never change, so that a copy for a checkpoint costs nothing.
#[derive(Clone)]
pub(super) struct Table<K> {
    pub(super) limbs: usize,
    pub(super) chunks: Vec<Arc<Chunk<K>>>,
    pub(super) buckets: Option<Buckets<K>>,
}

/// Runs of chunks. States that differ only in the `touched` fields lie in the same.
#[derive(Clone)]
pub(super) struct Buckets<K> {
    pub(super) touched: K,
    /// How many it was dealt into, and the chunks of each that is not empty.
    pub(super) number: usize,
    pub(super) lengths: Vec<usize>,
}

#[derive(Clone, Default)]
pub(super) struct Chunk<K> {
    pub(super) keys: Vec<K>,
    pub(super) weights: Vec<u64>,
    /// No weight has more bits.
    pub(super) bits: usize,
}

/// By move. If they are given, a weight is the least cost of the ways to its state, in two limbs.
#[derive(Clone, Default)]
pub(super) struct Costs(pub(super) Option<Arc<[i128]>>);

impl Costs {
    pub(super) fn are_given(&self) -> bool {
        self.0.is_some()
    }

    #[inline]
    pub(super) fn of(&self, own: u32) -> i128 {
        self.0.as_ref().and_then(|costs| costs.get(own as usize)).copied().unwrap_or(0)
    }

    /// The limbs of a weight, where a count would have so many bits.
    pub(super) fn limbs(&self, bits: usize) -> usize {
        if self.are_given() { 2 } else { bits.div_ceil(64) }
    }
}

#[inline]
pub(super) fn cost_of(weight: &[u64]) -> i128 {
    weight.iter().rev().fold(0, |high, &low| high << 64 | i128::from(low))
}

impl<K: Key> Table<K> {
    pub(super) fn unit(costs: &Costs) -> Self {
        Self::of(vec![K::zero()], vec![u64::from(!costs.are_given())], 1)
    }

    /// About `most` of its states, with the same weights in expectation. A light state is kept with a
    /// chance of one in a power of two, and then weighs that many times more.
    pub(super) fn thinned(&self, most: usize, random: &mut Random) -> Self {
        let (bits, mut lengths) = (self.bits(), vec![0.0; self.bits() + 1]);
        self.iter().for_each(|(_, weight)| lengths[weight_bits(weight)] += 1.0);
        let (mut heavy, mut light) = (self.len() as f64, 0.0);
        let least = (0..).find(|&least| {
            let (kept, own) = (heavy + light, lengths.get(least).unwrap_or(&0.0));
            (heavy, light) = (heavy - own, (light + own) / 2.0);
            kept <= most as f64
        });
        let least = least.unwrap_or(bits);
        let (limbs, mut keys, mut weights) = (bits.max(least).div_ceil(64), Vec::new(), Vec::new());
        for (key, weight) in self.iter() {
            let shift = least.saturating_sub(weight_bits(weight));
            if random.word().trailing_zeros() as usize >= shift && shift < 64 {
                keys.push(key);
                weights.resize(keys.len() * limbs, 0);
                add_product(&mut weights[(keys.len() - 1) * limbs..], weight, &[1 << shift]);
            }
        }
        Self::of(keys, weights, limbs)
    }

    pub(super) fn of(keys: Vec<K>, weights: Vec<u64>, limbs: usize) -> Self {
        let chunks = match keys.len() <= LONGEST_CHUNK {
            true => vec![Chunk::measured(keys, weights, limbs).into()],
            false => {
                let parts = keys.chunks(LONGEST_CHUNK).zip(weights.chunks(LONGEST_CHUNK * limbs));
                parts.map(|own| Chunk::measured(own.0.into(), own.1.into(), limbs).into()).collect()
            }
        };
        Self { limbs, chunks, buckets: None }
    }

    /// The places of each bucket's chunks.
    pub(super) fn bucket_ranges(&self) -> Vec<Range<usize>> {
        let lengths = self.buckets.iter().flat_map(|buckets| &buckets.lengths);
        lengths.scan(0, |end, length| Some(std::mem::replace(end, *end + length)..*end)).collect()
    }

    pub(super) fn len(&self) -> usize {
        self.chunks.iter().map(|chunk| chunk.keys.len()).sum()
    }

    pub(super) fn bytes(&self) -> usize {
        self.chunks.iter().map(|chunk| chunk.bytes()).sum()
    }

    pub(super) fn bits(&self) -> usize {
        self.chunks.iter().map(|chunk| chunk.bits).max().unwrap_or(0)
    }

    /// The weights come without the limbs that are 0 in all of them.
    pub(super) fn iter(&self) -> impl Iterator<Item = (K, &[u64])> {
        let (limbs, used) = (self.limbs, self.bits().div_ceil(64));
        let states = self
            .chunks
            .iter()
            .flat_map(move |chunk| chunk.keys.iter().zip(chunk.weights.chunks_exact(limbs)));
        states.map(move |(&key, weight)| (key, &weight[..used]))
    }

    pub(super) fn total(&self) -> Count {
        self.iter().map(|(_, weight)| Count::from_limbs(weight)).sum()
    }
}

impl<K> Chunk<K> {
    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.keys[..]) + size_of_val(&self.weights[..])
    }

    pub(super) fn with_room(states: usize, limbs: usize) -> Self {
        Self {
            keys: Vec::with_capacity(states),
            weights: Vec::with_capacity(states * limbs),
            bits: 0,
        }
    }

    pub(super) fn measured(keys: Vec<K>, weights: Vec<u64>, limbs: usize) -> Self {
        let mut chunk = Self { keys, weights, bits: 0 };
        chunk.measure(limbs);
        chunk
    }

    /// Sets its `bits`.
    pub(super) fn measure(&mut self, limbs: usize) {
        let any = |limb| self.weights.chunks_exact(limbs).fold(0, |any: u64, own| any | own[limb]);
        let top = |limb: usize| Some(64 * limb + any(limb).checked_ilog2()? as usize + 1);
        self.bits = (0..limbs).rev().find_map(top).unwrap_or(0);
    }
}

/// What fits in so many bytes, with a register, a place in the tracer and one in the table each.
pub(super) fn most_states<K>(bytes: usize, limbs: usize) -> usize {
    (bytes / (8 * size_of::<K>() + 16 * limbs)).min(1 << 30)
}

/// A choice among so many moves, or none, makes weights longer by at most this.
pub(super) fn bit_length(number: usize) -> usize {
    (usize::BITS - number.leading_zeros()) as usize
}

/// Without its leading zeros.
#[inline]
pub(super) fn trimmed(number: &[u64]) -> &[u64] {
    &number[..number.iter().rposition(|&limb| limb != 0).map_or(0, |top| top + 1)]
}

fn weight_bits(number: &[u64]) -> usize {
    let number = trimmed(number);
    number.last().map_or(0, |top| 64 * number.len() - top.leading_zeros() as usize)
}

/// Both are equally long.
#[inline]
pub(super) fn add(sum: &mut [u64], other: &[u64]) {
    let mut carry = false;
    sum.iter_mut()
        .zip(other)
        .for_each(|(own, &other)| (*own, carry) = own.carrying_add(other, carry));
}

/// Adds the product of two numbers to a sum that has room for it.
#[inline]
pub(super) fn add_product(sum: &mut [u64], left: &[u64], right: &[u64]) {
    for (place, &factor) in right.iter().enumerate().filter(|(_, factor)| **factor != 0) {
        let (mut carry, mut limbs) = (0, sum[place..].iter_mut());
        for (&own, limb) in left.iter().zip(&mut limbs) {
            (*limb, carry) = own.carrying_mul_add(factor, *limb, carry);
        }
        while carry != 0
            && let Some(limb) = limbs.next()
        {
            let (low, overflows) = limb.overflowing_add(carry);
            (*limb, carry) = (low, overflows.into());
        }
    }
}

/// Runs `body` with `LIMBS` a constant equal to `limbs` if that is small, and 0 if it is not.
macro_rules! with_limbs {
    ($limbs:expr, $body:expr) => {
        with_limbs!($limbs, $body, 1 2 3 4 5 6)
    };
    ($limbs:expr, $body:expr, $($fixed:literal)*) => {
        match $limbs {
            $($fixed => { const LIMBS: usize = $fixed; $body })*
            _ => { const LIMBS: usize = 0; $body }
        }
    };
}

pub(super) use with_limbs;
