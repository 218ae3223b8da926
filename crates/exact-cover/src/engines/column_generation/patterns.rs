//! All *patterns* of a block, which are the sets of its rows that keep its own rules, as a decision diagram.
//!
//! It has a layer of nodes for each step. A node names a node of the next layer for each choice, and
//! node 0 of each layer leads nowhere. Under any prices, one pass finds the cheapest way on from every node.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use foldhash::HashMap;

use super::state::{self, State, Step};
use super::steps::steps;
use crate::control::{Monitor, Outcome, Work};
use crate::matrix::Matrix;

type Node = u16;
/// The first of each layer but that which leads nowhere. It is the root, and after the last layer the end.
const FIRST: Node = 1;
/// More than any pattern costs, with room to add the prices of all rows.
pub(super) const NOWHERE: i64 = 1 << 61;

struct Layer {
    /// Rows of the whole matrix.
    choices: Vec<Option<u32>>,
    /// By node, and then by choice.
    children: Vec<Node>,
    /// The number of its node 0 among those of all layers.
    start: usize,
}

pub(super) struct Patterns {
    layers: Vec<Layer>,
    nodes: usize,
}

impl Patterns {
    /// `block` has the rows that have these `numbers` in the whole. `None` if it takes over `memory`, or is too wide.
    pub(super) fn new(
        block: &Matrix,
        numbers: &[u32],
        memory: usize,
        work: &mut Work,
        monitor: &Monitor,
    ) -> Outcome<Option<Self>> {
        let Some(steps) = state::compile(block, &steps(block, work, monitor)?) else {
            return Ok(None);
        };
        let (mut layers, mut states, mut bytes) = (Vec::new(), vec![0], 0);
        for step in &steps {
            bytes += states.len() * (size_of::<i64>() + step.choices.len() * size_of::<Node>());
            if bytes > memory {
                return Ok(None);
            }
            let Some(children) = advance(step, &mut states, work, monitor)? else {
                return Ok(None);
            };
            let choices = step.choices.iter().map(|row| row.map(|row| numbers[row as usize]));
            layers.push(Layer { choices: choices.collect(), children, start: 0 });
        }
        let mut merged = vec![0, FIRST];
        for layer in layers.iter_mut().rev() {
            monitor.poll()?;
            *work += 20 * layer.children.len() as Work;
            merged = layer.reduce(&merged);
        }
        let mut nodes = 0;
        for layer in &mut layers {
            layer.start = nodes;
            nodes += layer.children.len() / layer.choices.len();
        }
        Ok(Some(Self { layers, nodes: nodes + 2 }))
    }

    /// That of pricing it.
    pub(super) fn work(&self) -> Work {
        self.layers.iter().map(|layer| 50 + 3 * layer.children.len() as Work).sum()
    }

    pub(super) fn bytes(&self) -> usize {
        self.layers.iter().map(|layer| size_of_val(&layer.children[..])).sum()
    }

    /// `prices` is by row of the whole matrix, and `onward` any buffer.
    pub(super) fn priced<'a>(&'a self, prices: &'a [i64], onward: &'a mut Vec<i64>) -> Priced<'a> {
        onward.resize(self.nodes, 0);
        onward[self.nodes - 2..].copy_from_slice(&[NOWHERE, 0]);
        let (mut end, mut own_prices) = (self.nodes - 2, Vec::new());
        for layer in self.layers.iter().rev() {
            own_prices.clear();
            own_prices.extend(layer.prices(prices));
            let (own, below) = onward[layer.start..].split_at_mut(end - layer.start);
            for (least, children) in
                own.iter_mut().zip(layer.children.chunks_exact(own_prices.len()))
            {
                let ways = children.iter().zip(&own_prices);
                *least = ways.fold(NOWHERE, |least, (&child, price)| {
                    least.min(below[usize::from(child)] + price)
                });
            }
            (own[0], end) = (NOWHERE, layer.start);
        }
        Priced { patterns: self, prices, onward }
    }
}

/// The children of some states, which become those of the next layer. `None` if these are too many.
fn advance(
    step: &Step,
    states: &mut Vec<State>,
    work: &mut Work,
    monitor: &Monitor,
) -> Outcome<Option<Vec<Node>>> {
    let choices = step.choices.len();
    let (mut children, mut next) = (vec![0; choices], Vec::with_capacity(states.len()));
    let mut nodes = HashMap::with_capacity_and_hasher(states.len(), Default::default());
    // Many states agree on what the step reads.
    let (mut known, mut results) = (HashMap::default(), Vec::new());
    for (place, &state) in states.iter().enumerate() {
        monitor.step(place)?;
        let first = *known.entry(state & step.read).or_insert_with(|| {
            results.extend((0..choices).map(|choice| step.after(state, choice)));
            results.len() - choices
        });
        for result in &results[first..][..choices] {
            let node = result.map_or(0, |fields| {
                *nodes.entry(state & !step.read | fields).or_insert_with_key(|&child| {
                    next.push(child);
                    next.len()
                })
            });
            let Ok(node) = Node::try_from(node) else { return Ok(None) };
            children.push(node);
        }
    }
    *work += (30 * children.len() + 8 * results.len() * step.fields()) as Work;
    *states = next;
    Ok(Some(children))
}

