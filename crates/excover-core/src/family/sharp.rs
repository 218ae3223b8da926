//! Knuth's hint about where to branch.

use exact_cover::{ItemId, Problem, Solver};
use serde::{Deserialize, Serialize};

/// When to branch on the items whose names start with `#`. It changes no count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Sharp {
    /// First.
    Prefer,
    /// Last.
    Avoid,
}

impl Sharp {
    pub(crate) fn items(problem: &Problem) -> impl Iterator<Item = ItemId> {
        let is_sharp = |name: &str| name.starts_with('#');
        problem.items().filter(move |&item| problem.item_name(item).is_some_and(is_sharp))
    }

    pub(crate) fn apply(self, solver: Solver, problem: &Problem) -> Solver {
        match self {
            Self::Prefer => solver.prefer(Self::items(problem)),
            Self::Avoid => solver.avoid(Self::items(problem)),
        }
    }
}
