//! A subtree to be searched, with the method for it. It advances in steps of a fraction of a second.

mod choice;
mod cubes;

use std::sync::Arc;

use cubes::CubeMethod;

use super::plan::{Draft, FINISHED_OPENING, opening_budget};
use super::scheduler::Entrant;
use super::subtree::Subtree;
use crate::control::{Outcome, Work};
use crate::engines::{Query, Start, Step};
use crate::model::{Count, OptionId, Snapshot, Task};

enum Method {
    Undecided,
    /// The first moments on dancing links.
    Opening(Box<Entrant>),
    /// The draft is gone once the planning has begun.
    Planning(Option<Box<Draft>>),
    Unstarted(Start),
    /// Once its work passes the patience, what is left is cut into cubes.
    Running(Box<Entrant>, Work),
    Cubes(CubeMethod),
}

pub(crate) struct Job {
    pub(crate) subtree: Subtree,
    method: Method,
    /// How far the opening got, if the job then began again by another method.
    opened: Option<Box<Snapshot>>,
    /// Whether its last step left solutions for `next_solution`.
    pub(super) has_solutions: bool,
}

/// What a job comes to: so many solutions, with the task's weight, and those of further jobs.
#[derive(Default)]
pub(crate) struct JobResult {
    pub(crate) counted: Count,
    pub(crate) jobs: Vec<Job>,
}

/// `None` if the job goes on.
type Advanced = Outcome<Option<JobResult>>;

impl From<Snapshot> for JobResult {
    fn from(Snapshot { counted, tasks, .. }: Snapshot) -> Self {
        Self { counted, jobs: tasks.into_iter().map(Subtree::new).map(Job::new).collect() }
    }
}

impl Job {
    /// A job that counts.
    pub(crate) fn new(subtree: Subtree) -> Self {
        Self::by(Method::Undecided, subtree)
    }

    fn by(method: Method, subtree: Subtree) -> Self {
        Self { subtree, method, opened: None, has_solutions: false }
    }

    /// A copy, where the job is a cube that has not begun.
    pub(crate) fn fork(&self) -> Option<Self> {
        let Method::Cubes(method) = self.method else { return None };
        Some(Self::by(Method::Cubes(method), self.subtree.clone()))
    }

    /// What it has counted and what is left.
    ///
    /// Some engines lose their work when they are stopped. Under the same limit on nodes, a resumed
    /// job would stop at the same place for ever, so `at_node_limit` it keeps its opening instead.
    pub(crate) fn snapshot(&self, at_node_limit: bool) -> Snapshot {
        if let Method::Opening(entrant) | Method::Running(entrant, _) = &self.method
            && let Some(frontier) = entrant.search.frontier()
        {
            return frontier.under(&self.subtree.task);
        }
        let keeps_opening = at_node_limit || matches!(self.method, Method::Planning(_));
        let opened = self.opened.as_deref().filter(|_| keeps_opening).cloned();
        opened.unwrap_or_else(|| Snapshot::new(Count::ZERO, vec![self.subtree.task.clone()]))
    }

    pub(crate) fn fraction(&self) -> f64 {
        if let Method::Running(entrant, _) = &self.method { entrant.search.fraction() } else { 0.0 }
    }

    pub(super) fn next_solution(&mut self, solution: &mut Vec<OptionId>) -> bool {
        let Method::Running(entrant, _) = &mut self.method else { return false };
        solution.extend_from_slice(&self.subtree.task.forced);
        entrant.search.next_solution(solution)
    }

    /// Takes one step. A stopped job keeps its snapshot.
    pub(crate) fn advance(&mut self, query: &Query) -> Advanced {
        self.advance_by(query.tuning().job_step, query)
    }

    pub(super) fn advance_by(&mut self, step: Work, query: &Query) -> Advanced {
        match &mut self.method {
            Method::Undecided | Method::Unstarted(_) => self.begin(query),
            Method::Opening(entrant) => {
                let matrix = Arc::clone(&entrant.request.matrix);
                match entrant.search.run(opening_budget(&matrix, query), &query.monitor)? {
                    Step::Done(count) => {
                        query.monitor.explain(FINISHED_OPENING);
                        self.finished(count)
                    }
                    _ => self.draft(matrix, query),
                }
            }
            Method::Planning(draft) => match draft.take() {
                Some(draft) => self.decide(*draft, query),
                None => self.begin(query),
            },
            &mut Method::Cubes(method) => self.take_cube(method, step, query),
            Method::Running(entrant, patience) => {
                let search = &mut entrant.search;
                let step = search.run(search.work().saturating_add(step), &query.monitor)?;
                self.has_solutions = step == Step::Found;
                match step {
                    Step::Done(count) => self.finished(count),
                    Step::Found => Ok(None),
                    Step::Paused if search.work() <= *patience => {
                        let is_wanted = query.pool.has_idle() && search.splits_well();
                        let left = is_wanted.then(|| search.frontier()).flatten();
                        let left = left.filter(|left| left.tasks.len() > 1);
                        let method = || Method::Unstarted(entrant.start);
                        Ok(left.map(|left| hand_over(&self.subtree, entrant, left, method)))
                    }
                    _ => cubes::cut_up(&self.subtree, entrant, query).map(Some),
                }
            }
        }
    }

    fn finished(&self, count: Count) -> Advanced {
        Ok(Some(JobResult { counted: count * &self.subtree.task.weight, jobs: Vec::new() }))
    }
}

/// A job for each task of the frontier that an entrant has `left` of a subtree.
fn hand_over(
    subtree: &Subtree,
    entrant: &Entrant,
    left: Snapshot,
    method: impl Fn() -> Method,
) -> JobResult {
    let jobs = left.tasks.into_iter().enumerate().map(|(depth, step): (usize, Task)| {
        let forecast = subtree.forecast.scaled(0.5_f64.powi(depth as i32 + 1));
        Job::by(method(), subtree.below(&entrant.request.matrix, step, forecast))
    });
    JobResult { counted: left.counted * &subtree.task.weight, jobs: jobs.rev().collect() }
}
