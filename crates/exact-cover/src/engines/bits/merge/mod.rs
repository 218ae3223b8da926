//! Counts breadth first, and merges the equal nodes of each depth into one with a weight.
//!
//! This is frontier-based search, a transfer matrix by depth. Only two depths are ever stored, nodes
//! are their own keys, and the weight of a node is the number of paths to it.

mod depth;
mod expander;
mod frontier;
mod lineage;
mod paths;
mod record;
mod shape;
mod shard;
mod stored;
mod weights;

use std::mem::take;
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use depth::{Bounds, Depth};
use expander::Expander;
use frontier::Frontier;
use paths::Paths;
use record::Record;

use super::kernel::Kernel;
use crate::control::{Engine, Forecast, Monitor, Outcome, StopReason, Work, lock};
use crate::engines::bits::tuning::Tuning;
use crate::engines::plane::LANES;
use crate::engines::{
    Conclusion, Counts, Cutting, Goal, MemoryUse, Method, Outlook, Query, Request, Search, Started,
    State, Step, Turn,
};
use crate::matrix::Matrix;
use crate::model::{Count, Numbers, OptionId};

pub(crate) const MERGING: Method = Method {
    count: Some(start),
    memoises: true,
    ..Method::new(Engine::Bits, "merging equal nodes", MemoryUse::Large)
};

/// Two depths, each of which may have doubled its vectors.
const OVERHEAD: usize = 3;
/// For each node: the table while it is enlarged, and the births of two depths.
const FURTHER_WORDS: usize = 9;

pub(crate) struct Merger {
    shared: Arc<Shared>,
    matrix: Arc<Matrix>,
    /// How many depths are behind it, and the work that the last one took.
    depths: usize,
    depth_work: Range<Work>,
    /// The depth that was last described, with the work before it.
    stored: Option<(Work, Arc<Frontier>)>,
    record: Option<Record>,
    memory: usize,
    solutions: Count,
    /// How many nodes of the tree a node of the last whole depth stands for.
    gain: f64,
    /// The gain at the last depth that fitted in one batch.
    early_gain: f64,
    full_depth: f64,
}

/// What helpers need of a merger.
struct Shared {
    tuning: Tuning,
    depth: RwLock<Depth>,
    paths: Mutex<Paths>,
    /// Those that no thread is using.
    expanders: Mutex<Vec<Expander>>,
}

fn start(request: &Request, query: &Query) -> Started<dyn Counts> {
    if request.matrix.is_weighted() {
        return Ok(None);
    }
    let kernel = Kernel::new(&request.matrix, request.rule, query)?;
    Ok(kernel.map(|kernel| Box::new(Merger::new(kernel, request)) as _))
}

pub(crate) fn read_state(from: &mut Numbers<'_>, is_packed: bool) -> Option<Arc<dyn State>> {
    Some(Arc::new(stored::read(from, is_packed)?))
}

impl State for Frontier {
    fn method(&self) -> &'static Method {
        &MERGING
    }

    fn write(&self, to: &mut Vec<u32>) {
        stored::write(self, to);
    }

    fn resume(self: Arc<Self>, request: &mut Request, query: &Query) -> Started<dyn Counts> {
        // A limit on nodes could stop it within one depth again and again.
        if query.monitor.allowance()? < u64::MAX {
            return Ok(None);
        }
        let moves: foldhash::HashSet<_> = self.moves.iter().map(|step| step.option).collect();
        let mut pruned: Vec<OptionId> = request.matrix.origins.clone();
        pruned.retain(|option| !moves.contains(option));
        let matrix = request.matrix.restrict(&[], &pruned, &query.monitor)?;
        let Some(matrix) = matrix.filter(|matrix| super::suits(matrix, query)) else {
            return Ok(None);
        };
        let (matrix, rule) = (Arc::new(matrix.as_advised(&self.advice)), self.advice.rule);
        let Some(kernel) = Kernel::new(&matrix, rule, query)? else { return Ok(None) };
        let own = Request { matrix, rule, ..request.clone() };
        let Some(merger) = Merger::new(kernel, &own).resume(&self, &query.monitor)? else {
            return Ok(None);
        };
        *request = own;
        Ok(Some(Box::new(merger)))
    }
}

impl Search for Merger {
    fn run(&mut self, turn: Turn<'_>) -> Outcome<Step> {
        // The order of a diagram's nodes must not depend on threads.
        self.advance(turn.until, turn.monitor, turn.helpers.filter(|_| self.record.is_none()))
    }

    fn work(&self) -> Work {
        lock(&self.shared.depth().queue).work
    }

    fn describe(&self) -> &str {
        "bits: merging equal nodes outran walking the tree"
    }
}

