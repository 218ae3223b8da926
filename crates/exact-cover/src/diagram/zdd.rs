//! All solutions as a zero-suppressed decision diagram, and how one is put together.

use std::ops::ControlFlow;

use cover_util::{Lists, mix};
use foldhash::HashMap;
use hashbrown::HashTable;

use super::{Diagram, NodeId, UNIT};
use crate::control::{Monitor, Outcome, StopReason};
use crate::model::{OptionId, Zdd};

/// An option, a low node and a high one.
pub(crate) type ZddNode = (OptionId, u32, u32);
/// It is handed the nodes in order, a part at a time, and may stop the work.
pub(crate) type ZddSink<'a> = &'a mut dyn FnMut(&[ZddNode]) -> ControlFlow<()>;

/// A node, and its place in a table that may just have doubled.
const NODE_BYTES: usize = size_of::<ZddNode>() + 18;

/// Makes each node once, as far as its memory lets it know the earlier ones.
pub(crate) struct ZddBuilder<'a> {
    nodes: Vec<ZddNode>,
    places: HashTable<u32>,
    /// The number of the first of `nodes`. Those before it have gone to the sink.
    first: u32,
    most: usize,
    sink: ZddSink<'a>,
}

fn hash(&(option, low, high): &(OptionId, u32, u32)) -> u64 {
    mix(mix(u64::from(low) << 32 | u64::from(high)) ^ option.index() as u64)
}

impl<'a> ZddBuilder<'a> {
    pub(crate) fn new(memory: usize, sink: ZddSink<'a>) -> Self {
        Self {
            nodes: Vec::new(),
            places: HashTable::new(),
            first: 2,
            most: (memory / NODE_BYTES).min(1 << 30),
            sink,
        }
    }

    /// Hands over the nodes so far, if they fill the memory.
    pub(crate) fn make_room(&mut self) -> Outcome<()> {
        if self.nodes.len() > self.most { self.flush() } else { Ok(()) }
    }

    pub(crate) fn flush(&mut self) -> Outcome<()> {
        (self.sink)(&self.nodes).continue_value().ok_or(StopReason::Cancelled)?;
        let first =
            self.first.checked_add(self.nodes.len() as u32).filter(|&first| first < 1 << 31);
        self.first = first.ok_or(StopReason::NodeLimit)?;
        self.nodes.clear();
        self.places.clear();
        Ok(())
    }

    /// The sets of `low`, none of which has the option, and those of `high` with it.
    pub(crate) fn node(&mut self, option: OptionId, low: u32, high: u32) -> u32 {
        if high == Zdd::NONE {
            return low;
        }
        let (node, Self { nodes, places, first, .. }) = ((option, low, high), self);
        let is_equal = |&place: &u32| nodes[place as usize] == node;
        let entry = places.entry(hash(&node), is_equal, |&place| hash(&nodes[place as usize]));
        let place = *entry.or_insert(nodes.len() as u32).get();
        if place as usize == nodes.len() {
            nodes.push(node);
        }
        *first + place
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
            self.make_room()?;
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

    pub(crate) fn diagram(&mut self, mut diagram: Diagram, monitor: &Monitor) -> Outcome<u32> {
        // The counts are of no use here, and their memory is.
        diagram.limbs = Vec::new();
        let Some(root) = diagram.root else { return Ok(Zdd::NONE) };
        // A node is made anew for each set of solutions that follows it in a product.
        let (mut alone, mut followed) = (vec![Zdd::NONE; diagram.nodes.len()], HashMap::default());
        // A node, what follows it, how many of its edges are left, and what the others came to.
        let (mut stack, mut returned) = (Vec::<(NodeId, u32, usize, u32)>::new(), None);
        let mut call = Some((root, Zdd::EMPTY_SET));
        for step in 0.. {
            monitor.step(step)?;
            self.make_room()?;
            if let Some((id, rest)) = call.take() {
                returned = match (id, rest) {
                    (UNIT, _) => Some(rest),
                    (_, Zdd::EMPTY_SET) => {
                        Some(alone[id as usize]).filter(|&made| made != Zdd::NONE)
                    }
                    _ => followed.get(&(id, rest)).copied(),
                };
                if returned.is_none() {
                    stack.push((
                        id,
                        rest,
                        diagram.edges_of(id).len(),
                        if diagram.is_product[id as usize] { rest } else { Zdd::NONE },
                    ));
                }
            }
            let Some((id, rest, left, made)) = stack.last_mut() else { break };
            let (edges, is_product) = (diagram.edges_of(*id), diagram.is_product[*id as usize]);
            if let Some(child) = returned.take() {
                // The edge of a choice that takes no option is its last.
                *made = edges[*left].option.map_or(child, |option| self.node(option, *made, child));
            }
            if *left > 0 {
                *left -= 1;
                call = Some((edges[*left].child, if is_product { *made } else { *rest }));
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
}
