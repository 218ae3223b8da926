//! Lists solutions by walking the tree, one job after another. To the scheduler it is one engine.
//!
//! Planning cannot pause, and other engines often need less time than it does. So the walk saves up
//! its turns until they cover what the next stage of planning is likely to take.

use std::sync::Arc;

use super::Job;
use super::plan::{Draft, Plan, STARVED, opening_budget};
use crate::control::{Forecast, Monitor, Outcome, Work, shares};
use crate::engines::{Query, Request, Search, Started, Step, bits, fading};
use crate::model::{Count, OptionId};

enum Stage {
    Undrafted,
    Drafted(Box<Draft>),
    Walking,
}

struct Walk {
    query: Query,
    request: Request,
    stage: Stage,
    /// The work that it has saved up, and what it must come to for the next stage.
    saved: Work,
    price: Work,
    /// What the probes expect of the whole tree.
    expected: f64,
    /// Each with its share of the whole tree. The last is the one at work.
    jobs: Vec<(Job, f64)>,
    solutions: Count,
    handed_out: u64,
    done: f64,
    description: String,
}

pub(super) fn start(request: &Request, query: &Query) -> Started {
    let price = opening_budget(&request.matrix, query) * query.tuning().draft_openings;
    let (saved, jobs, solutions, handed_out, done, description) = Default::default();
    let (query, request, stage, expected) =
        (query.fork(), request.clone(), Stage::Undrafted, f64::MAX);
    let walk = Walk {
        query,
        request,
        stage,
        saved,
        price,
        expected,
        jobs,
        solutions,
        handed_out,
        done,
        description,
    };
    Ok(Some(Box::new(walk)))
}

impl Walk {
    fn plan(&mut self) -> Outcome<()> {
        let Self { query, request, .. } = self;
        match std::mem::replace(&mut self.stage, Stage::Walking) {
            Stage::Drafted(draft) => {
                query.longest_trial = query.longest_trial.min(self.price);
                let plan = Plan::from_draft(*draft, query)?;
                (self.expected, self.description) =
                    (plan.forecast.work, plan.describe(plan.forecast.work));
                query.monitor.explain(self.description.clone());
                self.jobs.push((Job::listing(&plan, request.goal), 1.0));
            }
            _ if bits::suits(&request.matrix, query) => {
                self.description = STARVED.into();
                if let Some(draft) = Draft::new(Arc::clone(&request.matrix), query)? {
                    let planning = draft.forecast.spent * query.tuning().planning_probes;
                    self.price = query.monitor.spent() + planning.min(draft.forecast.work as Work);
                    (self.expected, self.stage) =
                        (draft.forecast.work, Stage::Drafted(draft.into()));
                }
            }
            _ => {
                self.description = "links: the kernel is ruled out, or the problem too deep".into();
                query.monitor.explain(self.description.clone());
                self.jobs.extend(Job::streaming(request, query)?.map(|job| (job, 1.0)));
            }
        }
        Ok(())
    }

    fn walk(&mut self, until: Work, monitor: &Monitor) -> Outcome<Step> {
        while !matches!(self.stage, Stage::Walking) {
            self.saved = self.saved.max(until.min(self.price));
            if until < self.price {
                return Ok(Step::Paused);
            }
            self.plan()?;
        }
        loop {
            let left = until.saturating_sub(self.work());
            let Some((job, share)) = self.jobs.last_mut() else {
                return Ok(Step::Done(self.solutions.clone()));
            };
            if left == 0 {
                monitor.publish(self.done + *share * job.fraction(), &Count::ZERO);
                return Ok(Step::Paused);
            }
            // What was saved and not needed is gone.
            self.query.monitor.spend(self.saved.saturating_sub(self.query.monitor.spent()));
            if let Some(result) = job.advance_by(left, &self.query)? {
                let shares = shares(result.jobs.iter().map(|job| job.subtree.forecast), *share);
                self.done += if shares.is_empty() { *share } else { 0.0 };
                self.solutions += &result.counted;
                monitor.publish(self.done, &Count::ZERO);
                self.jobs.pop();
                self.jobs.extend(result.jobs.into_iter().zip(shares).rev());
            } else if job.has_solutions {
                return Ok(Step::Found);
            }
        }
    }
}

impl Search for Walk {
    fn run(&mut self, until: Work, monitor: &Monitor) -> Outcome<Step> {
        let start = self.work();
        let step = self.walk(until, monitor);
        monitor.spend(self.work() - start);
        step
    }

    fn work(&self) -> Work {
        self.query.monitor.spent().max(self.saved)
    }

    fn describe(&self) -> Option<&str> {
        Some(&self.description)
    }

    fn status(&self) -> Option<String> {
        (self.done >= 0.001).then(|| format!("{:.1}% of the tree walked", 100.0 * self.done))
    }

    fn next_solution(&mut self, solution: &mut Vec<OptionId>) -> bool {
        let has_one = self.jobs.last_mut().is_some_and(|(job, _)| job.next_solution(solution));
        self.handed_out += u64::from(has_one);
        has_one
    }

    fn forecast(&self, walked: Forecast) -> Forecast {
        Forecast { work: self.expected, ..walked }
    }

    fn share(&self) -> f64 {
        let (tuning, work) = (self.query.tuning(), self.work());
        let per_solution = self.expected.min(work as f64 / self.handed_out as f64);
        let nearness = (tuning.walk_reach as f64 / per_solution).sqrt().min(1.0);
        let least = fading(work, tuning.walk_patience, tuning).max(3.0 * tuning.least_share);
        (tuning.walk_share * nearness).max(least)
    }
}
