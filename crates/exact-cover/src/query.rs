//! What all the searches of one question share.

use std::sync::{Arc, Mutex};

use crate::matrix::Matrix;
use crate::problem::Problem;
use crate::settings::Settings;
use crate::task::Task;
use crate::team::Team;
use crate::watch::{Outcome, Watch, lock};
use crate::work::{self, Work};

#[derive(Debug)]
pub(crate) struct Query {
    problem: Problem,
    whole: Mutex<Option<Arc<Matrix>>>,
    /// What the solver forces and forbids. Tasks leave it out.
    pub(crate) base: Task,
    pub(crate) settings: Settings,
    pub(crate) watch: Watch,
    /// The most that one method may spend to show that it is the best.
    pub(crate) longest_trial: Work,
    pub(crate) team: Team,
}

impl Query {
    pub(crate) fn new(problem: Problem, base: Task, settings: Settings, watch: Watch) -> Self {
        Self {
            problem,
            whole: Mutex::new(None),
            base,
            settings,
            watch,
            longest_trial: 500 * work::MILLISECOND,
            team: Team::default(),
        }
    }

    /// The matrix of the whole problem, before any restriction.
    pub(crate) fn whole(&self) -> Outcome<Arc<Matrix>> {
        let mut whole = lock(&self.whole);
        Ok(Arc::clone(match &mut *whole {
            Some(matrix) => matrix,
            empty => empty.insert(Matrix::new(&self.problem, &self.settings, &self.watch)?.into()),
        }))
    }

    /// One job's part of the memory.
    pub(crate) fn memory(&self) -> usize {
        self.settings.memory / self.team.jobs_at_once()
    }
}
