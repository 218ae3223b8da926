//! Lists solutions from a race of engines.
//!
//! While several are in the race, the solutions that were shown are remembered, so that none is
//! shown twice. Once they are many, the engine that found the last goes on alone.

use foldhash::HashMap;

use crate::control::{Outcome, Stopped};
use crate::engines::{Goal, Query, Step};
use crate::model::OptionId;
use crate::planner::{Race, race_for_solutions};

pub(crate) struct Lister {
    query: Query,
    goal: Goal,
    /// `None` until the first solution is asked for.
    race: Option<Race>,
    /// The lane that last had solutions.
    source: Option<usize>,
    /// The number of solutions, once an engine is done. The list ends with that engine's.
    total: Option<f64>,
    /// Each with a bit for each lane that has come to it.
    shown: HashMap<Vec<OptionId>, u64>,
    solution: Vec<OptionId>,
    found: u64,
    is_over: bool,
}

impl Lister {
    pub(crate) fn new(query: Query, goal: Goal) -> Self {
        let (race, source, total, shown, solution, found, is_over) = Default::default();
        Self { query, goal, race, source, total, shown, solution, found, is_over }
    }

    /// The next solution, in ascending order. After `None` or an error there is no other.
    pub(crate) fn next(&mut self) -> Result<Option<&[OptionId]>, Stopped> {
        if self.is_over {
            return Ok(None);
        }
        let outcome = self.find();
        if outcome == Ok(true) {
            self.found += 1;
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
            empty => empty.insert(race_for_solutions(self.goal, query)?),
        };
        loop {
            query.monitor.poll()?;
            solution.clone_from(&query.base.forced);
            let search = source.and_then(|lane| race.search(lane));
            if !search.is_some_and(|search| search.next_solution(solution)) {
                query.monitor.publish(0.0, &self.found.into());
                let next = if self.total.is_some() { None } else { race.run(query)? };
                let Some((lane, step)) = next else { return Ok(false) };
                if source.replace(lane) != Some(lane) && race.is_contested() {
                    let why = race.search(lane).and_then(|search| search.describe());
                    why.into_iter().for_each(|why| query.monitor.explain(why));
                }
                if let Step::Done(total) = step {
                    self.total = Some(total.to_f64());
                    keep_only(race, source, shown);
                }
                continue;
            }
            if self.found % 1024 == 1023 {
                let fraction = self.total.map_or(0.0, |total| self.found as f64 / total);
                query.monitor.publish(fraction, &self.found.into());
            }
            solution.sort_unstable();
            let is_new = if race.is_contested() {
                let lanes = shown.entry(solution.clone()).or_default();
                std::mem::replace(lanes, *lanes | 1 << source.unwrap_or_default()) == 0
            } else {
                shown.is_empty() || shown.remove(solution).is_none()
            };
            if shown.len() > 2 && shown.len() * solution.len() > query.tuning().remembered_options {
                keep_only(race, source, shown);
            }
            if is_new {
                return Ok(true);
            }
        }
    }
}

/// Leaves the source alone in the race, and remembers only what it has yet to come to.
fn keep_only(race: &mut Race, source: &mut Option<usize>, shown: &mut HashMap<Vec<OptionId>, u64>) {
    if race.is_contested()
        && let Some(lane) = source.replace(0)
    {
        race.keep_only(lane);
        shown.retain(|_, lanes| *lanes >> lane & 1 == 0);
    }
}
