//! A subtree to be counted, with the method for it. It advances in steps of a fraction of a second.

mod choice;

use std::sync::Arc;

use super::cube::Cube;
use super::plan::{Draft, opening_budget};
use super::subtree::Subtree;
use super::symmetric::symmetric_parts;
use crate::control::{Forecast, Outcome, Work, work};
use crate::engines::Query;
use crate::engines::bits::{self, Merger, Stage};
use crate::engines::links::{Search, Turn};
use crate::matrix::{Matrix, Rule};
use crate::model::{Count, Snapshot, Task};

const STEP: Work = 20 * work::MILLISECOND;
/// A cube that takes this many times its forecast, and more than `LONG_CUBE`, is cut up after all.
const OVERRUN: f64 = 16.0;
const LONG_CUBE: Work = 300 * work::MILLISECOND;
/// The parts of a search that learns must learn again, so it is not shared before this.
const LEARNING: Work = 100 * work::MILLISECOND;

/// How to count a cube. Its parts inherit this.
#[derive(Clone, Copy)]
struct Recipe {
    rule: Rule,
    /// Subtrees with a forecast under this are merged, not walked.
    merge_below: f64,
    /// Whether symmetries may be left. They are not looked for below a cube that had none.
    mirror: bool,
}

impl Recipe {
    fn walk(rule: Rule) -> Self {
        Self { rule, merge_below: 0.0, mirror: false }
    }

    fn jobs(self, parts: Vec<Subtree>) -> Option<Harvest> {
        let job = |subtree| Job::by(Method::Cubes(self), subtree);
        Some(Harvest { counted: Count::ZERO, jobs: parts.into_iter().map(job).collect() })
    }
}

enum Method {
    Undecided,
    /// The first moments on dancing links.
    Opening(Box<Search>),
    /// The draft is gone once the planning has begun.
    Planning(Option<Box<Draft>>),
    Links {
        learn: bool,
    },
    /// Once `patience` is spent, what is left goes to the kernel under `rule`.
    Dancing {
        search: Box<Search>,
        patience: Work,
        rule: Rule,
    },
    Cubes(Recipe),
    /// `walked` is the work that is forecast without merging.
    Merging {
        merger: Box<Merger>,
        matrix: Arc<Matrix>,
        rule: Rule,
        walked: f64,
    },
}

pub(crate) struct Job {
    pub(crate) subtree: Subtree,
    method: Method,
    /// How far the opening got, if the job then began again by another method.
    opened: Option<Box<Snapshot>>,
}

/// What a job comes to: so many solutions, with the task's weight, and those of further jobs.
#[derive(Default)]
pub(crate) struct Harvest {
    pub(crate) counted: Count,
    pub(crate) jobs: Vec<Job>,
}

impl From<Snapshot> for Harvest {
    fn from(Snapshot { counted, tasks }: Snapshot) -> Self {
        Self { counted, jobs: tasks.into_iter().map(Job::new).collect() }
    }
}

impl Job {
    pub(crate) fn new(task: Task) -> Self {
        Self::on(Subtree::new(task))
    }

    pub(crate) fn on(subtree: Subtree) -> Self {
        Self::by(Method::Undecided, subtree)
    }

    fn by(method: Method, subtree: Subtree) -> Self {
        Self { subtree, method, opened: None }
    }

    /// A copy, where the job is a cube that has not begun.
    pub(crate) fn fork(&self) -> Option<Self> {
        let Method::Cubes(recipe) = self.method else { return None };
        Some(Self::by(Method::Cubes(recipe), self.subtree.clone()))
    }

    /// What it has counted and what is left.
    pub(crate) fn snapshot(&self) -> Snapshot {
        match (&self.method, &self.opened) {
            (Method::Opening(search) | Method::Dancing { search, .. }, _) => {
                search.frontier().under(&self.subtree.task)
            }
            (Method::Planning(_), Some(opened)) => Snapshot::clone(opened),
            _ => Snapshot::new(Count::ZERO, vec![self.subtree.task.clone()]),
        }
    }

    /// The kernel cannot be stopped halfway and keep its work. Under the same limit on nodes, a
    /// resumed job would be stopped at the same place for ever, so it keeps its opening instead.
    pub(crate) fn snapshot_at_node_limit(&self) -> Snapshot {
        match (&self.method, &self.opened) {
            (Method::Cubes(_) | Method::Merging { .. }, Some(opened)) => Snapshot::clone(opened),
            _ => self.snapshot(),
        }
    }

