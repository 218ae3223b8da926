//! One thread's part in a merged depth: it expands batches, and sends each child to its shard.

use std::mem::take;

use cover_util::Lists;

use super::depth::{Batch, Bounds, Depth};
use super::record::{Link, SOLVED};
use super::shard::{Parents, Placed};
use super::weights;
use crate::control::{Monitor, Outcome, Work, lock, work};
use crate::engines::bits::children::Child;
use crate::engines::bits::kernel::Kernel;
use crate::engines::bits::layer::Layer;

const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;
/// How often shards that other threads are in are tried, before this one sleeps.
const TRIES: usize = 2000;

pub(super) struct Expander {
    pub(super) kernel: Kernel,
    barred: Lists<u32>,
    /// The facts of a batch, as the kernel reads them.
    layer: Layer,
    parents: Vec<u64>,
    /// Its children with their hashes, and those that are bound for each shard.
    hashed: Vec<(u64, Child)>,
    bound: Vec<Vec<(u64, Child)>>,
    placed: Placed,
    /// The rest is about its batches of this depth. For each word, the bits that all parents had.
    pub(super) common: Vec<u64>,
    /// The words that the shape must store before a batch can be merged.
    pub(super) missing: Vec<usize>,
    /// The weight of the solutions.
    pub(super) solved: Vec<u64>,
}

/// What came of a batch.
pub(super) struct Expanded {
    /// How many of its nodes, from the first on, are still to do.
    pub(super) left: usize,
    pub(super) new_nodes: usize,
    pub(super) work: Work,
}

impl Expander {
    pub(super) fn new(mut kernel: Kernel) -> Self {
        kernel.stop_propagating();
        let (parents, hashed, bound, placed, missing, solved) = Default::default();
        let (barred, layer) = (kernel.barred_slots(), Layer::new(kernel.words()));
        let common = vec![u64::MAX; kernel.words()];
        Self { kernel, barred, layer, parents, hashed, bound, placed, common, missing, solved }
    }

    pub(super) fn expand(
        &mut self,
        depth: &Depth,
        batch: &Batch,
        monitor: &Monitor,
    ) -> Outcome<Expanded> {
        let (start, width) = (self.kernel.work, depth.shape.width());
        let (nodes, above) = (depth.nodes_of(batch), depth.parent_shape.width());
        self.unpack(depth, nodes);
        let left = self.kernel.expand(&mut self.layer, width, monitor)?;
        if !self.barred.is_empty() {
            self.kernel.forget_history(&self.barred);
        }
        if self.find_missing(depth, batch.nodes.len() - left) {
            let work = self.kernel.work - start;
            return Ok(Expanded { left: batch.nodes.len(), new_nodes: 0, work });
        }
        self.pack(depth, &nodes[left * above..]);
        let (words, first) = (take(&mut self.parents), depth.place_of(batch) + left);
        let (effects, foreign_moves) = (&depth.effects, depth.foreign_moves);
        let parents = Parents { words: &words, width, effects, first, foreign_moves };
        self.note_solutions(depth, &parents);
        let new_nodes = match effects.plain_facts() {
            1 => self.deliver::<1>(depth, &parents),
            2 => self.deliver::<2>(depth, &parents),
            3 => self.deliver::<3>(depth, &parents),
            4 => self.deliver::<4>(depth, &parents),
            _ => self.deliver::<0>(depth, &parents),
        };
        self.parents = words;
        monitor.record(0, (self.kernel.children.count - new_nodes) as u64);
        self.kernel.work += work::merges(self.kernel.children.count, width);
        Ok(Expanded { left, new_nodes, work: self.kernel.work - start })
    }

    fn unpack(&mut self, depth: &Depth, nodes: &[u64]) {
        let (width, mut place) = (depth.parent_shape.width(), 0);
        self.layer.set_len(nodes.len() / width);
        for (word, &fixed) in depth.parent_shape.fixed.iter().enumerate() {
            let facts = self.layer.word_mut(word);
            if let Some(value) = fixed {
                facts.fill(value);
                self.common[word] &= value;
            } else {
                let pairs = facts.iter_mut().zip(nodes.chunks_exact(width));
                pairs.for_each(|(to, node)| *to = node[place]);
                self.common[word] &= facts.iter().fold(u64::MAX, |all, facts| all & facts);
                place += 1;
            }
        }
    }

    /// Whether some child has facts in words that the shape takes to be empty.
    fn find_missing(&mut self, depth: &Depth, lanes: usize) -> bool {
        let Self { kernel, missing, .. } = self;
        let escaping = kernel.children.moves().filter(|&step| depth.effects.escapes[step]);
        let escaping: Vec<_> = escaping.collect();
        let layout = &kernel.tables.layout;
        for word in (0..layout.words).filter(|&word| depth.shape.fixed[word] == Some(0)) {
            let may_forget = !self.barred.is_empty() && word >= layout.barring.start as usize / 64;
            let forgotten = &kernel.facts(word)[..if may_forget { lanes } else { 0 }];
            if escaping.iter().any(|&step| kernel.tables.effects(word)[step] != 0)
                || forgotten.iter().fold(0, |all, facts| all | facts) != 0
            {
                missing.push(word);
            }
        }
        !missing.is_empty()
    }