impl Counts for Merger {
    fn outlook(&self, walked: Forecast) -> Outlook {
        let work = walked.work * self.shared.tuning.merging_cost / self.gain;
        let fraction = (self.depths as f64 / self.full_depth).min(0.9);
        let Range { start, end } = self.depth_work;
        Outlook {
            forecast: Forecast {
                nodes: walked.nodes / self.gain,
                work: work.min(f64::MAX),
                ..walked
            },
            fraction,
            work_left: Some(
                (end - start).max(self.work() - end) as f64 * self.full_depth * (1.0 - fraction),
            ),
            may_refute: false,
            cutting: if self.reuses_much() { Cutting::Ruinous } else { Cutting::Costly },
        }
    }

    fn save(&mut self) -> Option<Arc<dyn State>> {
        if self.is_due(self.work()) {
            let Shared { paths, tuning, .. } = &*self.shared;
            let frontier = lock(paths).describe(&self.shared.depth(), tuning);
            self.stored = Some((self.depth_work.end, frontier));
        }
        self.stored.as_ref().map(|(_, frontier)| Arc::clone(frontier) as _)
    }

    fn trials(&self, lead: f64) -> f64 {
        let (tuning, growth) = (self.shared.tuning, (self.gain / self.early_gain).max(1.0));
        let trials = (1.0 + tuning.trials_per_growth * (growth - 1.0)).min(tuning.merging_trials);
        trials * (lead * tuning.merging_cost).min(1.0).sqrt()
    }

    fn set_memory(&mut self, bytes: usize) {
        self.memory = bytes;
    }
}

impl Merger {
    pub(crate) fn new(kernel: Kernel, request: &Request) -> Self {
        let (matrix, rule, tables) = (Arc::clone(&request.matrix), request.rule, &kernel.tables);
        let (root, shape) = lineage::root(&kernel);
        let depth = Depth::new(root, shape, tables, kernel.work);
        let record = (request.goal == Goal::Chart).then(Record::default);
        lock(&depth.shards[0]).links = record.is_some().then(Vec::new);
        let frontier = Frontier::root(matrix.advice(rule), lineage::moves(tables, &matrix));
        Self {
            depths: 0,
            depth_work: 0..0,
            stored: None,
            record,
            memory: request.memory,
            solutions: Count::ZERO,
            gain: 1.0,
            early_gain: 1.0,
            full_depth: matrix.depth(),
            matrix,
            shared: Arc::new(Shared {
                tuning: tables.tuning,
                depth: depth.into(),
                paths: Paths::new(frontier).into(),
                expanders: vec![Expander::new(kernel)].into(),
            }),
        }
    }

    /// Goes on from a frontier of the same solutions. `None` if the kernel cannot hold it.
    fn resume(mut self, frontier: &Arc<Frontier>, monitor: &Monitor) -> Outcome<Option<Self>> {
        let shared = Arc::clone(&self.shared);
        let kernel = &lock(&shared.expanders)[0].kernel;
        let Some((nodes, shape)) = lineage::replay(frontier, kernel, &self.matrix, monitor)? else {
            return Ok(None);
        };
        let own = lineage::moves(&kernel.tables, &self.matrix);
        let mut moves = Arc::clone(&frontier.moves);
        if !moves.ends_with(&own) {
            moves = [&moves[..], &own].concat().into();
        }
        let mut depth = Depth::new(nodes, shape, &kernel.tables, kernel.work);
        depth.foreign_moves = (moves.len() - own.len()) as u32;
        (self.gain, self.depths) = (depth.gain(), frontier.depths.len());
        self.solutions = frontier.counted.clone();
        *shared.depth_mut() = depth;
        let paths = Frontier { moves, weights: Vec::new(), ..Frontier::clone(frontier) };
        *lock(&shared.paths) = Paths::new(paths);
        self.stored = Some((0, Arc::clone(frontier)));
        Ok(Some(self))
    }

    /// With a `query`, its idle threads help.
    fn advance(&mut self, until: Work, monitor: &Monitor, query: Option<&Query>) -> Outcome<Step> {
        let shared = Arc::clone(&self.shared);
        loop {
            // The edges of a chart take memory too, so it is looked at after every batch.
            let pause = if self.record.is_some() { until.min(self.work() + 1) } else { until };
            let bounds = Bounds { work: pause, children: self.most_children() };
            let depth = shared.depth();
            let queue = lock(&depth.queue);
            // A batch is left unfinished if the caller's callback panicked on a helper.
            if let Some(reason) =
                queue.stopped.or((queue.busy > 0).then_some(StopReason::Cancelled))
            {
                return Err(reason);
            }
            let (children, work, batches) = (queue.children, queue.work, queue.batches.len());
            let is_narrow = !queue.missing.is_empty();
            drop(queue);
            if children > bounds.children || weights::is_critical(depth.last_limbs()) {
                return Ok(Step::GaveUp);
            }
            let helpers = query.filter(|_| depth.shards.len() > 1 && batches > 1);
            let most = batches.min(depth.shards.len());
            drop(depth);
            if is_narrow {
                shared.depth_mut().widen(&lock(&shared.expanders)[0].kernel.tables);
            } else if batches == 0 {
                self.descend(children, query.map_or(1, |query| query.executor.threads_per_job()));
                if children == 0 {
                    return self.finish(monitor);
                }
            } else if work >= until {
                return Ok(Step::Paused);
            } else if let Some(query) = helpers {
                // The job will ask for a description if it pauses in this depth.
                let depth_work = self.depth_work.end - self.depth_work.start;
                let describes = self.depth_work.end + depth_work >= until && self.is_due(until);
                shared.equip(most, monitor)?;
                let shared = Arc::clone(&shared);
                query
                    .executor
                    .together(query, most, move |query| shared.help(bounds, describes, query));
            } else {
                let depth = shared.depth();
                lock(&shared.paths).extend(&depth, &shared.tuning);
                lock(&shared.expanders)[0].work_off(&depth, bounds, monitor);
            }
        }
    }

