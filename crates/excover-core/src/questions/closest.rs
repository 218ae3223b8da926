//! The options that come closest to a solution.

use exact_cover::{Solver, StopReason};
use puzzle_model::quoted;

use crate::error::{Error, Result};
use crate::event::{Answer, Event, Found, Shortfall, Sink};
use crate::family::Instance;
use crate::session::Session;

/// The note names no more items than this.
const MOST_NAMED: usize = 20;

impl Session {
    /// Asks about the puzzle's own matrix, in which a forced option is no item that could be left short.
    pub(super) fn closest(&self, instance: &Instance, sink: &mut impl Sink) -> Result<()> {
        instance.require_assemblies("--closest")?;
        let (puzzle, start) = (&instance.puzzle, self.start(instance)?);
        let (problem, restriction) =
            (puzzle.problem(), instance.restriction.as_deref().cloned().unwrap_or_default());
        let objection = match () {
            () if !instance.family.has_costs() => Some("--closest is for solve, matrix and tiling, whose answers can have holes".into()),
            () if instance.symmetry.is_some() => Some("--closest does not go with --up-to-symmetry".into()),
            () if puzzle.shown_options() < problem.options().len() || puzzle.metadata().seeks_greatest => {
                Some("--closest needs a program that minimises, with no constant and no constraint of mixed signs".into())
            }
            () => restriction.contradiction(problem),
        };
        objection.map_or(Ok(()), |cause| Err(Error::refused(cause)))?;
        self.admit("--closest", problem)?;
        let search = |solver: &Solver| -> Result<_> {
            Ok(restriction.constrain(self.aimed(solver, start)?).map_err(Error::refused)?.closest())
        };
        let outcome =
            self.follow(instance, u64::MAX, |progress| self.find_in(problem, progress, search))?;
        let (best, stop) =
            (outcome.as_ref().unwrap_or_else(|stop| stop.best()), outcome.as_ref().err());
        if let Some(stop) = stop.filter(|stop| stop.reason() == StopReason::Declined) {
            return Err(Error::cancelled(stop.to_string()));
        }

        let least = stop.map(|stop| stop.least_short()).filter(|&least| least < best.short());
        let shortfall = Shortfall { short: best.short(), least, missing: best.missing() };
        let cost = problem.has_costs().then(|| best.cost());
        let bound = stop.map(|stop| stop.bound()).filter(|&bound| Some(bound) < cost);
        let found = Found {
            options: Some(best.options()),
            cost,
            bound,
            shortfall: Some(shortfall),
            ..Found::default()
        };
        instance.say(Answer::Solution(found), sink);
        if best.short() > 0 && instance.family.is_matrix() {
            let named = shortfall
                .named(problem)
                .take(MOST_NAMED)
                .map(|(name, lack)| format!("{} by {lack}", quoted(name)));
            let more = best
                .missing()
                .len()
                .checked_sub(MOST_NAMED + 1)
                .map(|more| format!("{} more", more + 1));
            sink.push(Event::Note(&instance.remark(&format!(
                "these fall short: {}",
                Vec::from_iter(named.chain(more)).join(", ")
            ))));
        }
        match stop.filter(|stop| stop.reason() != StopReason::Gap) {
            Some(_) => Err(Error::CutShort(instance.remark("closer or cheaper options may exist"))),
            None => Ok(()),
        }
    }
}
