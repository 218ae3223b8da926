//! A subtree to be searched, with the method for it. It advances in steps of a fraction of a second.

mod choice;
mod counting;
mod cubes;
mod opening;

use std::ops::ControlFlow;
use std::sync::Arc;

use cubes::CubeMethod;
use opening::Looks;

use super::counting::Trial;
use super::plan::Draft;
use super::planned_walk::PlannedWalk;
use super::portfolio::decline;
use super::race::Entrant;
use super::snapshot::Snapshot;
use super::subtree::Subtree;
use super::tuning::Tuning;
use crate::control::{Outcome, Work};
use crate::diagram::Chart;
use crate::engines::{Conclusion, Counts, Finds, Goal, Method, Query, Request, State, Step, Turn};
use crate::model::{Count, OptionId};

enum Stage {
    Undecided,
    /// The first moments on dancing links.
    Opening(Entrant<dyn Counts>),
    /// The draft is gone once the planning has begun.
    Planning(Option<Box<Draft>>),
    /// There is no walk if an engine is to run by itself.
    Trial(Trial, Option<Box<PlannedWalk>>),
    Unstarted(&'static Method),
    /// Once its work passes the patience, what is left is cut into cubes.
    Counting(Entrant<dyn Counts>, Work),
    Listing(Box<dyn Finds>),
    Cubes(CubeMethod),
}

/// A runner may be followed without a whole trial, which another order might have won.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum EarlyChoice {
    Allowed,
    Taken,
    /// It outgrew its memory, and the job began again.
    Regretted,
}

pub(crate) struct Job {
    pub(crate) subtree: Subtree,
    stage: Stage,
    goal: Goal,
    /// The goal of the engines that keep no chart.
    walking: Goal,
    /// How far the opening got, if the job then began again by another method.
    opened: Option<Box<Snapshot>>,
    /// What an engine had saved at the end of its last step, or before the count was stored.
    pub(crate) state: Option<Arc<dyn State>>,
    /// The part of it that seemed to be done then.
    pub(crate) fraction: f64,
    /// Whether it is a part of a count that has outgrown the memory. Two at once would each have less, and
    /// be cut again. So it runs alone, and the other threads help it.
    pub(crate) runs_alone: bool,
    early_choice: EarlyChoice,
    looks: Looks,
}

/// What a job comes to: so many solutions, with the task's weight, and those of further jobs.
#[derive(Default)]
pub(crate) struct JobResult {
    pub(crate) counted: Count,
    /// Those solutions without the task's forced options, where they were charted.
    pub(crate) chart: Option<Box<dyn Chart>>,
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
        // Tables have other tasks beside them only if they were conditioned.
        let runs_alone = head_start.0.states.iter().any(|(_, state)| state.method().needs_no_plan);
        jobs.iter_mut().for_each(|job| job.runs_alone = runs_alone);
        for (task, state) in head_start.0.states {
            jobs[task].state = Some(state);
        }
        Self { counted, chart: None, jobs }
    }
}

impl Job {
    /// A job that counts.
    pub(crate) fn new(subtree: Subtree) -> Self {
        Self::by(Stage::Undecided, subtree, Goal::Count, Goal::Count)
    }

