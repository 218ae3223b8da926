//! Backtracking over slots in a fixed order, as programs for edge matching do.
//!
//! It needs *slots*: items that share out the rows, each with coloured items of its own, its *edges*.
//! The order then tells which edges are fixed at each depth, so a node finds its few moves by
//! looking their colours up. The nodes of a depth wait in a layer, and a batch of them takes one
//! move each, in a loop without branches. The deepest full layer goes first, so memory is bounded.

mod layer;
mod levels;
mod order;
mod plan;
mod slots;
#[cfg(test)]
mod tests;
mod tuning;

use layer::{BATCH, Layer};
pub(crate) use plan::{Plan, planning_work};
use tuning::Tuning;

use super::{
    Claim, Counts, Finds, Goal, LEAST_SHARE, MemoryUse, Method, Outlook, Query, Request, Search,
    Started, Step, Turn,
};
use crate::control::{Engine, Forecast, Outcome, Work, work};
use crate::model::OptionId;

pub(crate) const METHOD: Method = Method {
    count: Some(|request, query| {
        let plan = Plan::new(&request.matrix, false, f64::MAX, 0.0..f64::MAX, query)?;
        Ok(plan.map(|plan| Box::new(Walker::new(plan, Goal::Count, query)) as _))
    }),
    find: Some(start_finding),
    walks: true,
    ..Method::new(Engine::Alone("lookup"), "looking rows up by colour", MemoryUse::Nothing)
};

pub(crate) const DESCRIPTION: &str =
    "lookup: it fills the slots in order, by the colours of their edges";

pub(crate) struct Walker {
    plan: Plan,
    goal: Goal,
    tuning: Tuning,
    layers: Vec<Layer>,
    /// The layers above `top` are empty, and those below `depth` are not full.
    top: usize,
    depth: usize,
    passes: u64,
    /// The leaves that are ready to be handed out.
    ready: Vec<u64>,
    solutions: u64,
    work: Work,
}

impl Walker {
    pub(crate) fn new(plan: Plan, goal: Goal, query: &Query) -> Self {
        let below = plan.levels.levels[1..].iter().map(|_| Layer::new(&plan.levels));
        let layers = [Layer::first(&plan.levels)].into_iter().chain(below).collect();
        let (tuning, (top, depth, passes, ready, solutions, work)) =
            (Tuning::of(query), Default::default());
        Self { plan, goal, tuning, layers, top, depth, passes, ready, solutions, work }
    }

    /// The deepest layer that is full, or else the first that has nodes.
    fn next_depth(&mut self) -> Option<usize> {
        self.top += self.layers[self.top..].iter().position(|layer| layer.len > 0)?;
        let full = (self.top..=self.depth).rfind(|&depth| self.layers[depth].len >= BATCH);
        Some(full.unwrap_or(self.top))
    }

    /// Returns the nodes that it made.
    fn pass(&mut self, depth: usize) -> u64 {
        let (levels, is_last) = (&self.plan.levels, depth + 2 == self.layers.len());
        let [own, below, ..] = &mut self.layers[depth..] else { return 0 };
        let made = own.pass(below, levels, depth);
        self.work += 100 + work::look_ups(made, levels.words);
        self.depth = depth + 1;
        if is_last {
            for leaf in
                below.drain().chunks_exact(levels.words).filter(|leaf| levels.is_solution(leaf))
            {
                self.solutions += 1;
                self.ready.extend(leaf.iter().filter(|_| self.goal != Goal::Count));
            }
        }
        made as u64
    }
}

impl Search for Walker {
    fn run(&mut self, Turn { until, monitor, .. }: Turn<'_>) -> Outcome<Step> {
        while self.work < until && self.ready.is_empty() {
            let (start, allowance, mut nodes) = (self.work, monitor.allowance()?, 0);
            while self.work < until.min(start + work::MILLISECOND / 8) && nodes < allowance {
                let Some(depth) = self.next_depth() else { break };
                nodes += self.pass(depth);
                self.passes += 1;
                if self.goal != Goal::Count && self.passes.is_multiple_of(self.tuning.eager_pass) {
                    for depth in depth + 1..self.layers.len() - 1 {
                        while self.layers[depth].len > 0 && self.layers[depth + 1].len < BATCH {
                            nodes += self.pass(depth);
                        }
                    }
                    self.depth = self.layers.len() - 1;
                }
            }
            monitor.record(nodes, 0);
            monitor.spend(self.work - start);
            if self.next_depth().is_none() {
                return Ok(Step::exhausted(self.solutions));
            }
        }
        Ok(if self.ready.is_empty() { Step::Paused } else { Step::Found })
    }

    fn work(&self) -> Work {
        self.work
    }

    fn describe(&self) -> &str {
        DESCRIPTION
    }
}

impl Counts for Walker {
    fn outlook(&self, walked: Forecast) -> Outlook {
        Outlook { forecast: self.plan.forecast, ..Outlook::unknown(walked) }
    }
}

impl Finds for Walker {
    fn next_solution(&mut self, solution: &mut Vec<OptionId>) -> bool {
        let Plan { levels, matrix, .. } = &self.plan;
        let Some(last) = self.ready.len().checked_sub(levels.words) else { return false };
        solution.extend(levels.rows(&self.ready[last..]).map(|row| matrix.origins[row as usize]));
        self.ready.truncate(last);
        true
    }

    fn claim(&self) -> Claim {
        let fading = Claim::fading(self.work, self.tuning.lookup_patience).share;
        Claim::new((self.tuning.lookup_share * fading * fading).max(LEAST_SHARE))
    }
}

/// This one is for a quick find. The planner's walk looks up too, with better orders, symmetry and threads.
fn start_finding(request: &Request, query: &Query) -> Started<dyn Finds> {
    if request.goal == Goal::List && !query.settings.engine.is_alone() {
        return Ok(None);
    }
    let budget = 2.0 * planning_work(&request.matrix) as f64;
    let plan = Plan::new(&request.matrix, true, budget, 0.0..f64::MAX, query)?;
    Ok(plan.map(|plan| Box::new(Walker::new(plan, request.goal, query)) as _))
}
