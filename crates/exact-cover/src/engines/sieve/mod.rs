//! Counts by inclusion and exclusion, as Glynn does for permanents and Godfrey for Langford pairs.
//!
//! Some items, the *factors*, share out the rows, and any choice of one row for each holds as many
//! further items as there are. Such a choice is a solution just if it holds each an odd number of
//! times. Give the items signs, and each row the product of its items' signs: the count is then the
//! mean, over all signs, of a product of one sum for each factor. That takes time exponential in
//! the items, whatever the number of solutions, and no memory.

mod factors;
mod partial_sum;
mod terms;
mod tuning;

use std::sync::Arc;

use fearless_simd::Level;
use partial_sum::PartialSum;
use terms::Terms;

use tuning::Tuning;

use super::simd::level;
use super::{
    Counts, Cutting, Goal, MemoryUse, Method, Outlook, Query, Request, Search, Started, State,
    Step, Turn,
};
use crate::control::{Engine, Forecast, Monitor, Outcome, Work};
use crate::model::Numbers;

pub(crate) const METHOD: Method = Method {
    count: Some(start),
    ..Method::new(Engine::Alone("sieve"), "the sieve", MemoryUse::Nothing)
};

struct Sieve {
    level: Level,
    tuning: Tuning,
    terms: Arc<Terms>,
    sum: PartialSum,
    work: Work,
}

fn start(request: &Request, query: &Query) -> Started<dyn Counts> {
    let (matrix, walked) = (&request.matrix, request.walked);
    // Few of the items are ever implied by the others.
    let signs = matrix.items as f64 - matrix.depth();
    let is_near =
        signs < f64::from((walked.work as u64).max(1).ilog2() + Tuning::of(query).sieve_reach);
    let sieve = is_near.then(|| Sieve::new(request, query)).flatten();
    let pays = |sieve: &Sieve| sieve.outlook(walked).forecast.work < walked.work;
    Ok(sieve.filter(pays).map(|sieve| Box::new(sieve) as _))
}

pub(crate) fn read_state(from: &mut Numbers<'_>) -> Option<Arc<dyn State>> {
    Some(Arc::new(PartialSum::read(from)?))
}

impl State for PartialSum {
    fn method(&self) -> &'static Method {
        &METHOD
    }

    fn write(&self, to: &mut Vec<u32>) {
        self.append_to(to);
    }

    fn resume(self: Arc<Self>, request: &mut Request, query: &Query) -> Started<dyn Counts> {
        let fits = |Sieve { sum, terms, .. }: &Sieve| {
            sum.factors == self.factors
                && sum.limbs.len() == self.limbs.len()
                && self.blocks <= terms.blocks()
        };
        let sieve = Sieve::new(request, query).filter(fits);
        Ok(sieve.map(|sieve| Box::new(Sieve { sum: Self::clone(&self), ..sieve }) as _))
    }
}

impl Sieve {
    fn new(request: &Request, query: &Query) -> Option<Self> {
        if request.matrix.is_weighted() {
            return None;
        }
        let tuning = Tuning::of(query);
        let factors =
            factors::of(&request.matrix, &tuning).filter(|_| request.goal == Goal::Count)?;
        let terms = Arc::new(Terms::new(&factors, &tuning)?);
        let sum = PartialSum { factors, blocks: 0, limbs: vec![0; terms.limbs()] };
        Some(Self { level: level(query.settings.simd), tuning, terms, sum, work: 0 })
    }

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
            true => self.terms.mean(&self.sum.limbs).map_or(Step::GaveUp, Step::exhausted),
            false => Step::Paused,
        }
    }
}

impl Search for Sieve {
    fn run(&mut self, turn: Turn<'_>) -> Outcome<Step> {
        let work = turn.until.saturating_sub(self.work).saturating_mul(turn.threads() as Work);
        let runs = turn.map(self.runs(work, turn.monitor)?, self.adder())?;
        Ok(self.add(runs))
    }

    fn work(&self) -> Work {
        self.work
    }

    fn describe(&self) -> &str {
        "sieve: inclusion and exclusion outran walking the tree"
    }
}

impl Counts for Sieve {
    fn outlook(&self, walked: Forecast) -> Outlook {
        let left = (self.terms.blocks() - self.sum.blocks) as f64;
        let work = left * self.terms.block_work as f64 / self.tuning.sieve_favour;
        Outlook {
            forecast: Forecast { nodes: left, work, ..walked },
            fraction: self.sum.blocks as f64 / self.terms.blocks() as f64,
            cutting: Cutting::Ruinous,
            ..Outlook::unknown(walked)
        }
    }

    fn save(&mut self) -> Option<Arc<dyn State>> {
        (self.sum.blocks > 0).then(|| Arc::new(self.sum.clone()) as _)
    }

    /// Its forecast is known from the start.
    fn trials(&self, _lead: f64) -> f64 {
        0.0
    }
}
