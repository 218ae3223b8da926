//! What stays the same throughout a count.

use std::sync::Arc;

use fearless_simd::Level;

use super::schedule::Schedule;
use super::table::Costs;
use super::tuning::Tuning;
use crate::engines::{Query, simd};
use crate::matrix::Matrix;

#[derive(Clone)]
pub(super) struct Setup {
    pub(super) matrix: Arc<Matrix>,
    pub(super) schedule: Arc<Schedule>,
    pub(super) costs: Costs,
    pub(super) tuning: Tuning,
    pub(super) simd: Level,
}

impl Setup {
    /// Without costs.
    pub(super) fn new(matrix: Arc<Matrix>, schedule: Arc<Schedule>, query: &Query) -> Self {
        let (tuning, simd) = (Tuning::of(query), simd::level(query.settings.simd));
        Self { matrix, schedule, costs: Costs::default(), tuning, simd }
    }
}
