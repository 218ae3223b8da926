//! The questions, each written once for every family.

mod answer;
mod cheapest;
mod check;
mod count;
mod estimate;
mod export;
mod find;
mod frequencies;
mod knuth_limits;
mod reply;
mod tasks;
mod why;
mod writer;

pub use cheapest::Ranking;
pub use check::Verdict;
pub use estimate::Estimate;
pub use export::ExportFormat;
pub use frequencies::Frequencies;
pub use reply::Format;
pub(crate) use reply::{Reply, total_line};
pub use why::Reason;
pub(crate) use writer::Writer;

/// What [`Session::answer`](crate::Session::answer) is to tell of each puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Question {
    /// The number of solutions.
    Count,
    /// One solution, and the number of others.
    OneAndOthers,
    /// One solution, without counting.
    First,
    /// The same, but with a reason where there is none.
    Why,
    /// Every solution, as it is found.
    All {
        /// The most to give.
        limit: u64,
    },
    /// Whether there is none, one or more.
    Unique,
    /// Solutions that are each drawn uniformly.
    Sample {
        /// How many.
        size: u64,
        /// The same seed gives the same solutions.
        seed: u64,
    },
    /// The cheapest solutions, in order.
    Cheapest {
        /// The most to give.
        limit: usize,
    },
    /// The same, with every option or piece costing 1.
    Fewest {
        /// The most to give.
        limit: usize,
    },
    /// [`Cheapest`](Self::Cheapest) where options have costs, and [`First`](Self::First) elsewhere.
    Best {
        /// The most to give, which only a puzzle with costs can be told.
        limit: Option<usize>,
    },
    /// How many solutions hold each option. As a picture, it is a heat map.
    Frequencies,
    /// The solutions, nodes and time that a count would come to.
    Estimate,
}

impl Question {
    /// Whether its answer can be drawn.
    pub fn can_be_drawn(self) -> bool {
        !matches!(self, Self::Count | Self::Estimate)
    }

    /// Whether it can be a [`ResumableCount`](crate::ResumableCount).
    pub fn is_resumable(self) -> bool {
        matches!(self, Self::Count | Self::OneAndOthers)
    }
}
