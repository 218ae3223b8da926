//! How far a merging count of a task has come, in terms of the problem alone.

use std::sync::Arc;

use crate::model::{Advice, Count, OptionId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Move {
    pub(super) option: OptionId,
    /// Whether it rules out, from here on, the option of the move before it in the list and all
    /// that this one does.
    pub(super) excludes_last: bool,
}

/// A tree of paths, all of one length. The task's count is `counted`, plus for each path its weight
/// times the number of ways to complete it with the options of `moves`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Frontier {
    pub(super) advice: Advice,
    pub(super) counted: Count,
    pub(super) moves: Arc<[Move]>,
    /// For each node below the root, the place of its parent in the depth above, and its move.
    pub(super) depths: Vec<Arc<Vec<(u32, u32)>>>,
    /// Each digit, lowest first, of the weights of the nodes of the last depth.
    pub(super) weights: Vec<Vec<u32>>,
}

impl Frontier {
    pub(super) fn root(advice: Advice, moves: Arc<[Move]>) -> Self {
        Self { advice, counted: Count::ZERO, moves, depths: Vec::new(), weights: Vec::new() }
    }

    /// The nodes of the last depth.
    pub(super) fn nodes(&self) -> usize {
        self.depths.last().map_or(1, |depth| depth.len())
    }

    /// The nodes of all depths.
    pub(super) fn path_nodes(&self) -> usize {
        self.depths.iter().map(|depth| depth.len()).sum()
    }

    /// Drops the nodes that lead to none of the last depth.
    pub(super) fn thin_out(&mut self) {
        let mut places = Vec::new();
        for depth in (1..self.depths.len()).rev() {
            let (above, below) = self.depths.split_at_mut(depth);
            let (parents, children) = (&mut above[depth - 1], &mut below[0]);
            places.clear();
            places.resize(parents.len(), 0_u32);
            children.iter().for_each(|child| places[child.0 as usize] = 1);
            if places.contains(&0) {
                let (nodes, mut kept) = (Arc::make_mut(parents), 0);
                for (node, place) in places.iter_mut().enumerate() {
                    nodes[kept as usize] = nodes[node];
                    kept += std::mem::replace(place, kept);
                }
                nodes.truncate(kept as usize);
                nodes.shrink_to_fit();
                Arc::make_mut(children)
                    .iter_mut()
                    .for_each(|child| child.0 = places[child.0 as usize]);
            }
        }
    }
}
