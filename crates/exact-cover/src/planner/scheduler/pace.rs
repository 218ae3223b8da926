//! A trial in which merging is far ahead of the walk. One merge at a time then sets the pace.
//!
//! It may well finish in less time than the trials of all the others take. So it goes on, with the
//! idle threads, and the others have their trials little by little unless they prove faster.

use super::{Race, Runner, State, take_turn};
use crate::control::{Forecast, Tuning, Work};
use crate::engines::Query;

impl Runner {
    fn spent(&self) -> Work {
        self.history.last().map_or(0, |&(spent, _)| spent)
    }

    fn has_given_up(&self) -> bool {
        self.due == f64::INFINITY
    }

    fn fraction(&self) -> f64 {
        if let State::Ready(entrant) = &self.state { entrant.search.fraction() } else { 0.0 }
    }

    /// Whether it came to its forecast with much less work than the other needed for the same.
    fn outpaces(&self, other: &Self, tuning: &Tuning) -> bool {
        let reached = other.history.iter().find(|mark| mark.1 <= self.forecast.work);
        reached.is_none_or(|mark| mark.0 as f64 > self.spent() as f64 * tuning.winning_pace)
    }
}

impl Race {
    /// The runner with the best forecast, if it merges and is far ahead of the walk.
    fn favourite(&self, tuning: &Tuning) -> Option<usize> {
        let (walk_work, best) = (self.walk_work?, self.best_forecast());
        let place = self.runners.iter().position(|runner| runner.forecast.work == best)?;
        self.runners[place]
            .work_left
            .filter(|_| best * tuning.merging_lead < walk_work)
            .map(|_| place)
    }

    /// Whether the trial ends early, so that the favourite gets the memory of all the others.
    pub(in crate::planner) fn is_cut_short(&self, tuning: &Tuning) -> bool {
        let first = self.favourite(tuning).map(|first| &self.runners[first]);
        let Some(first) = first.filter(|first| self.may_choose_early && first.has_given_up())
        else {
            return false;
        };
        first.fraction() >= tuning.widest_fraction
            || self.runners.iter().all(|runner| runner.work_left.is_none() || runner.has_given_up())
    }

    /// A merge that had nearly caught up with the walk when it ran out of memory, and soon did.
    pub(in crate::planner) fn outsider(&self, tuning: &Tuning) -> Option<(usize, Forecast)> {
        let walk_work = self.walk_work.filter(|_| self.may_choose_early)?;
        self.leader(walk_work * tuning.outsider_lag).filter(|&(place, _)| {
            let runner = &self.runners[place];
            let is_cheap = runner.spent() as f64 * tuning.outsider_walk < walk_work;
            runner.work_left.is_some() && runner.has_given_up() && is_cheap
        })
    }

    /// An order that gains late may be the only one that stays narrow. So the favourite makes way
    /// for a rival that is faster or much narrower so far, and for all once it has given up.
    fn lead_merge(&self, tuning: &Tuning) -> Option<usize> {
        let first = self.favourite(tuning).filter(|_| !self.is_cut_short(tuning))?;
        let runners = self.runners.iter().enumerate().filter(|(_, runner)| !runner.has_given_up());
        let merges = runners.filter_map(|(place, runner)| {
            let handicap = match place == first {
                true => 1.0,
                false if runner.outpaces(&self.runners[first], tuning) => 0.0,
                false => tuning.narrower_order,
            };
            Some((place, runner.work_left? * handicap))
        });
        merges.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(place, _)| place)
    }

    /// The most that a runner may have spent in regular turns, as far as a lead merge decides that.
    pub(super) fn paced(&self, place: usize, tuning: &Tuning) -> Work {
        let (Some(first), Some(_)) = (self.favourite(tuning), self.lead_merge(tuning)) else {
            return if self.is_cut_short(tuning) { 0 } else { Work::MAX };
        };
        let (runner, favourite) = (&self.runners[place], &self.runners[first]);
        if runner.work_left.is_some() {
            return tuning.unpaced_trial;
        } else if runner.outpaces(favourite, tuning) {
            return Work::MAX;
        }
        // Rounding makes the turns few and long.
        let lead = 1_u64 << favourite.spent().max(1).ilog2();
        ((lead as f64 * tuning.trailing_share) as Work).max(tuning.unpaced_trial)
    }

    /// The lead merge, unless no other entrant is left that might beat it.
    pub(super) fn contested_lead_merge(&self, query: &Query) -> Option<usize> {
        let is_owed =
            |runner: &Runner| !runner.has_given_up() && self.earned(runner, query).is_some();
        let first = self.lead_merge(query.tuning())?;
        let mut runners = self.runners.iter().enumerate().filter(|&(place, _)| place != first);
        runners.any(|(_, runner)| runner.work_left.is_some() || is_owed(runner)).then_some(first)
    }

    /// Gives the lead merge a turn.
    pub(super) fn set_pace(&mut self, place: usize, query: &Query) {
        query.monitor.explain(self.description(place));
        let state =
            std::mem::replace(&mut self.runners[place].state, State::Busy { has_helpers: true });
        self.end_turn(place, take_turn(state, None, query), query);
        self.fraction = self.runners[place].fraction();
    }
}
