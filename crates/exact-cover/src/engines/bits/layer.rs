//! Nodes that wait for their batch.

use crate::engines::plane::LANES;

/// The nodes of one depth, stored word by word. A node's facts come first, and may be followed by
/// what else it carries, such as its path.
pub(super) struct Layer {
    /// These only grow, so that a node is written without being cleared first.
    words: Vec<Vec<u64>>,
    len: usize,
    /// How many go into a batch. It falls where a full one would have too many children.
    pub(super) batch: usize,
    /// Whether the nodes of its last batch had few children, and so few live rows.
    pub(super) is_sparse: bool,
}

impl Layer {
    pub(super) fn new(width: usize) -> Self {
        Self { words: vec![Vec::new(); width], len: 0, batch: LANES, is_sparse: false }
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// The words of each node.
    pub(super) fn width(&self) -> usize {
        self.words.len()
    }

    /// Nodes that are added mean nothing at first.
    pub(super) fn set_len(&mut self, len: usize) {
        if self.words[0].len() < len {
            self.words.iter_mut().for_each(|words| words.resize(len, 0));
        }
        self.len = len;
    }

    /// Takes out the later half of the nodes, or the only one.
    pub(super) fn take_half(&mut self) -> Self {
        let first = self.len / 2;
        let words = self.words.iter().map(|words| words[first..self.len].to_vec()).collect();
        let len = std::mem::replace(&mut self.len, first) - first;
        Self { words, len, ..*self }
    }

    /// One word of every node.
    pub(super) fn word(&self, word: usize) -> &[u64] {
        &self.words[word][..self.len]
    }

    pub(super) fn word_mut(&mut self, word: usize) -> &mut [u64] {
        &mut self.words[word][..self.len]
    }

    /// `N` words from `word` on, of the nodes from `first` on.
    pub(super) fn words_mut<const N: usize>(
        &mut self,
        word: usize,
        first: usize,
    ) -> [&mut [u64]; N] {
        let mut words = self.words[word..].iter_mut().map(|words| &mut words[first..self.len]);
        std::array::from_fn(|_| words.next().unwrap_or_default())
    }
}

/// The depth to take a batch from. Going deep first bounds the memory, and leaving short layers
/// for last keeps the batches full.
pub(super) fn next_depth(layers: &[Layer]) -> Option<usize> {
    let full = layers.iter().rposition(|layer| layer.len() >= layer.batch);
    full.or_else(|| layers.iter().position(|layer| layer.len() > 0))
}
