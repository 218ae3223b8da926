//! How far the sieve has come, and the numbers of a head start that this is stored as.

use crate::model::{Numbers, write_pairs};

/// It says what is being added up, so it serves any task that comes to the same factors.
#[derive(Clone)]
pub(super) struct PartialSum {
    /// For each factor, the signs of each of its rows as bits.
    pub(super) factors: Vec<Vec<u64>>,
    /// How many blocks of terms have been added, and the sum of each of their limbs.
    pub(super) blocks: u64,
    pub(super) limbs: Vec<i128>,
}

impl PartialSum {
    pub(super) fn append_to(&self, to: &mut Vec<u32>) {
        let halves = |wide: u64| (wide as u32, (wide >> 32) as u32);
        to.push(self.factors.len() as u32);
        self.factors.iter().for_each(|rows| write_pairs(rows.iter().copied().map(halves), to));
        to.extend(<[u32; 2]>::from(halves(self.blocks)));
        to.push(self.limbs.len() as u32);
        to.extend(
            self.limbs.iter().flat_map(|limb| [0, 32, 64, 96].map(|shift| (limb >> shift) as u32)),
        );
    }

    pub(super) fn read(from: &mut Numbers<'_>) -> Option<Self> {
        let factors = (0..from.one()?)
            .map(|_| (0..from.one()?).map(|_| Some(from.wide(2)? as u64)).collect())
            .collect::<Option<_>>()?;
        let blocks = from.wide(2)? as u64;
        let limbs = (0..from.one()?).map(|_| Some(from.wide(4)? as i128)).collect::<Option<_>>()?;
        Some(Self { factors, blocks, limbs })
    }
}