    /// A job that keeps its solutions as a chart where it does not walk its tree. Where it does,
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
            state: None,
            fraction: 0.0,
            runs_alone: false,
            early_choice: EarlyChoice::Allowed,
            looks: Looks::None,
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
        let left = match &self.stage {
            _ if self.goal != Goal::Count => None,
            Stage::Opening(entrant) if at_node_limit => entrant.search.remainder(),
            Stage::Counting(entrant, _) => entrant.search.remainder(),
            _ => None,
        };
        if let Some(left) = left {
            return Snapshot::under(&self.subtree.task, &left);
        } else if let Some(opened) = self.opened.as_deref().filter(|_| at_node_limit) {
            return opened.clone();
        }
        let mut whole = Snapshot::new(Count::ZERO, vec![self.subtree.task.clone()]);
        whole.head_start.0.states.extend(self.state.clone().map(|state| (0, state)));
        whole.head_start.0.has_restarted = self.early_choice == EarlyChoice::Regretted;
        whole
    }

    /// Takes one step. A stopped job keeps its snapshot.
    pub(crate) fn advance(&mut self, query: &Query) -> Advanced {
        self.advance_into(&mut |_| ControlFlow::Continue(()), query)
    }

    pub(crate) fn advance_into(&mut self, sink: Sink<'_>, query: &Query) -> Advanced {
        self.advance_by(Tuning::of(query).job_step, sink, query)
    }

    pub(crate) fn advance_by(&mut self, step: Work, sink: Sink<'_>, query: &Query) -> Advanced {
        match &mut self.stage {
            Stage::Undecided | Stage::Unstarted(_) => match self.begin(query)? {
                None if matches!(self.stage, Stage::Opening(_)) => {
                    self.advance_by(step, sink, query)
                }
                begun => Ok(begun),
            },
            Stage::Opening(_) => self.open(query),
            Stage::Planning(draft) => {
                let Some(draft) = draft.take() else { return self.begin(query) };
                let walk = PlannedWalk::from_draft(&self.subtree, *draft, query)?;
                let request =
                    Request { state: self.state.clone(), ..walk.plan.request(self.goal, query) };
                let trial =
                    Trial::new(&walk, request, self.early_choice == EarlyChoice::Allowed, query)?;
                self.stage = Stage::Trial(trial, Some(walk.into()));
                self.advance_by(step, sink, query)
            }
            Stage::Trial(trial, walk) => {
                let Some(winner) = trial.run(step, query)? else {
                    (self.state, self.fraction) =
                        (trial.save().or(self.state.take()), trial.fraction());
                    self.subtree.forecast =
                        trial.leader().map_or(self.subtree.forecast, |leader| leader.1);
                    return Ok(None);
                };
                let walk = walk.take();
                (self.stage, self.fraction) = (Stage::Undecided, 0.0);
                self.decide(winner, walk.map(|walk| *walk), query)
            }
            &mut Stage::Cubes(method) => match self.take_cube(method, query)? {
                None => self.advance_by(step, sink, query),
                result => Ok(result),
            },
            Stage::Counting(..) => self.count(step, query),
            Stage::Listing(search) => {
                match list(&mut **search, &self.subtree.task.forced, step, sink, query)? {
                    Some(conclusion) => self.finished(conclusion),
                    None => Ok(None),
                }
            }
        }
    }

    fn finished(&self, conclusion: Conclusion) -> Advanced {
        let counted = conclusion.count() * &self.subtree.task.weight;
        let chart = match conclusion {
            Conclusion::Charted(chart) if !counted.is_zero() => Some(chart),
            _ => None,
        };
        Ok(Some(JobResult { counted, chart, jobs: Vec::new() }))
    }
}

/// Shows the sink the solutions of about this much work. Returns the conclusion, once there is one.
fn list(
    search: &mut dyn Finds,
    forced: &[OptionId],
    work: Work,
    sink: Sink<'_>,
    query: &Query,
) -> Outcome<Option<Conclusion>> {
    let (turn, mut solution) =
        (Turn::alone(search.work().saturating_add(work), query), forced.to_vec());
    loop {
        let (step, mut is_enough) = (search.run(turn)?, false);
        while search.next_solution(&mut solution) {
            is_enough |= sink(&solution).is_break();
            solution.truncate(forced.len());
        }
        match step {
            Step::Done(conclusion) => return Ok(Some(conclusion)),
            Step::GaveUp => return Err(decline(query, "it gave up in the middle of a list")),
            Step::Found if !is_enough => {}
            Step::Found | Step::Paused => return Ok(None),
        }
    }
}
