//! Looks for good solutions by listing all those of a *core*: the rows of least reduced cost.
//!
//! Where rows are many and exact covers of them rare, the relaxation says which rows are good but
//! not how they fit, and the kernels find that out far sooner than a tree of relaxations does.
//! A good covering is nearly exact, so an item that may be covered again is covered once.

use std::sync::Arc;

use cover_util::mix;

use super::listing::Listing;
use crate::control::{Engine, Outcome, Work};
use crate::engines::{
    LEAST_SHARE, MemoryUse, Method, Optimises, Query, Request, Search, Started, Step, Turn,
};
use crate::planner::tuning::Tuning;
use crate::relax::Proof;

pub(in crate::planner) const METHOD: Method = Method {
    optimise: Some(start),
    ..Method::new(Engine::Auto, "listing cores", MemoryUse::Small)
};

struct Cores {
    listing: Listing,
    tuning: Tuning,
    /// The rows of the core, and whether it is being listed.
    size: usize,
    is_open: bool,
    /// The first relaxation ranks the rows, so that each core holds the one before.
    ranking: Option<Arc<Proof>>,
    /// The work at which it last found a better solution, or the end of a core.
    fruitful_work: Work,
}

fn start(request: &Request, query: &Query) -> Started<dyn Optimises> {
    let (matrix, tuning) = (&request.matrix, Tuning::of(query));
    let size = tuning.first_core * matrix.primaries.len();
    // Where bounds leave much choice, a core has more solutions than could be listed.
    let exact =
        matrix.primaries.iter().filter(|item| item.least == 1 || item.least == item.most).count();
    let suits = 2 * size <= matrix.rows.len()
        && 2 * exact > matrix.primaries.len()
        && !matrix.is_weighted();
    let Some(listing) = Listing::new(request, query).filter(|_| suits) else { return Ok(None) };
    Ok(Some(Box::new(Cores {
        listing,
        tuning,
        size,
        is_open: false,
        ranking: None,
        fruitful_work: 0,
    })))
}

impl Cores {
    /// `false` if the bounds leave few more rows than the core would have.
    fn open(&mut self, proof: &Arc<Proof>) -> Outcome<bool> {
        let (matrix, cutoff) = (&self.listing.matrix, self.listing.objective.cutoff());
        let ranking = self.ranking.get_or_insert_with(|| Arc::clone(proof));
        let live = (0..matrix.rows.len()).filter(|&row| proof.allows(row, cutoff));
        let mut rated =
            Vec::from_iter(live.map(|row| (ranking.bounds_by(row)[1], mix(row as u64), row)));
        if 3 * self.size >= 2 * rated.len() {
            return Ok(false);
        }
        let mut rows =
            Vec::from_iter(rated.select_nth_unstable(self.size).0.iter().map(|own| own.2));
        rows.sort_unstable();
        let mut core = matrix.of_rows(rows.into_iter());
        core.primaries.iter_mut().filter(|item| item.least == 1).for_each(|item| item.most = 1);
        self.listing.work += 40 * matrix.rows.len() as Work;
        self.listing.open(core).map(|()| true)
    }
}

impl Search for Cores {
    fn run(&mut self, Turn { until, monitor, .. }: Turn<'_>) -> Outcome<Step> {
        monitor.poll()?;
        let cutoff = self.listing.objective.cutoff();
        // Where a core has many solutions, the neighbourhoods of the tree find good ones sooner.
        if self.listing.listed > self.tuning.most_listed {
            return Ok(Step::GaveUp);
        }
        let Some(proof) = self.listing.objective.proof() else {
            self.listing.work = until.max(self.work() + 1);
            self.fruitful_work = self.work();
            return Ok(Step::Paused);
        };
        if !self.is_open && !self.open(&proof)? {
            return Ok(Step::GaveUp);
        }
        self.is_open = !self.listing.list(until.max(self.work() + 1))?;
        if !self.is_open || self.listing.objective.cutoff() < cutoff {
            self.fruitful_work = self.work();
        }
        self.size += if self.is_open { 0 } else { self.size.div_ceil(self.tuning.core_steps) };
        Ok(Step::Paused)
    }

    fn work(&self) -> Work {
        self.listing.work
    }

    fn describe(&self) -> &str {
        "listing: the solutions of the rows of least reduced cost"
    }
}

impl Optimises for Cores {
    fn share(&self) -> f64 {
        let Self { listing, tuning, .. } = self;
        // It has its full share for as long as a core that is within reach should take.
        let (idle, reach) = ((self.work() - self.fruitful_work) as f64, tuning.core_reach as f64);
        let patience =
            if listing.expected < reach { listing.expected + reach / 30.0 } else { reach / 300.0 };
        let (least, most) = match listing.objective.has_solution() {
            true => (LEAST_SHARE, tuning.core_share),
            false => (tuning.seeking_share, 1.0),
        };
        (most * (patience / idle.max(1.0)).min(1.0)).max(least)
    }
}
