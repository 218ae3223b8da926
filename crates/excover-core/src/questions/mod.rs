//! The questions, each written once for every family and every front.

mod answer;
mod apart;
mod cheapest;
mod check;
mod closest;
mod count;
mod count_by;
mod estimate;
mod export;
mod find;
mod frequencies;
mod knuth_limits;
mod paths;
mod plate;
mod proof;
mod puzzles;
mod tasks;
mod why;

use puzzle_model::{By, Convention, Scale};
use serde::{Deserialize, Deserializer, de};

pub(crate) use apart::Apart;
pub use export::ExportFormat;
pub(crate) use puzzles::Puzzles;

use crate::family::Family;
use crate::input::Input;

/// What is to be told of each puzzle. In JSON, its name is the key `kind`.
#[derive(Clone, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Question {
    /// The number of solutions.
    Count,
    /// That number for each choice of pieces, or of gaps, that has any.
    CountBy {
        /// Which of the two.
        by: By,
    },
    /// One solution, and the number of others.
    OneAndOthers,
    /// One solution, without counting.
    First,
    /// The same, but with a reason where there is none.
    Why {
        /// Whether the sentence is enough. What the puzzle has seen itself is then not searched
        /// again for a few items at fault.
        #[serde(default)]
        brief: bool,
    },
    /// Every solution, as it is found.
    All {
        /// The most to give, or else all.
        limit: Option<u64>,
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
        limit: u64,
    },
    /// The same, with the greatest total first.
    Maximise {
        /// The most to give.
        limit: u64,
    },
    /// The options that leave the least missing below the lower bounds, and of those the cheapest.
    Closest,
    /// As [`Cheapest`](Self::Cheapest), with every option or piece costing 1.
    Fewest {
        /// The most to give.
        limit: u64,
    },
    /// [`Cheapest`](Self::Cheapest) where options have costs, or [`Maximise`](Self::Maximise) if the
    /// input says so; and [`First`](Self::First) elsewhere.
    Best {
        /// The most to give, which only a puzzle with costs can be told.
        limit: Option<u64>,
    },
    /// How many solutions hold each option. As a picture, it is a heat map.
    Frequencies,
    /// The solutions, nodes and time that a count would come to.
    Estimate,
    /// Whether someone's answer to all the puzzles is right.
    Check {
        /// In JSON, its text.
        #[serde(deserialize_with = "answer_text")]
        answer: Input,
    },
    /// The same about one puzzle, in an editor. Solutions with no count are right too, and so is
    /// the answer to all the puzzles of its file.
    Review {
        /// In JSON, its text.
        #[serde(deserialize_with = "answer_text")]
        answer: Input,
    },
    /// The pieces of a solution of the only puzzle, which come as [`Event::Stl`](crate::Event::Stl).
    Stl {
        /// Its options, as an answer gave them.
        options: Vec<usize>,
        /// Whether that answer was about costs, which tell more pieces apart.
        #[serde(default)]
        priced: bool,
        /// In JSON, the keys `cell` and `clearance`.
        #[serde(flatten)]
        scale: Scale,
    },
    /// The answer about the only puzzle, and then its [proof](crate::Settings::proof) as text.
    Proof {
        /// What is asked.
        of: Box<Self>,
    },
    /// The matrix of the only puzzle, for another solver.
    Export {
        /// The text to write it in.
        format: ExportFormat,
    },
}

fn answer_text<'de, D: Deserializer<'de>>(from: D) -> Result<Input, D::Error> {
    Input::decode("the answer", String::deserialize(from)?.as_bytes()).map_err(de::Error::custom)
}

impl Question {
    /// What a family is asked when no question is named.
    pub fn usual(family: Family, limit: Option<u64>) -> Self {
        match family.convention() {
            Convention::OneAndOthers => Self::OneAndOthers,
            Convention::All => Self::All { limit },
            _ if family.has_costs() => Self::Best { limit },
            _ => Self::First,
        }
    }

    /// Whether its answer is a list that a limit shortens.
    pub fn has_limit(&self) -> bool {
        matches!(self, Self::All { .. }) || self.optimises() && !matches!(self, Self::Closest)
    }

    /// Whether it looks for the best, and so heeds a [start](crate::Settings::start) and a [gap](crate::Settings::gap).
    pub fn optimises(&self) -> bool {
        matches!(
            self,
            Self::Best { .. }
                | Self::Cheapest { .. }
                | Self::Maximise { .. }
                | Self::Fewest { .. }
                | Self::Closest
        )
    }

    /// Whether it chooses among solutions, so that a seed can change its answer.
    pub fn heeds_seed(&self) -> bool {
        self.optimises()
            || matches!(
                self,
                Self::All { .. }
                    | Self::First
                    | Self::Why { .. }
                    | Self::Unique
                    | Self::Sample { .. }
            )
    }

    /// Whether its answer can be drawn.
    pub fn can_be_drawn(&self) -> bool {
        self.heeds_seed() || matches!(self, Self::OneAndOthers | Self::Frequencies)
    }

    /// Whether its searches tell their [progress](crate::Session::progress).
    pub fn has_progress(&self) -> bool {
        !matches!(self, Self::Estimate)
    }

    /// Whether each puzzle is answered by itself, so that a long input can be read in parts.
    pub fn is_for_each(&self) -> bool {
        !matches!(
            self,
            Self::Check { .. }
                | Self::Review { .. }
                | Self::Export { .. }
                | Self::Proof { .. }
                | Self::Stl { .. }
        )
    }

    /// Whether it can be a [`ResumableCount`](crate::ResumableCount).
    pub fn is_resumable(&self) -> bool {
        matches!(self, Self::Count | Self::OneAndOthers)
    }
}
