//! A subtree to be searched, with the method for it. It advances in steps of a fraction of a second.

mod choice;
mod cubes;

use std::mem::replace;
use std::ops::ControlFlow;
use std::sync::Arc;

use cubes::CubeMethod;

use super::plan::{Draft, FINISHED_OPENING, opening_budget};
use super::portfolio::Method;
use super::scheduler::{Entrant, Race};
use super::subtree::Subtree;
use super::trial::{PlannedWalk, Trial};
use crate::control::work::as_time;
use crate::control::{Outcome, Work};
use crate::diagram::Diagram;
use crate::engines::{Goal, Query, Step};
use crate::model::{Count, Frontier, OptionId, Snapshot, Task};

enum Stage {
    Undecided,
    /// The first moments on dancing links.
    Opening(Box<Entrant>),
    /// The draft is gone once the planning has begun.
    Planning(Option<Box<Draft>>),
    Racing(Box<Trial>),
    Unstarted(&'static Method),
    /// The engine that was asked for, with no walk beside it.
    Alone(Box<Race>),
    /// Once its work passes the patience, what is left is cut into cubes.
    Running(Box<Entrant>, Work),
    Cubes(CubeMethod),
}

/// A merge may be followed without a whole trial, which another order might have won.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum EarlyChoice {
    Allowed,
    Taken,
    /// The merge outgrew its memory, and the job began again.
    Regretted,
}

