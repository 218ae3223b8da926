//! The one loop of turns: methods race on one matrix, under the policy of their goal.
//!
//! Each runner has a clock, which is its work over its share, and the one that is furthest behind
//! has the next turn. What a runner comes to is handed over only when no other is behind the time
//! at which that turn began. So the order of results is the same however many threads take turns.

mod entrant;
#[cfg(test)]
pub(super) mod tests;
mod trace;
mod tuning;
mod turns;

use std::sync::Arc;

pub(crate) use entrant::Entrant;
use tuning::Tuning;
use turns::SharedRace;

use super::portfolio::decline;
use crate::control::{Outcome, Work};
use crate::engines::{Claim, Method, Query, Request, Role, Step};

/// How the work is shared out.
pub(crate) trait Policy: Default + Send + 'static {
    type Search: Role + ?Sized;
    const THREADS: Threads;

    /// The most that a runner may have spent after its next turn. `None` if it gets no turn.
    fn allowance(
        &self,
        _runner: usize,
        _entrant: &Entrant<Self::Search>,
        _query: &Query,
    ) -> Option<Work> {
        Some(Work::MAX)
    }

    /// The same for its first turn.
    fn first_allowance(&self) -> Work {
        Work::MAX
    }

    /// Takes note of a turn. `None` takes the runner out of the race.
    fn review(
        &mut self,
        runner: usize,
        entrant: &Entrant<Self::Search>,
        step: &Step,
        query: &Query,
    ) -> Option<Claim>;

    /// The work that a runner expects to need, for the trace.
    fn expected(&self, _runner: usize) -> Option<f64> {
        None
    }
}

/// What idle threads do in a race.
#[derive(PartialEq)]
pub(crate) enum Threads {
    /// They take turns of their own. All runners come to the same, so the first to finish wins.
    RunFree,
    /// The same, but results are handed over in the order of the clocks.
    KeepOrder,
    /// They help with the one turn that is under way, since its runner tells the others what it finds.
    Help,
}

enum State<S: ?Sized> {
    Unstarted(Request),
    Ready(Entrant<S>),
    /// It is having a turn.
    Busy,
    Absent,
}

struct Runner<S: ?Sized> {
    method: &'static Method,
    state: State<S>,
    /// When its next turn is due; while it holds a result, when the turn that led to it was.
    due: f64,
    clock: f64,
    has_helpers: bool,
    result: Option<Outcome<Step>>,
    /// The work of its turns, how the last one ended and how far it has come, for people.
    worked: Work,
    ending: Option<&'static str>,
    status: Option<String>,
}

impl<S: ?Sized> Runner<S> {
    fn new(method: &'static Method, state: State<S>) -> Self {
        let (due, clock, has_helpers, result, worked, ending, status) = Default::default();
        Self { method, state, due, clock, has_helpers, result, worked, ending, status }
    }
}

pub(crate) struct Race<P: Policy> {
    pub(super) policy: P,
    runners: Vec<Runner<P::Search>>,
    /// The work of all turns so far, and the amount after which no further turn begins.
    spent: Work,
    limit: Option<Work>,
}

impl<P: Policy> Default for Race<P> {
    fn default() -> Self {
        Self::new(P::default(), [])
    }
}

