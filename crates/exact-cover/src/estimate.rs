//! What a count can be expected to find and to cost.

use crate::count::Count;

/// A figure with its standard error.
///
/// ```
/// use exact_cover::{Problem, Solver};
///
/// let solutions = Solver::new(&Problem::from_dlx("a\na\na")?).estimate()?.solutions();
/// assert_eq!((solutions.value(), solutions.error()), (2.0, 0.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Approximate {
    value: f64,
    error: f64,
}

impl Approximate {
    /// Larger figures are shown as this, which keeps sums and squares finite.
    const LARGEST: f64 = 1e150;

    /// `known` plus the mean of the samples.
    pub(crate) fn mean(known: f64, samples: impl ExactSizeIterator<Item = f64> + Clone) -> Self {
        let size = samples.len().max(1) as f64;
        let samples = samples.map(|sample| sample.min(Self::LARGEST));
        let mean = samples.clone().sum::<f64>() / size;
        let squares = samples.fold(0.0, |sum, sample| sum + (sample - mean).powi(2));
        let error = (squares / size / (size - 1.0).max(1.0)).sqrt();
        Self { value: (known + mean).min(Self::LARGEST), error }
    }

    /// The best guess. It is at most 1e150.
    pub fn value(self) -> f64 {
        self.value
    }

    /// One standard error. It is too small where a few rare subtrees hold most of the truth.
    pub fn error(self) -> f64 {
        self.error
    }
}

/// The solutions, nodes and time that [`Solver::count`](crate::Solver::count) can expect.
///
/// ```
/// use exact_cover::{Problem, Solver};
///
/// let estimate = Solver::new(&Problem::from_dlx("a\na\na")?).estimate()?;
/// assert!(estimate.exact().is_some_and(|count| *count == 2));
/// assert!(estimate.nodes().value() >= 2.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Estimate {
    pub(crate) solutions: Approximate,
    pub(crate) nodes: Approximate,
    pub(crate) seconds: Approximate,
    pub(crate) exact: Option<Count>,
}

impl Estimate {
    /// The solutions.
    pub fn solutions(&self) -> Approximate {
        self.solutions
    }

    /// The nodes, as [`Stats::nodes`](crate::Stats::nodes) counts them.
    pub fn nodes(&self) -> Approximate {
        self.nodes
    }

    /// The time on one thread of this machine.
    pub fn seconds(&self) -> Approximate {
        self.seconds
    }

    /// The count itself, where it was finished along the way.
    pub fn exact(&self) -> Option<&Count> {
        self.exact.as_ref()
    }
}
