//! All solutions as a graph of choices and products, in which equal subproblems appear once.
//!
//! Every node has a solution, so listing never backtracks in vain and sampling is one descent.

mod chart;
mod tally;
mod zdd;

use std::mem::take;

use cover_util::{Random, reserve_apart};

pub(crate) use chart::Chart;
pub(crate) use zdd::{ZddBuilder, ZddSink};

use crate::model::{Count, OptionId};

pub(crate) type NodeId = u32;
/// The node whose only solution is empty.
const UNIT: NodeId = NodeId::MAX;

/// What is known of a subproblem: its count, and its node if a diagram is being drawn.
#[derive(Clone, Debug)]
pub(crate) struct Answer {
    pub(crate) count: Count,
    pub(crate) node: NodeId,
}

impl Answer {
    pub(crate) const NONE: Self = Self { count: Count::ZERO, node: UNIT };
    pub(crate) const EMPTY_SOLUTION: Self = Self { count: Count::ONE, node: UNIT };
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub(crate) option: Option<OptionId>,
    pub(crate) child: NodeId,
}

/// Where its edges and the limbs of its count end. They start where those of the node before end.
#[derive(Clone, Copy, Debug, Default)]
struct Node {
    edges: u32,
    limbs: u32,
}

#[derive(Debug, Default)]
pub(crate) struct Diagram {
    nodes: Vec<Node>,
    /// By node. A solution takes all edges of a product, and one edge of any other node.
    is_product: Vec<bool>,
    edges: Vec<Edge>,
    limbs: Vec<u64>,
    /// The edges so far of the nodes that are being searched.
    pub(crate) open_edges: Vec<Edge>,
    /// `None` until it is finished, and when no solution is left to list.
    root: Option<NodeId>,
    /// The edge taken at each real choice of the next solution, and how many there are.
    choices: Vec<(usize, usize)>,
    waiting: Vec<NodeId>,
}

impl Diagram {
    /// What a node takes, without its edges and the limbs of its count.
    pub(crate) const NODE_BYTES: usize = size_of::<Node>() + 1;

    /// The one whose only solution is empty.
    pub(crate) fn unit() -> Self {
        Self { root: Some(UNIT), ..Self::default() }
    }

    /// Makes room for so many more.
    pub(crate) fn reserve(&mut self, nodes: usize, edges: usize, limbs: usize) {
        reserve_apart(&mut self.nodes, nodes);
        reserve_apart(&mut self.edges, edges);
        reserve_apart(&mut self.limbs, limbs);
    }

    /// The number of its solutions, before any is listed.
    pub(crate) fn total(&self) -> Count {
        self.root.map_or(Count::ZERO, |root| self.count(root))
    }

    fn before(&self, node: NodeId) -> Node {
        node.checked_sub(1).map_or_else(Node::default, |before| self.nodes[before as usize])
    }

    fn count(&self, node: NodeId) -> Count {
        let Some(own) = self.nodes.get(node as usize) else { return Count::ONE };
        Count::from_limbs(&self.limbs[self.before(node).limbs as usize..own.limbs as usize])
    }

    fn edges_of(&self, node: NodeId) -> &[Edge] {
        &self.edges[self.before(node).edges as usize..self.nodes[node as usize].edges as usize]
    }

    /// Makes a node of the open edges from `first` on, if there are any and it has a solution.
    pub(crate) fn close(&mut self, count: Count, first: usize, is_product: bool) -> Answer {
        let (edges, mut node) = (&self.open_edges[first..], UNIT);
        if !edges.is_empty() && !count.is_zero() {
            self.edges.extend_from_slice(edges);
            count.push_limbs(&mut self.limbs);
            node = self.nodes.len() as NodeId;
            self.nodes
                .push(Node { edges: self.edges.len() as u32, limbs: self.limbs.len() as u32 });
            self.is_product.push(is_product);
        }
        self.open_edges.truncate(first);
        Answer { count, node }
    }

    pub(crate) fn finish(&mut self, root: &Answer) {
        self.root = (!root.count.is_zero()).then_some(root.node);
    }

    pub(crate) fn bytes(&self) -> usize {
        self.nodes.len() * Self::NODE_BYTES
            + size_of_val(&self.edges[..])
            + size_of_val(&self.limbs[..])
    }

    /// Appends one solution. `pick` is shown each real choice and returns an edge's place.
    fn descend(
        &self,
        solution: &mut Vec<OptionId>,
        waiting: &mut Vec<NodeId>,
        mut pick: impl FnMut(NodeId, &[Edge]) -> usize,
    ) {
        waiting.extend(self.root);
        while let Some(id) = waiting.pop() {
            let Some(&is_product) = self.is_product.get(id as usize) else { continue };
            let mut edges = self.edges_of(id);
            if !is_product && edges.len() > 1 {
                edges = &edges[pick(id, edges)..][..1];
            }
            for edge in edges {
                solution.extend(edge.option);
                waiting.push(edge.child);
            }
        }
    }

    fn draw_one(&self, random: &mut Random) -> Vec<OptionId> {
        let (count, mut solution) = (|edge: &Edge| self.count(edge.child), Vec::new());
        self.descend(&mut solution, &mut Vec::new(), |node, edges| {
            self.count(node).draw_among(edges.iter().map(count), random)
        });
        solution
    }

    /// Appends the next solution, if there is one. The choices turn like an odometer.
    pub(crate) fn next_solution(&mut self, solution: &mut Vec<OptionId>) -> bool {
        let (mut choices, mut waiting) = (take(&mut self.choices), take(&mut self.waiting));
        let (mut place, has_next) = (0, self.root.is_some());
        self.descend(solution, &mut waiting, |_, edges| {
            if place == choices.len() {
                choices.push((0, edges.len()));
            }
            place += 1;
            choices[place - 1].0
        });
        while choices.pop_if(|(taken, edges)| *taken + 1 == *edges).is_some() {}
        match choices.last_mut() {
            Some((taken, _)) => *taken += 1,
            None => self.root = None,
        }
        (self.choices, self.waiting) = (choices, waiting);
        has_next
    }
}
