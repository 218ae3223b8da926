//! The iterators over solutions.

use std::fmt;
use std::iter::FusedIterator;

use super::{Lister, Sampler};
use crate::control::Stopped;
use crate::model::Solution;

/// Every solution once, found as it is asked for. An error is the last item.
///
/// ```
/// use exact_cover::{Problem, Solver};
///
/// let solutions = Solver::new(&Problem::from_dlx("a b\na\nb\na b")?).solutions();
/// assert_eq!(solutions.collect::<Result<Vec<_>, _>>()?.len(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use = "iterators are lazy"]
pub struct Solutions(pub(crate) Box<Lister>);

impl Iterator for Solutions {
    type Item = Result<Solution, Stopped>;

    fn next(&mut self) -> Option<Self::Item> {
        self.0.next().map(|found| found.map(|options| options.to_vec().into())).transpose()
    }
}

impl FusedIterator for Solutions {}

impl fmt::Debug for Solutions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").finish_non_exhaustive()
    }
}

/// Independent, exactly uniform draws. It only ends if there is no solution, or after an error.
///
/// ```
/// use exact_cover::{Problem, Solver};
///
/// let problem = Problem::from_dlx("a b\na\nb\na b")?;
/// for sample in Solver::new(&problem).samples(7).take(10) {
///     problem.check(&sample?)?;
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use = "iterators are lazy"]
pub struct Samples(pub(crate) Option<Box<Sampler>>);

impl Iterator for Samples {
    type Item = Result<Solution, Stopped>;

    fn next(&mut self) -> Option<Self::Item> {
        let drawn = self.0.as_mut()?.draw().map_err(Stopped::bare).transpose();
        if !matches!(drawn, Some(Ok(_))) {
            self.0 = None;
        }
        drawn.map(|drawn| drawn.map(Solution::from))
    }
}

impl FusedIterator for Samples {}

impl fmt::Debug for Samples {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Samples").finish_non_exhaustive()
    }
}
