//! Lists solutions by walking the tree, one job after another. To a race it is one method.
//!
//! Planning cannot pause, and other engines often need less time than it does. So the walk saves up
//! its turns until they cover what the next stage of planning is likely to take.

use std::sync::Arc;

use super::pipeline::{Pipeline, Yield};
use super::plan::{Draft, STARVED, opening_budget};
use super::planned_walk::PlannedWalk;
use super::tuning::Tuning;
use super::{Job, Subtree};
use crate::control::{Engine, Monitor, Outcome, Work};
use crate::engines::{
    Claim, Finds, Goal, LEAST_SHARE, MemoryUse, Method, Query, Request, Search, Started, Step,
    Turn, bits,
};
use crate::model::{Count, OptionId, Task};

pub(super) const METHOD: Method =
    Method { find: Some(start), ..Method::new(Engine::Auto, "walking the tree", MemoryUse::Large) };

enum Stage {
    Undrafted,
    Drafted(Box<Draft>),
    Walking(Pipeline),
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
    /// The solutions that are being handed out, with the place and the image of the next.
    ready: Option<(Yield, usize, Vec<usize>)>,
    solutions: Count,
    handed_out: u64,
    done: f64,
    description: String,
}

fn start(request: &Request, query: &Query) -> Started<dyn Finds> {
    let price = opening_budget(&request.matrix, query) * Tuning::of(query).draft_openings;
    let (saved, ready, solutions, handed_out, done, description) = Default::default();
    let (query, request, stage, expected) =
        (query.fork(), request.clone(), Stage::Undrafted, f64::MAX);
    let walk = Walk {
        query,
        request,
        stage,
        saved,
        price,
        expected,
        ready,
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
        let mut jobs = Vec::new();
        match std::mem::replace(&mut self.stage, Stage::Undrafted) {
            Stage::Drafted(draft) => {
                query.longest_trial = query.longest_trial.min(self.price);
                let root = Subtree::new(Task::whole());
                // Symmetry only helps to find a solution if much of the tree must be walked.
                let walk = match request.goal == Goal::List || draft.forecast.solutions == 0.0 {
                    true => PlannedWalk::from_draft(&root, *draft, query)?,
                    false => PlannedWalk::without_symmetry(&root, *draft, query)?,
                };
                (self.expected, self.description) = (walk.work(), walk.describe());
                query.monitor.explain(self.description.clone());
                jobs = Job::listing(walk, request.goal, query);
            }
            _ if bits::suits(&request.matrix, query) => {
                self.description = STARVED.into();
                if let Some(draft) = Draft::new(Arc::clone(&request.matrix), query)? {
                    let planning = draft.forecast.spent * Tuning::of(query).planning_probes;
                    self.price = query.monitor.spent() + planning.min(draft.forecast.work as Work);
                    (self.expected, self.stage) =
                        (draft.forecast.work, Stage::Drafted(draft.into()));
                    return Ok(());
                }
            }
            _ => {
                self.description =
                    "links: the kernel is ruled out, or the problem weighted or too deep".into();
                query.monitor.explain(self.description.clone());
                jobs.extend(Job::streaming(request, query)?);
            }
        }
        self.stage = Stage::Walking(Pipeline::new(jobs));
        Ok(())
    }

    fn walk(&mut self, until: Work, monitor: &Monitor) -> Outcome<Step> {
        loop {
            let work = self.work();
            let Stage::Walking(pipeline) = &mut self.stage else {
                self.saved = self.saved.max(until.min(self.price));
                if until < self.price {
                    return Ok(Step::Paused);
                }
                self.plan()?;
                continue;
            };
            if work >= until {
                return Ok(Step::Paused);
            }
            let own = &self.query.monitor;
            let is_long =
                self.request.goal == Goal::List && work > Tuning::of(&self.query).short_list;
            if is_long {
                pipeline.start_helpers(&self.query);
            }
            let Some(next) = pipeline.next(&self.query)? else {
                return Ok(Step::exhausted(self.solutions.clone()));
            };
            // What was saved and not needed is gone.
            own.spend(self.saved.saturating_sub(own.spent()) + next.work);
            self.solutions += &next.counted;
            self.done += next.done;
            monitor.publish(self.done, &Count::ZERO);
            if !next.solutions.is_empty() {
                let image = next.orbit.first_choice();
                self.ready = Some((next, 0, image));
                return Ok(Step::Found);
            }
        }
    }
}

impl Search for Walk {
    fn run(&mut self, Turn { until, monitor, .. }: Turn<'_>) -> Outcome<Step> {
        let start = self.work();
        let step = self.walk(until, monitor);
        monitor.spend(self.work() - start);
        step
    }

    fn work(&self) -> Work {
        self.query.monitor.spent().max(self.saved)
    }

    fn describe(&self) -> &str {
        &self.description
    }

    fn status(&self) -> Option<String> {
        (self.done >= 0.001).then(|| format!("{:.1}% of the tree walked", 100.0 * self.done))
    }
}

impl Finds for Walk {
    fn next_solution(&mut self, solution: &mut Vec<OptionId>) -> bool {
        let ready = self.ready.as_mut().filter(|(ready, place, _)| *place < ready.solutions.len());
        let Some((Yield { solutions, orbit, .. }, place, image)) = ready else { return false };
        let start = solution.len();
        solution.extend_from_slice(&solutions[*place]);
        orbit.carry(image, &mut solution[start..]);
        *place += usize::from(!orbit.advance(image));
        self.handed_out += 1;
        true
    }

    fn claim(&self) -> Claim {
        let (tuning, work) = (Tuning::of(&self.query), self.work());
        let per_solution = self.expected.min(work as f64 / self.handed_out as f64);
        let nearness = (tuning.walk_reach as f64 / per_solution).sqrt().min(1.0);
        let least = Claim::fading(work, tuning.walk_patience).share.max(3.0 * LEAST_SHARE);
        Claim {
            share: (tuning.walk_share * nearness).max(least),
            has_helpers: matches!(&self.stage, Stage::Walking(pipeline) if pipeline.has_helpers()),
            expected: self.expected,
        }
    }
}
