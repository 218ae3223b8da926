//! How far a search for solutions has come: its threads write, and any other may read.

use std::sync::Mutex;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use exact_cover::{Cost, Progress};

use super::{Subtotal, lock};

#[derive(Default)]
pub struct SearchProgress {
    found: AtomicU64,
    /// Of the assemblies that may come apart.
    tested: AtomicU64,
    untested: AtomicU64,
    /// All of those, or 0 while that is unknown.
    assemblies: AtomicU64,
    /// The fraction of the work that is behind, and what the search is doing.
    latest: Mutex<Subtotal>,
}

impl SearchProgress {
    pub fn set_found(&self, solutions: u64) {
        self.found.store(solutions, Relaxed);
    }

    pub fn add_tested(&self, more: usize, waiting: usize) {
        self.tested.fetch_add(more as u64, Relaxed);
        // One more is being tested, for however long.
        self.untested.store(waiting as u64 + 1, Relaxed);
    }

    pub fn set_assemblies(&self, left: f64) {
        self.assemblies.store(self.tested.load(Relaxed).saturating_add(left as u64), Relaxed);
    }

    pub fn mark(&self, progress: &Progress) {
        *lock(&self.latest) = Subtotal {
            fraction: progress.fraction(),
            status: status(progress),
            costs: progress.bound().map(|bound| (progress.best_cost(), bound)),
            ..Subtotal::default()
        };
    }

    /// Starts a stage whose length is unknown.
    pub fn set_status(&self, status: &str) {
        *lock(&self.latest) = Subtotal { status: status.to_owned(), ..Subtotal::default() };
    }

    /// The search ends with its tree, or with the last solution that is wanted.
    pub fn subtotal(&self, wanted: u64) -> Subtotal {
        let (found, mut latest) = (self.found.load(Relaxed), lock(&self.latest).clone());
        if let untested @ 1.. = self.untested.load(Relaxed) {
            let tested = self.tested.load(Relaxed);
            latest.fraction = match self.assemblies.load(Relaxed) {
                0 => latest.fraction * tested as f64 / (tested + untested) as f64,
                all => tested as f64 / all as f64,
            };
            latest.status = format!("{tested} assemblies tested");
        }
        let fraction = latest.fraction.max(found as f64 / wanted as f64);
        Subtotal { fraction, solutions: found.into(), ..latest }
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
    let share =
        if best == bound { 0.0 } else { ((best.to_f64() - bound.to_f64()) / best.to_f64()).abs() };
    let gap = share.is_finite().then(|| format!(", gap {:.2}%", 100.0 * share));
    format!("best {best}, bound {bound}{}", gap.unwrap_or_default())
}

#[test]
fn the_gap_is_a_share_of_the_best_cost() {
    let shown = |best: i32, bound: i32| gap(Some(best.into()), bound.into());
    assert_eq!(shown(200, 150), "best 200, bound 150, gap 25.00%");
    assert_eq!(shown(200, 250), "best 200, bound 250, gap 25.00%");
    assert_eq!(shown(0, -4), "best 0, bound -4");
    assert_eq!(shown(0, 0), "best 0, bound 0, gap 0.00%");
}
