//! Dancing links: the engine that holds any problem in linear memory, one node at a time.
//!
//! This is Knuth's Algorithm X on linked lists, from which an option is unlinked when it is ruled
//! out and linked in again on the way back. So the lists always hold just the node's live options.
//! It is the only user of the `dlx` crate. It memoises, multiplies independent parts and weights
//! items by their failures, which the bit-parallel kernel cannot do.

mod backtrack;
mod board;
mod choose;
mod dance;
mod frontier;
mod memo;
mod parts;
mod probe;

use backtrack::{Backtracker, Mode};
pub(crate) use probe::probe;

use super::{Goal, Query, Request, Search, Started, Step};
use crate::control::{Forecast, Monitor, Outcome, Work};
use crate::diagram::Diagram;
use crate::model::{OptionId, Snapshot};

/// Branches on the shortest item. It has solutions only once it is done.
pub(crate) fn memoising(request: &Request, query: &Query) -> Started {
    Ok(Some(Box::new(Backtracker::new(request, Mode::Memoising, query)?)))
}

/// The same, but an item counts as shorter for each time that it ran out of rows.
pub(crate) fn weighted(request: &Request, query: &Query) -> Started {
    Ok(Some(Box::new(Backtracker::new(request, Mode::Weighted, query)?)))
}

/// Hands out each solution as it is found, and so memoises nothing.
pub(crate) fn streaming(request: &Request, query: &Query) -> Started {
    Ok(Some(Box::new(Backtracker::new(request, Mode::Streaming, query)?)))
}

impl Search for Backtracker {
    fn run(&mut self, until: Work, monitor: &Monitor) -> Outcome<Step> {
        self.backtrack(until, monitor)
    }

    fn work(&self) -> Work {
        self.effort.work()
    }

    fn describe(&self) -> Option<&str> {
        Some(match self.mode {
            Mode::Weighted => "links: branching by past failures outran walking the tree",
            _ => "links: memoising and independent parts outran walking the tree",
        })
    }

    fn next_solution(&mut self, solution: &mut Vec<OptionId>) -> bool {
        if std::mem::take(&mut self.stack.holds_solution) {
            solution.extend(self.path());
            return true;
        }
        self.diagram.next_solution(solution)
    }

    fn take_diagram(&mut self) -> Option<Diagram> {
        (self.goal == Goal::Chart).then(|| std::mem::take(&mut self.diagram))
    }

    fn frontier(&self) -> Option<Snapshot> {
        Some(self.snapshot())
    }

    fn fraction(&self) -> f64 {
        self.fraction_behind()
    }

    fn reuses_much(&self) -> bool {
        self.memo.saved() > self.work() / 2 || self.parts.splits > self.effort.nodes / 64
    }

    fn splits_well(&self) -> bool {
        let has_weights = self.mode == Mode::Weighted && self.work() <= self.tuning.weighting_time;
        !self.reuses_much() && !has_weights
    }

    fn forecast(&self, walked: Forecast) -> Forecast {
        // Both measures of its progress flatter it, hence the handicaps.
        let done = match walked.solutions > self.tuning.many_solutions {
            true => (self.snapshot().counted.to_f64() / walked.solutions).min(1.0) / 4.0,
            false => self.fraction() / 16.0,
        };
        let (nodes, work) = (self.effort.nodes as f64 / done, self.work() as f64 / done);
        Forecast { nodes, work: work.min(f64::MAX), ..walked }
    }

    fn trials(&self, lead: f64) -> f64 {
        if self.reuses_much() || lead >= 1.0 { self.tuning.links_trials } else { 0.5 }
    }

    fn share(&self) -> f64 {
        let fading = (self.tuning.fading as f64 / self.work() as f64).min(1.0);
        if self.reuses_much() { 1.0 } else { fading / 4.0 }
    }

    fn set_memory(&mut self, bytes: usize) {
        self.share_memory(bytes);
    }
}
