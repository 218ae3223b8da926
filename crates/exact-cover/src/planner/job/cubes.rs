//! A job that is a cube: it is cut up further, or handed to the kernel.

use std::sync::Arc;

use super::{Advanced, Job, JobResult, Method, hand_over};
use crate::control::{Outcome, Work};
use crate::engines::bits::{self, Listing, Merger, Walker};
use crate::engines::{Goal, Query, Request, Search};
use crate::matrix::Rule;
use crate::model::Count;
use crate::planner::{Cube, Subtree, scheduler::Entrant, symmetric::symmetric_parts};

/// How to search a cube. Its parts inherit this.
#[derive(Clone, Copy)]
pub(super) struct CubeMethod {
    pub(super) goal: Goal,
    pub(super) rule: Rule,
    /// Subtrees with a forecast under this are merged, not walked.
    pub(super) merge_below: f64,
    /// Whether symmetries may be left. They are not looked for below a cube that had none.
    pub(super) symmetric: bool,
}

impl CubeMethod {
    pub(super) fn walk(goal: Goal, rule: Rule) -> Self {
        Self { goal, rule, merge_below: 0.0, symmetric: false }
    }

    pub(super) fn jobs(self, parts: Vec<Subtree>) -> JobResult {
        let job = |subtree| Job::by(Method::Cubes(self), subtree);
        JobResult { counted: Count::ZERO, jobs: parts.into_iter().map(job).collect() }
    }
}

impl Job {
    pub(super) fn take_cube(
        &mut self,
        mut method: CubeMethod,
        step: Work,
        query: &Query,
    ) -> Advanced {
        let (CubeMethod { goal, rule, .. }, walked) = (method, self.subtree.forecast);
        let Some(mut cube) = Cube::open(&self.subtree, rule, query)? else {
            return self.finished(Count::ZERO);
        };
        if method.symmetric
            && let Some(parts) = symmetric_parts(&self.subtree, &cube.matrix, rule, query)?
        {
            return Ok(Some(method.jobs(parts)));
        }
        method.symmetric = false;
        let merges = cube.kernel.is_some() && walked.work < method.merge_below;
        if !merges && let Some(parts) = cube.parts(&self.subtree, query)? {
            return Ok(Some(method.jobs(parts)));
        }
        // A cube that is not cut has a kernel, or no rows and so just the empty solution.
        let Some(kernel) = cube.kernel else { return self.finished(Count::ONE) };
        let request = Request { rule, walked, ..Request::new(cube.matrix, goal, query) };
        let overrun = query.tuning().long_cube.max((walked.work * query.tuning().overrun) as Work);
        let (search, patience, step): (Box<dyn Search>, _, _) = match goal {
            _ if merges => (Box::new(Merger::new(kernel, &request)), Work::MAX, step),
            Goal::Count => (Box::new(Walker::new(kernel)), overrun, overrun),
            _ => (Box::new(Listing::new(kernel, Arc::clone(&request.matrix))), Work::MAX, step),
        };
        self.method =
            Method::Running(Entrant::new(search, bits::merging, request).into(), patience);
        self.advance_by(step, query)
    }
}

/// The cubes that take over from an entrant that has given up or taken too long.
pub(super) fn cut_up(subtree: &Subtree, entrant: &Entrant, query: &Query) -> Outcome<JobResult> {
    let Request { ref matrix, goal, rule, walked, .. } = entrant.request;
    let mut method = CubeMethod::walk(goal, rule);
    if let Some(left) = entrant.search.frontier() {
        return Ok(hand_over(subtree, entrant, left, || Method::Cubes(method)));
    }
    let merges = entrant.search.reuses_much();
    method.merge_below = if merges { walked.work / 8.0 } else { 0.0 };
    let mut cube = Cube::new(Arc::clone(matrix), rule, query)?;
    let survey = cube.survey(4, 1, query)?;
    Ok(method.jobs(cube.divide(subtree, &survey, merges, query)))
}
