//! Nodes that wait for their batch.

use super::plane::LANES;

/// The nodes of one depth, stored word by word.
pub(super) struct Layer {
    pub(super) words: Vec<Vec<u64>>,
    /// How many go into a batch. It falls where a full one would have too many children.
    pub(super) batch: usize,
}

impl Layer {
    pub(super) fn new(words: usize) -> Self {
        Self { words: vec![Vec::new(); words], batch: LANES }
    }

    pub(super) fn len(&self) -> usize {
        self.words[0].len()
    }

    pub(super) fn truncate(&mut self, length: usize) {
        self.words.iter_mut().for_each(|words| words.truncate(length));
    }
}

/// The depth to take a batch from. Going deep first bounds the memory, and leaving short layers
/// for last keeps the batches full.
pub(super) fn next_depth(layers: &[Layer]) -> Option<usize> {
    let full = layers.iter().rposition(|layer| layer.len() >= layer.batch);
    full.or_else(|| layers.iter().position(|layer| layer.len() > 0))
}
