//! What each way to split a node has raised the bound by, so far.

use foldhash::HashMap;

use super::node::{Decision, Split};

#[derive(Clone, Copy)]
pub(super) struct Observation {
    pub(super) decision: Decision,
    pub(super) gain: f64,
}

/// Gains for each unit of distance, by answer.
#[derive(Clone, Copy, Default)]
struct Record {
    sums: [f64; 2],
    counts: [f64; 2],
}

#[derive(Clone, Default)]
pub(super) struct Pseudocosts {
    splits: HashMap<Split, Record>,
    all: Record,
}

impl Pseudocosts {
    pub(super) fn observe(&mut self, Observation { decision, gain }: Observation) {
        let answer = usize::from(decision.answer);
        for record in [self.splits.entry(decision.split).or_default(), &mut self.all] {
            record.sums[answer] += gain.max(0.0) / decision.distance.max(0.05);
            record.counts[answer] += 1.0;
        }
    }

    /// The gains to expect, and the fewest observations that one rests on.
    pub(super) fn expect(&self, split: Split, value: f64) -> ([f64; 2], f64) {
        let own = self.splits.get(&split).copied().unwrap_or_default();
        let rate = |answer: usize| match own.counts[answer] > 0.0 {
            true => own.sums[answer] / own.counts[answer],
            false => (self.all.sums[answer] + 1e-3) / (self.all.counts[answer] + 1.0),
        };
        ([rate(0) * value, rate(1) * (1.0 - value)], own.counts[0].min(own.counts[1]))
    }
}
