//! How far a search for solutions has come: its threads write, and any other may read.

use std::sync::Mutex;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use exact_cover::{Cost, Progress};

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
        *lock(&self.latest) = (progress.fraction(), status(progress));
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

fn status(progress: &Progress) -> String {
    match (progress.bound().map(|bound| gap(progress.best_cost(), bound)), progress.status()) {
        (None, doing) => doing.to_owned(),
        (Some(gap), "") => gap,
        (Some(gap), doing) => format!("{gap}; {doing}"),
    }
}

fn gap(best: Option<Cost>, bound: Cost) -> String {
    let Some(best) = best else { return format!("no solution yet, bound {bound}") };
    let (high, low) = (best.to_f64(), bound.to_f64());
    let share = if best == bound { 0.0 } else { (high - low) / high.abs().max(low.abs()) };
    format!("best {best}, bound {bound}, gap {:.2}%", 100.0 * share)
}

#[test]
fn the_gap_is_a_share_of_the_larger_magnitude() {
    let shown = |best: i32, bound: i32| gap(Some(best.into()), bound.into());
    assert_eq!(shown(200, 150), "best 200, bound 150, gap 25.00%");
    assert_eq!(shown(0, -4), "best 0, bound -4, gap 100.00%");
    assert_eq!(shown(0, 0), "best 0, bound 0, gap 0.00%");
}
