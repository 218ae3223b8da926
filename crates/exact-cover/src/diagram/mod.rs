//! All solutions as a graph of choices and products, in which equal subproblems appear once.
//!
//! Every node has a solution, so listing never backtracks in vain and sampling is one descent.

use crate::model::{Count, OptionId};
use crate::util::Random;

pub(crate) type NodeId = u32;
/// The node whose only solution is empty.
pub(crate) const UNIT: NodeId = NodeId::MAX;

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

#[derive(Debug)]
struct Node {
    count: Count,
    edges: std::ops::Range<u32>,
    /// A solution takes all edges of a product, and one edge of any other node.
    is_product: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Diagram {
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    bytes: usize,
}

impl Diagram {
    pub(crate) fn add(&mut self, count: &Count, edges: &[Edge], is_product: bool) -> NodeId {
        let start = self.edges.len() as u32;
        self.edges.extend_from_slice(edges);
        let node = Node { count: count.clone(), edges: start..self.edges.len() as u32, is_product };
        self.nodes.push(node);
        self.bytes += size_of::<Node>() + size_of_val(edges) + count.heap_bytes();
        self.nodes.len() as NodeId - 1
    }

    pub(crate) fn bytes(&self) -> usize {
        self.bytes
    }

    /// Appends one solution of `root`. `pick` is shown each real choice and returns an edge's place.
    fn descend(
        &self,
        root: NodeId,
        solution: &mut Vec<OptionId>,
        waiting: &mut Vec<NodeId>,
        mut pick: impl FnMut(&Count, &[Edge]) -> usize,
    ) {
        waiting.push(root);
        while let Some(id) = waiting.pop() {
            let Some(node) = self.nodes.get(id as usize) else { continue };
            let mut edges = &self.edges[node.edges.start as usize..node.edges.end as usize];
            if !node.is_product && edges.len() > 1 {
                edges = &edges[pick(&node.count, edges)..][..1];
            }
            for edge in edges {
                solution.extend(edge.option);
                waiting.push(edge.child);
            }
        }
    }

    /// Appends a uniformly drawn solution of `root`, which must have one.
    pub(crate) fn draw(&self, root: NodeId, random: &mut Random, solution: &mut Vec<OptionId>) {
        let one = Count::ONE;
        let count = |edge: &Edge| self.nodes.get(edge.child as usize).map_or(&one, |n| &n.count);
        self.descend(root, solution, &mut Vec::new(), |total, edges| {
            total.draw_among(edges.iter().map(count), random)
        });
    }
}

/// Lists the solutions of a diagram, turning its choices like an odometer.
pub(crate) struct Reader {
    diagram: Diagram,
    /// `None` once there is no solution left.
    root: Option<NodeId>,
    /// The edge taken at each real choice of the next solution, and how many there are.
    choices: Vec<(usize, usize)>,
    waiting: Vec<NodeId>,
}

impl Reader {
    pub(crate) fn new(diagram: Diagram, answer: &Answer) -> Self {
        let root = (!answer.count.is_zero()).then_some(answer.node);
        Self { diagram, root, choices: Vec::new(), waiting: Vec::new() }
    }

    /// Appends the next solution, if there is one.
    pub(crate) fn next(&mut self, solution: &mut Vec<OptionId>) -> bool {
        let Some(root) = self.root else { return false };
        let mut place = 0;
        self.diagram.descend(root, solution, &mut self.waiting, |_, edges| {
            if place == self.choices.len() {
                self.choices.push((0, edges.len()));
            }
            place += 1;
            self.choices[place - 1].0
        });
        while self.choices.pop_if(|(taken, edges)| *taken + 1 == *edges).is_some() {}
        match self.choices.last_mut() {
            Some((taken, _)) => *taken += 1,
            None => self.root = None,
        }
        true
    }
}
