//! Large neighbourhood search: short searches of the parts that are likely to hold good solutions.
//!
//! Each way to choose a part learns the size that can just be searched, and gets more of the work
//! while it succeeds. The parts of a round are independent, so any number of threads comes to the same.

mod chooser;
mod part;
mod region;
mod way;

use std::sync::Arc;

use self::chooser::Chooser;
use self::part::Report;
use self::way::{Record, WAYS, Way};
use super::model::Model;
use super::residual::Residual;
use super::tree::Tree;
use crate::control::{Outcome, Work};
use crate::engines::Turn;

pub(super) struct Improver {
    model: Arc<Model>,
    chooser: Chooser,
    records: Vec<Record>,
    /// Its work: all of it, and that up to its last success.
    pub(super) work: Work,
    fruitful_work: Work,
    /// The parts since that success.
    pub(super) misses: usize,
}

impl Improver {
    pub(super) fn new(model: Arc<Model>, seed: u64) -> Self {
        let (chooser, records) =
            (Chooser::new(Arc::clone(&model), seed), WAYS.map(Record::new).into());
        Self { model, chooser, records, work: 0, fruitful_work: 0, misses: 0 }
    }

    pub(super) fn is_diving(&self) -> bool {
        self.chooser.is_diving()
    }

    /// Searches some parts. Returns `false` if there is none to search.
    pub(super) fn round(&mut self, tree: &Tree, turn: Turn<'_>) -> Outcome<bool> {
        let (whole, tuning) = (Arc::clone(&self.model), self.model.tuning);
        let (ceiling, best) = whole.objective.best().unzip();
        if best.is_none() && tree.root.is_none() {
            return Ok(false);
        }
        self.chooser.rank_rows(tree);
        let idle = self.work - self.fruitful_work;
        let allowance = tuning.least_part.min(tree.work / 4)
            + self.work / tuning.parts_in_all
            + idle / tuning.parts_in_drought;
        let mut order = Vec::from_iter(0..self.records.len());
        order.sort_by(|&a, &b| self.records[a].clock.total_cmp(&self.records[b].clock));
        let part = |place: usize| {
            Some((
                place,
                self.chooser.part(&mut self.records[place], tree, best.as_deref(), allowance)?,
            ))
        };
        let width = (1 + self.misses / 4).min(tuning.most_parts);
        let (chosen, parts): (Vec<_>, Vec<_>) =
            order.into_iter().filter_map(part).take(width).unzip();
        self.work += std::mem::take(&mut self.chooser.work);

        let shelf =
            tree.root.as_ref().map(|root| Arc::clone(&root.subproblem.shelf)).unwrap_or_default();
        let reports = turn.map(parts, move |part, monitor| {
            let mut report = Report::default();
            let ending = part.search(&whole, &shelf, ceiling, &mut report, monitor);
            Ok((report, ending))
        })?;
        // What was found before a stop is kept.
        let mut outcome = Ok(!chosen.is_empty());
        for (place, (report, ending)) in chosen.into_iter().zip(reports) {
            self.review(place, &report);
            report.solution.into_iter().for_each(|solution| self.adopt(solution, best.as_deref()));
            outcome = ending.and(outcome);
        }
        outcome
    }

    fn review(&mut self, place: usize, report: &Report) {
        self.work += report.work;
        (self.misses, self.fruitful_work) = match report.solution {
            Some(_) => (0, self.work),
            None => (self.misses + 1, self.fruitful_work),
        };
        if self.records[place].way == Way::Dive && self.chooser.resumes(report) {
            return;
        }
        // A way that had nothing to go by has not saved up its turns.
        let now = self.records[place].clock;
        self.records.iter_mut().for_each(|other| other.clock = other.clock.max(now));
        self.records[place].learn(report.solution.is_some(), report.is_exhausted, report.work);
    }

    /// Offers a solution that improves on `before`, and its changes to any other that did so meanwhile.
    fn adopt(&self, mut solution: Vec<u32>, before: Option<&[u32]>) {
        let (Model { matrix, objective, .. }, before) = (&*self.model, before.unwrap_or_default());
        let latest = objective.best().map(|best| best.1).filter(|latest| latest != before);
        objective.offer(&solution);
        let Some(mut both) = latest else { return };
        solution.sort_unstable();
        let has = |rows: &[u32], row: &u32| rows.binary_search(row).is_ok();
        both.retain(|row| has(&solution, row) || !has(before, row));
        both.extend(solution.iter().filter(|row| !has(before, row)));
        both.sort_unstable();
        both.dedup();
        if Residual::is_solution(matrix, &both) {
            objective.offer(&both);
        }
    }
}
