//! Parts of a search, described by the problem's options alone, so that any engine can take them up.

use super::{Count, OptionId};

/// The solutions that hold every forced option and no excluded one.
///
/// ```
/// use exact_cover::{Count, Problem, Solver};
///
/// let solver = Solver::new(&Problem::from_dlx("a b\na\na\nb\nb\nb")?);
/// let mut total = Count::ZERO;
/// for task in solver.split(2)? {
///     total += &solver.clone().within(&task)?.count()?;
/// }
/// assert_eq!(total, 6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Task {
    pub(crate) forced: Vec<OptionId>,
    pub(crate) excluded: Vec<OptionId>,
    pub(crate) weight: Count,
}

impl Task {
    /// A task from its stored parts.
    pub fn new(forced: Vec<OptionId>, excluded: Vec<OptionId>, weight: Count) -> Self {
        Self { forced, excluded, weight }
    }

    pub(crate) fn whole() -> Self {
        Self::new(Vec::new(), Vec::new(), Count::ONE)
    }

    /// The options that every solution of the task holds.
    pub fn forced(&self) -> &[OptionId] {
        &self.forced
    }

    /// The options that no solution of the task holds.
    pub fn excluded(&self) -> &[OptionId] {
        &self.excluded
    }

    /// How often each solution counts. It is above 1 where the task stands for symmetric ones too.
    pub fn weight(&self) -> &Count {
        &self.weight
    }

    /// The part of this task that also meets `inner`, with both weights.
    pub(crate) fn narrowed(&self, inner: &Task) -> Self {
        Self {
            forced: [&self.forced[..], &inner.forced].concat(),
            excluded: [&self.excluded[..], &inner.excluded].concat(),
            weight: self.weight.clone() * &inner.weight,
        }
    }
}

/// What a paused search has counted, and the tasks that hold all its other solutions.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Remainder {
    pub(crate) counted: Count,
    pub(crate) tasks: Vec<Task>,
}
