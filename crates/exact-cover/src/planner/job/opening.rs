//! The first moments of a count, before any plan is made.

use std::sync::Arc;

use super::{Advanced, EarlyChoice, Job, JobResult, Stage};
use crate::control::work::as_time;
use crate::control::{Forecast, Outcome, Work};
use crate::engines::{Counts, Goal, Query, Request, Step, Turn, lookup};
use crate::matrix::{Matrix, Rule};
use crate::planner::plan::{Draft, FINISHED_OPENING, opening_budget};
use crate::planner::portfolio::{admitted, is_allowed};
use crate::planner::race::Entrant;
use crate::planner::tuning::Tuning;

/// How often the methods that need no plan have been looked at.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Looks {
    None,
    BeforeProbing,
    Both,
}

/// A method is followed if it expects no more work than `most`, and until it expects more than `patience`.
struct Look {
    most: f64,
    patience: f64,
    /// The work that it has for showing that, at first and at most.
    turn: Work,
    longest: Work,
}

impl Look {
    fn first(most: f64, tuning: &Tuning) -> Self {
        Self { most, patience: most, turn: (most * tuning.looking_share) as Work, longest: 0 }
    }

    /// Where the walk is hopeless, and a probe took so much work.
    fn second(probe: Work, tuning: &Tuning) -> Self {
        let Self { most, turn, .. } = Self::first(tuning.longest_unplanned, tuning);
        let (turn, longest) = (turn.max(tuning.looking_probes * probe), tuning.longest_look);
        Self { most, patience: most * tuning.unplanned_overrun, turn, longest }
    }
}

impl Job {
    /// Dancing links has a moment, and so have the methods that need no plan.
    pub(super) fn open(&mut self, query: &Query) -> Advanced {
        let Stage::Opening(Entrant { request, .. }) = &self.stage else { return Ok(None) };
        let (matrix, tuning) = (Arc::clone(&request.matrix), Tuning::of(query));
        let budget = opening_budget(&matrix, query);
        if let Some(result) = self.dance(budget.min(tuning.short_opening), query)? {
            return Ok(Some(result));
        }
        if self.looks == Looks::None {
            self.looks = Looks::BeforeProbing;
            let most = budget as f64 * tuning.unplanned_openings;
            if let Some(advanced) = self.look(&matrix, Look::first(most, &tuning), query)? {
                return Ok(advanced);
            }
        }
        if let Some(result) = self.dance(budget, query)? {
            return Ok(Some(result));
        }
        query.monitor.trace(|| {
            format!("dancing links opened for {}, and did not finish", as_time(budget as f64))
        });
        if self.looks_up_at_once(&matrix, query)? { Ok(None) } else { self.draft(matrix, query) }
    }

    fn dance(&mut self, until: Work, query: &Query) -> Advanced {
        let Stage::Opening(Entrant { search, .. }) = &mut self.stage else { return Ok(None) };
        let Step::Done(conclusion) = search.run(Turn::alone(until, query))? else {
            return Ok(None);
        };
        query.monitor.choose(FINISHED_OPENING);
        self.finished(conclusion)
    }

    /// Starts looking rows up by colour, if that is expected to be over for about what planning would cost.
    fn looks_up_at_once(&mut self, matrix: &Arc<Matrix>, query: &Query) -> Outcome<bool> {
        let (opening, tuning) = (opening_budget(matrix, query) as f64, Tuning::of(query));
        if !is_allowed(&lookup::METHOD, query) || query.monitor.allowance()? != u64::MAX {
            return Ok(false);
        }
        let plan = lookup::Plan::new(matrix, self.walking != Goal::Count, opening, query)?;
        let plan = plan.filter(|plan| plan.forecast.work < opening * tuning.looked_up_openings);
        let Some(plan) = plan else { return Ok(false) };
        query.monitor.choose(lookup::DESCRIPTION);
        self.start_looking_up(plan, Rule::default(), query);
        Ok(true)
    }

    /// A step of its own, so that threads can be started for the rest of the planning.
    pub(super) fn draft(&mut self, matrix: Arc<Matrix>, query: &Query) -> Advanced {
        let Some(draft) = Draft::new(Arc::clone(&matrix), query)? else {
            return Ok(Some(JobResult::default()));
        };
        self.opened = Some(Box::new(self.snapshot(true)));
        let (walked, tuning) = (draft.forecast, Tuning::of(query));
        self.subtree.forecast = walked;
        self.stage = Stage::Planning(Some(Box::new(draft)));
        // No plan could make such a walk short, and no argument can refute it.
        let is_hopeless = walked.solutions > 0.0 && walked.work > tuning.hopeless_walk;
        if is_hopeless && std::mem::replace(&mut self.looks, Looks::Both) == Looks::BeforeProbing {
            let look = Look::second(walked.spent, &tuning);
            return Ok(self.look(&matrix, look, query)?.flatten());
        }
        Ok(None)
    }

    /// Follows a method that needs no plan, if after a short turn it expects little work.
    fn look(
        &mut self,
        matrix: &Arc<Matrix>,
        Look { most, turn, longest, patience }: Look,
        query: &Query,
    ) -> Outcome<Option<Option<JobResult>>> {
        // Under a limit on nodes, only dancing links is sure to make headway.
        let is_open = self.state.is_none()
            && self.early_choice == EarlyChoice::Allowed
            && query.monitor.allowance()? == u64::MAX;
        let mut request = Request::new(Arc::clone(matrix), self.goal, query);
        request.walked.work = most;
        for method in admitted(self.goal, query).filter(|method| is_open && method.needs_no_plan) {
            let Some(mut entrant) = Entrant::<dyn Counts>::start(method, request.clone(), query)?
            else {
                continue;
            };
            let mut until = turn;
            let (step, expected) = loop {
                let step = entrant.search.run(Turn::alone(until, query))?;
                let Forecast { work, bytes, .. } = entrant.search.outlook(request.walked).forecast;
                // Its forecast falls as it goes on, so one that is not far off is worth more turns.
                let worth = (work * Tuning::of(query).doubted_share) as Work;
                let is_near = worth <= 8 * longest && bytes <= 8.0 * query.memory() as f64;
                if !matches!(step, Step::Paused)
                    || work <= most
                    || !is_near
                    || until >= worth.min(longest)
                {
                    break (step, work);
                }
                until = 2 * until + 1;
            };
            if let Step::Done(conclusion) = step {
                query.monitor.choose(entrant.search.describe().to_owned());
                return self.finished(conclusion).map(Some);
            }
            query.monitor.trace(|| {
                format!("{} had a look, and expected to need {}", method.name, as_time(expected))
            });
            if matches!(step, Step::Paused) && expected <= most {
                return self.follow(entrant, patience as Work, query).map(Some);
            }
        }
        Ok(None)
    }
}
