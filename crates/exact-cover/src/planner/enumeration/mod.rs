//! Looks for the cheapest solutions by listing them all. To a race it is one method.
//!
//! It finds the first solution where that is the hard part, refutes what has none, and wins where
//! solutions are few. It starts again whenever reduced costs have ruled out many more rows.

mod cores;
mod listing;

pub(super) use self::cores::METHOD as CORES;
use self::listing::Listing;
use super::tuning::Tuning;
use crate::control::{Engine, Outcome, Work};
use crate::engines::{
    Conclusion, LEAST_SHARE, MemoryUse, Method, Optimises, Prices, Query, Request, Search, Started,
    Step, Turn,
};

pub(super) const METHOD: Method = Method {
    optimise: Some(start),
    ..Method::new(Engine::Auto, "listing what the bounds leave", MemoryUse::Large)
};

struct Enumeration {
    listing: Listing,
    /// The rows that are being listed, and the cutoff and bound at which they were last counted.
    rows: usize,
    reviewed: Option<(i64, i64)>,
}

fn start(request: &Request, query: &Query) -> Started<dyn Optimises> {
    let Some(listing) = Listing::new(request, query) else { return Ok(None) };
    Ok(Some(Box::new(Enumeration { listing, rows: usize::MAX, reviewed: None })))
}

impl Enumeration {
    fn review(&mut self) -> Outcome<()> {
        let Listing { matrix, objective, work, .. } = &mut self.listing;
        let (cutoff, proof) = (objective.cutoff(), objective.proof());
        let standing = (cutoff, proof.as_ref().map_or(i64::MIN, |proof| proof.bound()));
        if self.reviewed.replace(standing) == Some(standing) {
            return Ok(());
        }
        let is_live = |row: usize| proof.as_ref().is_none_or(|proof| proof.allows(row, cutoff));
        let rows = (0..matrix.rows.len()).filter(|&row| is_live(row)).count();
        *work += 5 * matrix.rows.len() as Work;
        if rows < self.rows - self.rows / 4 {
            let part = matrix.with_rows(is_live);
            self.listing.open(part)?;
            self.rows = rows;
        }
        Ok(())
    }
}

impl Search for Enumeration {
    fn run(&mut self, Turn { until, monitor, .. }: Turn<'_>) -> Outcome<Step> {
        monitor.poll()?;
        self.review()?;
        if self.listing.list(until.max(self.work() + 1))? {
            self.listing.objective.raise_bound(Prices::BEYOND);
        }
        Ok(if self.listing.objective.is_proved() {
            Step::Done(Conclusion::Optimal)
        } else {
            Step::Paused
        })
    }

    fn work(&self) -> Work {
        self.listing.work
    }

    fn describe(&self) -> &str {
        "listing: every solution that the bounds left"
    }
}

impl Optimises for Enumeration {
    fn share(&self) -> f64 {
        let (tuning, objective) = (Tuning::of(&self.listing.query), &self.listing.objective);
        let nearness = (tuning.listing_reach as f64 / self.listing.expected).sqrt().min(2.0);
        nearness.max(if objective.has_solution() { LEAST_SHARE } else { tuning.seeking_share })
    }
}
