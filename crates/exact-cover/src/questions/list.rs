//! Lists solutions from a race of engines, and checks each against the problem.
//!
//! While several are in the race, the solutions that were shown are remembered, so that none is
//! shown twice. Once they are many, one engine goes on alone.

use foldhash::HashMap;

use super::shuffle::shuffle;
use super::tuning::Tuning;
use crate::control::{Outcome, Stopped};
use crate::engines::{Goal, Query, Step};
use crate::model::{Checker, OptionId};
use crate::planner::{Finding, Race, WALK_RUNNER};

pub(crate) struct Lister {
    query: Query,
    goal: Goal,
    checker: Checker,
    /// What the query's options were before a seed shuffled them.
    origins: Vec<OptionId>,
    /// `None` until the first solution is asked for.
    race: Option<Race<Finding>>,
    /// The runner that last had solutions.
    source: Option<usize>,
    /// The number of solutions, once an engine is done. The list ends with that engine's.
    total: Option<f64>,
    shown: Shown,
    solution: Vec<OptionId>,
    found: u64,
    is_over: bool,
}

#[derive(Default)]
struct Shown {
    /// Each with a bit for each runner that has come to it.
    solutions: HashMap<Vec<OptionId>, u64>,
    /// Their options, with an allowance for the table.
    size: usize,
    /// How many solutions each runner has come to.
    finds: [u64; 16],
}

impl Lister {
    pub(crate) fn new(query: Query, goal: Goal) -> Self {
        let (origins, race, source, total, shown, solution, found, is_over) = Default::default();
        let checker = Checker::new(&query.problem);
        Self { query, goal, checker, origins, race, source, total, shown, solution, found, is_over }
    }

    /// The next solution, in ascending order. After `None` or an error there is no other.
    pub(crate) fn next(&mut self) -> Result<Option<&[OptionId]>, Stopped> {
        if self.is_over {
            return Ok(None);
        }
        let outcome = self.find();
        if outcome == Ok(true) {
            self.found += 1;
            self.checker.confirm(&self.solution);
            return Ok(Some(&self.solution));
        }
        (self.is_over, self.race) = (true, None);
        outcome.map_err(|reason| Stopped::new(reason, self.found.into()))?;
        self.query.monitor.finish(&self.found.into());
        Ok(None)
    }

    fn find(&mut self) -> Outcome<bool> {
        let Self { query, source, shown, solution, .. } = self;
        let race = match &mut self.race {
            Some(race) => race,
            empty => {
                self.origins = shuffle(query);
                empty.insert(Race::for_solutions(self.goal, query)?)
            }
        };
        loop {
            query.monitor.poll()?;
            solution.clone_from(&query.base.forced);
            let search = source.and_then(|runner| race.search(runner));
            if !search.is_some_and(|search| search.next_solution(solution)) {
                query.monitor.publish(0.0, &self.found.into());
                let next = if self.total.is_some() { None } else { race.next(query)? };
                let Some((runner, step)) = next else { return Ok(false) };
                if source.replace(runner) != Some(runner) && race.is_contested() {
                    race.trace_standings(query);
                    query.monitor.choose(race.description(runner));
                }
                if let Step::Done(conclusion) = step {
                    self.total = Some(conclusion.count().to_f64());
                    shown.keep_only(race, source);
                }
                continue;
            }
            if self.found % 1024 == 1023 {
                let fraction = self.total.map_or(0.0, |total| self.found as f64 / total);
                query.monitor.publish(fraction, &self.found.into());
            }
            if !self.origins.is_empty() {
                solution.iter_mut().for_each(|option| *option = self.origins[option.index()]);
            }
            solution.sort_unstable();
            let is_new = match *source {
                Some(runner) if race.is_contested() => {
                    let is_new = shown.insert(solution, runner);
                    shown.thin_out(race, source, query);
                    is_new
                }
                _ => shown.solutions.is_empty() || shown.solutions.remove(solution).is_none(),
            };
            if is_new {
                return Ok(true);
            }
        }
    }
}

impl Shown {
    fn insert(&mut self, solution: &[OptionId], runner: usize) -> bool {
        let runners = self.solutions.entry(solution.to_vec()).or_default();
        let is_new = std::mem::replace(runners, *runners | 1 << runner) == 0;
        self.finds[runner] += 1;
        self.size += if is_new { solution.len() + 16 } else { 0 };
        is_new
    }

    /// Ends the race, or a part of it, before the solutions take too much memory.
    fn thin_out(&mut self, race: &mut Race<Finding>, source: &mut Option<usize>, query: &Query) {
        let (tuning, Some(runner)) = (Tuning::of(query), *source) else { return };
        let is_full = self.size > tuning.most_remembered_options.min(query.memory() / 16);
        // No engine lists faster than the walk, once that is among solutions.
        let has_won = runner == WALK_RUNNER
            && self.size > tuning.remembered_options
            && self.finds.iter().all(|&finds| finds <= self.finds[runner]);
        if self.solutions.len() > 2 && (is_full || has_won) {
            match race.entrant(runner).is_some_and(|entrant| entrant.method.is_complete) {
                true => self.keep_only(race, source),
                false => race.retire(runner),
            }
        }
    }

    /// Leaves the source alone in the race, and remembers only what it has yet to come to.
    fn keep_only(&mut self, race: &mut Race<Finding>, source: &mut Option<usize>) {
        if race.is_contested()
            && let Some(runner) = source.replace(0)
        {
            race.keep_only(runner);
            self.solutions.retain(|_, runners| *runners >> runner & 1 == 0);
        }
    }
}
