//! A task, together with a quick way to its matrix.

use std::sync::Arc;

use crate::control::{Forecast, Outcome, Work, work};
use crate::engines::Query;
use crate::matrix::{Branch, Matrix};
use crate::model::{Count, Task};
use crate::symmetry::Orbit;

#[derive(Clone, Debug)]
pub(crate) struct Subtree {
    pub(crate) task: Task,
    /// A matrix above it and the way down from there. `None` starts from the whole problem.
    source: Option<(Arc<Matrix>, Task)>,
    pub(crate) forecast: Forecast,
    /// The tasks that it stands for, unless its weight was read from a snapshot.
    pub(crate) orbit: Orbit,
}

impl Subtree {
    pub(crate) fn new(task: Task) -> Self {
        Self { task, source: None, forecast: Forecast::default(), orbit: Orbit::default() }
    }

    /// The same without its quick way.
    pub(crate) fn detached(self) -> Self {
        Self { source: None, ..self }
    }

    /// The memory that its quick way holds on to, together with its siblings.
    pub(crate) fn source_bytes(&self) -> usize {
        self.source.as_ref().map_or(0, |(matrix, _)| 12 * matrix.entries())
    }

    /// `None` where there is plainly no solution.
    pub(crate) fn open(&self, query: &Query) -> Outcome<Option<Matrix>> {
        query.monitor.poll()?;
        let restrict = |matrix: &Matrix, step: &Task| {
            query.monitor.spend(matrix.entries() as Work * work::RESTRICT_ENTRY);
            matrix.restrict(&step.forced, &step.excluded, &query.monitor)
        };
        match &self.source {
            Some((matrix, step)) => restrict(matrix, step),
            None => {
                let mut step = query.base.narrowed(&self.task);
                step.forced.sort_unstable();
                step.forced.dedup();
                restrict(&*query.whole()?, &step)
            }
        }
    }

    /// A part of this subtree, whose matrix is `matrix`.
    pub(crate) fn below(&self, matrix: &Arc<Matrix>, step: Task, forecast: Forecast) -> Self {
        let task = self.task.narrowed(&step);
        Self { task, source: Some((Arc::clone(matrix), step)), forecast, orbit: self.orbit.clone() }
    }

    /// Cuts it along a branch, which must have rows. Children with less work than `small` are
    /// put together where that is possible.
    pub(crate) fn divide(
        &self,
        matrix: &Arc<Matrix>,
        branch: &Branch,
        forecasts: &[Forecast],
        small: f64,
        most_children: usize,
    ) -> Vec<Self> {
        let options = matrix.options_of(&branch.rows);
        let part = |forced, excluded, forecast| {
            self.below(matrix, Task::new(forced, excluded, Count::ONE), forecast)
        };
        let mut parts = Vec::new();
        if !branch.item.is_some_and(|item| matrix.primaries[item].is_plain()) {
            // Only the last children can be described together: as what avoids the first ones.
            let (mut single, mut rest) = (options.len(), Forecast::default());
            while single > most_children
                || single > 1 && rest.work + forecasts[single - 1].work < small
            {
                single -= 1;
                rest += forecasts[single];
            }
            for (place, &option) in options[..single].iter().enumerate() {
                parts.push(part(vec![option], options[..place].to_vec(), forecasts[place]));
            }
            if single < options.len() || branch.item.is_none() {
                parts.push(part(Vec::new(), options[..single].to_vec(), rest));
            }
            return parts;
        }

        let is_wide = options.len() > 8 * most_children;
        let longest = if is_wide { options.len().div_ceil(16) } else { options.len() / 2 };
        let mut start = 0;
        while start < options.len() {
            let (mut end, mut sum) = (start + 1, forecasts[start]);
            while end < options.len().min(start + longest)
                && (is_wide || sum.work + forecasts[end].work < small)
            {
                sum += forecasts[end];
                end += 1;
            }
            parts.push(match options[start..end] {
                [option] => part(vec![option], Vec::new(), sum),
                _ => part(Vec::new(), [&options[..start], &options[end..]].concat(), sum),
            });
            start = end;
        }
        parts
    }
}
