//! How far a count by inclusion and exclusion has come.

/// It says what is being added up, so it serves any task that comes to the same factors.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PartialSum {
    /// For each factor, the signs of each of its rows as bits.
    pub(crate) factors: Vec<Vec<u64>>,
    /// How many blocks of terms have been added, and the sum of each of their limbs.
    pub(crate) blocks: u64,
    pub(crate) limbs: Vec<i128>,
}