    pub(crate) fn fraction(&self) -> f64 {
        match &self.method {
            Method::Dancing { search, .. } => search.fraction(),
            Method::Merging { merger, matrix, .. } => {
                (merger.depth() as f64 / matrix.depth()).min(0.9)
            }
            _ => 0.0,
        }
    }

    /// Takes one step, and returns `None` if the job goes on. A stopped job keeps its snapshot.
    pub(crate) fn advance(&mut self, query: &Query) -> Outcome<Option<Harvest>> {
        let monitor = &query.monitor;
        match &mut self.method {
            Method::Undecided | Method::Links { .. } => self.begin(query),
            Method::Opening(search) => {
                let matrix = Arc::clone(search.matrix());
                match search.run(opening_budget(&matrix, query), monitor)? {
                    Turn::Done(answer) => Ok(self.finished(answer.count)),
                    _ => self.draft(matrix, query),
                }
            }
            Method::Planning(draft) => match draft.take() {
                Some(draft) => self.decide(*draft, query),
                None => self.begin(query),
            },
            Method::Dancing { search, patience, rule } => {
                if let Turn::Done(answer) = search.run(search.work() + STEP, monitor)? {
                    return Ok(self.finished(answer.count));
                }
                let (rule, learn) = (*rule, search.learns());
                let gives_up = search.work() > *patience;
                let loses_little = !search.shares_much() && (!learn || search.work() > LEARNING);
                let is_wanted = query.pool.has_idle() && loses_little;
                if !gives_up && !is_wanted {
                    return Ok(None);
                }
                let left = search.frontier();
                if left.tasks.len() < 2 && !gives_up {
                    return Ok(None);
                }
                let forecast = self.subtree.forecast;
                let jobs = left.tasks.into_iter().enumerate().map(|(depth, step)| {
                    let method = match gives_up {
                        true => Method::Cubes(Recipe::walk(rule)),
                        false => Method::Links { learn },
                    };
                    let forecast = forecast.scaled(0.5_f64.powi(depth as i32 + 1));
                    Job::by(method, self.subtree.below(search.matrix(), step, forecast))
                });
                let jobs = jobs.rev().collect();
                Ok(Some(Harvest { counted: left.counted * &self.subtree.task.weight, jobs }))
            }
            &mut Method::Cubes(recipe) => self.take_cube(recipe, query),
            Method::Merging { merger, matrix, rule, walked } => {
                match merger.run(merger.work() + STEP, monitor)? {
                    Stage::Done(count) => Ok(self.finished(count)),
                    Stage::OutOfWork => Ok(None),
                    Stage::TooWide => {
                        let pays = merger.gain() > 4.0;
                        let (rule, merge_below) = (*rule, if pays { *walked / 8.0 } else { 0.0 });
                        let mut cube = Cube::new(Arc::clone(matrix), rule, query)?;
                        let survey = cube.survey(1, 0, query)?;
                        let recipe = Recipe { merge_below, ..Recipe::walk(rule) };
                        Ok(recipe.jobs(cube.divide(&self.subtree, &survey, true)))
                    }
                }
            }
        }
    }

    fn finished(&self, count: Count) -> Option<Harvest> {
        Some(Harvest { counted: count * &self.subtree.task.weight, jobs: Vec::new() })
    }

    fn take_cube(&mut self, mut recipe: Recipe, query: &Query) -> Outcome<Option<Harvest>> {
        let rule = recipe.rule;
        let Some(mut cube) = Cube::open(&self.subtree, rule, query)? else {
            return Ok(Some(Harvest::default()));
        };
        if recipe.mirror
            && let Some(parts) = symmetric_parts(&self.subtree, &cube.matrix, rule, query)?
        {
            return Ok(recipe.jobs(parts));
        }
        recipe.mirror = false;
        let Forecast { work: walked, .. } = self.subtree.forecast;
        if let Some(kernel) = cube.kernel.take_if(|_| walked < recipe.merge_below) {
            let merger = Box::new(Merger::new(kernel, query.memory()));
            self.method = Method::Merging { merger, matrix: cube.matrix, rule, walked };
            return self.advance(query);
        }
        if let Some(parts) = cube.parts(&self.subtree, query)? {
            return Ok(recipe.jobs(parts));
        }
        let until = LONG_CUBE.max((walked * OVERRUN) as Work);
        if let Some(kernel) = &mut cube.kernel
            && let Some(count) = bits::count(kernel, until, &query.monitor)?
        {
            return Ok(self.finished(count.into()));
        }
        let survey = cube.survey(4, 1, query)?;
        Ok(recipe.jobs(cube.divide(&self.subtree, &survey, false)))
    }
}
