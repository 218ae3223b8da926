//! States with their weights, which are numbers of equally many 64-bit limbs.

use std::sync::Arc;

use super::key::Key;
use crate::model::Count;

/// Threads share out chunks, and poll the limits between them.
const LONGEST_CHUNK: usize = 1 << 16;

/// Its chunks never change, so that a copy for a checkpoint costs nothing.
#[derive(Clone)]
pub(super) struct Table<K> {
    pub(super) limbs: usize,
    pub(super) chunks: Vec<Arc<Chunk<K>>>,
}

#[derive(Clone, Default)]
pub(super) struct Chunk<K> {
    pub(super) keys: Vec<K>,
    pub(super) weights: Vec<u64>,
    /// No weight has more bits.
    pub(super) bits: usize,
}

impl<K: Key> Table<K> {
    pub(super) fn unit() -> Self {
        Self::of(vec![K::zero()], vec![1], 1)
    }

    pub(super) fn of(keys: Vec<K>, weights: Vec<u64>, limbs: usize) -> Self {
        if keys.len() <= LONGEST_CHUNK {
            return Self { limbs, chunks: vec![Chunk::measured(keys, weights, limbs).into()] };
        }
        let parts = keys.chunks(LONGEST_CHUNK).zip(weights.chunks(LONGEST_CHUNK * limbs));
        Self {
            limbs,
            chunks: parts
                .map(|part| Chunk::measured(part.0.into(), part.1.into(), limbs).into())
                .collect(),
        }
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

    pub(super) fn measured(keys: Vec<K>, weights: Vec<u64>, limbs: usize) -> Self {
        let any =
            |limb: usize| weights.iter().skip(limb).step_by(limbs).fold(0, |any, own| any | own);
        let top = (0..limbs)
            .rev()
            .find_map(|limb| Some(64 * limb + any(limb).checked_ilog2()? as usize + 1));
        Self { keys, weights, bits: top.unwrap_or(0) }
    }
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
