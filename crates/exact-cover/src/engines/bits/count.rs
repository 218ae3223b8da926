//! Counts by walking the whole tree. Idle threads take over some of the nodes that wait.

use std::mem::take;

use super::kernel::{Backlog, Kernel};
use super::layer::{Layer, next_depth};
use crate::control::{Engine, Monitor, Outcome, Work};
use crate::engines::{Counts, MemoryUse, Method, Search, Step, Turn};

/// The planner starts it on a cube whose kernel it has built already.
pub(crate) const WALKING: Method = Method::new(Engine::Bits, "walking a cube", MemoryUse::Nothing);

pub(crate) struct Walker {
    /// One for each thread that has helped. A stop may lose them.
    walks: Vec<Walk>,
    stint: Work,
    work: Work,
    solutions: u64,
}

/// Some nodes, and the trees below them.
struct Walk {
    kernel: Kernel,
    layers: Vec<Layer>,
    backlogs: Vec<Backlog>,
}

impl Walker {
    pub(crate) fn new(kernel: Kernel) -> Self {
        let (work, root, stint) = (kernel.work, kernel.root(), kernel.tables.tuning.shared_walk);
        let walk = Walk { kernel, layers: vec![root], backlogs: vec![Backlog::default()] };
        Self { walks: vec![walk], stint, work, solutions: 0 }
    }

    /// Gives each of so many walks some nodes, if there are any to give.
    fn share_out(&mut self, threads: usize, monitor: &Monitor) -> Outcome<()> {
        while self.walks.len() < threads {
            monitor.poll()?;
            let kernel = self.walks[0].kernel.clone();
            self.walks.push(Walk { kernel, layers: Vec::new(), backlogs: Vec::new() });
        }
        for taker in 0..self.walks.len() {
            let tops = self.walks.iter().enumerate();
            let highest = tops.filter_map(|(giver, walk)| Some((walk.top()?, giver))).min();
            if let (None, Some((depth, giver))) = (self.walks[taker].top(), highest) {
                let Walk { kernel, layers, backlogs } = &mut self.walks[giver];
                let half = layers[depth].take_half();
                kernel.fill(&mut layers[depth], &mut backlogs[depth]);
                self.walks[taker].reach(depth);
                self.walks[taker].layers[depth] = half;
            }
        }
        Ok(())
    }

    fn step(&self) -> Step {
        match self.walks.iter().all(|walk| walk.top().is_none()) {
            true => Step::exhausted(self.solutions),
            false => Step::Paused,
        }
    }
}

impl Search for Walker {
    fn run(&mut self, turn: Turn<'_>) -> Outcome<Step> {
        while matches!(self.step(), Step::Paused) && self.work < turn.until {
            let helpers = turn.helpers.map_or(0, |query| query.executor.helpers_per_job());
            let (is_shared, stint) = (helpers > 0 && self.work >= self.stint, self.stint);
            if !is_shared {
                let until = turn.until.min(self.work + stint);
                for walk in &mut self.walks {
                    let (work, solutions) =
                        walk.advance(until.saturating_sub(self.work), turn.monitor)?;
                    (self.work, self.solutions) = (self.work + work, self.solutions + solutions);
                }
                continue;
            }
            self.share_out(1 + helpers, turn.monitor)?;
            let advance =
                move |mut walk: Walk, monitor: &Monitor| Ok((walk.advance(stint, monitor)?, walk));
            for ((work, solutions), walk) in turn.map(take(&mut self.walks), advance)? {
                (self.work, self.solutions) = (self.work + work, self.solutions + solutions);
                self.walks.push(walk);
            }
        }
        Ok(self.step())
    }

    fn describe(&self) -> &str {
        "bits: walking the tree"
    }

    fn work(&self) -> Work {
        self.work
    }
}

impl Counts for Walker {}

impl Walk {
    /// The first depth that has nodes. Theirs are the largest trees.
    fn top(&self) -> Option<usize> {
        self.layers.iter().position(|layer| layer.len() > 0)
    }

    fn reach(&mut self, depth: usize) {
        while self.layers.len() <= depth {
            self.layers.push(Layer::new(self.kernel.words()));
            self.backlogs.push(Backlog::default());
        }
    }

    /// Goes on for about this much work. Returns what it took, and the solutions that it found.
    fn advance(&mut self, work: Work, monitor: &Monitor) -> Outcome<(Work, u64)> {
        let (start, mut solutions) = (self.kernel.work, 0);
        while self.kernel.work - start < work
            && let Some(depth) = next_depth(&self.layers)
        {
            self.reach(depth + 1);
            let Self { kernel, layers, backlogs } = self;
            let first = kernel.expand(&mut layers[depth], 1, monitor)?;
            layers[depth].set_len(first);
            solutions += kernel.verdict.solved.count();
            // A layer stays full while its backlog lasts, so the one below this has run out.
            kernel.queue_children(&mut layers[depth + 1], &mut backlogs[depth + 1]);
            kernel.fill(&mut layers[depth], &mut backlogs[depth]);
        }
        Ok((self.kernel.work - start, solutions))
    }
}
