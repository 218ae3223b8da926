//! The one scheduler: engines take turns on one matrix, for counting, listing and finding alike.
//!
//! Each entrant has a clock, which is its work over its share, and the one that is furthest behind
//! has the next turn. What an entrant comes to is handed over only when no other is behind the time
//! at which that turn began. So the order of results is the same however many threads take turns.
//!
//! For a count the race is a *trial*: each entrant may spend a small part of what walking the tree
//! would, and more while it shows promise.

mod pace;
mod shared;
#[cfg(test)]
mod tests;
mod trace;

use std::mem::replace;
use std::sync::Arc;

use shared::SharedRace;

use super::portfolio::{Method, decline};
use crate::control::{Forecast, Outcome, Tuning, Work};
use crate::engines::{Goal, Query, Request, Search, Step};

/// An engine at work, with what it takes to start it again elsewhere.
pub(crate) struct Entrant {
    pub(crate) search: Box<dyn Search>,
    pub(super) method: &'static Method,
    pub(super) request: Request,
    set_up: Work,
}

impl Entrant {
    pub(super) fn new(search: Box<dyn Search>, method: &'static Method, request: Request) -> Self {
        Self { set_up: search.work(), search, method, request }
    }

    pub(super) fn start(
        method: &'static Method,
        request: Request,
        query: &Query,
    ) -> Outcome<Option<Self>> {
        Ok((method.start)(&request, query)?.map(|search| Self::new(search, method, request)))
    }

    fn spent(&self) -> Work {
        self.search.work() - self.set_up
    }
}

enum State {
    Unstarted(&'static Method, Request),
    Ready(Entrant),
    /// It is having a turn.
    Busy {
        has_helpers: bool,
    },
    Absent,
}

struct Runner {
    name: &'static str,
    /// The work of its turns, and how the last one ended, in words.
    worked: Work,
    ending: Option<&'static str>,
    state: State,
    /// When its next turn is due; while it holds a result, when the turn that led to it was.
    due: f64,
    clock: f64,
    result: Option<Outcome<Step>>,
    /// In a trial, for the whole count by this entrant.
    forecast: Forecast,
    /// The same for each of its turns: what it had spent by then, and the work that it expected.
    history: Vec<(Work, f64)>,
    /// As its search last told it.
    work_left: Option<f64>,
    status: Option<String>,
}

impl Runner {
    fn new(name: &'static str, state: State, result: Option<Step>) -> Self {
        let forecast = Forecast { work: f64::MAX, ..Forecast::default() };
        let (worked, ending, due, clock, history, work_left, status) = Default::default();
        Self {
            name,
            worked,
            ending,
            state,
            due,
            clock,
            result: result.map(Ok),
            forecast,
            history,
            work_left,
            status,
        }
    }

