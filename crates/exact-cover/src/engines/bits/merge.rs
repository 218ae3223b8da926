//! Counts breadth first, and merges the equal nodes of each depth into one with a weight.
//!
//! This is memoising turned round: only two layers are ever stored, and nodes are their own keys.

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use super::kernel::Kernel;
use super::layer::Layer;
use super::plane::LANES;
use crate::control::{Monitor, Outcome, Work, work};
use crate::model::Count;
use crate::util::{Lists, mix};

/// Two layers, each of which may have doubled its vectors.
const OVERHEAD: usize = 3;
/// The table is enlarged in one go, which must not hold up a stop for long.
const MOST_NODES: usize = 1 << 21;
/// Up to this much gain near the root may come from a symmetry, and says nothing of later depths.
const EARLY_GAIN: f64 = 8.0;

pub(crate) enum Stage {
    Done(Count),
    OutOfWork,
    /// A layer does not fit in the memory.
    TooWide,
}

struct Weighted {
    nodes: Layer,
    weights: Vec<Count>,
}

pub(crate) struct Merger {
    kernel: Kernel,
    barred: Lists<u32>,
    current: Weighted,
    next: Weighted,
    /// The places of the nodes of `next`, with their hashes.
    places: HashTable<(u32, u32)>,
    fresh: Layer,
    hashes: Vec<u64>,
    memory: usize,
    solutions: Count,
    depth: usize,
    gain: f64,
    /// The gain at the last depth that fitted in one batch.
    early_gain: f64,
}

/// The table wants entropy in the highest bits and in the lowest.
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl Merger {
    pub(crate) fn new(kernel: Kernel, memory: usize) -> Self {
        Self {
            barred: kernel.barred_slots(),
            current: Weighted { nodes: kernel.root(), weights: vec![Count::ONE] },
            next: Weighted { nodes: Layer::new(kernel.words()), weights: Vec::new() },
            places: HashTable::new(),
            fresh: Layer::new(kernel.words()),
            hashes: Vec::new(),
            memory,
            solutions: Count::ZERO,
            depth: 0,
            gain: 1.0,
            early_gain: 1.0,
            kernel,
        }
    }

    pub(crate) fn set_memory(&mut self, memory: usize) {
        self.memory = memory;
    }

    pub(crate) fn work(&self) -> Work {
        self.kernel.work
    }

    pub(crate) fn depth(&self) -> usize {
        self.depth
    }

    /// How many nodes of the tree a node of the last whole layer stands for.
    pub(crate) fn gain(&self) -> f64 {
        self.gain
    }

    /// The part of the gain that can be expected to go on growing.
    pub(crate) fn growth(&self) -> f64 {
        (self.gain / self.early_gain).max(1.0)
    }

    pub(crate) fn run(&mut self, until: Work, monitor: &Monitor) -> Outcome<Stage> {
        loop {
            let weight = self.next.weights.last().map_or(0, Count::heap_bytes) + size_of::<Count>();
            let node = (self.kernel.words() + 1) * size_of::<u64>() + weight;
            if self.next.weights.len() > (self.memory / OVERHEAD / node).min(MOST_NODES) {
                return Ok(Stage::TooWide);
            }
            if self.current.weights.is_empty() {
                if self.next.weights.is_empty() {
                    return Ok(Stage::Done(self.solutions.clone()));
                }
                self.descend();
            }
            if self.kernel.work >= until {
                return Ok(Stage::OutOfWork);
            }
            self.expand(monitor)?;
        }
    }

    fn descend(&mut self) {
        std::mem::swap(&mut self.current, &mut self.next);
        self.places.clear();
        self.depth += 1;
        let weights = &self.current.weights;
        let sample = weights.iter().step_by(weights.len() / 1024 + 1);
        self.gain = sample.clone().map(Count::to_f64).sum::<f64>() / sample.len() as f64;
        if weights.len() <= LANES {
            self.early_gain = self.gain.min(EARLY_GAIN);
        }
    }

    fn expand(&mut self, monitor: &Monitor) -> Outcome<()> {
        let first = self.kernel.expand(&mut self.current.nodes, self.fresh.words.len(), monitor)?;
        let weights = &self.current.weights[first..];
        self.kernel.verdict.solved.lanes().for_each(|lane| self.solutions += &weights[lane]);
        if self.barred.len() > 0 {
            self.kernel.forget_history(&self.barred);
        }
        self.fresh.truncate(0);
        self.kernel.write_children(&mut self.fresh);

        self.hashes.clear();
        self.hashes.resize(self.fresh.len(), 0);
        for words in &self.fresh.words {
            self.hashes.iter_mut().zip(words).for_each(|(hash, word)| *hash = mix(*hash ^ word));
        }
        let Weighted { nodes, weights: sums } = &mut self.next;
        let before = sums.len();
        for (fresh, child) in self.kernel.children().enumerate() {
            let hash = self.hashes[fresh] as u32;
            let is_equal = |&(place, other): &(u32, u32)| {
                let mut words = nodes.words.iter().zip(&self.fresh.words);
                other == hash && words.all(|(old, new)| old[place as usize] == new[fresh])
            };
            match self.places.entry(widen(hash), is_equal, |&(_, hash)| widen(hash)) {
                Entry::Occupied(old) => sums[old.get().0 as usize] += &weights[child.lane()],
                Entry::Vacant(room) => {
                    room.insert((sums.len() as u32, hash));
                    sums.push(weights[child.lane()].clone());
                    let words = nodes.words.iter_mut().zip(&self.fresh.words);
                    words.for_each(|(to, new)| to.push(new[fresh]));
                }
            }
        }
        monitor.record(0, (self.fresh.len() + before - sums.len()) as u64);
        self.kernel.work += work::merges(self.fresh.len(), self.kernel.words());
        self.current.nodes.truncate(first);
        self.current.weights.truncate(first);
        Ok(())
    }
}
