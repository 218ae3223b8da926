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

use std::mem::replace;
use std::sync::Arc;

use shared::SharedRace;

use crate::control::{Forecast, Outcome, Tuning, Work};
use crate::engines::{Goal, Query, Request, Search, Start, Step};

/// An engine at work, with what it takes to start it again elsewhere.
pub(crate) struct Entrant {
    pub(crate) search: Box<dyn Search>,
    pub(super) start: Start,
    pub(super) request: Request,
    set_up: Work,
}

impl Entrant {
    pub(super) fn new(search: Box<dyn Search>, start: Start, request: Request) -> Self {
        Self { set_up: search.work(), search, start, request }
    }

    pub(super) fn start(start: Start, request: Request, query: &Query) -> Outcome<Option<Self>> {
        Ok(start(&request, query)?.map(|search| Self::new(search, start, request)))
    }

    fn spent(&self) -> Work {
        self.search.work() - self.set_up
    }
}

enum State {
    Unstarted(Start, Request),
    Ready(Entrant),
    /// It is having a turn.
    Busy {
        has_helpers: bool,
    },
    Absent,
}

struct Lane {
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

impl Lane {
    fn new(state: State, result: Option<Step>) -> Self {
        let forecast = Forecast { work: f64::MAX, ..Forecast::default() };
        let (due, clock, history, work_left, status) = Default::default();
        Self { state, due, clock, result: result.map(Ok), forecast, history, work_left, status }
    }

    fn may_refute(&self, entrant: &Entrant) -> bool {
        entrant.search.may_refute() && self.forecast.solutions == 0.0
    }
}

#[derive(Default)]
pub(crate) struct Race {
    lanes: Vec<Lane>,
    /// In a trial, the work of walking the tree.
    stakes: Option<f64>,
    /// The work of all turns so far, and the amount after which no further turn begins.
    spent: Work,
    limit: Option<Work>,
    /// How far the last pacemaker has come.
    pub(super) fraction: f64,
    /// Whether a trial may be cut short.
    pub(super) is_hasty: bool,
}

pub(super) fn trial_budget(stakes: f64, tuning: &Tuning) -> f64 {
    stakes.min((stakes * tuning.small_stakes as f64).sqrt()) / tuning.trial_share
}

impl Race {
    pub(super) fn new(entrants: Vec<(Start, Request)>, stakes: Option<f64>) -> Self {
        let lane = |(start, request)| Lane::new(State::Unstarted(start, request), None);
        Self { lanes: entrants.into_iter().map(lane).collect(), stakes, ..Self::default() }
    }

    /// With one more entrant that has had a turn, and what that came to.
    pub(super) fn joined_by(mut self, entrant: Option<Entrant>, result: Option<Step>) -> Self {
        if let Some(entrant) = entrant {
            let due = entrant.search.work() as f64 / entrant.search.share();
            self.lanes.push(Lane { due, clock: due, ..Lane::new(State::Ready(entrant), result) });
        }
        self
    }