    fn may_refute(&self, entrant: &Entrant) -> bool {
        entrant.search.may_refute() && self.forecast.solutions == 0.0
    }
}

#[derive(Default)]
pub(crate) struct Race {
    runners: Vec<Runner>,
    /// In a trial, the work of walking the tree.
    walk_work: Option<f64>,
    /// The work of all turns so far, and the amount after which no further turn begins.
    spent: Work,
    limit: Option<Work>,
    /// How far the last lead merge has come.
    pub(super) fraction: f64,
    /// Whether a trial may be cut short.
    pub(super) may_choose_early: bool,
}

pub(super) fn trial_budget(walk_work: f64, tuning: &Tuning) -> f64 {
    walk_work.min((walk_work * tuning.short_walk as f64).sqrt()) / tuning.trial_share
}

impl Race {
    pub(super) fn new(entrants: Vec<(&'static Method, Request)>, walk_work: Option<f64>) -> Self {
        let runner = |(method, request): (&'static Method, _)| {
            Runner::new(method.name, State::Unstarted(method, request), None)
        };
        Self { runners: entrants.into_iter().map(runner).collect(), walk_work, ..Self::default() }
    }

    /// With one more entrant that has had a turn, and what that came to.
    pub(super) fn joined_by(mut self, entrant: Option<Entrant>, result: Option<Step>) -> Self {
        if let Some(entrant) = entrant {
            let due = entrant.search.work() as f64 / entrant.search.share();
            self.runners.push(Runner {
                due,
                clock: due,
                ..Runner::new(entrant.method.name, State::Ready(entrant), result)
            });
        }
        self
    }

    /// The next runner that has found solutions or is done. `None` if no entrant can go on.
    pub(crate) fn run(&mut self, query: &Query) -> Outcome<Option<(usize, Step)>> {
        let threads = query.settings.threads.min(self.runners.len());
        if threads > 1 {
            if let Some(result) = self.run_for(query.tuning().short_race, query)? {
                return Ok(Some(result));
            }
            let race = SharedRace::new(self);
            std::thread::scope(|scope| {
                // If the system has no thread to give, the turns are taken here.
                let spawn =
                    || std::thread::Builder::new().spawn_scoped(scope, || race.take_turns(query));
                (1..threads).for_each(|_| drop(spawn()));
                race.take_turns(query);
            });
            *self = race.finish();
        }
        self.run_for(Work::MAX, query)
    }

    /// The same for a trial, with the pool's idle threads, and `None` too after about this much work
    /// or after one turn of a lead merge, which its job may then store.
    pub(super) fn run_trial(
        &mut self,
        work: Work,
        query: &Query,
    ) -> Outcome<Option<(usize, Step)>> {
        self.limit = Some(self.spent.saturating_add(work));
        if self.next_runner(query).is_some() {
            let (width, race) = (self.runners.len(), Arc::new(SharedRace::new(self)));
            let shared = Arc::clone(&race);
            query.pool.together(query, width, move |query| shared.take_turns(query));
            *self = race.finish();
        } else if let Some(runner) = self.contested_lead_merge(query) {
            self.set_pace(runner, query);
        }
        self.run_for(0, query)
    }

    /// The same on this thread alone, and `None` too after about this much work.
    pub(crate) fn run_for(&mut self, work: Work, query: &Query) -> Outcome<Option<(usize, Step)>> {
        self.limit = Some(self.spent.saturating_add(work));
        while let Some(runner) = self.next_runner(query) {
            let (state, allowance) = self.begin_turn(runner, query);
            self.end_turn(runner, take_turn(state, Some(allowance), query), query);
        }
        self.limit = None;
        let Some(place) = self.first_result() else {
            // Only the walk is sure to come to an answer.
            let is_stuck = query.settings.engine.is_alone()
                && self.is_open()
                && self.next_runner(query).is_none();
            let has_tried = self.runners.iter().any(|runner| runner.worked > 0);
            let why = if has_tried {
                "it gave up on this problem"
            } else {
                "this problem is not of a kind that it takes"
            };
            return if is_stuck { Err(decline(query, why)) } else { Ok(None) };
        };
        let runner = &mut self.runners[place];
        runner.due = runner.clock;
        runner.result.take().map(|result| Ok((place, result?))).transpose()
    }

    pub(crate) fn search(&mut self, runner: usize) -> Option<&mut dyn Search> {
        match &mut self.runners.get_mut(runner)?.state {
            State::Ready(entrant) => Some(&mut *entrant.search),
            _ => None,
        }
    }

    pub(crate) fn description(&mut self, runner: usize) -> String {
        self.search(runner).and_then(|search| search.describe()).unwrap_or_default().to_owned()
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

    /// Takes an entrant out of the race.
    pub(crate) fn retire(&mut self, runner: usize) {
        self.runners[runner] = Runner::new(self.runners[runner].name, State::Absent, None);
    }

    /// In a trial: the runner with the best forecast, if that is less than `walk_work`.
    pub(super) fn leader(&self, walk_work: f64) -> Option<(usize, Forecast)> {
        let runners = self
            .runners
            .iter()
            .enumerate()
            .filter(|(_, runner)| matches!(runner.state, State::Ready(_)));
        let ahead = runners
            .map(|(place, runner)| (place, runner.forecast))
            .filter(|runner| runner.1.work < walk_work);
        ahead.min_by(|a, b| a.1.work.total_cmp(&b.1.work))
    }

    pub(super) fn has_turns(&self, query: &Query) -> bool {
        self.next_runner(query).is_some() || self.contested_lead_merge(query).is_some()
    }

    pub(super) fn into_entrant(mut self, runner: usize) -> Option<Entrant> {
        if let State::Ready(entrant) = self.runners.swap_remove(runner).state {
            Some(entrant)
        } else {
            None
        }
    }

    fn first_result(&self) -> Option<usize> {
        let holders =
            (0..self.runners.len()).filter(|&runner| self.runners[runner].result.is_some());
        holders.min_by(|&a, &b| self.runners[a].due.total_cmp(&self.runners[b].due))
    }

    /// The most that an entrant may have spent after its next turn. `None` if it gets no turn.
    fn allowance(&self, place: usize, query: &Query) -> Option<Work> {
        let runner = &self.runners[place];
        let earned = self.earned(runner, query)?;
        match &runner.state {
            State::Ready(entrant) if !runner.may_refute(entrant) => {
                Some(earned.min(self.paced(place, query.tuning())))
                    .filter(|&most| entrant.spent() < most)
            }
            _ => Some(earned),
        }
    }

    /// The same if there were no lead merge.
    fn earned(&self, runner: &Runner, query: &Query) -> Option<Work> {
        match (&runner.state, self.walk_work.map(|walk_work| walk_work.min(self.best_forecast()))) {
            (State::Busy { .. } | State::Absent, _) => None,
            (State::Ready(entrant), Some(least)) => {
                let trials = entrant.search.trials(least / runner.forecast.work);
                let allowance = (trials * trial_budget(least, query.tuning())) as Work;
                let longest = match runner.may_refute(entrant) {
                    true => query.longest_refutation(),
                    false => query.longest_trial,
                };
                Some(allowance.min(longest)).filter(|&most| entrant.spent() < most)
            }
            (_, least) => Some(least.map_or(Work::MAX, |_| 0)),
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

    /// Whether a runner is so far ahead of one that is having a turn, or that one has so many threads,
    /// that its own turn could only delay the result.
    fn is_ahead(&self, runner: usize, tuning: &Tuning) -> bool {
        let is_behind = |other: &Runner| match other.state {
            State::Busy { has_helpers: true } => true,
            State::Busy { .. } => {
                self.runners[runner].due > 1.5 * other.due + tuning.short_race as f64
            }
            _ => false,
        };
        self.walk_work.is_none() && self.runners.iter().any(is_behind)
    }

    fn begin_turn(&mut self, runner: usize, query: &Query) -> (State, Work) {
        let allowance = self.allowance(runner, query).unwrap_or_default();
        let has_helpers = self.search(runner).is_some_and(|search| search.has_helpers());
        (replace(&mut self.runners[runner].state, State::Busy { has_helpers }), allowance)
    }

    fn best_forecast(&self) -> f64 {
        self.runners.iter().map(|runner| runner.forecast.work).fold(f64::MAX, f64::min)
    }

    fn end_turn(&mut self, place: usize, turn: Outcome<Option<Turn>>, query: &Query) {
        let (best, runner, tuning) =
            (self.best_forecast(), &mut self.runners[place], query.tuning());
        (runner.state, runner.status) = (State::Absent, None);
        runner.ending = match &turn {
            Ok(Some(Turn { step: Step::Done(_), .. })) => Some("finished"),
            Ok(Some(Turn { step: Step::Found, .. })) => Some("found a solution"),
            Ok(Some(Turn { step: Step::GaveUp, .. }) | None) => Some("gave up"),
            _ => None,
        };
        let Turn { entrant, step, work, forecast, status } = match turn {
            Ok(Some(turn)) => turn,
            Ok(None) => return (runner.forecast.work, runner.work_left) = (f64::MAX, None),
            Err(reason) => return (runner.due, runner.result) = (f64::MIN, Some(Err(reason))),
        };
        let share = match self.walk_work {
            None => entrant.search.share(),
            Some(_) if forecast.work <= best => tuning.leader_turns,
            Some(_) => 1.0,
        };
        runner.clock += work as f64 / share;
        self.spent += work;
        runner.worked += work;
        runner.status = status;
        match &step {
            Step::Paused => runner.due = runner.clock,
            Step::GaveUp => runner.due = f64::INFINITY,
            // Every entrant would come to the same, so there is no order to keep.
            Step::Done(count) if count.is_zero() || self.walk_work.is_some() => {
                runner.due = f64::MIN
            }
            Step::Done(_) | Step::Found => {}
        }
        if self.walk_work.is_some() {
            runner.history.push((entrant.spent(), forecast.work));
            runner.work_left = entrant.search.work_left();
        }
        (runner.forecast, runner.state) = (forecast, State::Ready(entrant));
        runner.result = matches!(step, Step::Found | Step::Done(_)).then_some(Ok(step));
        if query.monitor.is_watched() && self.walk_work.is_none() {
            let statuses = self.runners.iter().filter_map(|runner| runner.status.as_deref());
            query.monitor.publish_status(statuses.collect::<Vec<_>>().join(", "));
        }
    }
}

struct Turn {
    entrant: Entrant,
    step: Step,
    work: Work,
    forecast: Forecast,
    status: Option<String>,
}

/// `None` if the entrant leaves the race. A lead merge has no allowance, and the idle threads.
fn take_turn(state: State, allowance: Option<Work>, query: &Query) -> Outcome<Option<Turn>> {
    let entrant = match state {
        State::Unstarted(method, request) => Entrant::start(method, request, query)?,
        State::Ready(entrant) => Some(entrant),
        State::Busy { .. } | State::Absent => None,
    };
    let Some(mut entrant) = entrant else { return Ok(None) };
    let (spent, tuning) = (entrant.spent(), query.tuning());
    let until = |part: Work, longest| spent + (spent / part + tuning.shortest_turn).min(longest);
    let Entrant { search, set_up, .. } = &mut entrant;
    let step = match allowance {
        Some(most) => {
            search.run(*set_up + until(4, tuning.longest_turn).min(most), &query.monitor)?
        }
        None => search.run_with_helpers(*set_up + until(16, tuning.job_step), query)?,
    };
    let (work, mut forecast) = (entrant.spent() - spent, entrant.request.walked);
    let is_trial = matches!(entrant.request.goal, Goal::Count | Goal::Chart);
    if is_trial {
        forecast = entrant.search.forecast(forecast);
    }
    // A count that has outgrown its memory may still be the best, in smaller parts.
    let stays = step != Step::GaveUp || is_trial;
    let status = query.monitor.is_watched().then(|| entrant.search.status()).flatten();
    Ok(stays.then_some(Turn { entrant, step, work, forecast, status }))
}
