//! Counts breadth first, and merges the equal nodes of each depth into one with a weight.
//!
//! This is memoising turned round: only two layers are ever stored, and nodes are their own keys.

use std::sync::Arc;

use super::children::Child;
use super::kernel::Kernel;
use super::layer::Layer;
use super::places::Places;
use super::plane::LANES;
use super::record::{Link, Record, SOLVED};
use super::{lineage, weights};
use crate::control::{Forecast, Monitor, Outcome, Work, work};
use crate::diagram::Diagram;
use crate::engines::{Goal, Query, Request, Search, Started, Step};
use crate::matrix::Matrix;
use crate::model::{Count, Frontier};
use crate::util::Lists;

/// Two layers, each of which may have doubled its vectors.
const OVERHEAD: usize = 3;
/// The table of places, and the weights and births of the frontier.
const FURTHER_WORDS: usize = 14;
/// A snapshot may hold on to a node of a path while its depth is thinned out into a copy.
const PATH_NODE_BYTES: usize = 2 * size_of::<(u32, u32)>();

pub(crate) struct Merger {
    kernel: Kernel,
    matrix: Arc<Matrix>,
    barred: Lists<u32>,
    current: Layer,
    next: Layer,
    places: Places,
    /// The depth of `current` as it began, but for its weights.
    frontier: Frontier,
    /// The same with them, once that has been asked for.
    described: Option<Arc<Frontier>>,
    /// The first parent of each node of `next`, and its move in the frontier's terms.
    births: Vec<(u32, u32)>,
    /// The moves of the frontier that come before the kernel's own.
    foreign_moves: u32,
    /// The nodes of the frontier's paths after they were last thinned out.
    ancestors: usize,
    path_bytes: usize,
    record: Option<Record>,
    diagram: Option<Diagram>,
    memory: usize,
    solutions: Count,
    /// How many nodes of the tree a node of the last whole layer stands for.
    gain: f64,
    /// The gain at the last depth that fitted in one batch.
    early_gain: f64,
    full_depth: f64,
}

pub(crate) fn merging(request: &Request, query: &Query) -> Started {
    let kernel = Kernel::new(&request.matrix, request.rule, query)?;
    Ok(kernel.map(|kernel| Box::new(Merger::new(kernel, request)) as _))
}