pub(crate) struct Job {
    pub(crate) subtree: Subtree,
    stage: Stage,
    goal: Goal,
    /// The goal of the engines that draw no diagram.
    walking: Goal,
    /// How far the opening got, if the job then began again by another method.
    opened: Option<Box<Snapshot>>,
    /// How far merging had come at the end of its last step.
    merged: Option<Arc<Frontier>>,
    early_choice: EarlyChoice,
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
            jobs.iter_mut().for_each(|job| job.early_choice = EarlyChoice::Regretted);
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
        Self::by(Stage::Undecided, subtree, Goal::Count, Goal::Count)
    }

    /// A job that keeps its solutions as a diagram where it does not walk its tree. Where it does,
    /// it counts or lists them.
    pub(crate) fn charting(subtree: Subtree, walking: Goal) -> Self {
        Self::by(Stage::Undecided, subtree, Goal::Chart, walking)
    }

    fn by(stage: Stage, subtree: Subtree, goal: Goal, walking: Goal) -> Self {
        Self {
            subtree,
            stage,
            goal,
            walking,
            opened: None,
            merged: None,
            early_choice: EarlyChoice::Allowed,
        }
    }

    fn part(&self, stage: Stage, subtree: Subtree) -> Self {
        Self::by(stage, subtree, self.goal, self.walking)
    }

    /// A copy, where the job is a cube that has not begun.
    pub(crate) fn fork(&self) -> Option<Self> {
        let Stage::Cubes(method) = self.stage else { return None };
        Some(self.part(Stage::Cubes(method), self.subtree.clone()))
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
        let frontier = match &self.stage {
            _ if self.goal != Goal::Count => None,
            Stage::Opening(entrant) if at_node_limit => entrant.search.frontier(),
            Stage::Running(entrant, _) => entrant.search.frontier(),
            _ => None,
        };
        if let Some(frontier) = frontier {
            return frontier.under(&self.subtree.task);
        } else if let Some(opened) = self.opened.as_deref().filter(|_| at_node_limit) {
            return opened.clone();
        }
        let mut whole = Snapshot::new(Count::ZERO, vec![self.subtree.task.clone()]);
        whole.head_start.0.frontiers.extend(self.merged.clone().map(|frontier| (0, frontier)));
        whole.head_start.0.has_restarted = self.early_choice == EarlyChoice::Regretted;
        whole
    }

    pub(crate) fn fraction(&self) -> f64 {
        match &self.stage {
            Stage::Running(entrant, _) => entrant.search.fraction(),
            Stage::Racing(trial) => trial.fraction(),
            _ => 0.0,
        }
    }

    /// Takes one step. A stopped job keeps its snapshot.
    pub(crate) fn advance(&mut self, query: &Query) -> Advanced {
        self.advance_by(query.tuning().job_step, &mut |_| ControlFlow::Continue(()), query)
    }

    pub(crate) fn advance_by(&mut self, step: Work, sink: Sink<'_>, query: &Query) -> Advanced {
        match &mut self.stage {
            Stage::Undecided | Stage::Unstarted(_) => match self.begin(query)? {
                None if matches!(self.stage, Stage::Opening(_)) => {
                    self.advance_by(step, sink, query)
                }
                begun => Ok(begun),
            },
            Stage::Opening(entrant) => {
                let matrix = Arc::clone(&entrant.request.matrix);
                match entrant.search.run(opening_budget(&matrix, query), &query.monitor)? {
                    Step::Done(count) => {
                        query.monitor.choose(FINISHED_OPENING);
                        let diagram = entrant.search.take_diagram();
                        self.finished_by(count, diagram)
                    }
                    _ => {
                        let worked = entrant.search.work() as f64;
                        query.monitor.trace(|| {
                            format!(
                                "dancing links opened for {}, and did not finish",
                                as_time(worked)
                            )
                        });
                        self.draft(matrix, query)
                    }
                }
            }
            Stage::Planning(draft) => {
                let Some(draft) = draft.take() else { return self.begin(query) };
                let walk = PlannedWalk::from_draft(&self.subtree, *draft, query)?;
                let trial =
                    Trial::new(walk, self.goal, self.early_choice == EarlyChoice::Allowed, query)?;
                self.stage = Stage::Racing(trial.into());
                self.advance_by(step, sink, query)
            }
            Stage::Racing(trial) => {
                let Some(winner) = trial.run(step, query)? else {
                    self.merged = trial.merged();
                    self.subtree.forecast = trial.leader().unwrap_or(self.subtree.forecast);
                    return Ok(None);
                };
                match replace(&mut self.stage, Stage::Undecided) {
                    Stage::Racing(trial) => self.decide(winner, trial.walk, query),
                    _ => Ok(None),
                }
            }
            &mut Stage::Cubes(method) => match self.take_cube(method, query)? {
                None => self.advance_by(step, sink, query),
                result => Ok(result),
            },
            Stage::Running(..) => self.run(step, sink, query),
            Stage::Alone(race) => match race.run_for(step, query)? {
                Some((runner, Step::Done(count))) => {
                    query.monitor.choose(race.description(runner));
                    self.finished(count)
                }
                _ => Ok(None),
            },
        }
    }

    fn run(&mut self, step: Work, sink: Sink<'_>, query: &Query) -> Advanced {
        let Stage::Running(entrant, patience) = &mut self.stage else { return Ok(None) };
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
            Step::GaveUp if self.early_choice == EarlyChoice::Taken => {
                query
                    .monitor
                    .trace(|| "it outgrew the memory, so the trial is run again in full".into());
                (self.stage, self.merged, self.early_choice) =
                    (Stage::Undecided, None, EarlyChoice::Regretted);
                // The order of the input is one of those that race.
                self.subtree = self.subtree.clone().detached();
                return Ok(None);
            }
            _ => {
                let Stage::Running(entrant, _) = &self.stage else { return Ok(None) };
                return self.cut_up(entrant, query).map(Some);
            }
        }
        let Stage::Running(entrant, _) = &self.stage else { return Ok(None) };
        let left = entrant.search.frontier().filter(|left| left.tasks.len() > 1);
        Ok(left.map(|left| self.hand_over(entrant, left, || Stage::Unstarted(entrant.method))))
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
    fn hand_over(&self, entrant: &Entrant, left: Snapshot, stage: impl Fn() -> Stage) -> JobResult {
        let jobs = left.tasks.into_iter().enumerate().map(|(depth, step): (usize, Task)| {
            let forecast = self.subtree.forecast.scaled(0.5_f64.powi(depth as i32 + 1));
            self.part(stage(), self.subtree.below(&entrant.request.matrix, step, forecast))
        });
        let counted = left.counted * &self.subtree.task.weight;
        JobResult { counted, diagram: None, jobs: jobs.rev().collect() }
    }
}