impl<P: Policy> Race<P> {
    pub(super) fn new(
        policy: P,
        entrants: impl IntoIterator<Item = (&'static Method, Request)>,
    ) -> Self {
        let runner = |(method, request)| Runner::new(method, State::Unstarted(request));
        Self { policy, runners: entrants.into_iter().map(runner).collect(), spent: 0, limit: None }
    }

    /// Adds an entrant that has had a turn, with the time that this brought it to and what it came to.
    pub(super) fn join(&mut self, entrant: Entrant<P::Search>, due: f64, result: Option<Step>) {
        let runner = Runner::new(entrant.method, State::Ready(entrant));
        self.runners.push(Runner { due, clock: due, result: result.map(Ok), ..runner });
    }

    /// The next runner that has found solutions or is done. `None` if no runner can go on, or after
    /// about this much work. The query's idle threads take part.
    pub(crate) fn run(&mut self, work: Work, query: &Query) -> Outcome<Option<(usize, Step)>> {
        self.limit = Some(self.spent.saturating_add(work));
        if self.next_runner(query).is_some() {
            let width = if P::THREADS == Threads::Help { 1 } else { self.runners.len() };
            let race = Arc::new(SharedRace::new(self));
            let shared = Arc::clone(&race);
            query.executor.together(query, width, move |query| shared.take_turns(query));
            *self = race.finish();
        }
        self.limit = None;
        if let Some(place) = self.first_result() {
            let runner = &mut self.runners[place];
            runner.due = runner.clock;
            return runner.result.take().map(|result| Ok((place, result?))).transpose();
        }
        // Only the walk is sure to come to an answer.
        if query.settings.engine.is_alone() && self.is_open() && !self.has_turns(query) {
            return Err(match self.runners.iter().any(|runner| runner.worked > 0) {
                true => decline(query, "it gave up on this problem"),
                false => decline(query, "this problem is not of a kind that it takes"),
            });
        }
        Ok(None)
    }

    /// The same with no end, and with so many threads once it has gone on for a while.
    pub(super) fn run_with_threads(
        &mut self,
        threads: usize,
        query: &Query,
    ) -> Outcome<Option<(usize, Step)>> {
        if threads > 1
            && let Some(result) = self.run(Tuning::of(query).short_race, query)?
        {
            return Ok(Some(result));
        }
        query.executor.with_helpers(threads, query, || self.run(Work::MAX, query))
    }

    pub(crate) fn entrant(&self, runner: usize) -> Option<&Entrant<P::Search>> {
        match &self.runners.get(runner)?.state {
            State::Ready(entrant) => Some(entrant),
            _ => None,
        }
    }

    pub(crate) fn search(&mut self, runner: usize) -> Option<&mut P::Search> {
        match &mut self.runners.get_mut(runner)?.state {
            State::Ready(entrant) => Some(&mut entrant.search),
            _ => None,
        }
    }

    pub(super) fn take_entrant(&mut self, runner: usize) -> Option<Entrant<P::Search>> {
        match std::mem::replace(&mut self.runners[runner].state, State::Absent) {
            State::Ready(entrant) => Some(entrant),
            _ => None,
        }
    }

    /// The runners that have not left.
    pub(super) fn present(&self) -> impl Iterator<Item = usize> {
        (0..self.runners.len())
            .filter(|&runner| !matches!(self.runners[runner].state, State::Absent))
    }

    /// Whether it ever had an entrant. If not, there plainly was no solution.
    pub(crate) fn is_open(&self) -> bool {
        !self.runners.is_empty()
    }

    pub(crate) fn is_contested(&self) -> bool {
        self.runners.len() > 1
    }

    /// Ends the race for all others. The runner that is kept becomes runner 0.
    pub(crate) fn keep_only(&mut self, runner: usize) {
        self.runners.swap(0, runner);
        self.runners.truncate(1);
        self.runners[0].status = None;
    }

    /// Takes a runner out of the race.
    pub(crate) fn retire(&mut self, runner: usize) {
        self.runners[runner] = Runner::new(self.runners[runner].method, State::Absent);
    }

    pub(super) fn has_turns(&self, query: &Query) -> bool {
        self.next_runner(query).is_some()
    }

    fn first_result(&self) -> Option<usize> {
        let holders =
            (0..self.runners.len()).filter(|&runner| self.runners[runner].result.is_some());
        holders.min_by(|&a, &b| self.runners[a].due.total_cmp(&self.runners[b].due))
    }

    fn allowance(&self, runner: usize, query: &Query) -> Option<Work> {
        match &self.runners[runner].state {
            State::Unstarted(_) => Some(self.policy.first_allowance()),
            State::Ready(entrant) => self.policy.allowance(runner, entrant, query),
            State::Busy | State::Absent => None,
        }
    }

    fn next_runner(&self, query: &Query) -> Option<usize> {
        let time = |runner: usize| (self.runners[runner].due, runner);
        let is_spent = self.limit.is_some_and(|limit| self.spent >= limit);
        let deadline =
            self.first_result().map_or((if is_spent { f64::MIN } else { f64::MAX }, 0), time);
        let runners = (0..self.runners.len()).filter(|&runner| time(runner) < deadline);
        let ready = runners.filter(|&runner| self.allowance(runner, query).is_some());
        ready.min_by(|&a, &b| time(a).0.total_cmp(&time(b).0))
    }
}
