//! What a count can be expected to find and to cost.

use crate::model::Count;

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
    /// Probes do not tell larger figures apart, and give this one with an infinite error.
    pub const LARGEST: f64 = 1e100;

    /// `known` plus the mean of the samples. With no samples, `known` is all there is.
    pub(crate) fn mean(known: f64, samples: impl ExactSizeIterator<Item = f64> + Clone) -> Self {
        let size = samples.len() as f64;
        if size == 0.0 {
            return Self { value: known.min(f64::MAX), error: 0.0 };
        }
        // Clamped so that their squares stay finite.
        let samples = samples.map(|sample| sample.min(Self::LARGEST * size));
        let mean = samples.clone().sum::<f64>() / size;
        let squares = samples.fold(0.0, |sum, sample| sum + (sample - mean).powi(2));
        let error = (squares / size / (size - 1.0).max(1.0)).sqrt();
        let value = (known + mean).min(Self::LARGEST);
        // Samples that all agree have mostly all missed something. So have those of which a few hold
        // most of the sum: larger ones are then still to come.
        let is_measured =
            value < Self::LARGEST && (mean * 1e-9..value / 4.0).contains(&error) && error > 0.0;
        Self { value, error: if is_measured { error } else { f64::INFINITY } }
    }

    /// The best guess.
    pub fn value(self) -> f64 {
        self.value
    }

    /// One standard error. It is infinite where the probes cannot tell: when none of them found a
    /// solution, or they differ so much that it would be over a quarter of the value.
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

#[test]
fn only_samples_that_differ_give_an_error() {
    let mean = |samples: &[f64]| {
        let Approximate { value, error } = Approximate::mean(1.0, samples.iter().copied());
        (value, error)
    };
    assert_eq!(mean(&[]), (1.0, 0.0));
    assert_eq!(mean(&[6.0, 8.0]), (8.0, 1.0));
    assert_eq!(mean(&[0.0, 0.0, 0.0, 8.0]), (3.0, f64::INFINITY));
    assert_eq!(mean(&[0.0, 0.0]), (1.0, f64::INFINITY));
    assert_eq!(mean(&[1e300, 2.0]), (Approximate::LARGEST, f64::INFINITY));
}
