//! The nodes of one depth, and the shards that their children are merged in.
//!
//! Any number of threads take batches from it. Equal children have equal hashes, and so meet in one
//! shard whichever threads make them.

use std::mem::{replace, swap, take};
use std::ops::Range;
use std::sync::Mutex;

use super::shape::{Effects, Shape};
use super::shard::{Nodes, Shard};
use super::weights;
use crate::control::{StopReason, Work, lock};
use crate::engines::bits::tables::Tables;
use crate::engines::plane::LANES;

pub(super) struct Batch {
    pub(super) part: usize,
    pub(super) nodes: Range<usize>,
}

pub(super) struct Depth {
    /// What each shard of the depth above came to. Places count through them all.
    pub(super) parents: Vec<Nodes>,
    pub(super) parent_shape: Shape,
    pub(super) shards: Vec<Mutex<Shard>>,
    pub(super) shape: Shape,
    pub(super) effects: Effects,
    /// The moves of the frontier that come before the kernel's own.
    pub(super) foreign_moves: u32,
    pub(super) queue: Mutex<Queue>,
}

#[derive(Default)]
#[repr(align(128))]
pub(super) struct Queue {
    /// The last comes first.
    pub(super) batches: Vec<Batch>,
    /// The batches that were taken and have not been finished.
    pub(super) busy: usize,
    /// The nodes in all shards.
    pub(super) children: usize,
    /// Of all depths so far.
    pub(super) work: Work,
    /// The words that the shape must store before the work can go on.
    pub(super) missing: Vec<usize>,
    pub(super) stopped: Option<StopReason>,
}

/// No batch is begun beyond these.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub(super) work: Work,
    pub(super) children: usize,
}

impl Depth {
    /// The last limbs of `nodes` must not be crowded.
    pub(super) fn new(nodes: Nodes, shape: Shape, tables: &Tables, work: Work) -> Self {
        let mut depth = Self {
            parents: vec![nodes],
            parent_shape: shape.clone(),
            shards: vec![Mutex::default()],
            effects: Effects::new(&shape, tables),
            shape,
            foreign_moves: 0,
            queue: Mutex::new(Queue { work, ..Queue::default() }),
        };
        depth.open();
        depth
    }

    pub(super) fn nodes(&self) -> usize {
        self.parents.iter().map(Nodes::len).sum()
    }

    pub(super) fn nodes_of(&self, Batch { part, nodes }: &Batch) -> &[u64] {
        let width = self.parent_shape.width();
        &self.parents[*part].words[nodes.start * width..nodes.end * width]
    }

    pub(super) fn place_of(&self, batch: &Batch) -> usize {
        self.parents[..batch.part].iter().map(Nodes::len).sum::<usize>() + batch.nodes.start
    }

    /// The weight of every `step`th node.
    pub(super) fn weights(&self, step: usize) -> impl Iterator<Item = &[u64]> + Clone {
        let (facts, width) = (self.parent_shape.facts(), self.parent_shape.width());
        let parts = self.parents.iter().map(move |part| &part.words[..part.len() * width]);
        parts.flat_map(move |part| part.chunks_exact(width).step_by(step)).map(move |n| &n[facts..])
    }

    /// How many nodes of the tree a node stands for, by a sample.
    pub(super) fn gain(&self) -> f64 {
        let sample = self.weights(self.nodes() / 256 + 1);
        (sample.clone().map(weights::to_f64).sum::<f64>() / sample.count().max(1) as f64).max(1.0)
    }

    /// Stores the words that children have turned out to need.
    pub(super) fn widen(&mut self, tables: &Tables) {
        let (missing, old) = (take(&mut lock(&self.queue).missing), self.shape.clone());
        missing.into_iter().for_each(|word| self.shape.fixed[word] = None);
        self.shards.iter().for_each(|shard| lock(shard).nodes.widen(&old, &self.shape));
        self.effects = Effects::new(&self.shape, tables);
    }

    /// All bits that the last limb of any child's weight has had from a sum.
    pub(super) fn last_limbs(&self) -> u64 {
        self.shards.iter().fold(0, |all, shard| all | lock(shard).last_limbs)
    }

    /// Makes the children the parents. `common` has the facts that all the old parents had.
    pub(super) fn descend(&mut self, common: &[u64], shards: usize, tables: &Tables) {
        let mut shape = self.shape.clone();
        shape.limbs += usize::from(weights::is_crowded(self.last_limbs()));
        for (word, &common) in common.iter().enumerate().skip(tables.layout.counter_words) {
            shape.fixed[word] = if common == u64::MAX { Some(common) } else { shape.fixed[word] };
        }
        if shape.fixed != self.shape.fixed {
            self.effects = Effects::new(&shape, tables);
        }
        self.parent_shape = replace(&mut self.shape, shape);
        self.parents.resize_with(self.shards.len(), Nodes::default);
        let pairs = self.parents.iter_mut().zip(&self.shards);
        pairs.for_each(|(part, shard)| swap(part, &mut lock(shard).nodes));
        self.shards.resize_with(shards, Mutex::default);
        self.open();
    }

    fn open(&mut self) {
        let (expected, width) = (self.nodes() / self.shards.len(), self.shape.width());
        self.shards.iter().for_each(|shard| lock(shard).clear(expected, width));
        // The parts take turns, so that nodes that were born together are expanded together.
        let longest = self.parents.iter().map(Nodes::len).max().unwrap_or(0);
        let mut queue = lock(&self.queue);
        for start in (0..longest).step_by(LANES).rev() {
            let parts = self.parents.iter().enumerate().filter(|(_, nodes)| start < nodes.len());
            queue.batches.extend(
                parts.map(|(part, nodes)| Batch {
                    part,
                    nodes: start..nodes.len().min(start + LANES),
                }),
            );
        }
        queue.children = 0;
    }
}
