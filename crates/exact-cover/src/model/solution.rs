//! One solution.

use std::ops::Deref;

use crate::model::OptionId;

/// The chosen options, in ascending order.
///
/// ```
/// use exact_cover::{OptionId, Problem, Solver};
///
/// let problem = Problem::from_dlx("a b\nb\na")?;
/// let solution = Solver::new(&problem).first()?.ok_or("no solution")?;
/// assert_eq!(*solution, [OptionId::new(0), OptionId::new(1)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Solution(Vec<OptionId>);

impl Solution {
    /// To write another solution in its place, in ascending order.
    pub(crate) fn sorted_options(&mut self) -> &mut Vec<OptionId> {
        &mut self.0
    }
}

/// Sorts the options. It does not check them: [`Problem::check`](crate::Problem::check) does.
impl From<Vec<OptionId>> for Solution {
    fn from(mut options: Vec<OptionId>) -> Self {
        options.sort_unstable();
        Self(options)
    }
}

impl Deref for Solution {
    type Target = [OptionId];

    fn deref(&self) -> &[OptionId] {
        &self.0
    }
}

impl IntoIterator for Solution {
    type Item = OptionId;
    type IntoIter = std::vec::IntoIter<OptionId>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<'a> IntoIterator for &'a Solution {
    type Item = &'a OptionId;
    type IntoIter = std::slice::Iter<'a, OptionId>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}
