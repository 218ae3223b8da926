//! A subtree packed for the kernel. It is walked whole if it is small, and cut up if it is not.
//!
//! A batch costs in proportion to the matrix, so cubes should be deep; and every cube pays for its
//! tables and for a few part-filled batches at each depth, so they should not be tiny.

use std::sync::Arc;

use cover_util::Random;

use super::subtree::Subtree;
use super::tuning::Tuning;
use crate::control::{Forecast, Outcome, Work};
use crate::engines::bits::{self, Kernel};
use crate::engines::{Query, links};
use crate::matrix::{Branch, Matrix, Rule};

#[derive(Clone)]
pub(crate) struct Cube {
    pub(crate) matrix: Arc<Matrix>,
    pub(super) rule: Rule,
    /// `None` while the matrix is too large.
    pub(super) kernel: Option<Kernel>,
}

/// The root's branch, and what to expect under each child.
pub(crate) struct Survey {
    branch: Branch,
    children: Vec<Forecast>,
    pub(crate) total: Forecast,
}

/// Whether a tree is best walked in one piece.
pub(super) fn is_small(forecast: &Forecast, query: &Query) -> bool {
    forecast.nodes < 8.0 || forecast.work <= Tuning::of(query).largest_leaf * forecast.spent as f64
}

impl Cube {
    pub(crate) fn new(matrix: Arc<Matrix>, rule: Rule, query: &Query) -> Outcome<Self> {
        let kernel = bits::suits(&matrix, query).then(|| Kernel::new(&matrix, rule, query));
        let kernel = kernel.transpose()?.flatten();
        Ok(Self { matrix, rule, kernel })
    }

    /// `None` where there is plainly no solution.
    pub(crate) fn open(subtree: &Subtree, rule: Rule, query: &Query) -> Outcome<Option<Self>> {
        let Some(matrix) = subtree.open(query)? else { return Ok(None) };
        Self::of(subtree, Arc::new(matrix), rule, query)
    }

    /// The same, from the subtree's matrix.
    pub(super) fn of(
        subtree: &Subtree,
        matrix: Arc<Matrix>,
        rule: Rule,
        query: &Query,
    ) -> Outcome<Option<Self>> {
        let budget = subtree.forecast.work / Tuning::of(query).pruning_share;
        Self::new(matrix, rule, query)?.pruned(budget as Work, query)
    }

    /// Without the rows that would starve an item, as far as `budget` finds them.
    pub(super) fn pruned(mut self, budget: Work, query: &Query) -> Outcome<Option<Self>> {
        let Some(kernel) = &mut self.kernel else { return Ok(Some(self)) };
        let dead = bits::dead_rows(kernel, budget, &query.monitor)?;
        if dead.is_empty() {
            return Ok(Some(self));
        }
        let rest = self.matrix.restrict(&[], &self.matrix.options_of(&dead), &query.monitor)?;
        rest.map(|rest| Self::new(Arc::new(rest), self.rule, query)).transpose()
    }

    /// The mean of `probes` probes.
    pub(crate) fn survey(&mut self, probes: u32, seed: u64, query: &Query) -> Outcome<Survey> {
        let branch = self.matrix.branch(self.rule);
        let seed = seed ^ self.matrix.entries() as u64;
        let mut children = vec![Forecast::default(); branch.rows.len()];
        if self.kernel.is_some() {
            for found in self.probe(&branch, probes, seed, query)? {
                for (sum, child) in children.iter_mut().zip(found) {
                    *sum += child.scaled(1.0 / f64::from(probes));
                }
            }
        } else {
            let budget = Work::from(probes) * Tuning::of(query).links_probe;
            let whole = links::probe(&self.matrix, budget, &mut Random::new(seed), query)?;
            children.fill(whole.scaled(1.0 / branch.rows.len() as f64));
        }
        let solutions = if branch.item.is_none() { 1.0 } else { 0.0 };
        let mut total = Forecast { solutions, nodes: 1.0, ..Forecast::default() };
        children.iter().for_each(|&child| total += child);
        Ok(Survey { branch, children, total })
    }

    /// What each probe expects under each child. Idle threads take some, on copies of the kernel.
    fn probe(
        &mut self,
        branch: &Branch,
        probes: u32,
        seed: u64,
        query: &Query,
    ) -> Outcome<Vec<Vec<Forecast>>> {
        let Some(kernel) = self.kernel.take() else { return Ok(Vec::new()) };
        let seeds = Vec::from_iter((0..probes).map(|probe| seed ^ u64::from(probe) << 32));
        let shares = seeds.chunks(seeds.len().div_ceil(1 + query.executor.helpers_per_job()));
        let kernels = vec![kernel; shares.len()];
        let (shares, branch) = (shares.map(Vec::from).zip(kernels).collect(), branch.clone());
        let probed = query.executor.map(query, shares, move |share: (Vec<_>, Kernel), query| {
            let (seeds, mut kernel) = share;
            let probe =
                |seed| bits::probe(&mut kernel, &branch, &mut Random::new(seed), &query.monitor);
            Ok((seeds.into_iter().map(probe).collect::<Outcome<Vec<_>>>()?, kernel))
        })?;
        let (found, mut kernels): (Vec<_>, Vec<_>) = probed.into_iter().unzip();
        self.kernel = kernels.pop();
        Ok(found.concat())
    }

    /// The matrix must have rows. With `coarse`, no part is made that is too small to pay.
    pub(crate) fn divide(
        &self,
        subtree: &Subtree,
        survey: &Survey,
        coarse: bool,
        query: &Query,
    ) -> Vec<Subtree> {
        let small =
            if coarse { Tuning::of(query).smallest_part * survey.total.spent as f64 } else { 0.0 };
        subtree.divide(
            &self.matrix,
            &survey.branch,
            &survey.children,
            small,
            Tuning::of(query).most_children,
        )
    }

    /// The parts of the subtree, unless it is best walked whole.
    pub(super) fn parts(
        &mut self,
        subtree: &Subtree,
        query: &Query,
    ) -> Outcome<Option<Vec<Subtree>>> {
        if self.kernel.is_some() && is_small(&subtree.forecast, query)
            || self.matrix.rows.is_empty()
        {
            return Ok(None);
        }
        let survey = self.survey(1, 0, query)?;
        let is_leaf = self.kernel.is_some() && is_small(&survey.total, query);
        Ok((!is_leaf).then(|| self.divide(subtree, &survey, true, query)))
    }
}
