//! The open nodes, and rounds of dives from the best of them.
//!
//! What a round does depends on the tree alone. Its dives are independent, and their findings are
//! taken in order, so any number of threads comes to the same.

use std::collections::BinaryHeap;
use std::sync::Arc;

use super::expand::{Effort, Expander, Findings, Root};
use super::model::{Model, Scratch};
use super::node::{Node, Subproblem};
use super::pseudocosts::Pseudocosts;
use crate::control::{Outcome, Work, lock};
use crate::engines::Turn;

pub(super) struct Tree {
    model: Arc<Model>,
    pseudocosts: Arc<Pseudocosts>,
    effort: Effort,
    open: BinaryHeap<Node>,
    /// Where dives were cut short; and, once memory is full, all new nodes, which go depth first.
    stack: Vec<Node>,
    bytes: usize,
    /// How many dives have ended.
    dead_ends: u64,
    /// The greatest depth so far, and how many dives have ended since it was reached.
    deepest: u32,
    pub(super) setbacks: u64,
    pub(super) work: Work,
    /// The last relaxation of the root, how many there have been, and the work up to the first.
    pub(super) root: Option<Root>,
    pub(super) roots: u32,
    pub(super) root_work: Work,
    /// The rows with a value above 0 in a recent relaxation, in order.
    pub(super) point: Vec<(u32, f64)>,
}

struct Dive {
    findings: Findings,
    passed: Vec<Node>,
    next: Option<Node>,
}

impl Tree {
    pub(super) fn new(model: Arc<Model>, subproblem: Subproblem, effort: Effort) -> Self {
        let (stack, (pseudocosts, open, bytes, dead_ends, work)) =
            (vec![Node::root(subproblem)], Default::default());
        let (root, roots, root_work, point, deepest, setbacks) = Default::default();
        Self {
            model,
            pseudocosts,
            effort,
            open,
            stack,
            bytes,
            dead_ends,
            work,
            root,
            roots,
            root_work,
            point,
            deepest,
            setbacks,
        }
    }

    /// Whether the root has not been split yet.
    pub(super) fn is_cutting(&self) -> bool {
        self.open.is_empty() && self.stack.iter().all(|node| node.depth == 0)
    }

    /// Those of the node that is next, where it goes depth first.
    pub(super) fn last_taken(&self) -> &[u32] {
        self.stack.last().map_or(&[], |node| &node.parent.taken)
    }

    pub(super) fn open_nodes(&self) -> usize {
        self.open.len() + self.stack.len()
    }

    /// No solution that is left has a lower price.
    pub(super) fn bound(&self) -> i64 {
        self.open.iter().chain(&self.stack).map(|node| node.bound).min().unwrap_or(i64::MAX)
    }

    /// The least that the relaxation of an open node is expected to come to.
    pub(super) fn outlook(&self) -> f64 {
        self.open
            .peek()
            .into_iter()
            .chain(&self.stack)
            .map(|node| node.estimate)
            .fold(f64::MAX, f64::min)
    }

    pub(super) fn prune(&mut self, cutoff: i64) {
        self.open.retain(|node| node.bound < cutoff);
        self.bytes = self.open.iter().map(Node::bytes).sum();
    }

    pub(super) fn round(&mut self, turn: Turn<'_>) -> Outcome<()> {
        let model = &Arc::clone(&self.model);
        let (cutoff, proof, tuning) =
            (model.objective.cutoff(), model.objective.proof(), &model.tuning);
        // A dive leaves many nodes behind, and most are gone once it has found a solution.
        let most = if self.effort.is_short { 1 } else { tuning.most_dives };
        let width =
            (self.open_nodes().min(self.dead_ends as usize) / tuning.nodes_per_dive).clamp(1, most);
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
        let (effort, shared, learned) =
            (self.effort, Arc::clone(model), Arc::clone(&self.pseudocosts));
        let dives = turn.map(starts, move |node, monitor| {
            let (model, proof, findings) = (&*shared, proof.as_deref(), Findings::default());
            let expander =
                Expander { model, pseudocosts: &learned, proof, effort, monitor, cutoff, findings };
            let mut scratch = lock(&model.scratches).pop().unwrap_or_default();
            let dive = dive(expander, node, reach, &mut scratch);
            lock(&model.scratches).push(scratch);
            Ok(dive)
        })?;
        let pseudocosts = Arc::make_mut(&mut self.pseudocosts);
        // What was found before a stop is kept.
        let mut outcome = Ok(());
        for (Dive { findings, passed, next }, ending) in dives {
            findings.solutions.iter().for_each(|solution| model.objective.offer(solution));
            findings
                .observations
                .into_iter()
                .for_each(|observation| pseudocosts.observe(observation));
            self.work += findings.work + 200;
            self.dead_ends += findings.dead_ends;
            let depth = next.as_ref().map_or(0, |node| node.depth);
            self.setbacks =
                if depth > self.deepest { 0 } else { self.setbacks + findings.dead_ends };
            self.deepest = self.deepest.max(depth);
            outcome = outcome.and(ending);
            if let Some((root, proof)) = findings.root {
                model.objective.set_proof(proof);
                self.root_work = if self.roots == 0 { self.work } else { self.root_work };
                (self.root, self.roots) = (Some(root), self.roots + 1);
            }
            if !findings.point.is_empty() {
                self.point = findings.point;
                self.point.sort_unstable_by_key(|own| own.0);
            }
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
        outcome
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
