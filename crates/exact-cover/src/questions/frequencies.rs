//! How many solutions hold each option, from one search.

use std::ops::ControlFlow;
use std::sync::Mutex;

use crate::control::{Outcome, lock};
use crate::engines::Query;
use crate::model::{Count, OptionId};
use crate::planner::{Job, JobResult};

/// The number of solutions, and how many of them hold each option.
///
/// ```
/// use exact_cover::{OptionId, Problem, Solver};
///
/// let frequencies = Solver::new(&Problem::from_dlx("a b\na\na\nb\na b")?).frequencies()?;
/// assert_eq!(*frequencies.total(), 3);
/// assert_eq!(frequencies.by_option()[2], 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frequencies {
    total: Count,
    by_option: Vec<Count>,
}

impl Frequencies {
    /// The number of solutions.
    pub fn total(&self) -> &Count {
        &self.total
    }

    /// For each option in order, the number of solutions that hold it.
    pub fn by_option(&self) -> &[Count] {
        &self.by_option
    }
}

/// The sums so far, which the jobs of a count add to.
pub(super) struct Tally(Mutex<Vec<Count>>);

impl Tally {
    pub(super) fn new(query: &Query) -> Self {
        Self(Mutex::new(vec![Count::ZERO; query.problem.options().len()]))
    }

    /// Takes one step of a job. `listed` has what the job has listed so far, by option.
    pub(super) fn advance(
        &self,
        job: &mut Job,
        listed: &mut Vec<u64>,
        query: &Query,
    ) -> Outcome<Option<JobResult>> {
        let mut note = |solution: &[OptionId]| {
            listed.resize(query.problem.options().len(), 0);
            solution.iter().for_each(|option| listed[option.index()] += 1);
            ControlFlow::Continue(())
        };
        let Some(result) = job.advance_into(&mut note, query)? else {
            return Ok(None);
        };
        let listed = query.problem.options().zip(std::mem::take(listed)).filter(|pair| pair.1 > 0);
        let mut tally: Vec<_> = listed.map(|(option, count)| (option, count.into())).collect();
        if let Some(chart) = &result.chart {
            tally.extend(chart.tally(&query.monitor)?);
            tally.extend(job.subtree.task.forced.iter().map(|&option| (option, chart.total())));
        }
        let (tally, mut sums) = (job.subtree.orbit.spread(tally), lock(&self.0));
        tally.iter().for_each(|(option, count)| sums[option.index()] += count);
        Ok(Some(result))
    }

    pub(super) fn finish(&self, total: Count, query: &Query) -> Frequencies {
        let mut by_option = std::mem::take(&mut *lock(&self.0));
        query.base.forced.iter().for_each(|option| by_option[option.index()] = total.clone());
        Frequencies { total, by_option }
    }
}
