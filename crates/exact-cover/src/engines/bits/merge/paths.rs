//! One path to each node of a merged depth, from which a stored count goes on.

use std::sync::Arc;

use super::depth::Depth;
use super::frontier::Frontier;
use super::weights;
use crate::engines::bits::tuning::Tuning;
use crate::model::Count;

/// A snapshot may hold on to a node of a path while its depth is thinned out into a copy.
const NODE_BYTES: usize = 2 * size_of::<(u32, u32)>();

pub(super) struct Paths {
    /// Without its weights.
    frontier: Frontier,
    /// The same with them, once that has been asked for.
    described: Option<Arc<Frontier>>,
    /// The solutions above a depth that the paths have yet to be extended to.
    behind: Option<Count>,
    /// The nodes of the paths after they were last thinned out.
    ancestors: usize,
}

impl Paths {
    pub(super) fn new(frontier: Frontier) -> Self {
        Self { frontier, described: None, behind: None, ancestors: 0 }
    }

    pub(super) fn bytes(&self) -> usize {
        self.frontier.path_nodes() * NODE_BYTES
    }

    /// A new depth has begun, with so many solutions above it.
    pub(super) fn fall_behind(&mut self, counted: Count) {
        (self.behind, self.described) = (Some(counted), None);
    }

    pub(super) fn extend(&mut self, depth: &Depth, tuning: &Tuning) {
        let Some(counted) = self.behind.take() else { return };
        let births: Vec<_> = depth.parents.iter().map(|part| &part.births[..]).collect();
        self.frontier.depths.push(births.concat().into());
        self.frontier.counted = counted;
        let unthinned = tuning.unthinned_depths * depth.nodes();
        if self.frontier.path_nodes() > 2 * self.ancestors + unthinned {
            self.frontier.thin_out();
            self.ancestors = self.frontier.path_nodes();
        }
    }

    /// The depth as it began.
    pub(super) fn describe(&mut self, depth: &Depth, tuning: &Tuning) -> Arc<Frontier> {
        self.extend(depth, tuning);
        Arc::clone(self.described.get_or_insert_with(|| {
            let digits = 2 * depth.parent_shape.limbs;
            let mut weights = Vec::from_iter((0..digits).map(|_| vec![0; depth.nodes()]));
            depth.weights(1).enumerate().for_each(|(node, weight)| {
                for ([low, high], &limb) in weights.as_chunks_mut().0.iter_mut().zip(weight) {
                    [low[node], high[node]] = weights::digits(limb);
                }
            });
            while weights.len() > 1 && weights[weights.len() - 1].iter().all(|&digit| digit == 0) {
                weights.pop();
            }
            Frontier { weights, ..self.frontier.clone() }.into()
        }))
    }
}
