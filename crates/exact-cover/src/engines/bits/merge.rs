//! Counts breadth first, and merges the equal nodes of each depth into one with a weight.
//!
//! This is memoising turned round: only two layers are ever stored, and nodes are their own keys.

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use super::kernel::Kernel;
use super::layer::Layer;
use super::plane::LANES;
use crate::control::{Forecast, Monitor, Outcome, Work, work};
use crate::engines::{Query, Request, Search, Started, Step};
use crate::model::Count;
use crate::util::{Lists, mix};

/// Two layers, each of which may have doubled its vectors.
const OVERHEAD: usize = 3;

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
    full_depth: f64,
    /// How many nodes of the tree a node of the last whole layer stands for.
    gain: f64,
    /// The gain at the last depth that fitted in one batch.
    early_gain: f64,
}

/// The table wants entropy in the highest bits and in the lowest.
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

pub(crate) fn merging(request: &Request, query: &Query) -> Started {
    let kernel = Kernel::new(&request.matrix, request.rule, query)?;
    Ok(kernel.map(|kernel| Box::new(Merger::new(kernel, request)) as _))
}

impl Search for Merger {
    fn run(&mut self, until: Work, monitor: &Monitor) -> Outcome<Step> {
        loop {
            let weight = self.next.weights.last().map_or(0, Count::heap_bytes) + size_of::<Count>();
            let node = (self.kernel.words() + 1) * size_of::<u64>() + weight;
            let most = (self.memory / OVERHEAD / node).min(self.kernel.tables.tuning.merged_nodes);
            if self.next.weights.len() > most {
                return Ok(Step::GaveUp);
            }
            if self.current.weights.is_empty() {
                if self.next.weights.is_empty() {
                    return Ok(Step::Done(self.solutions.clone()));
                }
                self.descend();
            }
            if self.kernel.work >= until {
                return Ok(Step::Paused);
            }
            self.expand(monitor)?;
        }
    }

    fn work(&self) -> Work {
        self.kernel.work
    }

    fn describe(&self) -> Option<&str> {
        Some("bits: merging equal nodes outran walking the tree")
    }

    fn fraction(&self) -> f64 {
        (self.depth as f64 / self.full_depth).min(0.9)
    }

    fn reuses_much(&self) -> bool {
        self.gain > self.kernel.tables.tuning.merging_cost
    }

    fn forecast(&self, walked: Forecast) -> Forecast {
        let work = walked.work * self.kernel.tables.tuning.merging_cost / self.gain;
        Forecast { nodes: walked.nodes / self.gain, work: work.min(f64::MAX), ..walked }
    }

    fn trials(&self, lead: f64) -> f64 {
        let (tuning, growth) = (self.kernel.tables.tuning, (self.gain / self.early_gain).max(1.0));
        let trials = (1.0 + tuning.trials_per_growth * (growth - 1.0)).min(tuning.merging_trials);
        trials * (lead * tuning.merging_cost).min(1.0).sqrt()
    }

    fn set_memory(&mut self, bytes: usize) {
        self.memory = bytes;
    }
}

impl Merger {
    pub(crate) fn new(kernel: Kernel, request: &Request) -> Self {
        Self {
            barred: kernel.barred_slots(),
            current: Weighted { nodes: kernel.root(), weights: vec![Count::ONE] },
            next: Weighted { nodes: Layer::new(kernel.words()), weights: Vec::new() },
            places: HashTable::new(),
            fresh: Layer::new(kernel.words()),
            hashes: Vec::new(),
            memory: request.memory,
            solutions: Count::ZERO,
            depth: 0,
            full_depth: request.matrix.depth(),
            gain: 1.0,
            early_gain: 1.0,
            kernel,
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
            self.early_gain = self.gain.min(self.kernel.tables.tuning.early_gain);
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
