//! A method on trial, and what its progress so far lets one expect of it.

use std::sync::Arc;

use super::plan::Plan;
use super::race::style;
use crate::control::{Forecast, Monitor, Outcome, Work};
use crate::engines::Query;
use crate::engines::bits::{Kernel, Merger, Stage};
use crate::engines::links::{Goal, Search, Turn};
use crate::matrix::{Matrix, Rule};
use crate::model::Count;

/// Two on links, and one that merges for the plan and for each order. They share the memory.
const MOST_ENTRANTS: usize = 6;
/// A node that is merged costs about this many that are only walked.
const MERGING_COST: f64 = 4.0;
/// The further trials that merging earns for each node that its nodes stand for beyond one.
const TRIALS_PER_GROWTH: f64 = 6.0;
const MOST_TRIALS: f64 = 25.0;
/// Dancing links goes on for this many trials while it shares much or is ahead.
const EXTENSION: f64 = 8.0;
/// With this many solutions, those found are a fair measure of progress.
const MANY_SOLUTIONS: f64 = 1000.0;

pub(crate) enum Runner {
    Links(Box<Search>),
    /// `walked` is the work that is forecast without merging.
    Merging {
        merger: Box<Merger>,
        matrix: Arc<Matrix>,
        rule: Rule,
        walked: f64,
    },
}

impl Runner {
    pub(super) fn describe(&self) -> &'static str {
        match self {
            Self::Merging { .. } => "bits: merging equal nodes outran walking the tree",
            Self::Links(search) if search.learns() => {
                "links: branching by past failures outran the kernel"
            }
            Self::Links(_) => "links: memoising and independent parts outran the kernel",
        }
    }

    fn work(&self) -> Work {
        match self {
            Self::Links(search) => search.work(),
            Self::Merging { merger, .. } => merger.work(),
        }
    }
}

pub(super) struct Entrant {
    pub(super) runner: Runner,
    /// For the whole count by this method.
    pub(super) forecast: Forecast,
    walked: Forecast,
    set_up: Work,
    is_stuck: bool,
}

impl Entrant {
    fn new(runner: Runner, walked: Forecast) -> Self {
        let forecast = Forecast { work: f64::MAX, ..walked };
        Self { set_up: runner.work(), runner, forecast, walked, is_stuck: false }
    }

    pub(super) fn links(plan: &Plan, learn: bool, query: &Query) -> Outcome<Self> {
        let mut style = style(Goal::Count, learn, query);
        style.memory /= MOST_ENTRANTS;
        let search = Search::new(Arc::clone(&plan.matrix), style, &query.monitor)?;
        Ok(Self::new(Runner::Links(Box::new(search)), plan.forecast))
    }

    /// `None` if the matrix is too large for the kernel.
    pub(super) fn merging(
        matrix: Arc<Matrix>,
        rule: Rule,
        walked: Forecast,
        query: &Query,
    ) -> Outcome<Option<Self>> {
        Ok(Kernel::new(&matrix, rule, query.settings.simd, &query.monitor)?.map(|kernel| {
            let merger = Box::new(Merger::new(kernel, query.memory() / MOST_ENTRANTS));
            let runner = Runner::Merging { merger, matrix, rule, walked: walked.work };
            Self { forecast: walked.scaled(MERGING_COST), ..Self::new(runner, walked) }
        }))
    }

    pub(super) fn spent(&self) -> Work {
        self.runner.work() - self.set_up
    }

    /// What it may spend in all, where the best method known would take `stakes`.
    pub(super) fn allowance(&self, trial: f64, stakes: f64) -> f64 {
        match &self.runner {
            _ if self.is_stuck => 0.0,
            Runner::Links(search) if search.shares_much() || self.forecast.work <= stakes => {
                trial * EXTENSION
            }
            Runner::Links(_) => trial / 2.0,
            Runner::Merging { merger, .. } => {
                let handicap = (stakes / self.walked.work * merger.gain()).min(1.0).sqrt();
                let trials = 1.0 + TRIALS_PER_GROWTH * (merger.growth() - 1.0);
                handicap * trial * trials.min(MOST_TRIALS)
            }
        }
    }

    /// Goes on until it has spent `until` in all. Returns the count if it gets there.
    pub(super) fn run(&mut self, until: Work, monitor: &Monitor) -> Outcome<Option<Count>> {
        let (walked, until) = (self.walked, self.set_up + until);
        let (nodes, work) = match &mut self.runner {
            Runner::Links(search) => {
                if let Turn::Done(answer) = search.run(until, monitor)? {
                    return Ok(Some(answer.count));
                }
                // Both measures of its progress flatter it, hence the handicaps.
                let mut done = search.fraction() / 16.0;
                if walked.solutions > MANY_SOLUTIONS {
                    done = (search.frontier().counted.to_f64() / walked.solutions).min(1.0) / 4.0;
                }
                (search.nodes() as f64 / done, search.work() as f64 / done)
            }
            Runner::Merging { merger, .. } => {
                match merger.run(until, monitor)? {
                    Stage::Done(count) => return Ok(Some(count)),
                    stage => self.is_stuck = matches!(stage, Stage::TooWide),
                }
                (walked.nodes / merger.gain(), walked.work * MERGING_COST / merger.gain())
            }
        };
        self.forecast = Forecast { nodes, work: work.min(f64::MAX), ..walked };
        Ok(None)
    }
}
