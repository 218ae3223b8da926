//! The first moments of a count, before any plan is made.

use std::sync::Arc;

use super::{Advanced, EarlyChoice, Job, JobResult, Stage};
use crate::control::work::as_time;
use crate::control::{Outcome, Work};
use crate::engines::{Counts, Goal, MemoryUse, Method, Query, Request, Step, Turn, lookup};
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
            if let Some(advanced) = self.look(&matrix, (most, most), 0, query)? {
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
        let (most, is_listed) = (opening * tuning.looked_up_openings, self.walking != Goal::Count);
        let in_doubt = 0.0..most * tuning.lookup_doubt;
        let plan = lookup::Plan::new(matrix, is_listed, opening, in_doubt, query)?;
        let Some(plan) = plan.filter(|plan| plan.forecast.work < most) else { return Ok(false) };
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
            let reach = (tuning.usual_unplanned, tuning.longest_unplanned);
            let turn = tuning.looking_probes * walked.spent;
            return Ok(self.look(&matrix, reach, turn, query)?.flatten());
        }
        Ok(None)
    }

    /// Follows a method that needs no plan, if after a short turn it expects no more work than `most`.
    /// It prepares for the `usual` work, and once more if it then expects more.
    fn look(
        &mut self,
        matrix: &Arc<Matrix>,
        (usual, most): (f64, f64),
        least_turn: Work,
        query: &Query,
    ) -> Outcome<Option<Option<JobResult>>> {
        // Under a limit on nodes, only dancing links is sure to make headway.
        let is_open = self.state.is_none()
            && self.early_choice == EarlyChoice::Allowed
            && query.monitor.allowance()? == u64::MAX;
        let mut request = Request::new(Arc::clone(matrix), self.goal, query);
        let turn = least_turn.max((usual * Tuning::of(query).looking_share) as Work);
        let doubt = Tuning::of(query).doubted_look;
        for method in admitted(self.goal, query).filter(|method| is_open && method.needs_no_plan) {
            request.walked.work = usual;
            while let Some(mut entrant) =
                Entrant::<dyn Counts>::start(method, request.clone(), query)?
            {
                let mut run = |until| {
                    let step = entrant.search.run(Turn::alone(until, query))?;
                    Ok((step, entrant.search.outlook(request.walked).forecast.work))
                };
                let (mut step, mut expected) = run(turn)?;
                // Its forecast falls as it goes on.
                let is_near = usual < most && (most..most * doubt as f64).contains(&expected);
                if is_near && matches!(step, Step::Paused) {
                    (step, expected) = run(turn.saturating_mul(doubt))?;
                }
                if let Step::Done(conclusion) = step {
                    query.monitor.choose(entrant.search.describe().to_owned());
                    return self.finished(conclusion).map(Some);
                }
                query.monitor.trace(|| {
                    format!(
                        "{} had a look, and expected to need {}",
                        method.name,
                        as_time(expected)
                    )
                });
                if !matches!(step, Step::Paused)
                    || expected > most
                    || has_rival(&request, expected, query)?
                {
                    break;
                } else if expected <= usual || request.walked.work > usual {
                    return self.follow(entrant, most as Work, query).map(Some);
                }
                request.walked.work = expected;
            }
        }
        Ok(None)
    }
}

/// Whether a method that knows its work beforehand needs far less than is `expected`.
fn has_rival(request: &Request, expected: f64, query: &Query) -> Outcome<bool> {
    let (tuning, mut request) = (Tuning::of(query), request.clone());
    request.walked.work = expected / tuning.rival_lead;
    let is_known = |method: &&Method| method.memory == MemoryUse::Nothing && !method.walks;
    let rivals = admitted(request.goal, query).filter(is_known);
    for method in rivals.filter(|_| expected > tuning.unrivalled_work) {
        // It declines unless it beats the walk.
        if Entrant::<dyn Counts>::start(method, request.clone(), query)?.is_some() {
            return Ok(true);
        }
    }
    Ok(false)
}
