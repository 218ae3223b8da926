//! Taking the turns of a race, on any number of threads.

use std::mem::{replace, take};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Condvar, Mutex, PoisonError};

use super::tuning::Tuning;
use super::{Entrant, Policy, Race, Runner, State, Threads};
use crate::control::{Outcome, StopReason, Work, lock};
use crate::engines::{Method, Query, Search, Step, Turn};

pub(super) struct SharedRace<P: Policy> {
    race: Mutex<Race<P>>,
    turn_ended: Condvar,
}

impl<P: Policy> SharedRace<P> {
    pub(super) fn new(race: &mut Race<P>) -> Self {
        Self { race: Mutex::new(take(race)), turn_ended: Condvar::new() }
    }

    pub(super) fn take_turns(&self, query: &Query) {
        let mut race = lock(&self.race);
        while let Some(runner) = race.next_runner(query) {
            if race.is_ahead(runner, query) {
                race = self.turn_ended.wait(race).unwrap_or_else(PoisonError::into_inner);
                continue;
            }
            let allowance = race.allowance(runner, query);
            let (method, state) = race.begin_turn(runner);
            drop(race);
            // A panic in the caller's callback must not leave other threads waiting for this turn.
            let turn =
                catch_unwind(AssertUnwindSafe(|| take_turn::<P>(method, state, allowance, query)));
            let (turn, panic) =
                turn.map_or_else(|p| (Err(StopReason::Cancelled), Some(p)), |turn| (turn, None));
            race = lock(&self.race);
            race.end_turn(runner, turn, query);
            self.turn_ended.notify_all();
            if let Some(panic) = panic {
                resume_unwind(panic);
            }
        }
    }

    pub(super) fn finish(&self) -> Race<P> {
        take(&mut lock(&self.race))
    }
}

/// What a turn came to, and the work that it took. `None` if the method declined.
type Taken<S> = Outcome<Option<(Entrant<S>, Step, Work)>>;

impl<P: Policy> Race<P> {
    /// Gives a runner a long turn out of order, with the idle threads.
    pub(in crate::planner) fn lead(&mut self, runner: usize, query: &Query) {
        let (method, state) = self.begin_turn(runner);
        self.end_turn(runner, take_turn::<P>(method, state, None, query), query);
    }

    /// Whether a runner is so far ahead of one that is having a turn, or that one has so many threads,
    /// that its own turn could only delay the result.
    fn is_ahead(&self, runner: usize, query: &Query) -> bool {
        let (due, slack) = (self.runners[runner].due, Tuning::of(query).short_race as f64);
        let is_behind = |other: &Runner<_>| {
            matches!(other.state, State::Busy)
                && (other.has_helpers || due > 1.5 * other.due + slack)
        };
        P::THREADS == Threads::KeepOrder && self.runners.iter().any(is_behind)
    }

    fn begin_turn(&mut self, runner: usize) -> (&'static Method, State<P::Search>) {
        let Runner { method, state, .. } = &mut self.runners[runner];
        (method, replace(state, State::Busy))
    }

    fn end_turn(&mut self, place: usize, turn: Taken<P::Search>, query: &Query) {
        let runner = &mut self.runners[place];
        (runner.state, runner.status) = (State::Absent, None);
        let (entrant, step, work) = match turn {
            Ok(Some(turn)) => turn,
            Ok(None) => return runner.ending = Some("gave up"),
            Err(reason) => return (runner.due, runner.result) = (f64::MIN, Some(Err(reason))),
        };
        (self.spent, runner.worked) = (self.spent + work, runner.worked + work);
        runner.ending = match step {
            Step::Paused => None,
            Step::Found => Some("found a solution"),
            Step::GaveUp => Some("gave up"),
            Step::Done(_) => Some("finished"),
        };
        let Some(claim) = self.policy.review(place, &entrant, &step, query) else { return };
        (runner.clock, runner.has_helpers) =
            (runner.clock + work as f64 / claim.share, claim.has_helpers);
        match &step {
            Step::Paused => runner.due = runner.clock,
            Step::GaveUp => runner.due = f64::INFINITY,
            // Every runner would come to the same, so there is no order to keep.
            Step::Done(end) if P::THREADS != Threads::KeepOrder || end.count().is_zero() => {
                runner.due = f64::MIN
            }
            Step::Done(_) | Step::Found => {}
        }
        let is_shown = query.monitor.is_watched() && P::THREADS != Threads::RunFree;
        runner.status = is_shown.then(|| entrant.search.status()).flatten();
        runner.state = State::Ready(entrant);
        runner.result = matches!(step, Step::Found | Step::Done(_)).then_some(Ok(step));
        if is_shown {
            let statuses = self.runners.iter().filter_map(|runner| runner.status.as_deref());
            query.monitor.publish_status(statuses.collect::<Vec<_>>().join(", "));
        }
    }
}

/// A runner that leads has no allowance.
fn take_turn<P: Policy>(
    method: &'static Method,
    state: State<P::Search>,
    allowance: Option<Work>,
    query: &Query,
) -> Taken<P::Search> {
    let entrant = match state {
        State::Unstarted(request) => Entrant::start(method, request, query)?,
        State::Ready(entrant) => Some(entrant),
        State::Busy | State::Absent => None,
    };
    let Some(mut entrant) = entrant else { return Ok(None) };
    let (spent, tuning) = (entrant.spent(), Tuning::of(query));
    // Turns grow with the work behind them, so that the loop costs little and ends soon.
    let after = |part: Work, longest| spent + (spent / part + tuning.shortest_turn).min(longest);
    let until = entrant.set_up
        + allowance
            .map_or(after(16, tuning.lead_turn), |most| after(4, tuning.longest_turn).min(most));
    let has_helpers = allowance.is_none() || P::THREADS == Threads::Help;
    let step = entrant
        .search
        .run(Turn { helpers: has_helpers.then_some(query), ..Turn::alone(until, query) })?;
    let work = entrant.spent() - spent;
    Ok(Some((entrant, step, work)))
}
