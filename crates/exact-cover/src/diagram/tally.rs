//! How many solutions of a diagram hold each option, in one pass from the root down.

use foldhash::HashMap;

use super::Diagram;
use crate::control::{Monitor, Outcome};
use crate::model::{Count, OptionId};

impl Diagram {
    pub(crate) fn tally(&self, monitor: &Monitor) -> Outcome<Vec<(OptionId, Count)>> {
        let mut tally = HashMap::<OptionId, Count>::default();
        // For each node, the ways to complete one of its solutions to one of the root.
        let mut ways = vec![Count::ZERO; self.nodes.len()];
        if let Some(root) = self.root.and_then(|root| ways.get_mut(root as usize)) {
            *root = Count::ONE;
        }
        let mut others = Vec::new();
        // A node is made after all that are below it.
        for (place, node) in self.nodes.iter().enumerate().rev() {
            monitor.step(place)?;
            let (mut here, edges) = (std::mem::take(&mut ways[place]), self.edges_of(node));
            if node.is_product {
                others = vec![Count::ONE];
                for edge in edges[1..].iter().rev() {
                    others.push(others[others.len() - 1].clone() * self.count(edge.child));
                }
            }
            for edge in edges {
                let through = others.pop().map_or_else(|| here.clone(), |later| later * &here);
                if let Some(ways) = ways.get_mut(edge.child as usize) {
                    *ways += &through;
                }
                if let Some(option) = edge.option.filter(|_| !through.is_zero()) {
                    *tally.entry(option).or_default() += &(through * self.count(edge.child));
                }
                if node.is_product {
                    here = here * self.count(edge.child);
                }
            }
        }
        Ok(tally.into_iter().collect())
    }
}
