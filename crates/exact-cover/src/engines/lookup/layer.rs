//! The nodes that wait at one depth, and the loop that gives each its next child.

use std::num::NonZeroU64;

use fearless_simd::dispatch;

use super::levels::{LONGEST_CHAIN, Level, Levels};

/// A layer with this many nodes is full.
pub(super) const BATCH: usize = 256;
/// With up to twice as many, it has room for the children of 64 nodes, each in a chain of buckets.
const ROOM: usize = 2 * BATCH + 64 * LONGEST_CHAIN;

pub(super) struct Layer {
    /// Empty until the depth is reached.
    nodes: Vec<u64>,
    words: usize,
    pub(super) len: usize,
}

impl Layer {
    pub(super) fn new(levels: &Levels) -> Self {
        Self { nodes: Vec::new(), words: levels.words, len: 0 }
    }

    /// With the root.
    pub(super) fn first(levels: &Levels) -> Self {
        let (mut layer, level, mut node) =
            (Self::new(levels), &levels.levels[0], levels.root.clone());
        let mut place = Some(level.hash.place(0));
        while let Some(bucket) = place.map(|place| level.index[place]) {
            node[levels.words - 2] = bucket.open(0, node[bucket.word as usize]);
            node[levels.words - 1] = bucket.first;
            layer.push(&node);
            place = Some(bucket.next as usize).filter(|&next| next != 0);
        }
        layer
    }

    fn reach(&mut self) {
        if self.nodes.is_empty() {
            self.nodes = vec![0; ROOM * self.words];
        }
    }

    /// Unless it has no move to try.
    pub(super) fn push(&mut self, node: &[u64]) {
        self.reach();
        self.nodes[self.len * self.words..][..self.words].copy_from_slice(node);
        self.len += usize::from(node[self.words - 2] != 0);
    }

    pub(super) fn drain(&mut self) -> &[u64] {
        &self.nodes[..std::mem::take(&mut self.len) * self.words]
    }

    /// Gives its last nodes a child each, as far as the layer below has room. Returns how many.
    pub(super) fn pass(&mut self, below: &mut Self, levels: &Levels, depth: usize) -> usize {
        below.reach();
        let (own, next) = (&levels.levels[depth], &levels.levels[depth + 1]);
        // Every processor with AVX2 also has shorter ways to handle bits.
        dispatch!(levels.simd, _ => match self.words {
            4 => self.pass_of::<4>(below, own, next),
            5 => self.pass_of::<5>(below, own, next),
            6 => self.pass_of::<6>(below, own, next),
            8 => self.pass_of::<8>(below, own, next),
            12 => self.pass_of::<12>(below, own, next),
            _ => self.pass_of::<16>(below, own, next),
        })
    }

    /// Whether a node goes on is a toss-up, so no branch may depend on it. Nor may the place of a store,
    /// which later loads would wait for. So verdicts are gathered in words, whose bits are then visited.
    #[inline(always)]
    fn pass_of<const WORDS: usize>(
        &mut self,
        below: &mut Self,
        own: &Level,
        next: &Level,
    ) -> usize {
        let (first, mut end) = (self.len.saturating_sub(BATCH), self.len);
        let (before, mut kept, mut made) = (self.len, self.len, below.len);
        let nodes = &mut self.nodes.as_chunks_mut::<WORDS>().0[..ROOM];
        let children = &mut below.nodes.as_chunks_mut::<WORDS>().0[..ROOM];
        let (hash, index) = (next.hash, &next.index[..]);
        while end > first && made < 2 * BATCH {
            let start = end.saturating_sub(64).max(first);
            let last = made + end - start;
            let spent = take_moves(&mut nodes[start..end], &mut children[made..last], own);
            let (barren, chained) = look_up(&mut children[made..last], next);
            made = last;
            for at in places(chained, last) {
                let mut child = children[at];
                let colours = child[0] & hash.mask;
                let mut bucket = &index[hash.place(colours)];
                while bucket.next != 0 {
                    bucket = &index[bucket.next as usize];
                    let open = bucket.open(colours, child[bucket.word as usize]);
                    (child[WORDS - 2], child[WORDS - 1]) = (open, bucket.first);
                    (children[made % ROOM], made) = (child, made + usize::from(open != 0));
                }
            }
            made = remove(children, places(barren, last), made);
            kept = remove(nodes, places(spent, end), kept);
            end = start;
        }
        (self.len, below.len) = (kept, made);
        before - end
    }
}

/// Gives each node its next child. Returns a bit for each, which is set if that was its last.
///
/// This and `look_up` are a fifth faster as two loops than as one.
#[inline(always)]
fn take_moves<const WORDS: usize>(
    nodes: &mut [[u64; WORDS]],
    children: &mut [[u64; WORDS]],
    level: &Level,
) -> u64 {
    let (added, numbers, mut spent) = (level.added.as_chunks::<WORDS>().0, &level.numbers[..], 0);
    for (node, child) in nodes.iter_mut().zip(children) {
        let (untried, first) = (node[WORDS - 2], node[WORDS - 1] as usize);
        let added = &added[usize::from(numbers[first + untried.trailing_zeros() as usize])];
        (0..WORDS - 2).for_each(|word| child[word] = node[word].wrapping_add(added[word]));
        node[WORDS - 2] = untried & untried.wrapping_sub(1);
        spent = 2 * spent + u64::from(node[WORDS - 2] == 0);
    }
    spent
}

/// Gives each node the moves of its first bucket. Returns those that have none, and those with more buckets.
#[inline(always)]
fn look_up<const WORDS: usize>(nodes: &mut [[u64; WORDS]], level: &Level) -> (u64, u64) {
    let (hash, word, index) = (level.hash, level.word % WORDS, &level.index[..]);
    let (mut barren, mut chained) = (0, 0);
    for node in nodes {
        let colours = node[0] & hash.mask;
        let bucket = &index[hash.place(colours)];
        let open = bucket.open(colours, node[word]);
        (node[WORDS - 2], node[WORDS - 1]) = (open, bucket.first);
        barren = 2 * barren + u64::from(open == 0);
        chained = 2 * chained + u64::from(bucket.next != 0);
    }
    (barren, chained)
}

/// The places that the bits stand for, downwards from the one before `end`.
#[inline(always)]
fn places(mut bits: u64, end: usize) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = NonZeroU64::new(bits)?.trailing_zeros() as usize;
        bits &= bits - 1;
        Some((end - 1 - lowest) % ROOM)
    })
}

/// Fills each hole with the last node, and returns how many are left.
#[inline(always)]
fn remove<N: Copy>(nodes: &mut [N], holes: impl Iterator<Item = usize>, len: usize) -> usize {
    holes.fold(len, |len, hole| {
        nodes[hole] = nodes[(len - 1) % ROOM];
        len - 1
    })
}
