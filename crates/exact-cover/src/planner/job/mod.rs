//! A subtree to be searched, with the method for it. It advances in steps of a fraction of a second.

mod choice;
mod cubes;

use std::mem::replace;
use std::ops::ControlFlow;
use std::sync::Arc;

use cubes::CubeMethod;

use super::plan::{Draft, FINISHED_OPENING, opening_budget};
use super::scheduler::Entrant;
use super::subtree::Subtree;
use super::trial::{PlannedWalk, Trial};
use crate::control::{Outcome, Work};
use crate::diagram::Diagram;
use crate::engines::{Goal, Query, Start, Step};
use crate::model::{Count, Frontier, OptionId, Snapshot, Task};

enum Method {
    Undecided,
    /// The first moments on dancing links.
    Opening(Box<Entrant>),
    /// The draft is gone once the planning has begun.
    Planning(Option<Box<Draft>>),
    Racing(Box<Trial>),
    Unstarted(Start),
    /// Once its work passes the patience, what is left is cut into cubes.
    Running(Box<Entrant>, Work),
    Cubes(CubeMethod),
}

/// A merge may be followed without a whole trial, which another order might have won.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Haste {
    Allowed,
    Taken,
    /// The merge outgrew its memory, and the job began again.
    Regretted,
}

pub(crate) struct Job {
    pub(crate) subtree: Subtree,
    method: Method,
    goal: Goal,
    /// The goal of the engines that draw no diagram.
    walking: Goal,
    /// How far the opening got, if the job then began again by another method.
    opened: Option<Box<Snapshot>>,
    /// How far merging had come at the end of its last step.
    merged: Option<Arc<Frontier>>,
    haste: Haste,
}

/// What a job comes to: so many solutions, with the task's weight, and those of further jobs.
#[derive(Default)]
pub(crate) struct JobResult {
    pub(crate) counted: Count,
    /// Those solutions without the task's forced options, where they were charted.
    pub(crate) diagram: Option<Diagram>,
    pub(crate) jobs: Vec<Job>,
}

/// `None` if the job goes on.
type Advanced = Outcome<Option<JobResult>>;

/// It is shown each solution that a job lists, with the task's forced options, and may end the step.
pub(crate) type Sink<'a> = &'a mut dyn FnMut(&[OptionId]) -> ControlFlow<()>;

impl From<Snapshot> for JobResult {
    fn from(Snapshot { counted, tasks, head_start, .. }: Snapshot) -> Self {
        let mut jobs: Vec<_> = tasks.into_iter().map(Subtree::new).map(Job::new).collect();
        if head_start.0.has_restarted {
            jobs.iter_mut().for_each(|job| job.haste = Haste::Regretted);
        }
        for (task, frontier) in head_start.0.frontiers {
            jobs[task].merged = Some(frontier);
        }
        Self { counted, diagram: None, jobs }
    }
}

impl Job {
    /// A job that counts.
    pub(crate) fn new(subtree: Subtree) -> Self {
        Self::by(Method::Undecided, subtree, Goal::Count, Goal::Count)
    }

    /// A job that keeps its solutions as a diagram where it does not walk its tree. Where it does,
    /// it counts or lists them.
    pub(crate) fn charting(subtree: Subtree, walking: Goal) -> Self {
        Self::by(Method::Undecided, subtree, Goal::Chart, walking)
    }

    fn by(method: Method, subtree: Subtree, goal: Goal, walking: Goal) -> Self {
        Self { subtree, method, goal, walking, opened: None, merged: None, haste: Haste::Allowed }
    }

    fn part(&self, method: Method, subtree: Subtree) -> Self {
        Self::by(method, subtree, self.goal, self.walking)
    }

    /// A copy, where the job is a cube that has not begun.
    pub(crate) fn fork(&self) -> Option<Self> {
        let Method::Cubes(method) = self.method else { return None };
        Some(self.part(Method::Cubes(method), self.subtree.clone()))
    }

    /// The same job, but one that lists where it walks.
    pub(crate) fn listing_instead(self) -> Self {
        Self { walking: Goal::List, ..self }
    }

    /// What it has counted and what is left.
    ///
    /// Some engines lose their work when they are stopped. Under the same limit on nodes, a resumed
    /// job would stop at the same place for ever, so `at_node_limit` it keeps its opening. Otherwise
    /// that is not worth its many tasks, each of which might merge as much as the whole.
    pub(crate) fn snapshot(&self, at_node_limit: bool) -> Snapshot {
        let frontier = match &self.method {
            _ if self.goal != Goal::Count => None,
            Method::Opening(entrant) if at_node_limit => entrant.search.frontier(),
            Method::Running(entrant, _) => entrant.search.frontier(),
            _ => None,
        };
        if let Some(frontier) = frontier {
            return frontier.under(&self.subtree.task);
        } else if let Some(opened) = self.opened.as_deref().filter(|_| at_node_limit) {
            return opened.clone();
        }
        let mut whole = Snapshot::new(Count::ZERO, vec![self.subtree.task.clone()]);
        whole.head_start.0.frontiers.extend(self.merged.clone().map(|frontier| (0, frontier)));
        whole.head_start.0.has_restarted = self.haste == Haste::Regretted;
        whole
    }