impl Layer {
    /// Keeps one of the nodes that are alike, and the choices that lead somewhere. Given what became
    /// of the nodes of the next layer, it returns the same for its own.
    fn reduce(&mut self, merged: &[Node]) -> Vec<Node> {
        let (choices, mut is_used) = (self.choices.len(), vec![false; self.choices.len()]);
        for children in self.children.chunks_exact_mut(choices) {
            for (child, is_used) in children.iter_mut().zip(&mut is_used) {
                *child = merged[usize::from(*child)];
                *is_used |= *child != 0;
            }
        }
        is_used[0] |= !is_used.contains(&true);
        let mut nodes =
            HashMap::with_capacity_and_hasher(self.children.len() / choices, Default::default());
        let mut kept = Vec::new();
        let merged = Vec::from_iter(self.children.chunks_exact(choices).map(|children| {
            let number = nodes.len() as Node;
            *nodes.entry(children).or_insert_with(|| {
                kept.extend(children.iter().zip(&is_used).filter(|own| *own.1).map(|own| *own.0));
                number
            })
        }));
        drop(nodes);
        let mut is_used = is_used.into_iter();
        self.choices.retain(|_| is_used.next() == Some(true));
        self.children = kept;
        merged
    }

    fn prices(&self, prices: &[i64]) -> impl Iterator<Item = i64> {
        self.choices.iter().map(|row| row.map_or(0, |row| prices[row as usize]))
    }
}

/// The patterns, with the least price of going on from each node.
pub(super) struct Priced<'a> {
    patterns: &'a Patterns,
    prices: &'a [i64],
    onward: &'a [i64],
}

/// Where a pattern leaves an earlier one: the number of that, the layer, and the other choice.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Fork {
    excess: i64,
    /// Against ties, so that patterns of one price differ all over.
    lot: u32,
    pattern: u32,
    layer: u32,
    choice: u32,
}

impl Priced<'_> {
    /// `None` if there is no pattern.
    pub(super) fn least(&self) -> Option<i64> {
        let has_root =
            self.patterns.layers.get(1).map_or(self.patterns.nodes - 2, |next| next.start) > 1;
        has_root.then(|| self.onward[usize::from(FIRST)])
    }

    /// The rows of up to `most` patterns, cheapest first, that cost less than `reach` more than the
    /// cheapest. No other costs less than the second result more.
    pub(super) fn cheapest(
        &self,
        most: usize,
        reach: i64,
        work: &mut Work,
    ) -> (Vec<Vec<u32>>, i64) {
        let layers = &self.patterns.layers;
        let (mut taken, mut found, mut forks) = (Vec::<u32>::new(), Vec::new(), BinaryHeap::new());
        let mut fork = None::<Fork>;
        loop {
            let (first, mut node, mut rows) = (taken.len(), FIRST, Vec::new());
            for (depth, layer) in layers.iter().enumerate() {
                let children = &layer.children[usize::from(node) * layer.choices.len()..];
                let choice = match fork {
                    Some(fork) if depth < fork.layer as usize => {
                        taken[fork.pattern as usize * layers.len() + depth]
                    }
                    Some(fork) if depth == fork.layer as usize => fork.choice,
                    _ => {
                        let below = layers
                            .get(depth + 1)
                            .map_or(self.patterns.nodes - 2, |next| next.start);
                        let base = fork.map_or(0, |fork| fork.excess)
                            - self.onward[layer.start + usize::from(node)];
                        let mut best = None;
                        for ((choice, &child), price) in
                            (0..).zip(children).zip(layer.prices(self.prices))
                        {
                            let excess = base + price + self.onward[below + usize::from(child)];
                            if best.is_none() && excess == fork.map_or(0, |fork| fork.excess) {
                                best = Some(choice);
                            } else if child != 0 && excess < reach {
                                let lot = cover_util::mix(
                                    ((first + depth) as u64) << 16 ^ u64::from(choice),
                                ) as u32;
                                forks.push(Reverse(Fork {
                                    excess,
                                    lot,
                                    pattern: found.len() as u32,
                                    layer: depth as u32,
                                    choice,
                                }));
                                *work += 25;
                            }
                        }
                        best.unwrap_or(0)
                    }
                };
                taken.push(choice);
                rows.extend(layer.choices[choice as usize]);
                node = children[choice as usize];
            }
            *work += 300 + 30 * layers.len() as Work;
            rows.sort_unstable();
            found.push(rows);
            fork = forks.pop().map(|next| next.0);
            if found.len() >= most || fork.is_none() {
                return (found, fork.map_or(reach, |fork| fork.excess));
            }
        }
    }
}
