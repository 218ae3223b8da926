//! The open nodes, and rounds of dives from the best of them.
//!
//! What a round does depends on the tree alone. Its dives are independent, and their findings are
//! taken in order, so any number of threads comes to the same.

use std::collections::BinaryHeap;
use std::sync::Arc;

use super::Model;
use super::expand::{Effort, Expander, Findings, Root, Scratch};
use super::node::{Node, Subproblem};
use super::pseudocosts::Pseudocosts;
use crate::control::{Outcome, Work, lock};
use crate::engines::Turn;
use crate::relax::Proof;

pub(super) struct Tree {
    effort: Effort,
    open: BinaryHeap<Node>,
    /// Where dives were cut short; and, once memory is full, all new nodes, which go depth first.
    stack: Vec<Node>,
    bytes: usize,
    /// How many dives have ended.
    pub(super) dead_ends: u64,
    pub(super) work: Work,
}

struct Dive {
    findings: Findings,
    passed: Vec<Node>,
    next: Option<Node>,
}

impl Tree {
    pub(super) fn new(subproblem: Subproblem, effort: Effort) -> Self {
        let stack = vec![Node::root(subproblem)];
        Self { effort, open: BinaryHeap::new(), stack, bytes: 0, dead_ends: 0, work: 0 }
    }

    pub(super) fn open_nodes(&self) -> usize {
        self.open.len() + self.stack.len()
    }

    /// No solution that is left has a lower price.
    pub(super) fn bound(&self) -> i64 {
        self.open.iter().chain(&self.stack).map(|node| node.bound).min().unwrap_or(i64::MAX)
    }

    pub(super) fn prune(&mut self, cutoff: i64) {
        self.open.retain(|node| node.bound < cutoff);
        self.bytes = self.open.iter().map(Node::bytes).sum();
    }

    /// Returns the relaxation of the root, if the round solved it.
    pub(super) fn round(
        &mut self,
        model: &Arc<Model>,
        pseudocosts: &mut Arc<Pseudocosts>,
        turn: Turn<'_>,
    ) -> Outcome<Option<(Root, Proof)>> {
        let (cutoff, proof, tuning) =
            (model.objective.cutoff(), model.objective.proof(), &model.tuning);
        // A dive leaves many nodes behind, and most are gone once it has found a solution.
        let width = (self.open_nodes().min(self.dead_ends as usize) / tuning.nodes_per_dive)
            .clamp(1, tuning.most_dives);
        let mut starts = self.stack.split_off(self.stack.len().saturating_sub(width));
        while starts.len() < width
            && let Some(node) = self.open.pop()
        {
            self.bytes -= node.bytes();
            starts.push(node);
        }
        let lowest = starts
            .iter()
            .chain(self.open.peek())
            .map(|node| node.estimate)
            .fold(f64::MAX, f64::min);
        let reach = lowest + tuning.dive_reach * (cutoff as f64 - lowest);
        let (effort, shared, learned) = (self.effort, Arc::clone(model), Arc::clone(pseudocosts));
        let dives = turn.map(starts, move |node, monitor| {
            let (model, proof, findings) = (&*shared, proof.as_deref(), Findings::default());
            let expander =
                Expander { model, pseudocosts: &learned, proof, effort, monitor, cutoff, findings };
            let mut scratch = lock(&model.scratches).pop().unwrap_or_default();
            let dive = dive(expander, node, reach, &mut scratch);
            lock(&model.scratches).push(scratch);
            Ok(dive)
        })?;
        let pseudocosts = Arc::make_mut(pseudocosts);
        // What was found before a stop is kept.
        let (mut root, mut outcome) = (None, Ok(()));
        for (Dive { findings, passed, next }, ending) in dives {
            findings.solutions.iter().for_each(|solution| model.objective.offer(solution));
            findings
                .observations
                .into_iter()
                .for_each(|observation| pseudocosts.observe(observation));
            self.work += findings.work + 200;
            self.dead_ends += findings.dead_ends;
            (root, outcome) = (findings.root.or(root), outcome.and(ending));
            for node in passed {
                if self.bytes < model.memory && self.effort.probes > 0 {
                    self.bytes += node.bytes();
                    self.open.push(node);
                } else {
                    self.stack.push(node);
                }
            }
            self.stack.extend(next);
        }
        if model.objective.cutoff() < cutoff {
            self.prune(model.objective.cutoff());
        }
        outcome.map(|()| root)
    }
}

/// Follows the likelier child for as long as its estimate is within `reach`.
fn dive(
    mut expander: Expander<'_>,
    start: Node,
    reach: f64,
    scratch: &mut Scratch,
) -> (Dive, Outcome<()>) {
    let (mut passed, mut next, mut outcome) = (Vec::new(), Some(start), Ok(()));
    while expander.findings.work < expander.model.tuning.dive_turn
        && expander.findings.root.is_none()
        && let Some(node) = next.take()
    {
        match expander.expand(&node, scratch) {
            Ok(successors) => {
                let is_alone = successors.len() == 1;
                let mut successors = successors.into_iter().peekable();
                next = successors.next_if(|child| child.estimate <= reach || is_alone);
                passed.extend(successors);
                expander.findings.dead_ends += u64::from(next.is_none());
            }
            Err(reason) => outcome = Err(reason),
        }
    }
    (Dive { findings: expander.findings, passed, next }, outcome)
}