    /// The next lane that has found solutions or is done. `None` if no entrant can go on.
    pub(crate) fn run(&mut self, query: &Query) -> Outcome<Option<(usize, Step)>> {
        let threads = query.settings.threads.min(self.lanes.len());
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
    /// or after one turn of a pacemaker, which its job may then store.
    pub(super) fn run_trial(
        &mut self,
        work: Work,
        query: &Query,
    ) -> Outcome<Option<(usize, Step)>> {
        self.limit = Some(self.spent.saturating_add(work));
        if self.next_lane(query).is_some() {
            let (width, race) = (self.lanes.len(), Arc::new(SharedRace::new(self)));
            let shared = Arc::clone(&race);
            query.pool.together(query, width, move |query| shared.take_turns(query));
            *self = race.finish();
        } else if let Some(lane) = self.contested_pacemaker(query) {
            self.set_pace(lane, query);
        }
        self.run_for(0, query)
    }

    /// The same on this thread alone, and `None` too after about this much work.
    pub(crate) fn run_for(&mut self, work: Work, query: &Query) -> Outcome<Option<(usize, Step)>> {
        self.limit = Some(self.spent.saturating_add(work));
        while let Some(lane) = self.next_lane(query) {
            let (state, allowance) = self.begin_turn(lane, query);
            self.end_turn(lane, take_turn(state, Some(allowance), query), query);
        }
        self.limit = None;
        let Some(place) = self.first_result() else { return Ok(None) };
        let lane = &mut self.lanes[place];
        lane.due = lane.clock;
        lane.result.take().map(|result| Ok((place, result?))).transpose()
    }

    pub(crate) fn search(&mut self, lane: usize) -> Option<&mut dyn Search> {
        match &mut self.lanes.get_mut(lane)?.state {
            State::Ready(entrant) => Some(&mut *entrant.search),
            _ => None,
        }
    }

    pub(crate) fn description(&mut self, lane: usize) -> String {
        self.search(lane).and_then(|search| search.describe()).unwrap_or_default().to_owned()
    }

    /// Whether it ever had an entrant. If not, there plainly was no solution.
    pub(crate) fn is_open(&self) -> bool {
        !self.lanes.is_empty()
    }

    pub(crate) fn is_contested(&self) -> bool {
        self.lanes.len() > 1
    }

    /// Ends the race for all others. The lane that is kept becomes lane 0.
    pub(crate) fn keep_only(&mut self, lane: usize) {
        self.lanes.swap(0, lane);
        self.lanes.truncate(1);
        self.lanes[0].status = None;
    }

    /// Takes an entrant out of the race.
    pub(crate) fn retire(&mut self, lane: usize) {
        self.lanes[lane] = Lane::new(State::Absent, None);
    }

    /// In a trial: the lane with the best forecast, if that is less than `stakes`.
    pub(super) fn leader(&self, stakes: f64) -> Option<(usize, Forecast)> {
        let lanes =
            self.lanes.iter().enumerate().filter(|(_, lane)| matches!(lane.state, State::Ready(_)));
        let ahead =
            lanes.map(|(place, lane)| (place, lane.forecast)).filter(|lane| lane.1.work < stakes);
        ahead.min_by(|a, b| a.1.work.total_cmp(&b.1.work))
    }

    pub(super) fn has_turns(&self, query: &Query) -> bool {
        self.next_lane(query).is_some() || self.contested_pacemaker(query).is_some()
    }

    pub(super) fn into_entrant(mut self, lane: usize) -> Option<Entrant> {
        if let State::Ready(entrant) = self.lanes.swap_remove(lane).state {
            Some(entrant)
        } else {
            None
        }
    }

    fn first_result(&self) -> Option<usize> {
        let holders = (0..self.lanes.len()).filter(|&lane| self.lanes[lane].result.is_some());
        holders.min_by(|&a, &b| self.lanes[a].due.total_cmp(&self.lanes[b].due))
    }

    /// The most that an entrant may have spent after its next turn. `None` if it gets no turn.
    fn allowance(&self, place: usize, query: &Query) -> Option<Work> {
        let lane = &self.lanes[place];
        let earned = self.earned(lane, query)?;
        match &lane.state {
            State::Ready(entrant) if !lane.may_refute(entrant) => {
                Some(earned.min(self.paced(place, query.tuning())))
                    .filter(|&most| entrant.spent() < most)
            }
            _ => Some(earned),
        }
    }

    /// The same if there were no pacemaker.
    fn earned(&self, lane: &Lane, query: &Query) -> Option<Work> {
        match (&lane.state, self.stakes.map(|stakes| stakes.min(self.best_forecast()))) {
            (State::Busy { .. } | State::Absent, _) => None,
            (State::Ready(entrant), Some(least)) => {
                let trials = entrant.search.trials(least / lane.forecast.work);
                let allowance = (trials * trial_budget(least, query.tuning())) as Work;
                let longest = match lane.may_refute(entrant) {
                    true => query.longest_refutation(),
                    false => query.longest_trial,
                };
                Some(allowance.min(longest)).filter(|&most| entrant.spent() < most)
            }
            (_, least) => Some(least.map_or(Work::MAX, |_| 0)),
        }
    }

    fn next_lane(&self, query: &Query) -> Option<usize> {
        let time = |lane: usize| (self.lanes[lane].due, lane);
        let is_spent = self.limit.is_some_and(|limit| self.spent >= limit);
        let deadline =
            self.first_result().map_or((if is_spent { f64::MIN } else { f64::MAX }, 0), time);
        let lanes = (0..self.lanes.len()).filter(|&lane| time(lane) < deadline);
        let ready = lanes.filter(|&lane| self.allowance(lane, query).is_some());
        ready.min_by(|&a, &b| time(a).0.total_cmp(&time(b).0))
    }

    /// Whether a lane is so far ahead of one that is having a turn, or that one has so many threads,
    /// that its own turn could only delay the result.
    fn is_ahead(&self, lane: usize, tuning: &Tuning) -> bool {
        let is_behind = |other: &Lane| match other.state {
            State::Busy { has_helpers: true } => true,
            State::Busy { .. } => self.lanes[lane].due > 1.5 * other.due + tuning.short_race as f64,
            _ => false,
        };
        self.stakes.is_none() && self.lanes.iter().any(is_behind)
    }

    fn begin_turn(&mut self, lane: usize, query: &Query) -> (State, Work) {
        let allowance = self.allowance(lane, query).unwrap_or_default();
        let has_helpers = self.search(lane).is_some_and(|search| search.has_helpers());
        (replace(&mut self.lanes[lane].state, State::Busy { has_helpers }), allowance)
    }

    fn best_forecast(&self) -> f64 {
        self.lanes.iter().map(|lane| lane.forecast.work).fold(f64::MAX, f64::min)
    }

    fn end_turn(&mut self, place: usize, turn: Outcome<Option<Turn>>, query: &Query) {
        let (best, lane, tuning) = (self.best_forecast(), &mut self.lanes[place], query.tuning());
        (lane.state, lane.status) = (State::Absent, None);
        let Turn { entrant, step, work, forecast, status } = match turn {
            Ok(Some(turn)) => turn,
            Ok(None) => return (lane.forecast.work, lane.work_left) = (f64::MAX, None),
            Err(reason) => return (lane.due, lane.result) = (f64::MIN, Some(Err(reason))),
        };
        let share = match self.stakes {
            None => entrant.search.share(),
            Some(_) if forecast.work <= best => tuning.leader_turns,
            Some(_) => 1.0,
        };
        lane.clock += work as f64 / share;
        self.spent += work;
        lane.status = status;
        match &step {
            Step::Paused => lane.due = lane.clock,
            Step::GaveUp => lane.due = f64::INFINITY,
            // Every entrant would come to the same, so there is no order to keep.
            Step::Done(count) if count.is_zero() || self.stakes.is_some() => lane.due = f64::MIN,
            Step::Done(_) | Step::Found => {}
        }
        if self.stakes.is_some() {
            lane.history.push((entrant.spent(), forecast.work));
            lane.work_left = entrant.search.work_left();
        }
        (lane.forecast, lane.state) = (forecast, State::Ready(entrant));
        lane.result = matches!(step, Step::Found | Step::Done(_)).then_some(Ok(step));
        if query.monitor.is_watched() && self.stakes.is_none() {
            let statuses = self.lanes.iter().filter_map(|lane| lane.status.as_deref());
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

/// `None` if the entrant leaves the race. A pacemaker has no allowance, and the idle threads.
fn take_turn(state: State, allowance: Option<Work>, query: &Query) -> Outcome<Option<Turn>> {
    let entrant = match state {
        State::Unstarted(start, request) => Entrant::start(start, request, query)?,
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
