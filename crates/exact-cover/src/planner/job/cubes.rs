//! A job that is a cube: it is cut up further, or handed to the kernel.

use std::sync::Arc;

use super::{Advanced, Job, JobResult, Stage};
use crate::control::{Outcome, Work};
use crate::diagram::Diagram;
use crate::engines::bits::{Listing, MERGING, Merger, WALKING, Walker};
use crate::engines::{Conclusion, Counts, Cutting, Goal, Query, Request, lookup};
use crate::matrix::{Matrix, Rule};
use crate::planner::planned_walk::PlannedWalk;
use crate::planner::race::Entrant;
use crate::planner::symmetric::{Walking, symmetric_parts};
use crate::planner::tuning::Tuning;
use crate::planner::{Cube, Subtree};

/// How to search a cube. Its parts inherit this.
#[derive(Clone, Copy)]
pub(super) struct CubeMethod {
    pub(super) rule: Rule,
    /// Subtrees with a forecast under this are merged, not walked.
    pub(super) merge_below: f64,
    /// Whether symmetries may be left. They are not looked for below a cube that had none.
    pub(super) symmetric: bool,
    /// If rows are looked up by colour: the work of the largest cube that is walked whole.
    looks_up: Option<f64>,
}

impl CubeMethod {
    pub(super) fn walk(rule: Rule) -> Self {
        Self { rule, merge_below: 0.0, symmetric: false, looks_up: None }
    }

    pub(super) fn planned(walk: &PlannedWalk, query: &Query) -> Self {
        let tuning = Tuning::of(query);
        let largest = (walk.work() / tuning.looked_up_cubes).min(tuning.long_cube as f64);
        let looks_up = walk.looks_up.then_some(largest);
        Self { symmetric: walk.parts.is_some(), looks_up, ..Self::walk(walk.plan.rule) }
    }
}

impl Job {
    pub(super) fn cubes(&self, method: CubeMethod, parts: Vec<Subtree>) -> JobResult {
        let jobs = parts.into_iter().map(|part| self.part(Stage::Cubes(method), part));
        JobResult { jobs: jobs.collect(), ..JobResult::default() }
    }

    pub(super) fn take_cube(&mut self, mut method: CubeMethod, query: &Query) -> Advanced {
        let (rule, walked) = (method.rule, self.subtree.forecast);
        let Some(matrix) = self.subtree.open(query)?.map(Arc::new) else {
            return Ok(Some(JobResult::default()));
        };
        let symmetric = |matrix, walking| match method.symmetric {
            true => symmetric_parts(&self.subtree, matrix, walking, query),
            false => Ok(None),
        };
        if method.looks_up.is_some() {
            return match symmetric(&matrix, Walking::Lookup)? {
                Some(parts) => Ok(Some(self.cubes(method, parts))),
                None => self.look_up(&matrix, CubeMethod { symmetric: false, ..method }, query),
            };
        }
        let Some(mut cube) = Cube::of(&self.subtree, Arc::clone(&matrix), rule, query)? else {
            return Ok(Some(JobResult::default()));
        };
        if let Some(parts) = symmetric(&cube.matrix, Walking::Kernel(rule))? {
            return Ok(Some(self.cubes(method, parts)));
        }
        method.symmetric = false;
        let merges = cube.kernel.is_some() && walked.work < method.merge_below;
        if !merges && let Some(parts) = cube.parts(&self.subtree, query)? {
            return Ok(Some(self.cubes(method, parts)));
        }
        let goal = if merges { self.goal } else { self.walking };
        let request = Request { rule, walked, ..Request::new(cube.matrix, goal, query) };
        let overrun =
            Tuning::of(query).long_cube.max((walked.work * Tuning::of(query).overrun) as Work);
        self.stage = match cube.kernel {
            // A cube that is not cut has a kernel, or no rows and so just the empty solution.
            None => return self.finished(Conclusion::Charted(Box::new(Diagram::unit()))),
            Some(kernel) if merges => {
                let merger = Box::new(Merger::new(kernel, &request));
                Stage::Counting(Entrant::new(merger, &MERGING, request), Work::MAX)
            }
            Some(kernel) if goal == Goal::Count => Stage::Counting(
                Entrant::new(Box::new(Walker::new(kernel)), &WALKING, request),
                overrun,
            ),
            Some(kernel) => Stage::Listing(Box::new(Listing::new(kernel, request.matrix))),
        };
        Ok(None)
    }