    /// Joins the kernel's facts, of which it has forgotten some, with the weights of `nodes`.
    fn pack(&mut self, depth: &Depth, nodes: &[u64]) {
        let (facts, width) = (depth.shape.facts(), depth.shape.width());
        let (old_facts, old_width) = (depth.parent_shape.facts(), depth.parent_shape.width());
        self.parents.resize(nodes.len() / old_width * width, 0);
        for (place, word) in depth.shape.stored().enumerate() {
            let pairs = self.parents.chunks_exact_mut(width).zip(self.kernel.facts(word));
            pairs.for_each(|(parent, &facts)| parent[place] = facts);
        }
        for limb in 0..depth.shape.limbs {
            let pairs = self.parents.chunks_exact_mut(width).zip(nodes.chunks_exact(old_width));
            pairs.for_each(|(parent, node)| {
                parent[facts + limb] = node.get(old_facts + limb).copied().unwrap_or(0);
            });
        }
    }

    fn note_solutions(&mut self, depth: &Depth, parents: &Parents<'_>) {
        let (solved, facts) = (self.kernel.verdict.solved, depth.shape.facts());
        if solved.count() == 0 {
            return;
        }
        self.solved.resize(depth.shape.limbs, 0);
        for lane in solved.lanes() {
            weights::add(&mut self.solved, &parents.of(Child::new(lane, 0))[facts..]);
        }
        if let Some(links) = &mut lock(&depth.shards[0]).links {
            let parents = solved.lanes().map(|lane| (parents.first + lane) as u32);
            links.extend(parents.map(|parent| Link { parent, step: SOLVED, child: 0 }));
        }
    }

    /// Merges the children into their shards, and returns how many were new.
    fn deliver<const FACTS: usize>(&mut self, depth: &Depth, parents: &Parents<'_>) -> usize {
        let Self { kernel, hashed, bound, placed, .. } = self;
        hashed.clear();
        hashed.extend(kernel.children().map(|child| (hash::<FACTS>(parents, child), child)));
        if let [only] = &depth.shards[..] {
            return lock(only).merge::<FACTS>(hashed, parents, placed);
        }
        bound.resize_with(depth.shards.len(), Vec::new);
        let (bound, shards) = (&mut bound[..], depth.shards.len() as u64);
        for &pair in &*hashed {
            // The table takes the high half of a hash.
            bound[((u64::from(pair.0 as u32) * shards) >> 32) as usize].push(pair);
        }
        let (mut new_nodes, mut tries) = (0, 0);
        while bound.iter().any(|children| !children.is_empty()) {
            let pairs = bound.iter_mut().zip(&depth.shards);
            for (children, shard) in pairs.filter(|(children, _)| !children.is_empty()) {
                let shard = if tries < TRIES { shard.try_lock().ok() } else { Some(lock(shard)) };
                if let Some(mut shard) = shard {
                    new_nodes += shard.merge::<FACTS>(children, parents, placed);
                    children.clear();
                }
            }
            tries += 1;
        }
        new_nodes
    }
}

#[inline(always)]
fn hash<const FACTS: usize>(parents: &Parents<'_>, child: Child) -> u64 {
    let fold = |word: u64, key: u64| {
        let product = u128::from(word) * u128::from(key);
        (product >> 64) as u64 ^ product as u64
    };
    let facts = parents.effects.apply::<FACTS>(parents.of(child), child.step());
    let keys = if FACTS == 0 { &parents.effects.keys[..] } else { &parents.effects.keys[..FACTS] };
    let terms = facts.zip(keys).map(|(word, &key)| fold(word, key));
    fold(terms.fold(0, u64::wrapping_add), MULTIPLIER)
}

impl Expander {
    /// Expands batches until there is none, or a reason to pause.
    pub(super) fn work_off(&mut self, depth: &Depth, bounds: Bounds, monitor: &Monitor) {
        let mut queue = lock(&depth.queue);
        while queue.work < bounds.work
            && queue.children <= bounds.children
            && queue.missing.is_empty()
            && queue.stopped.is_none()
            && let Some(Batch { part, nodes }) = queue.batches.pop()
        {
            queue.busy += 1;
            drop(queue);
            let expanded = self.expand(depth, &Batch { part, nodes: nodes.clone() }, monitor);
            queue = lock(&depth.queue);
            queue.busy -= 1;
            let Ok(expanded) = expanded else { return queue.stopped = expanded.err() };
            let nodes = nodes.start..nodes.start + expanded.left;
            queue.batches.extend((!nodes.is_empty()).then_some(Batch { part, nodes }));
            queue.missing.append(&mut self.missing);
            queue.children += expanded.new_nodes;
            queue.work += expanded.work;
        }
    }
}
