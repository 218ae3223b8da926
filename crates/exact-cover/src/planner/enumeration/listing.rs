//! Lists the solutions of some rows of a matrix, and offers each to the objective.

use std::sync::Arc;

use crate::control::{Outcome, Work};
use crate::engines::{Goal, Objective, Query, Request, Step};
use crate::matrix::Matrix;
use crate::model::Task;
use crate::planner::finding::{Finding, WALK_RUNNER};
use crate::planner::race::Race;

pub(super) struct Listing {
    pub(super) matrix: Arc<Matrix>,
    pub(super) objective: Arc<Objective>,
    pub(super) query: Query,
    race: Option<Race<Finding>>,
    /// The runner that last had solutions, and whether they are its last.
    source: Option<(usize, bool)>,
    /// What probes expect of walking the whole tree.
    pub(super) expected: f64,
    /// The solutions of the part so far.
    pub(super) listed: u64,
    pub(super) work: Work,
}

impl Listing {
    pub(super) fn new(request: &Request, query: &Query) -> Option<Self> {
        let (matrix, objective) = (Arc::clone(&request.matrix), request.objective.clone()?);
        let mut query = query.fork();
        query.monitor.is_inner = true;
        (query.base, query.settings.threads, query.settings.memory) =
            (Task::whole(), 1, request.memory);
        Some(Self {
            matrix,
            objective,
            query,
            race: None,
            source: None,
            expected: f64::MAX,
            listed: 0,
            work: 0,
        })
    }

    /// Starts again, on a part of the matrix.
    pub(super) fn open(&mut self, part: Matrix) -> Outcome<()> {
        self.work += 10 * (part.entries() + self.matrix.rows.len()) as Work;
        self.query = self.query.with_matrix(part);
        self.race = Some(Race::for_solutions(Goal::List, &self.query)?);
        (self.source, self.expected, self.listed) = (None, f64::MAX, 0);
        self.work += self.query.monitor.spent();
        Ok(())
    }

    /// Whether the list has ended.
    pub(super) fn list(&mut self, until: Work) -> Outcome<bool> {
        let Some(race) = self.race.as_mut().filter(|race| race.is_open()) else { return Ok(true) };
        let (mut options, mut rows) = (Vec::new(), Vec::new());
        while self.work < until {
            let spent = self.query.monitor.spent();
            options.clear();
            let search = self.source.and_then(|(runner, _)| race.search(runner));
            if search.is_some_and(|search| search.next_solution(&mut options)) {
                rows.clear();
                rows.extend(
                    options.iter().filter_map(|&option| Some(self.matrix.row_of(option)? as u32)),
                );
                self.objective.offer(&rows);
                self.listed += 1;
                self.work += 200 + 60 * rows.len() as Work;
                continue;
            } else if self.source.is_some_and(|(_, is_last)| is_last) {
                return Ok(true);
            }
            let result = race.run(until - self.work, &self.query)?;
            self.source = result.map(|(runner, step)| (runner, matches!(step, Step::Done(_))));
            self.work += self.query.monitor.spent() - spent + 100;
            self.work = if self.source.is_none() { self.work.max(until) } else { self.work };
        }
        if let Some(walk) = race.search(WALK_RUNNER) {
            self.expected = walk.claim().expected;
        }
        Ok(false)
    }
}