    /// Cuts the cube along the order of its slots, or starts on it. Without slots it goes to the kernel.
    fn look_up(&mut self, matrix: &Arc<Matrix>, method: CubeMethod, query: &Query) -> Advanced {
        let (tuning, is_listed) = (Tuning::of(query), self.walking != Goal::Count);
        let work = method.looks_up.unwrap_or(0.0).max(self.subtree.forecast.work);
        let budget = work / tuning.lookup_planning_share;
        let plan = lookup::Plan::new(matrix, is_listed, budget, 0.0..f64::MAX, query)?;
        let (Some(plan), Some(largest)) = (plan, method.looks_up) else {
            self.stage = Stage::Cubes(CubeMethod { looks_up: None, ..method });
            return Ok(None);
        };
        let forecast = plan.forecast;
        if forecast.work > largest.max(tuning.largest_leaf * forecast.spent as f64) {
            // Symmetry may have left a piece two places, each of which is best started from.
            let shortest = Some(matrix.branch(Rule::default())).filter(|branch| {
                let is_piece = branch.item.is_some_and(|item| !plan.is_slot(item));
                is_piece && branch.rows.len() == 2 && self.subtree.task.forced.is_empty()
            });
            let matrix =
                if shortest.is_some() { Arc::clone(matrix) } else { plan.ordered().into() };
            let branch = shortest.unwrap_or_else(|| matrix.branch(Rule::IN_ORDER));
            let children = vec![forecast.scaled(1.0 / branch.rows.len() as f64); branch.rows.len()];
            let small = tuning.smallest_part * forecast.spent as f64;
            let parts =
                self.subtree.divide(&matrix, &branch, &children, small, tuning.most_children);
            return Ok(Some(self.cubes(method, parts)));
        }
        self.start_looking_up(plan, method.rule, query);
        Ok(None)
    }

    /// If it takes far too long, the kernel goes on by `rule`.
    pub(super) fn start_looking_up(&mut self, plan: lookup::Plan, rule: Rule, query: &Query) {
        let (goal, tuning) = (self.walking, Tuning::of(query));
        let request = Request { rule, ..Request::new(Arc::clone(&plan.matrix), goal, query) };
        let overrun = tuning.long_cube.max((plan.forecast.work * tuning.overrun) as Work);
        let walker = Box::new(lookup::Walker::new(plan, goal, query));
        self.stage = match goal {
            Goal::Count => Stage::Counting(Entrant::new(walker, &lookup::METHOD, request), overrun),
            _ => Stage::Listing(walker),
        };
    }

    /// The jobs that take over from an entrant that has given up or taken too long.
    pub(super) fn cut_up(
        &self,
        entrant: &Entrant<dyn Counts>,
        cutting: Cutting,
        query: &Query,
    ) -> Outcome<JobResult> {
        let Request { ref matrix, rule, walked, .. } = entrant.request;
        let mut method = CubeMethod::walk(rule);
        let left = entrant.search.remainder();
        let is_links = left.is_some();
        if let Some(left) = left.filter(|_| self.goal == Goal::Count) {
            return Ok(self.hand_over(entrant, left, || Stage::Cubes(method)));
        }
        let mut cube = Cube::new(Arc::clone(matrix), rule, query)?;
        let survey = cube.survey(4, 1, query)?;
        // One that was resumed has no forecast.
        let work = if walked.spent > 0 { walked.work } else { survey.total.work };
        let merges = cutting == Cutting::Ruinous;
        method.merge_below = if merges { work / 8.0 } else { 0.0 };
        let parts = cube.divide(&self.subtree, &survey, merges && !is_links, query);
        let method = || if is_links { Stage::Undecided } else { Stage::Cubes(method) };
        let jobs = parts.into_iter().map(|part| self.part(method(), part));
        Ok(JobResult { jobs: jobs.collect(), ..JobResult::default() })
    }
}
