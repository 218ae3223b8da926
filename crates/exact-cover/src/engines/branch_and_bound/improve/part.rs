//! A part of the problem, searched for a short while as a problem of its own.

use std::sync::Arc;

use super::way::Way;
use crate::control::{Monitor, Outcome, Work};
use crate::engines::branch_and_bound::expand::Effort;
use crate::engines::branch_and_bound::model::Model;
use crate::engines::branch_and_bound::node::{Cut, Subproblem};
use crate::engines::branch_and_bound::tree::Tree;
use crate::engines::{Objective, Turn};

/// The solutions that hold the kept rows, and otherwise only live ones.
pub(super) struct Part {
    pub(super) kept: Vec<u32>,
    pub(super) live: Vec<u32>,
    /// A dive ends at its first solution, and follows the order of the live rows.
    pub(super) way: Way,
    pub(super) allowance: Work,
    pub(super) seed: u64,
}

/// What a short search came to.
#[derive(Default)]
pub(super) struct Report {
    /// One that is cheaper than the best before.
    pub(super) solution: Option<Vec<u32>>,
    /// Whether the part holds no cheaper one.
    pub(super) is_exhausted: bool,
    /// The rows that a dive had taken when it was given up, in order.
    pub(super) stuck: Vec<u32>,
    pub(super) work: Work,
}

impl Part {
    /// Fills in the report even if it is stopped. `ceiling` is the exact cost to beat.
    pub(super) fn search(
        self,
        whole: &Model,
        shelf: &[Arc<Cut>],
        ceiling: Option<i128>,
        report: &mut Report,
        monitor: &Monitor,
    ) -> Outcome<()> {
        let mut rows = [&self.kept[..], &self.live].concat();
        rows.sort_unstable();
        let own = whole.matrix.of_rows(rows.iter().map(|&row| row as usize));
        report.work = (5000 + 60 * own.entries() + 60 * own.items) as Work;
        let Some(matrix) = own.restrict(&whole.matrix.options_of(&self.kept), &[], monitor)? else {
            report.is_exhausted = true;
            return Ok(());
        };
        let rows = Vec::from_iter(
            matrix.origins.iter().filter_map(|&option| Some(rows[own.row_of(option)?])),
        );
        let (prices, tuning) = (&whole.objective.prices, whole.tuning);
        let ceiling = ceiling.map(|ceiling| ceiling - prices.exact_total(&self.kept));
        let objective = Arc::new(Objective::new(&matrix, prices.of_rows(&rows), 1));
        ceiling.into_iter().for_each(|cost| objective.lower_ceiling(prices.cutoff(cost)));
        let mut model =
            Model::new(matrix.into(), Arc::clone(&objective), tuning, whole.memory / 8, self.seed);
        if self.way == Way::Dive {
            model.ranks = vec![0; rows.len()];
            for (rank, row) in (0..).zip(&self.live) {
                rows.binary_search(row).into_iter().for_each(|place| model.ranks[place] = rank);
            }
        }
        let (probes, cut_rounds, dead_ends) = match self.way {
            Way::FirstDive => (0, 0, 4 * tuning.dive_ends),
            Way::Dive => (0, tuning.dive_cut_rounds, tuning.dive_ends),
            _ => (tuning.side_probes, tuning.side_cut_rounds, u64::MAX),
        };
        let effort = Effort { probes, cut_rounds, is_short: true };
        let shelf = self.cuts_over(&rows, shelf, whole.matrix.rows.len(), &mut report.work).into();
        let mut tree =
            Tree::new(model.into(), Subproblem { shelf, ..Subproblem::whole(rows.len()) }, effort);
        let mut outcome = Ok(());
        let is_over =
            |tree: &Tree| probes == 0 && (objective.has_solution() || tree.setbacks > dead_ends);
        while tree.work < self.allowance
            && tree.open_nodes() > 0
            && outcome.is_ok()
            && !is_over(&tree)
        {
            outcome = tree.round(Turn { until: self.allowance, monitor, helpers: None });
        }
        (report.is_exhausted, report.work) = (tree.open_nodes() == 0, report.work + tree.work);
        let best = objective.best().filter(|best| ceiling.is_none_or(|ceiling| best.0 < ceiling));
        let with_kept = |own: &[u32]| {
            Vec::from_iter(
                self.kept.iter().copied().chain(own.iter().map(|&row| rows[row as usize])),
            )
        };
        report.solution = best.map(|best| with_kept(&best.1));
        if self.way == Way::Dive && report.solution.is_none() && !report.is_exhausted {
            report.stuck = with_kept(tree.last_taken());
        }
        outcome
    }

    /// What some cuts of the whole say of these rows, by their places.
    fn cuts_over(
        &self,
        rows: &[u32],
        cuts: &[Arc<Cut>],
        all_rows: usize,
        work: &mut Work,
    ) -> Vec<Arc<Cut>> {
        const KEPT: u32 = u32::MAX - 1;
        if cuts.is_empty() {
            return Vec::new();
        }
        let mut places = vec![u32::MAX; all_rows];
        (0..).zip(rows).for_each(|(place, &row)| places[row as usize] = place);
        self.kept.iter().for_each(|&row| places[row as usize] = KEPT);
        let restricted = |cut: &Arc<Cut>| {
            *work += 60 + 5 * cut.terms.len() as Work;
            let terms = cut.terms.iter().map(|&(row, size)| (places[row as usize], size));
            let used: i64 =
                terms.clone().filter(|term| term.0 == KEPT).map(|term| i64::from(term.1)).sum();
            Cut::tightened(terms.filter(|term| term.0 < KEPT).collect(), cut.most - used)
                .map(Arc::new)
        };
        cuts.iter().filter_map(restricted).collect()
    }
}
