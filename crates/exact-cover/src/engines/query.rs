//! What all the searches of one question share.

use std::sync::{Arc, Mutex, OnceLock};

use crate::control::work::MILLISECOND as MS;
use crate::control::{Executor, Monitor, Outcome, Settings, Work, lock, tuning};
use crate::matrix::Matrix;
use crate::model::{Advice, Problem, Task};

tuning! {
    /// The most that one engine may spend to show that it is the best.
    longest_trial: Work = 500 * MS, 5 * MS;
    /// An engine that may refute a count, whose probes saw no solution, gets this many longest trials.
    refuting_trials: Work = 20, 2;
}

#[derive(Debug)]
pub(crate) struct Query {
    pub(crate) problem: Problem,
    whole: Mutex<Option<Arc<Matrix>>>,
    /// What the solver forces and forbids. Tasks leave it out.
    pub(crate) base: Task,
    pub(crate) settings: Settings,
    pub(crate) monitor: Monitor,
    /// As in `Tuning`, but an estimate shortens it.
    pub(crate) longest_trial: Work,
    /// What was learned about branching, here or before a count was stored.
    pub(crate) advice: OnceLock<Arc<Advice>>,
    pub(crate) executor: Executor<Self>,
}

impl AsRef<Settings> for Query {
    fn as_ref(&self) -> &Settings {
        &self.settings
    }
}

impl Query {
    pub(crate) fn new(problem: Problem, base: Task, settings: Settings, monitor: Monitor) -> Self {
        let (whole, longest_trial) = (Mutex::new(None), Tuning::of(&settings).longest_trial);
        Self {
            problem,
            whole,
            base,
            settings,
            monitor,
            longest_trial,
            advice: OnceLock::new(),
            executor: Executor::new(),
        }
    }

    /// The same question, for a search whose decisions must not depend on other threads.
    pub(crate) fn fork(&self) -> Self {
        let (problem, base) = (self.problem.clone(), self.base.clone());
        let fork = Self::new(problem, base, self.settings.clone(), self.monitor.fork());
        Self { whole: Mutex::new(lock(&self.whole).clone()), ..fork }
    }

    /// A fork for the jobs of a question that keeps the rest of the memory for what they find.
    pub(crate) fn with_half_the_memory(&self) -> Self {
        let mut fork = self.fork();
        fork.settings.memory /= 2;
        fork
    }

    /// A fork that searches `whole` in place of the problem's own matrix.
    pub(crate) fn with_matrix(&self, whole: Matrix) -> Self {
        Self { whole: Mutex::new(Some(whole.into())), ..self.fork() }
    }

    /// The most that an engine may spend in a trial on showing that there is no solution.
    pub(crate) fn longest_refutation(&self) -> Work {
        let is_shortened = self.longest_trial < Tuning::of(self).longest_trial;
        self.longest_trial * if is_shortened { 1 } else { Tuning::of(self).refuting_trials }
    }

    /// The matrix of the whole problem, before any restriction.
    pub(crate) fn whole(&self) -> Outcome<Arc<Matrix>> {
        let mut whole = lock(&self.whole);
        Ok(Arc::clone(match &mut *whole {
            Some(matrix) => matrix,
            empty => {
                empty.insert(Matrix::new(&self.problem, &self.settings, &self.monitor)?.into())
            }
        }))
    }

    /// One job's part of the memory. Several leave some of it to the allocator, which keeps what
    /// one thread has freed from the others.
    pub(crate) fn memory(&self) -> usize {
        match self.executor.jobs_at_once() {
            1 => self.settings.memory,
            jobs => self.settings.memory / 8 * 5 / jobs,
        }
    }
}
