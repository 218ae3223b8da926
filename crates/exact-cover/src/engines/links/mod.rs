//! Dancing links: the engine that holds any problem in linear memory, one node at a time.
//!
//! This is Knuth's Algorithm X on linked lists, from which an option is unlinked when it is ruled
//! out and linked in again on the way back. So the lists always hold just the node's live options.
//! It is the only user of the `dlx` crate. It memoises and multiplies independent parts, which
//! the bit-parallel kernel cannot do.

mod backtrack;
mod board;
mod choose;
mod dance;
mod loads;
mod memo;
mod parts;
mod probe;
mod remainder;
#[cfg(test)]
mod tests;
mod tuning;
mod weigh;

use backtrack::{Backtracker, Mode};
pub(crate) use probe::probe;
pub(crate) use tuning::Tuning;

use super::{Claim, Counts, Cutting, Finds, MemoryUse, Method, Outlook, Search, Step, Turn};
use crate::control::{Engine, Forecast, Outcome, Work};
use crate::model::{OptionId, Remainder};

/// Branches on the shortest item.
pub(crate) const MEMOISING: Method = Method {
    count: Some(|request, query| Ok(Some(Backtracker::new(request, Mode::Memoising, query)?))),
    memoises: true,
    ..Method::new(Engine::Links, "dancing links with a memo", MemoryUse::Large)
};

/// It draws a diagram, and so has solutions only once it is done.
pub(crate) const CHARTING: Method = Method {
    find: Some(|request, query| Ok(Some(Backtracker::new(request, Mode::Memoising, query)?))),
    ..Method::new(Engine::Links, "dancing links with a diagram", MemoryUse::Large)
};

/// Hands out each solution as it is found, and so memoises nothing.
pub(crate) const STREAMING: Method = Method {
    find: Some(|request, query| Ok(Some(Backtracker::new(request, Mode::Streaming, query)?))),
    ..Method::new(Engine::Links, "dancing links", MemoryUse::Nothing)
};

impl Search for Backtracker {
    fn run(&mut self, Turn { until, monitor, .. }: Turn<'_>) -> Outcome<Step> {
        self.backtrack(until, monitor)
    }

    fn work(&self) -> Work {
        self.effort.work()
    }

    fn describe(&self) -> &str {
        "links: memoising and independent parts outran walking the tree"
    }
}

impl Finds for Backtracker {
    fn next_solution(&mut self, solution: &mut Vec<OptionId>) -> bool {
        if std::mem::take(&mut self.stack.holds_solution) {
            solution.extend(self.path());
            return true;
        }
        self.diagram.next_solution(solution)
    }

    fn claim(&self) -> Claim {
        let fading = (self.tuning.fading as f64 / self.work() as f64).min(1.0);
        Claim::new(if self.reuses_much() { 1.0 } else { fading / 4.0 })
    }
}

impl Counts for Backtracker {
    fn outlook(&self, walked: Forecast) -> Outlook {
        let fraction = self.fraction_behind();
        // Both measures of its progress flatter it, hence the handicaps.
        let done = match walked.solutions > self.tuning.many_solutions {
            true => (self.describe_rest().counted.to_f64() / walked.solutions).min(1.0) / 4.0,
            false => fraction / 16.0,
        };
        let (nodes, work) = (self.effort.nodes as f64 / done, self.work() as f64 / done);
        let cutting = if self.reuses_much() { Cutting::Ruinous } else { Cutting::Cheap };
        let forecast = Forecast { nodes, work: work.min(f64::MAX), ..walked };
        Outlook { forecast, fraction, cutting, ..Outlook::unknown(walked) }
    }

    fn remainder(&self) -> Option<Remainder> {
        Some(self.describe_rest())
    }

    fn set_memory(&mut self, bytes: usize) {
        self.share_memory(bytes);
    }
}

impl Backtracker {
    /// Whether most of its gain comes from meeting subproblems again.
    fn reuses_much(&self) -> bool {
        self.memo.saved() > self.work() / 2 || self.parts.splits > self.effort.nodes / 64
    }
}
