//! A trial in which a breadth-first count is far ahead of the walk. One such runner then *leads*.
//!
//! It may well finish in less time than the trials of all the others take. So it goes on, with the
//! idle threads, and the others have their trials little by little.

use super::budgets::{Budgets, Record};
use super::tuning::Tuning;
use crate::control::Work;

impl Record {
    fn is_breadth_first(&self) -> bool {
        self.outlook.work_left.is_some()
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
            || (1.0..=self.memory as f64).contains(&first.outlook.forecast.bytes)
            || self.records.iter().all(|record| !record.is_breadth_first() || record.has_given_up)
    }

    /// The favourite leads. An order that gains late may be the only one that stays narrow, so once
    /// the favourite has given up, the narrowest so far does.
    pub(super) fn lead(&self, tuning: &Tuning) -> Option<usize> {
        let first = self.favourite(tuning).filter(|_| !self.is_cut_short(tuning))?;
        let records = self.records.iter().enumerate().filter(|(_, record)| !record.has_given_up);
        let rivals =
            records.filter_map(|(runner, record)| Some((runner, record.outlook.work_left?)));
        let rank =
            |&(runner, work_left): &(usize, f64)| if runner == first { 0.0 } else { work_left };
        rivals.min_by(|a, b| rank(a).total_cmp(&rank(b))).map(|(runner, _)| runner)
    }

    /// The most that a runner may have spent in regular turns, as far as a lead decides that.
    pub(super) fn behind_lead(&self, runner: usize, tuning: &Tuning) -> Work {
        let (Some(first), Some(_)) = (self.favourite(tuning), self.lead(tuning)) else {
            // Even then, each shows what it expects.
            return if self.is_cut_short(tuning) { tuning.unpaced_trial } else { Work::MAX };
        };
        let (record, favourite) = (&self.records[runner], &self.records[first]);
        if record.is_breadth_first() {
            return tuning.unpaced_trial;
        }
        // Rounding makes the turns few and long.
        let lead = 1_u64 << favourite.spent.max(1).ilog2();
        ((lead as f64 * tuning.trailing_share) as Work).max(tuning.unpaced_trial)
    }
}
