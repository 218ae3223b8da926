//! Counts by inclusion and exclusion, as Glynn does for permanents and Godfrey for Langford pairs.
//!
//! Some items, the *factors*, share out the rows, and any choice of one row for each holds as many
//! further items as there are. Such a choice is a solution just if it holds each an odd number of
//! times. Give the items signs, and each row the product of its items' signs: the count is then the
//! mean, over all signs, of a product of one sum for each factor. That takes time exponential in
//! the items, whatever the number of solutions, and no memory.

mod factors;
mod terms;

use std::sync::Arc;

use fearless_simd::Level;
use terms::Terms;

use super::simd::level;
use super::{Goal, Query, Request, Search, Started, Step};
use crate::control::{Forecast, Monitor, Outcome, Tuning, Work, lock};
use crate::model::PartialSum;

struct Sieve {
    level: Level,
    tuning: &'static Tuning,
    terms: Arc<Terms>,
    sum: PartialSum,
    work: Work,
}

pub(crate) fn start(request: &Request, query: &Query) -> Started {
    let (matrix, tuning) = (&request.matrix, query.tuning());
    // Few of the items are ever implied by the others.
    let signs = matrix.items as f64 - matrix.depth();
    let is_near =
        signs < f64::from((request.walked.work as u64).max(1).ilog2() + tuning.sieve_reach);
    if request.goal != Goal::Count || !is_near {
        return Ok(None);
    }
    let Some(factors) = factors::of(matrix, tuning) else { return Ok(None) };
    let Some(terms) = Terms::new(&factors, tuning) else { return Ok(None) };
    let fits = |sum: &PartialSum| {
        sum.factors == factors && sum.limbs.len() == terms.limbs() && sum.blocks <= terms.blocks()
    };
    let stored = lock(&query.partial_sum).clone().filter(fits);
    let sum = stored.unwrap_or(PartialSum { factors, blocks: 0, limbs: vec![0; terms.limbs()] });
    let (level, terms) = (level(query.settings.simd), Arc::new(terms));
    let sieve = Sieve { level, tuning, terms, sum, work: 0 };
    let pays = sieve.forecast(request.walked).work < request.walked.work;
    Ok(pays.then(|| Box::new(sieve) as _))
}

impl Sieve {
    /// The ends of the runs of blocks that come next, and take about this much work.
    fn runs(&self, work: Work, monitor: &Monitor) -> Outcome<Vec<(u64, u64)>> {
        let blocks = work.div_ceil(self.terms.block_work).min(monitor.allowance()?);
        let end = self.sum.blocks.saturating_add(blocks).min(self.terms.blocks());
        let length = self.tuning.sieve_run.div_ceil(self.terms.block_work);
        let starts = (self.sum.blocks..end).step_by(length as usize);
        Ok(starts.map(|start| (start, end.min(start + length))).collect())
    }

    /// What adds up one run.
    fn adder(&self) -> impl Fn((u64, u64), &Monitor) -> Outcome<(u64, Vec<i128>)> + use<> {
        let (level, terms) = (self.level, Arc::clone(&self.terms));
        move |(start, end), monitor| {
            monitor.poll()?;
            monitor.record(end - start, 0);
            monitor.spend((end - start) * terms.block_work);
            Ok((end - start, terms.sum(level, start..end)))
        }
    }

    fn add(&mut self, runs: Vec<(u64, Vec<i128>)>) -> Step {
        for (blocks, limbs) in runs {
            self.sum.blocks += blocks;
            self.work += blocks * self.terms.block_work;
            // Only a damaged head start could wrap.
            self.sum
                .limbs
                .iter_mut()
                .zip(limbs)
                .for_each(|(sum, limb)| *sum = sum.wrapping_add(limb));
        }
        match self.sum.blocks == self.terms.blocks() {
            true => self.terms.mean(&self.sum.limbs).map_or(Step::GaveUp, Step::Done),
            false => Step::Paused,
        }
    }
}

impl Search for Sieve {
    fn run(&mut self, until: Work, monitor: &Monitor) -> Outcome<Step> {
        let (runs, adder) = (self.runs(until.saturating_sub(self.work), monitor)?, self.adder());
        Ok(self.add(runs.into_iter().map(|run| adder(run, monitor)).collect::<Outcome<_>>()?))
    }

    fn run_with_helpers(&mut self, until: Work, query: &Query) -> Outcome<Step> {
        let work =
            until.saturating_sub(self.work).saturating_mul(query.pool.threads_per_job() as Work);
        let (runs, adder) = (self.runs(work, &query.monitor)?, self.adder());
        let runs = query.pool.map(query, runs, move |run, query| adder(run, &query.monitor))?;
        let step = self.add(runs);
        *lock(&query.partial_sum) = (step == Step::Paused).then(|| self.sum.clone());
        Ok(step)
    }

    fn work(&self) -> Work {
        self.work
    }

    fn describe(&self) -> Option<&str> {
        Some("sieve: inclusion and exclusion outran walking the tree")
    }

    fn fraction(&self) -> f64 {
        self.sum.blocks as f64 / self.terms.blocks() as f64
    }

    fn loses_by_cutting(&self) -> bool {
        true
    }

    fn forecast(&self, walked: Forecast) -> Forecast {
        let left = (self.terms.blocks() - self.sum.blocks) as f64;
        let work = left * self.terms.block_work as f64 / self.tuning.sieve_favour;
        Forecast { nodes: left, work, ..walked }
    }

    /// Its forecast is known from the start.
    fn trials(&self, _lead: f64) -> f64 {
        0.0
    }
}