    pub(crate) fn fraction(&self) -> f64 {
        match &self.method {
            Method::Running(entrant, _) => entrant.search.fraction(),
            Method::Racing(trial) => trial.fraction(),
            _ => 0.0,
        }
    }

    /// Takes one step. A stopped job keeps its snapshot.
    pub(crate) fn advance(&mut self, query: &Query) -> Advanced {
        self.advance_by(query.tuning().job_step, &mut |_| ControlFlow::Continue(()), query)
    }

    pub(crate) fn advance_by(&mut self, step: Work, sink: Sink<'_>, query: &Query) -> Advanced {
        match &mut self.method {
            Method::Undecided | Method::Unstarted(_) => match self.begin(query)? {
                None if matches!(self.method, Method::Opening(_)) => {
                    self.advance_by(step, sink, query)
                }
                begun => Ok(begun),
            },
            Method::Opening(entrant) => {
                let matrix = Arc::clone(&entrant.request.matrix);
                match entrant.search.run(opening_budget(&matrix, query), &query.monitor)? {
                    Step::Done(count) => {
                        query.monitor.explain(FINISHED_OPENING);
                        let diagram = entrant.search.take_diagram();
                        self.finished_by(count, diagram)
                    }
                    _ => self.draft(matrix, query),
                }
            }
            Method::Planning(draft) => {
                let Some(draft) = draft.take() else { return self.begin(query) };
                let walk = PlannedWalk::from_draft(&self.subtree, *draft, query)?;
                let trial = Trial::new(walk, self.goal, self.haste == Haste::Allowed, query)?;
                self.method = Method::Racing(trial.into());
                self.advance_by(step, sink, query)
            }
            Method::Racing(trial) => {
                let Some(winner) = trial.run(step, query)? else {
                    self.merged = trial.merged();
                    self.subtree.forecast = trial.leader().unwrap_or(self.subtree.forecast);
                    return Ok(None);
                };
                match replace(&mut self.method, Method::Undecided) {
                    Method::Racing(trial) => self.decide(winner, trial.walk, query),
                    _ => Ok(None),
                }
            }
            &mut Method::Cubes(method) => match self.take_cube(method, query)? {
                None => self.advance_by(step, sink, query),
                result => Ok(result),
            },
            Method::Running(..) => self.run(step, sink, query),
        }
    }

    fn run(&mut self, step: Work, sink: Sink<'_>, query: &Query) -> Advanced {
        let Method::Running(entrant, patience) = &mut self.method else { return Ok(None) };
        let (search, forced) = (&mut entrant.search, &self.subtree.task.forced);
        let (until, mut solution) = (search.work().saturating_add(step), forced.clone());
        let step = loop {
            let (step, mut is_enough) = (search.run_with_helpers(until, query)?, false);
            while entrant.request.goal != Goal::Chart && search.next_solution(&mut solution) {
                is_enough |= sink(&solution).is_break();
                solution.truncate(forced.len());
            }
            if step != Step::Found {
                break step;
            } else if is_enough {
                return Ok(None);
            }
        };
        match step {
            Step::Done(count) => {
                let diagram = search.take_diagram();
                return self.finished_by(count, diagram);
            }
            Step::Paused if search.work() <= *patience => {
                self.merged = search.merged();
                let is_wanted =
                    self.goal == Goal::Count && query.pool.has_idle() && search.splits_well();
                if !is_wanted {
                    return Ok(None);
                }
            }
            Step::GaveUp if self.haste == Haste::Taken => {
                (self.method, self.merged, self.haste) =
                    (Method::Undecided, None, Haste::Regretted);
                // The order of the input is one of those that race.
                self.subtree = self.subtree.clone().detached();
                return Ok(None);
            }
            _ => {
                let Method::Running(entrant, _) = &self.method else { return Ok(None) };
                return self.cut_up(entrant, query).map(Some);
            }
        }
        let Method::Running(entrant, _) = &self.method else { return Ok(None) };
        let left = entrant.search.frontier().filter(|left| left.tasks.len() > 1);
        Ok(left.map(|left| self.hand_over(entrant, left, || Method::Unstarted(entrant.start))))
    }

    fn finished(&self, count: Count) -> Advanced {
        self.finished_by(count, None)
    }

    fn finished_by(&self, count: Count, diagram: Option<Diagram>) -> Advanced {
        let diagram = diagram.filter(|_| !count.is_zero());
        Ok(Some(JobResult {
            counted: count * &self.subtree.task.weight,
            diagram,
            jobs: Vec::new(),
        }))
    }

    /// A job for each task of the frontier that an entrant has `left`.
    fn hand_over(
        &self,
        entrant: &Entrant,
        left: Snapshot,
        method: impl Fn() -> Method,
    ) -> JobResult {
        let jobs = left.tasks.into_iter().enumerate().map(|(depth, step): (usize, Task)| {
            let forecast = self.subtree.forecast.scaled(0.5_f64.powi(depth as i32 + 1));
            self.part(method(), self.subtree.below(&entrant.request.matrix, step, forecast))
        });
        let counted = left.counted * &self.subtree.task.weight;
        JobResult { counted, diagram: None, jobs: jobs.rev().collect() }
    }
}
