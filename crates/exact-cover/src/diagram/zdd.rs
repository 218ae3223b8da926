//! All solutions as a zero-suppressed decision diagram, and how one is put together.

use foldhash::HashMap;
use hashbrown::HashTable;

use super::{Diagram, NodeId, UNIT};
use crate::control::{Monitor, Outcome};
use crate::model::{OptionId, Zdd};
use crate::util::{Lists, mix};

/// Makes each node once.
#[derive(Default)]
pub(crate) struct ZddBuilder {
    nodes: Vec<(OptionId, u32, u32)>,
    places: HashTable<u32>,
}

fn hash(&(option, low, high): &(OptionId, u32, u32)) -> u64 {
    mix(mix(u64::from(low) << 32 | u64::from(high)) ^ option.index() as u64)
}

impl ZddBuilder {
    /// The sets of `low`, none of which has the option, and those of `high` with it.
    pub(crate) fn node(&mut self, option: OptionId, low: u32, high: u32) -> u32 {
        if high == Zdd::NONE {
            return low;
        }
        let (node, Self { nodes, places }) = ((option, low, high), self);
        let is_equal = |&place: &u32| nodes[place as usize] == node;
        let entry = places.entry(hash(&node), is_equal, |&place| hash(&nodes[place as usize]));
        let place = *entry.or_insert(nodes.len() as u32).get();
        if place as usize == nodes.len() {
            nodes.push(node);
        }
        place + 2
    }

    /// The sets of `rest`, each with all these options.
    pub(crate) fn with(&mut self, options: &[OptionId], rest: u32) -> u32 {
        options.iter().rev().fold(rest, |rest, &option| self.node(option, Zdd::NONE, rest))
    }

    /// The sets, which differ and are each in ascending order.
    pub(crate) fn sets(&mut self, sets: &Lists<OptionId>, monitor: &Monitor) -> Outcome<u32> {
        let mut order: Vec<u32> = (0..sets.len() as u32).collect();
        let descending = |set: u32| sets[set as usize].iter().map(std::cmp::Reverse);
        order.sort_unstable_by(|&a, &b| descending(a).cmp(descending(b)));
        // For each beginning of the last set, the ends that have followed it so far.
        let (mut ends, mut last): (_, &[OptionId]) = (vec![Zdd::NONE], &[]);
        let sets = order.iter().map(|&set| Some(&sets[set as usize]));
        for (step, set) in sets.chain([None]).enumerate() {
            monitor.step(step)?;
            let shared =
                last.iter().zip(set.unwrap_or_default()).take_while(|(a, b)| a == b).count();
            for depth in (shared..last.len()).rev() {
                ends[depth] = self.node(last[depth], ends[depth], ends[depth + 1]);
            }
            ends.truncate(shared + 1);
            if let Some(set) = set {
                ends.resize(set.len(), Zdd::NONE);
                ends.push(Zdd::EMPTY_SET);
                last = set;
            }
        }
        Ok(ends[0])
    }

    pub(crate) fn diagram(&mut self, diagram: &Diagram, monitor: &Monitor) -> Outcome<u32> {
        let Some(root) = diagram.root else { return Ok(Zdd::NONE) };
        // A node is made anew for each set of solutions that follows it in a product.
        let (mut alone, mut followed) = (vec![Zdd::NONE; diagram.nodes.len()], HashMap::default());
        // A node, what follows it, how many of its edges are left, and what the others came to.
        let (mut stack, mut returned) = (Vec::<(NodeId, u32, usize, u32)>::new(), None);
        let mut call = Some((root, Zdd::EMPTY_SET));
        for step in 0.. {
            monitor.step(step)?;
            if let Some((id, rest)) = call.take() {
                returned = match (id, rest) {
                    (UNIT, _) => Some(rest),
                    (_, Zdd::EMPTY_SET) => {
                        Some(alone[id as usize]).filter(|&made| made != Zdd::NONE)
                    }
                    _ => followed.get(&(id, rest)).copied(),
                };
                if returned.is_none() {
                    let node = &diagram.nodes[id as usize];
                    stack.push((
                        id,
                        rest,
                        node.edges.len(),
                        if node.is_product { rest } else { Zdd::NONE },
                    ));
                }
            }
            let Some((id, rest, left, made)) = stack.last_mut() else { break };
            let node = &diagram.nodes[*id as usize];
            let edges = diagram.edges_of(node);
            if let Some(child) = returned.take() {
                // The edge of a choice that takes no option is its last.
                *made = edges[*left].option.map_or(child, |option| self.node(option, *made, child));
            }
            if *left > 0 {
                *left -= 1;
                call = Some((edges[*left].child, if node.is_product { *made } else { *rest }));
                continue;
            }
            match *rest {
                Zdd::EMPTY_SET => alone[*id as usize] = *made,
                _ => _ = followed.insert((*id, *rest), *made),
            }
            returned = stack.pop().map(|frame| frame.3);
        }
        Ok(returned.unwrap_or(Zdd::NONE))
    }

    pub(crate) fn finish(self, root: u32) -> Zdd {
        Zdd::new(self.nodes, root)
    }
}
