//! One solution, or the reason why there is none.

use exact_cover::{ItemId, Solver, StopReason};

use super::find::first_class;
use crate::error::{Error, Result};
use crate::event::{Answer, Reason, Sink};
use crate::family::Instance;
use crate::session::Session;

/// For the items of a reason that the puzzle has seen itself, and that a search may never see.
const NODES_AFTER_OBSTACLE: u64 = 200_000;

impl Session {
    /// A stop while the reason is being shortened leaves a longer one.
    pub(super) fn why(
        &self,
        instance: &Instance,
        is_brief: bool,
        sink: &mut impl Sink,
    ) -> Result<()> {
        self.follow(instance, 1, |progress| {
            if instance.obstacle().is_none() {
                let found = self.find(instance, progress, Solver::first);
                if let Some(solution) = first_class(instance, found)? {
                    instance.say(Answer::solution(Some(&solution)), sink);
                    return Ok(());
                }
            }
            progress.set_status("there is no solution; looking for a short reason");
            let reason = self.reason(instance, is_brief)?;
            instance.say(Answer::Reason(&reason), sink);
            match reason.minimal || self.go_on().is_ok() {
                true => Ok(()),
                false => Err(Error::CutShort(instance.remark("a shorter reason may exist"))),
            }
        })
    }

    /// Asks about the puzzle's own matrix, since a derived one has other items.
    fn reason(&self, instance: &Instance, is_brief: bool) -> Result<Reason> {
        let (puzzle, obstacle) = (&instance.puzzle, &instance.obstacle().map(str::to_owned));
        let restriction = instance.restriction.as_deref().cloned().unwrap_or_default();
        let problem = puzzle.problem();
        if let Some(contradiction) = restriction.contradiction(problem) {
            return Ok(Reason::new(contradiction, &[], true));
        }
        if let Some((obstacle, item)) = obstacle.clone().zip(problem.uncoverable_item()) {
            return Ok(Reason::new(obstacle, &[item], true));
        }
        let everything = |obstacle: &String| {
            let is_needed = |&item: &ItemId| problem.bounds(item).is_some_and(|b| *b.start() > 0);
            let items: Vec<_> = problem.items().filter(is_needed).collect();
            Reason::new(obstacle.clone(), &items, false)
        };
        if let Some(obstacle) = obstacle
            && (is_brief || self.admit("", problem).is_err())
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
                Ok(Reason {
                    limits: why.limits().to_vec(),
                    scarce: obstacle.is_none().then(|| why.scarce_items().to_vec()),
                    ..Reason::new(text, why.items(), why.is_minimal())
                })
            }
            (Err(stopped), Some(obstacle)) if stopped.reason() == StopReason::NodeLimit => {
                Ok(everything(obstacle))
            }
            _ => Err(Error::cancelled(instance.remark("there is no solution, and no reason yet"))),
        }
    }
}
