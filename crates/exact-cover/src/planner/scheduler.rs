//! The one scheduler: engines take turns on one matrix, for counting, listing and finding alike.
//!
//! Each entrant has a clock, which is its work over its share, and the one that is furthest behind
//! has the next turn. What an entrant comes to is handed over only when no other is behind the time
//! at which that turn began. So the order of results is the same however many threads take turns.
//!
//! For a count the race is a *trial*: each entrant may spend a small part of what walking the tree
//! would, and more while it shows promise.

use std::mem::{replace, take};
use std::sync::{Arc, Mutex};

use crate::control::{Forecast, Outcome, Tuning, Work, lock};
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
    /// It is having a turn, or has left the race.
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
}

impl Lane {
    fn new(state: State, result: Option<Step>) -> Self {
        let forecast = Forecast { work: f64::MAX, ..Forecast::default() };
        Self { state, due: 0.0, clock: 0.0, result: result.map(Ok), forecast }
    }
}

#[derive(Default)]
pub(crate) struct Race {
    lanes: Vec<Lane>,
    /// In a trial, the work of walking the tree.
    stakes: Option<f64>,
}

pub(super) fn trial_budget(stakes: f64, tuning: &Tuning) -> f64 {
    stakes.min((stakes * tuning.small_stakes as f64).sqrt()) / tuning.trial_share
}

impl Race {
    pub(super) fn new(entrants: Vec<(Start, Request)>, stakes: Option<f64>) -> Self {
        let lane = |(start, request)| Lane::new(State::Unstarted(start, request), None);
        Self { lanes: entrants.into_iter().map(lane).collect(), stakes }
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
        if self.first_result().is_none() {
            let (width, is_trial) = (self.lanes.len(), self.stakes.is_some());
            let race = Arc::new(Mutex::new(take(self)));
            let shared = Arc::clone(&race);
            let routine = move |query: &Query| take_turns(&shared, query);
            if is_trial {
                query.pool.together(query, width, routine)
            } else {
                routine(query)
            }
            *self = take(&mut lock(&race));
        }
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

    pub(crate) fn is_contested(&self) -> bool {
        self.lanes.len() > 1
    }

    /// Ends the race for all others. The lane that is kept becomes lane 0.
    pub(crate) fn keep_only(&mut self, lane: usize) {
        self.lanes.swap(0, lane);
        self.lanes.truncate(1);
    }

    /// After a trial: the entrants that can go on, with their forecasts.
    pub(super) fn standings(self) -> impl Iterator<Item = (Entrant, Forecast)> {
        self.lanes.into_iter().filter_map(|lane| match lane.state {
            State::Ready(entrant) => Some((entrant, lane.forecast)),
            _ => None,
        })
    }

    fn first_result(&self) -> Option<usize> {
        let holders = (0..self.lanes.len()).filter(|&lane| self.lanes[lane].result.is_some());
        holders.min_by(|&a, &b| self.lanes[a].due.total_cmp(&self.lanes[b].due))
    }

    /// The lane whose turn it is, its state, and the most that it may have spent after the turn.
    fn next_turn(&mut self, query: &Query) -> Option<(usize, State, Work)> {
        let least = self.stakes.map(|stakes| stakes.min(self.best_forecast()));
        let allowance = |lane: &Lane| match (&lane.state, least) {
            (State::Absent, _) => None,
            (State::Ready(entrant), Some(least)) => {
                let trials = entrant.search.trials(least / lane.forecast.work);
                let allowance = (trials * trial_budget(least, query.tuning())) as Work;
                Some(allowance.min(query.longest_trial)).filter(|&most| entrant.spent() < most)
            }
            (_, least) => Some(least.map_or(Work::MAX, |_| 0)),
        };
        let time = |lane: usize| (self.lanes[lane].due, lane);
        let deadline = self.first_result().map_or((f64::MAX, 0), time);
        let lanes = (0..self.lanes.len()).filter(|&lane| time(lane) < deadline);
        let ready = lanes.filter_map(|lane| Some((lane, allowance(&self.lanes[lane])?)));
        let (lane, allowance) = ready.min_by(|a, b| time(a.0).0.total_cmp(&time(b.0).0))?;
        Some((lane, replace(&mut self.lanes[lane].state, State::Absent), allowance))
    }

    fn best_forecast(&self) -> f64 {
        self.lanes.iter().map(|lane| lane.forecast.work).fold(f64::MAX, f64::min)
    }

    fn end_turn(&mut self, place: usize, turn: Outcome<Option<Turn>>, tuning: &Tuning) {
        let (best, lane) = (self.best_forecast(), &mut self.lanes[place]);
        let Turn { entrant, step, work, forecast } = match turn {
            Ok(Some(turn)) => turn,
            Ok(None) => return lane.forecast.work = f64::MAX,
            Err(reason) => return (lane.due, lane.result) = (f64::MIN, Some(Err(reason))),
        };
        let share = match self.stakes {
            None => entrant.search.share(),
            Some(_) if forecast.work <= best => tuning.leader_turns,
            Some(_) => 1.0,
        };
        lane.clock += work as f64 / share;
        match &step {
            Step::Paused => lane.due = lane.clock,
            Step::GaveUp => lane.due = f64::INFINITY,
            // Every entrant would come to the same, so there is no order to keep.
            Step::Done(count) if count.is_zero() || self.stakes.is_some() => lane.due = f64::MIN,
            Step::Done(_) | Step::Found => {}
        }
        (lane.forecast, lane.state) = (forecast, State::Ready(entrant));
        lane.result = matches!(step, Step::Found | Step::Done(_)).then_some(Ok(step));
    }
}

struct Turn {
    entrant: Entrant,
    step: Step,
    work: Work,
    forecast: Forecast,
}

fn take_turns(race: &Mutex<Race>, query: &Query) {
    let next_turn = || lock(race).next_turn(query);
    while let Some((lane, state, allowance)) = next_turn() {
        let turn = take_turn(state, allowance, query);
        lock(race).end_turn(lane, turn, query.tuning());
    }
}

/// `None` if the entrant leaves the race.
fn take_turn(state: State, allowance: Work, query: &Query) -> Outcome<Option<Turn>> {
    let entrant = match state {
        State::Unstarted(start, request) => Entrant::start(start, request, query)?,
        State::Ready(entrant) => Some(entrant),
        State::Absent => None,
    };
    let Some(mut entrant) = entrant else { return Ok(None) };
    let (spent, tuning) = (entrant.spent(), query.tuning());
    let until = spent + (spent / 4 + tuning.shortest_turn).min(tuning.longest_turn);
    let step = entrant.search.run(entrant.set_up + until.min(allowance), &query.monitor)?;
    let (work, mut forecast) = (entrant.spent() - spent, entrant.request.walked);
    if entrant.request.goal == Goal::Count {
        forecast = entrant.search.forecast(forecast);
    }
    // A count that has outgrown its memory may still be the best, in smaller parts.
    let stays = step != Step::GaveUp || entrant.request.goal == Goal::Count;
    Ok(stays.then_some(Turn { entrant, step, work, forecast }))
}
