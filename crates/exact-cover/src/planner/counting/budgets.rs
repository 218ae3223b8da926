//! What each runner of a trial may spend.

use super::tuning::Tuning;
use crate::control::{Forecast, Work};
use crate::engines::{Claim, Counts, Outlook, Query, Step};
use crate::planner::race::{Entrant, Policy, Threads};

#[derive(Default)]
pub(super) struct Budgets {
    /// The work of walking the tree. With no walk to fall back on, there are no budgets.
    pub(super) walk_work: Option<f64>,
    /// Whether the trial may be cut short.
    pub(super) may_choose_early: bool,
    /// What the winner will have.
    pub(super) memory: usize,
    pub(super) records: Vec<Record>,
    /// How far the last runner that led has come.
    pub(super) fraction: f64,
}

/// What the turns of one runner have shown.
#[derive(Clone)]
pub(super) struct Record {
    pub(super) outlook: Outlook,
    pub(super) spent: Work,
    pub(super) has_given_up: bool,
}

pub(super) fn trial_budget(walk_work: f64, tuning: &Tuning) -> f64 {
    walk_work.min((walk_work * tuning.short_walk as f64).sqrt()) / tuning.trial_share
}

impl Record {
    pub(super) fn expected(&self) -> f64 {
        self.outlook.forecast.work
    }

    fn may_refute(&self) -> bool {
        self.outlook.may_refute && self.outlook.forecast.solutions == 0.0
    }
}

impl Budgets {
    pub(super) fn new(runners: usize, walk_work: Option<f64>, may_choose_early: bool) -> Self {
        let outlook = Outlook::unknown(Forecast::default());
        let records = vec![Record { outlook, spent: 0, has_given_up: false }; runners];
        Self { walk_work, may_choose_early, records, ..Self::default() }
    }

    /// The runner with the best forecast, if that is less than `work`.
    pub(super) fn best_below(&self, work: f64) -> Option<(usize, Forecast)> {
        let forecasts = self.records.iter().map(|record| record.outlook.forecast).enumerate();
        forecasts.filter(|runner| runner.1.work < work).min_by(|a, b| a.1.work.total_cmp(&b.1.work))
    }

    fn best_forecast(&self) -> f64 {
        self.records.iter().map(Record::expected).fold(f64::MAX, f64::min)
    }

    /// The most that a runner may spend while none leads. `None` if it has spent that.
    pub(super) fn earned(
        &self,
        runner: usize,
        entrant: &Entrant<dyn Counts>,
        query: &Query,
    ) -> Option<Work> {
        let Some(walk_work) = self.walk_work else { return Some(Work::MAX) };
        let (record, least) = (&self.records[runner], walk_work.min(self.best_forecast()));
        let trials = entrant.search.trials(least / record.expected());
        let allowance = (trials * trial_budget(least, &Tuning::of(query))) as Work;
        let longest =
            if record.may_refute() { query.longest_refutation() } else { query.longest_trial };
        Some(allowance.min(longest)).filter(|&most| entrant.spent() < most)
    }
}

impl Policy for Budgets {
    type Search = dyn Counts;
    const THREADS: Threads = Threads::RunFree;

    fn allowance(
        &self,
        runner: usize,
        entrant: &Entrant<dyn Counts>,
        query: &Query,
    ) -> Option<Work> {
        let earned = self.earned(runner, entrant, query)?;
        if self.records[runner].may_refute() {
            return Some(earned);
        }
        Some(earned.min(self.behind_lead(runner, &Tuning::of(query))))
            .filter(|&most| entrant.spent() < most)
    }

    /// It only shows what the runner expects at the start.
    fn first_allowance(&self) -> Work {
        0
    }

    fn review(
        &mut self,
        runner: usize,
        entrant: &Entrant<dyn Counts>,
        step: &Step,
        query: &Query,
    ) -> Option<Claim> {
        let (best, record) = (self.best_forecast(), &mut self.records[runner]);
        record.outlook = entrant.search.outlook(entrant.request.walked);
        record.spent = entrant.spent();
        record.has_given_up = matches!(step, Step::GaveUp);
        let share = if record.expected() <= best { Tuning::of(query).leader_turns } else { 1.0 };
        // A count that has outgrown its memory may still be the best, in smaller parts.
        (!record.has_given_up || self.walk_work.is_some()).then_some(Claim::new(share))
    }

    fn expected(&self, runner: usize) -> Option<f64> {
        Some(self.records[runner].expected()).filter(|&work| work < f64::MAX)
    }
}

#[test]
fn a_trial_spends_only_its_budget_on_a_runner_that_shows_no_promise() {
    use crate::planner::race::tests::{Scripted, race};

    const METHODS: &[crate::engines::Method] =
        &[Scripted::<1_000_000, 1, 1>::METHOD, Scripted::<1_000_000, 2, 1>::METHOD];
    let walk_work = 10_000.0 * crate::control::work::MILLISECOND as f64;
    let (mut race, query) = race(Budgets::new(2, Some(walk_work), true), METHODS, 1);
    assert!(race.run(Work::MAX, &query).unwrap().is_none());
    assert!(!race.has_turns(&query) && race.policy.best_below(walk_work).is_none());
    let budget = trial_budget(walk_work, &Tuning::of(&query)) as Work;
    assert_eq!([0, 1].map(|runner| race.entrant(runner).unwrap().spent()), [budget; 2]);
}