    fn reuses_much(&self) -> bool {
        self.gain > self.shared.tuning.merging_cost
    }

    /// Whether this depth is to be described, once the work has come so far.
    fn is_due(&self, work: Work) -> bool {
        let tuning = &self.shared.tuning;
        let may_lack = ((work as f64 * tuning.unstored_share) as Work).min(tuning.most_unstored);
        match &self.stored {
            Some((before, _)) => self.depth_work.end > before + may_lack,
            None => self.reuses_much() && self.record.is_none(),
        }
    }

    /// How many nodes of the next depth there is room for.
    fn most_children(&self) -> usize {
        let (depth, paths) = (self.shared.depth(), lock(&self.shared.paths).bytes());
        // Two descriptions may hold the weights.
        let words = OVERHEAD * depth.shape.width() + 2 * depth.shape.limbs + FURTHER_WORDS;
        let links = lock(&depth.shards[0]).links.as_deref().map_or(0, size_of_val);
        let taken = paths + 2 * links + self.record.as_ref().map_or(0, Record::bytes);
        let nodes = self.memory.saturating_sub(taken) / (words * size_of::<u64>());
        nodes.min(self.shared.tuning.merged_nodes)
    }

    fn descend(&mut self, nodes: usize, threads: usize) {
        self.depth_work = self.depth_work.end..self.work();
        let Shared { tuning, paths, expanders, .. } = &*self.shared;
        let (mut depth, mut expanders) = (self.shared.depth_mut(), lock(expanders));
        let mut common = vec![u64::MAX; depth.shape.fixed.len()];
        for expander in expanders.iter_mut() {
            self.solutions += &weights::to_count(&take(&mut expander.solved));
            common.iter_mut().zip(&expander.common).for_each(|(all, own)| *all &= own);
            expander.common.fill(u64::MAX);
        }
        if let (Some(record), Some(links)) = (&mut self.record, &mut lock(&depth.shards[0]).links) {
            record.push(depth.nodes(), links, depth.shape.limbs);
            links.clear();
        } else {
            lock(paths).fall_behind(self.solutions.clone());
        }
        let shards = threads.min(nodes / tuning.smallest_shard).max(1);
        depth.descend(&common, shards, &expanders[0].kernel.tables);
        (self.gain, self.depths) =
            (if nodes > 0 { depth.gain() } else { self.gain }, self.depths + 1);
        if nodes <= LANES {
            self.early_gain = self.gain.min(tuning.early_gain);
        }
    }

    fn finish(&mut self, monitor: &Monitor) -> Outcome<Step> {
        let Some(record) = self.record.take() else {
            return Ok(Step::exhausted(self.solutions.clone()));
        };
        let tables = &lock(&self.shared.expanders)[0].kernel.tables;
        Ok(Step::Done(Conclusion::Charted(Box::new(record.into_diagram(
            tables,
            &self.matrix,
            monitor,
        )?))))
    }
}

impl Shared {
    fn depth(&self) -> RwLockReadGuard<'_, Depth> {
        self.depth.read().unwrap_or_else(PoisonError::into_inner)
    }

    fn depth_mut(&self) -> RwLockWriteGuard<'_, Depth> {
        self.depth.write().unwrap_or_else(PoisonError::into_inner)
    }

    /// Makes sure of an expander for each of so many threads.
    fn equip(&self, threads: usize, monitor: &Monitor) -> Outcome<()> {
        let mut expanders = lock(&self.expanders);
        while expanders.len() < threads {
            monitor.poll()?;
            let kernel = expanders[0].kernel.clone();
            expanders.push(Expander::new(kernel));
        }
        Ok(())
    }

    /// What each thread does. The first keeps the paths up, while the others begin to expand.
    fn help(&self, bounds: Bounds, describes: bool, query: &Query) {
        let depth = self.depth();
        if let Ok(mut paths) = self.paths.try_lock() {
            paths.extend(&depth, &self.tuning);
            describes.then(|| paths.describe(&depth, &self.tuning));
        }
        let spare = lock(&self.expanders).pop();
        if let Some(mut expander) = spare {
            expander.work_off(&depth, bounds, &query.monitor);
            lock(&self.expanders).push(expander);
        }
    }
}
