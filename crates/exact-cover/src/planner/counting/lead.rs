//! A trial in which a breadth-first count is far ahead of the walk. One such runner then *leads*.
//!
//! It may well finish in less time than the trials of all the others take. So it goes on, with the
//! idle threads, and the others have their trials little by little unless they prove faster.

use super::budgets::{Budgets, Record};
use super::tuning::Tuning;
use crate::control::{Forecast, Work};

impl Record {
    fn spent(&self) -> Work {
        self.history.last().map_or(0, |&(spent, _)| spent)
    }

    fn is_breadth_first(&self) -> bool {
        self.outlook.work_left.is_some()
    }

    /// Whether it came to its forecast with much less work than the other needed for the same.
    fn outpaces(&self, other: &Self, tuning: &Tuning) -> bool {
        let reached = other.history.iter().find(|mark| mark.1 <= self.expected());
        reached.is_none_or(|mark| mark.0 as f64 > self.spent() as f64 * tuning.winning_pace)
    }
}

impl Budgets {
    /// The runner with the best forecast, if it goes breadth first and is far ahead of the walk.
    pub(super) fn favourite(&self, tuning: &Tuning) -> Option<usize> {
        let (runner, _) = self.best_below(self.walk_work? / tuning.merging_lead)?;
        self.records[runner].is_breadth_first().then_some(runner)
    }

    /// Whether the trial ends early, so that the favourite gets the memory of all the others.
    pub(super) fn is_cut_short(&self, tuning: &Tuning) -> bool {
        let first = self.favourite(tuning).map(|first| &self.records[first]);
        let Some(first) = first.filter(|first| self.may_choose_early && first.has_given_up) else {
            return false;
        };
        first.outlook.fraction >= tuning.widest_fraction
            || self.records.iter().all(|record| !record.is_breadth_first() || record.has_given_up)
    }

    /// A runner that had nearly caught up with the walk when it ran out of memory, and soon did.
    pub(super) fn outsider(&self, tuning: &Tuning) -> Option<(usize, Forecast)> {
        let walk_work = self.walk_work.filter(|_| self.may_choose_early)?;
        self.best_below(walk_work * tuning.outsider_lag).filter(|&(runner, _)| {
            let record = &self.records[runner];
            let is_cheap = record.spent() as f64 * tuning.outsider_walk < walk_work;
            record.is_breadth_first() && record.has_given_up && is_cheap
        })
    }

    /// An order that gains late may be the only one that stays narrow. So the favourite makes way
    /// for a rival that is faster or much narrower so far, and for all once it has given up.
    pub(super) fn lead(&self, tuning: &Tuning) -> Option<usize> {
        let first = self.favourite(tuning).filter(|_| !self.is_cut_short(tuning))?;
        let records = self.records.iter().enumerate().filter(|(_, record)| !record.has_given_up);
        let rivals = records.filter_map(|(runner, record)| {
            let handicap = match runner == first {
                true => 1.0,
                false if record.outpaces(&self.records[first], tuning) => 0.0,
                false => tuning.narrower_order,
            };
            Some((runner, record.outlook.work_left? * handicap))
        });
        rivals.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(runner, _)| runner)
    }

    /// The most that a runner may have spent in regular turns, as far as a lead decides that.
    pub(super) fn behind_lead(&self, runner: usize, tuning: &Tuning) -> Work {
        let (Some(first), Some(_)) = (self.favourite(tuning), self.lead(tuning)) else {
            return if self.is_cut_short(tuning) { 0 } else { Work::MAX };
        };
        let (record, favourite) = (&self.records[runner], &self.records[first]);
        if record.is_breadth_first() {
            return tuning.unpaced_trial;
        } else if record.outpaces(favourite, tuning) {
            return Work::MAX;
        }
        // Rounding makes the turns few and long.
        let lead = 1_u64 << favourite.spent().max(1).ilog2();
        ((lead as f64 * tuning.trailing_share) as Work).max(tuning.unpaced_trial)
    }
}
