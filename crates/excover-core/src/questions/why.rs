//! One solution, or the reason why there is none.

use exact_cover::{ItemId, Problem, Solution, Solver, StopReason};
use puzzle_model::Picture;
use serde::Serialize;

use super::find::first_class;
use crate::error::{Error, Result};
use crate::family::Instance;
use crate::session::Session;

/// For the items of a reason that the puzzle has seen itself, and that a search may never see.
const NODES_AFTER_OBSTACLE: u64 = 200_000;

/// Why a puzzle has no solution.
#[derive(Clone, Debug, Serialize)]
pub struct Reason {
    reason: String,
    items: Vec<String>,
    minimal: bool,
    #[serde(skip)]
    ids: Vec<ItemId>,
}

impl Reason {
    /// One sentence in the puzzle's own words. The wording may change.
    pub fn text(&self) -> &str {
        &self.reason
    }

    /// The names of primary items that cannot all be satisfied, even if every other one may stay
    /// uncovered. There are none if the forced options are at fault by themselves.
    pub fn items(&self) -> &[String] {
        &self.items
    }

    /// The same items, as those of the puzzle's problem.
    pub fn item_ids(&self) -> &[ItemId] {
        &self.ids
    }

    /// Whether it was shown that none of the items can be dropped.
    pub fn is_minimal(&self) -> bool {
        self.minimal
    }

    /// The board with the cells at fault marked, if the puzzle has one.
    pub fn picture(&self, instance: &Instance) -> Option<Picture> {
        Some(instance.puzzle.picture(&[], None)?.marked(instance.puzzle.problem(), &self.ids))
    }

    fn new(reason: String, problem: &Problem, items: &[ItemId], minimal: bool) -> Self {
        let name = |&item: &ItemId| problem.item_name(item).unwrap_or_default().to_owned();
        Self { reason, items: items.iter().map(name).collect(), minimal, ids: items.to_vec() }
    }
}

impl Session {
    /// As [`first`](Self::first), but with a reason where there is no solution.
    ///
    /// # Errors
    ///
    /// The session was cancelled before there was either. A later stop leaves a longer reason.
    pub fn why(&self, instance: &Instance) -> Result<Result<Solution, Reason>> {
        self.solution_or_reason(instance, true)
    }

    /// Unless it `wants_few_items`, what the puzzle has seen itself is not searched for again.
    pub(super) fn solution_or_reason(
        &self,
        instance: &Instance,
        wants_few_items: bool,
    ) -> Result<Result<Solution, Reason>> {
        self.follow(instance, 1, |progress| {
            if instance.obstacle().is_none() {
                let found = self.find(instance, progress, Solver::first);
                if let Some(solution) = first_class(instance, found)? {
                    return Ok(Ok(solution));
                }
            }
            progress.set_status("there is no solution; looking for a short reason");
            self.reason(instance, wants_few_items).map(Err)
        })
    }

    /// Asks about the puzzle's own matrix, since a derived one has other items.
    fn reason(&self, instance: &Instance, wants_few_items: bool) -> Result<Reason> {
        let (puzzle, obstacle) = (&instance.puzzle, &instance.obstacle().map(str::to_owned));
        let restriction = instance.restriction.as_deref().cloned().unwrap_or_default();
        let problem = puzzle.problem();
        if let Some(contradiction) = restriction.contradiction(problem) {
            return Ok(Reason::new(contradiction, problem, &[], true));
        }
        if let Some((obstacle, item)) = obstacle.clone().zip(problem.uncoverable_item()) {
            return Ok(Reason::new(obstacle, problem, &[item], true));
        }
        let everything = |obstacle: &String| {
            let is_needed = |&item: &ItemId| problem.bounds(item).is_some_and(|b| *b.start() > 0);
            let items: Vec<_> = problem.items().filter(is_needed).collect();
            Reason::new(obstacle.clone(), problem, &items, false)
        };
        if let Some(obstacle) = obstacle
            && !(wants_few_items && self.admit("", problem).is_ok())
        {
            return Ok(everything(obstacle));
        }
        let why = self.search(problem, |solver| {
            let solver = restriction.constrain(solver.clone()).map_err(Error::refused)?;
            Ok(match obstacle {
                Some(_) => solver.node_limit(NODES_AFTER_OBSTACLE).why(),
                None => solver.why(),
            })
        })?;
        match (why, obstacle) {
            (Ok(Some(why)), _) => {
                let text = obstacle.clone().unwrap_or_else(|| puzzle.explain(&why));
                Ok(Reason::new(text, problem, why.items(), why.is_minimal()))
            }
            (Err(stopped), Some(obstacle)) if stopped.reason() == StopReason::NodeLimit => {
                Ok(everything(obstacle))
            }
            _ => Err(Error::cancelled(instance.remark("there is no solution, and no reason yet"))),
        }
    }
}
