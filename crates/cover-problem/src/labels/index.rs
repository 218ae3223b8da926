//! Finds a label's position, without a second copy of the labels.

use std::borrow::Borrow;
use std::hash::{BuildHasher, Hash};
use std::sync::OnceLock;

use foldhash::fast::RandomState;

/// The hash and the position of each label, sorted. It is made at the first look-up, because
/// labels that are never looked up need not be hashable.
#[derive(Clone, Debug, Default)]
pub(super) struct Index(OnceLock<(RandomState, Vec<(u64, usize)>)>);

impl Index {
    /// The first position of `label` in `labels`, which are the same in every call.
    pub(super) fn position<T, Q>(&self, labels: &[T], label: &Q) -> Option<usize>
    where
        T: Hash + Borrow<Q>,
        Q: Hash + Eq + ?Sized,
    {
        let (hasher, sorted) = self.0.get_or_init(|| {
            let hasher = RandomState::default();
            let mut hashes: Vec<_> =
                labels.iter().map(|own| hasher.hash_one(own)).zip(0..).collect();
            hashes.sort_unstable();
            (hasher, hashes)
        });
        let hash = hasher.hash_one(label);
        let from = &sorted[sorted.partition_point(|&(other, _)| other < hash)..];
        let alike = from.iter().take_while(|&&(other, _)| other == hash);
        alike.map(|&(_, position)| position).find(|&position| labels[position].borrow() == label)
    }
}
