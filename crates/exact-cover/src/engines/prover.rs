//! A search that shows that there is no solution, and writes down each of its steps.

use std::sync::Arc;

use super::objective::Prices;
use crate::control::{Monitor, Outcome, Work};
use crate::matrix::Matrix;
use crate::proof::{Id, Literal, Log};

/// What is to be refuted. The matrix is that of the whole problem, since no reduction is logged.
pub(crate) struct Refutation {
    pub(crate) matrix: Arc<Matrix>,
    /// The rows of a solution that the proof has ruled out.
    pub(crate) excluded: Option<Vec<u32>>,
    pub(crate) budget: Option<Budget>,
}

/// A solution must have a price below `cutoff`, as a constraint of the proof says.
pub(crate) struct Budget {
    pub(crate) prices: Prices,
    pub(crate) cutoff: i64,
    pub(crate) id: Id,
    /// If that holds only while this is true, its opposite is what is to be derived.
    pub(crate) guard: Option<Literal>,
}

pub(crate) enum Proved {
    Open,
    /// It has nothing to say.
    Silent,
    /// The checker needs only to propagate.
    Refuted,
    /// There is a solution after all.
    Wrong,
}

pub(crate) trait Proves {
    /// Goes on until its work reaches `until`.
    fn prove(&mut self, until: Work, log: &mut Log<'_>, monitor: &Monitor) -> Outcome<Proved>;

    fn work(&self) -> Work;

    /// Its weight in the sharing of the work.
    fn share(&self) -> f64;
}
