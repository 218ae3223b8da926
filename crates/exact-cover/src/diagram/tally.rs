//! How many solutions of a diagram hold each option, in one pass from the root down.

use foldhash::HashMap;

use super::{Diagram, NodeId, UNIT};
use crate::control::{Monitor, Outcome};
use crate::model::{Count, OptionId};

const PAGE: usize = 1 << 10;

/// For each node, the ways to complete one of its solutions to one of the root. Only the pages
/// between the nodes that were passed and those that are not reached take memory.
struct Ways(Vec<Vec<Count>>);

impl Ways {
    fn of(&mut self, node: NodeId) -> &mut Count {
        let page = &mut self.0[node as usize / PAGE];
        page.resize(PAGE, Count::ZERO);
        &mut page[node as usize % PAGE]
    }
}

impl Diagram {
    pub(crate) fn tally(&self, monitor: &Monitor) -> Outcome<Vec<(OptionId, Count)>> {
        let mut tally = HashMap::<OptionId, Count>::default();
        let mut ways = Ways(vec![Vec::new(); self.nodes.len().div_ceil(PAGE)]);
        if let Some(root) = self.root.filter(|&root| root != UNIT) {
            *ways.of(root) = Count::ONE;
        }
        let mut others = Vec::new();
        // A node is made after all that are below it.
        for node in (0..self.nodes.len() as NodeId).rev() {
            monitor.step(node as usize)?;
            ways.0.truncate(node as usize / PAGE + 1);
            let (mut here, edges) = (std::mem::take(ways.of(node)), self.edges_of(node));
            let is_product = self.is_product[node as usize];
            if is_product {
                others = vec![Count::ONE];
                for edge in edges[1..].iter().rev() {
                    others.push(others[others.len() - 1].clone() * &self.count(edge.child));
                }
            }
            for edge in edges {
                let below = self.count(edge.child);
                let through = others.pop().map_or_else(|| here.clone(), |later| later * &here);
                if edge.child != UNIT {
                    *ways.of(edge.child) += &through;
                }
                if let Some(option) = edge.option.filter(|_| !through.is_zero()) {
                    *tally.entry(option).or_default() += &(through * &below);
                }
                if is_product {
                    here = here * &below;
                }
            }
        }
        Ok(tally.into_iter().collect())
    }
}
