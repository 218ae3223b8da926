//! Looks for the cheapest solutions by listing them all. To a race it is one method.
//!
//! It finds the first solution where that is the hard part, refutes what has none, and wins where
//! solutions are few. It starts again whenever reduced costs have ruled out many more rows.

use std::sync::Arc;

use super::finding::{Finding, WALK_RUNNER};
use super::race::Race;
use super::tuning::Tuning;
use crate::control::{Engine, Outcome, Work};
use crate::engines::{
    Conclusion, Goal, LEAST_SHARE, MemoryUse, Method, Objective, Optimises, Prices, Query, Request,
    Search, Started, Step, Turn,
};
use crate::matrix::Matrix;
use crate::model::Task;

pub(super) const METHOD: Method = Method {
    optimise: Some(start),
    ..Method::new(Engine::Auto, "listing what the bounds leave", MemoryUse::Large)
};

struct Enumeration {
    matrix: Arc<Matrix>,
    objective: Arc<Objective>,
    query: Query,
    race: Option<Race<Finding>>,
    /// The rows that the race has, and the cutoff and bound at which they were last counted.
    rows: usize,
    reviewed: (i64, i64),
    /// The runner that last had solutions, and whether they are its last.
    source: Option<(usize, bool)>,
    /// What probes expect of walking the whole tree.
    expected: f64,
    has_solution: bool,
    work: Work,
}

fn start(request: &Request, query: &Query) -> Started<dyn Optimises> {
    let Some(objective) = request.objective.clone() else { return Ok(None) };
    let mut query = query.fork();
    query.monitor.is_inner = true;
    (query.base, query.settings.threads, query.settings.memory) =
        (Task::whole(), 1, request.memory);
    let (matrix, (race, reviewed, source, has_solution, work)) =
        (Arc::clone(&request.matrix), Default::default());
    let (rows, expected) = (usize::MAX, f64::MAX);
    Ok(Some(Box::new(Enumeration {
        matrix,
        objective,
        query,
        race,
        rows,
        reviewed,
        source,
        expected,
        has_solution,
        work,
    })))
}

impl Enumeration {
    fn review(&mut self) -> Outcome<()> {
        let (cutoff, proof) = (self.objective.cutoff(), self.objective.proof());
        let standing = (cutoff, proof.as_ref().map_or(i64::MIN, |proof| proof.bound()));
        if std::mem::replace(&mut self.reviewed, standing) == standing && self.race.is_some() {
            return Ok(());
        }
        let is_live =
            |row: usize| proof.as_ref().is_none_or(|proof| proof.bounds_by(row)[1] < cutoff);
        let rows = (0..self.matrix.rows.len()).filter(|&row| is_live(row)).count();
        self.work += 5 * self.matrix.rows.len() as Work;
        if rows < self.rows - self.rows / 4 {
            self.query = self.query.with_matrix(self.matrix.with_rows(is_live));
            self.race = Some(Race::for_solutions(Goal::List, &self.query)?);
            (self.rows, self.source, self.expected) = (rows, None, f64::MAX);
            self.work += self.query.monitor.spent() + 10 * self.matrix.entries() as Work;
        }
        Ok(())
    }

    /// Whether the list has ended.
    fn list(&mut self, until: Work) -> Outcome<bool> {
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

impl Search for Enumeration {
    fn run(&mut self, Turn { until, monitor, .. }: Turn<'_>) -> Outcome<Step> {
        monitor.poll()?;
        self.review()?;
        if self.list(until.max(self.work + 1))? {
            self.objective.raise_bound(Prices::BEYOND);
        }
        self.has_solution = self.objective.best().is_some();
        Ok(if self.objective.is_proved() { Step::Done(Conclusion::Optimal) } else { Step::Paused })
    }

    fn work(&self) -> Work {
        self.work
    }

    fn describe(&self) -> &str {
        "listing: every solution that the bounds left"
    }
}

impl Optimises for Enumeration {
    fn share(&self) -> f64 {
        let tuning = Tuning::of(&self.query);
        let nearness = (tuning.listing_reach as f64 / self.expected).sqrt().min(2.0);
        nearness.max(if self.has_solution { LEAST_SHARE } else { tuning.seeking_share })
    }
}