impl Search for Merger {
    fn run(&mut self, until: Work, monitor: &Monitor) -> Outcome<Step> {
        loop {
            let node = (OVERHEAD * self.next.width() + FURTHER_WORDS) * size_of::<u64>();
            let memory = self
                .memory
                .saturating_sub(self.path_bytes + self.record.as_ref().map_or(0, Record::bytes));
            if self.next.len() > (memory / node).min(self.kernel.tables.tuning.merged_nodes) {
                return Ok(Step::GaveUp);
            }
            if self.current.len() == 0 {
                if self.next.len() == 0 {
                    let tables = &self.kernel.tables;
                    let diagram = self
                        .record
                        .take()
                        .map(|record| record.into_diagram(tables, &self.matrix, monitor));
                    self.diagram = diagram.transpose()?;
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

    fn take_diagram(&mut self) -> Option<Diagram> {
        self.diagram.take()
    }

    fn merged(&mut self) -> Option<Arc<Frontier>> {
        if self.described.is_none() && self.reuses_much() && self.record.is_none() {
            // The nodes that have been expanded are still in place.
            let left = self.current.len();
            self.current.set_len(self.frontier.nodes());
            let digits = |word| self.current.word(word).iter().map(|&digit| digit as u32).collect();
            let weights = (self.kernel.words()..self.current.width()).map(digits).collect();
            self.described = Some(Frontier { weights, ..self.frontier.clone() }.into());
            self.current.set_len(left);
        }
        self.described.clone()
    }

    fn fraction(&self) -> f64 {
        (self.frontier.depths.len() as f64 / self.full_depth).min(0.9)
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
    pub(crate) fn new(mut kernel: Kernel, request: &Request) -> Self {
        kernel.stop_propagating();
        let (mut root, words, matrix) =
            (kernel.root(), kernel.words(), Arc::clone(&request.matrix));
        root.set_width(words + 1);
        root.word_mut(words)[0] = 1;
        let mut record = (request.goal == Goal::Chart).then(Record::default);
        record.iter_mut().for_each(|record| record.open_depth(1, 0));
        let (places, described, births, foreign_moves, ancestors, diagram, solutions) =
            Default::default();
        Self {
            barred: kernel.barred_slots(),
            current: root,
            next: Layer::new(words + 1),
            frontier: Frontier::root(
                matrix.advice(request.rule),
                lineage::moves(&kernel.tables, &matrix),
            ),
            memory: request.memory,
            full_depth: matrix.depth(),
            gain: 1.0,
            early_gain: 1.0,
            path_bytes: 0,
            places,
            described,
            births,
            foreign_moves,
            ancestors,
            record,
            diagram,
            solutions,
            matrix,
            kernel,
        }
    }

    /// Goes on from a frontier of the same solutions. `None` if the kernel cannot hold it.
    pub(crate) fn resume(
        mut self,
        frontier: &Arc<Frontier>,
        monitor: &Monitor,
    ) -> Outcome<Option<Self>> {
        let Some(layer) = lineage::replay(frontier, &self.kernel, &self.matrix, monitor)? else {
            return Ok(None);
        };
        let mut moves = Arc::clone(&frontier.moves);
        if !moves.ends_with(&self.frontier.moves) {
            moves = [&moves[..], &self.frontier.moves].concat().into();
        }
        self.foreign_moves = (moves.len() - self.frontier.moves.len()) as u32;
        self.frontier = Frontier { moves, weights: Vec::new(), ..Frontier::clone(frontier) };
        self.next.set_width(layer.width());
        self.gain = weights::mean(&layer, self.kernel.words()).max(1.0);
        (self.current, self.solutions) = (layer, frontier.counted.clone());
        self.described = Some(Arc::clone(frontier));
        Ok(Some(self))
    }

    fn descend(&mut self) {
        let (words, nodes, tuning) =
            (self.kernel.words(), self.next.len(), self.kernel.tables.tuning);
        self.next.is_sparse = self.current.is_sparse;
        std::mem::swap(&mut self.current, &mut self.next);
        weights::carry(&mut self.current, words);
        self.next.set_width(self.current.width());
        self.places.clear(nodes);
        self.gain = weights::mean(&self.current, words).max(1.0);
        if nodes <= LANES {
            self.early_gain = self.gain.min(tuning.early_gain);
        }
        if let Some(record) = &mut self.record {
            record.open_depth(
                nodes,
                if self.gain > 1e36 { 64 + 4 * self.current.width() } else { 0 },
            );
        }
        let births = std::mem::replace(&mut self.births, Vec::with_capacity(nodes));
        self.frontier.depths.push(births.into());
        (self.frontier.counted, self.described) = (self.solutions.clone(), None);
        if self.frontier.path_nodes() > 2 * self.ancestors + tuning.unthinned_depths * nodes {
            self.frontier.thin_out();
            self.ancestors = self.frontier.path_nodes();
        }
        self.path_bytes = self.frontier.path_nodes() * PATH_NODE_BYTES;
    }

    fn expand(&mut self, monitor: &Monitor) -> Outcome<()> {
        let Self { kernel, current, next, places, .. } = self;
        let (first, words) = (kernel.expand(current, next.width(), monitor)?, kernel.words());
        let solved = kernel.verdict.solved.lanes().map(|lane| first + lane);
        if kernel.verdict.solved.count() > 0 {
            self.solutions += &weights::sum(current, words, solved.clone());
        }
        if self.barred.len() > 0 {
            kernel.forget_history(&self.barred);
        }
        let (start, children) = (next.len(), kernel.children.count);
        kernel.write_children(next);
        places.merge(next, start, words);
        for word in words..current.width() {
            let (from, to) = (&current.word(word)[first..], next.word_mut(word));
            to[start..].fill(0);
            for (child, &place) in kernel.children().zip(&places.places) {
                to[place as usize] += from[child.lane()];
            }
        }
        let parent = |child: Child| (first + child.lane()) as u32;
        if let Some(record) = &mut self.record {
            record.extend(solved.map(|node| Link { parent: node as u32, step: SOLVED, child: 0 }));
            let links = kernel.children().zip(&places.places);
            record.extend(links.map(|(child, &place)| Link {
                parent: parent(child),
                step: child.step() as u32,
                child: place,
            }));
        } else {
            let kept = places.kept().map(|new| Child(kernel.children.found[new]));
            self.births.extend(
                kept.map(|child| (parent(child), self.foreign_moves + child.step() as u32)),
            );
        }
        monitor.record(0, (start + children - next.len()) as u64);
        kernel.work += work::merges(children, next.width());
        current.set_len(first);
        Ok(())
    }
}
