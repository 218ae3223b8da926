//! Which words the nodes of a merged depth store.
//!
//! A merge has covered all the items behind it and none of those far ahead, so most words of facts
//! are the same in every node. A node is the other words, followed by the limbs of its weight.

use cover_util::Random;

use crate::engines::bits::tables::Tables;

#[derive(Clone, PartialEq)]
pub(super) struct Shape {
    /// For each word of facts, the value that it has in all nodes: no bit or every bit.
    pub(super) fixed: Vec<Option<u64>>,
    pub(super) limbs: usize,
}

impl Shape {
    /// The words of facts that are stored.
    pub(super) fn stored(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.fixed.len()).filter(|&word| self.fixed[word].is_none())
    }

    pub(super) fn facts(&self) -> usize {
        self.stored().count()
    }

    /// The words of a node.
    pub(super) fn width(&self) -> usize {
        self.facts() + self.limbs
    }
}

/// The kernel's moves for children of one shape.
pub(super) struct Effects {
    /// The stored words of each move, one move after another.
    words: Vec<u64>,
    /// For each move, whether it sets a fact in a word that the shape takes to be empty.
    pub(super) escapes: Vec<bool>,
    /// A multiplier for each stored word. An empty word adds nothing to a hash, which therefore
    /// stays valid when the shape is widened.
    pub(super) keys: Vec<u64>,
    counter_words: usize,
}

impl Effects {
    pub(super) fn new(shape: &Shape, tables: &Tables) -> Self {
        let (moves, facts) = (tables.move_rows.len(), shape.facts());
        let (mut words, mut escapes) = (vec![0; moves * facts], vec![false; moves]);
        for (place, word) in shape.stored().enumerate() {
            let effects = words.iter_mut().skip(place).step_by(facts).zip(tables.effects(word));
            effects.for_each(|(to, &effect)| *to = effect);
        }
        for word in (0..shape.fixed.len()).filter(|&word| shape.fixed[word] == Some(0)) {
            let effects = escapes.iter_mut().zip(tables.effects(word));
            effects.for_each(|(escapes, &effect)| *escapes |= effect != 0);
        }
        let keys = shape.stored().map(|word| Random::new(word as u64).word() | 1).collect();
        Self { words, escapes, keys, counter_words: tables.layout.counter_words }
    }

    /// The stored facts of a child. `FACTS` is their number if it is small and no word counts, and
    /// otherwise 0.
    #[inline(always)]
    pub(super) fn apply<const FACTS: usize>(
        &self,
        parent: &[u64],
        step: usize,
    ) -> impl Iterator<Item = u64> {
        let (facts, counter_words) =
            if FACTS == 0 { (self.keys.len(), self.counter_words) } else { (FACTS, 0) };
        let pairs = parent[..facts].iter().zip(&self.words[step * facts..][..facts]).enumerate();
        pairs.map(
            move |(word, (&parent, &effect))| {
                if word < counter_words { parent + effect } else { parent | effect }
            },
        )
    }

    /// The `FACTS` that `apply` may be given.
    pub(super) fn plain_facts(&self) -> usize {
        if self.counter_words == 0 { self.keys.len() } else { 0 }
    }
}
