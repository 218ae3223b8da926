//! What all the searches of one question share.

use std::sync::{Arc, Mutex};

use crate::control::{Monitor, Outcome, Pool, Settings, Work, lock, work};
use crate::matrix::Matrix;
use crate::model::{Problem, Task};

#[derive(Debug)]
pub(crate) struct Query {
    problem: Problem,
    whole: Mutex<Option<Arc<Matrix>>>,
    /// What the solver forces and forbids. Tasks leave it out.
    pub(crate) base: Task,
    pub(crate) settings: Settings,
    pub(crate) monitor: Monitor,
    /// The most that one method may spend to show that it is the best.
    pub(crate) longest_trial: Work,
    pub(crate) pool: Pool,
}

impl Query {
    pub(crate) fn new(problem: Problem, base: Task, settings: Settings, monitor: Monitor) -> Self {
        Self {
            problem,
            whole: Mutex::new(None),
            base,
            settings,
            monitor,
            longest_trial: 500 * work::MILLISECOND,
            pool: Pool::default(),
        }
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

    /// One job's part of the memory.
    pub(crate) fn memory(&self) -> usize {
        self.settings.memory / self.pool.jobs_at_once()
    }
}
