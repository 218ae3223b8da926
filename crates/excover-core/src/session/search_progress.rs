//! How far a search for solutions has come: its threads write, and any other may read.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use exact_cover::Progress;

use super::{Subtotal, lock};

#[derive(Default)]
pub struct SearchProgress {
    found: AtomicU64,
    /// The fraction of the work that is behind, and what the search is doing.
    latest: Mutex<(f64, String)>,
}

impl SearchProgress {
    pub fn set_found(&self, solutions: u64) {
        self.found.store(solutions, Relaxed);
    }

    pub fn mark(&self, progress: &Progress) {
        *lock(&self.latest) = (progress.fraction(), progress.status().to_owned());
    }

    /// Starts a stage whose length is unknown.
    pub fn set_status(&self, status: &str) {
        *lock(&self.latest) = (0.0, status.to_owned());
    }

    /// The search ends with its tree, or with the last solution that is wanted.
    pub fn subtotal(&self, wanted: u64) -> Subtotal {
        let (found, (walked, status)) = (self.found.load(Relaxed), lock(&self.latest).clone());
        let fraction = walked.max(found as f64 / wanted as f64);
        Subtotal { fraction, solutions: found.into(), status }
    }
}
