//! A job that follows one engine, and what it does when that fails it.

use std::sync::Arc;

use super::{Advanced, EarlyChoice, Job, JobResult, Stage};
use crate::control::work::as_time;
use crate::control::{Forecast, Outcome, Work};
use crate::engines::{Counts, Cutting, Goal, Query, Step, Turn};
use crate::model::{Remainder, Task};
use crate::planner::Subtree;
use crate::planner::portfolio::decline;
use crate::planner::race::Entrant;

impl Job {
    pub(super) fn count(&mut self, step: Work, query: &Query) -> Advanced {
        let Stage::Counting(Entrant { search, request, method, .. }, patience) = &mut self.stage
        else {
            return Ok(None);
        };
        // One that judges itself has short steps at first, so that a wrong choice costs little.
        let step = if method.needs_no_plan { step.min(search.work() / 2 + 1) } else { step };
        let step =
            match search.run(Turn::with_helpers(search.work().saturating_add(step), query))? {
                Step::Done(conclusion) => return self.finished(conclusion),
                step => step,
            };
        let (outlook, mut work) = (search.outlook(request.walked), search.work());
        self.fraction = outlook.fraction;
        if method.needs_no_plan {
            (self.subtree.forecast, work) = (outlook.forecast, outlook.forecast.work as Work);
        }
        if matches!(step, Step::GaveUp) || work > *patience {
            return self.go_on_without(matches!(step, Step::GaveUp), outlook.cutting, query);
        }
        self.state = search.save();
        let Stage::Counting(entrant, _) = &self.stage else { return Ok(None) };
        let is_wanted = self.goal == Goal::Count
            && query.executor.has_idle()
            && outlook.cutting == Cutting::Cheap;
        let left = is_wanted
            .then(|| entrant.search.remainder())
            .flatten()
            .filter(|left| left.tasks.len() > 1);
        Ok(left.map(|left| self.hand_over(entrant, left, || Stage::Unstarted(entrant.method))))
    }

    /// Where its engine will outgrow the memory: the parts of one cut, or of more up to about `wanted`,
    /// and the work that it would take in parts.
    pub(crate) fn conditioned(
        &self,
        wanted: usize,
        query: &Query,
    ) -> Outcome<Option<(Vec<Subtree>, f64)>> {
        let Stage::Counting(entrant, _) = &self.stage else { return Ok(None) };
        Ok(entrant.search.conditioned(wanted, &query.monitor)?.map(|(tasks, work)| {
            let forecast = Forecast { work: work / tasks.len() as f64, ..Forecast::default() };
            let part = |task| self.subtree.below(&entrant.request.matrix, task, forecast);
            (tasks.into_iter().map(part).collect(), work)
        }))
    }

    /// The engine has given up, or else is late.
    fn go_on_without(&mut self, has_given_up: bool, cutting: Cutting, query: &Query) -> Advanced {
        let Stage::Counting(entrant, patience) = &self.stage else { return Ok(None) };
        let judges_itself = entrant.method.needs_no_plan;
        if has_given_up
            && let Some((parts, work)) = self.conditioned(0, query)?
            && work < *patience as f64
        {
            query.monitor.trace(|| {
                format!("it outgrew its memory, and expects to need {} in parts", as_time(work))
            });
            let job = |part| Self {
                runs_alone: true,
                ..self.part(Stage::Unstarted(entrant.method), part)
            };
            let jobs = parts.into_iter().map(job).collect();
            self.fraction = 0.0;
            return Ok(Some(JobResult { jobs, ..JobResult::default() }));
        } else if has_given_up && query.settings.engine.is_alone() {
            return Err(decline(query, "it gave up on this problem"));
        } else if judges_itself && self.early_choice == EarlyChoice::Allowed {
            query.monitor.trace(|| "that takes longer than it expected, so a plan is made".into());
            (self.state, self.fraction) = (None, 0.0);
            return self.draft(Arc::clone(&entrant.request.matrix), query);
        } else if (has_given_up || judges_itself) && self.early_choice == EarlyChoice::Taken {
            query.monitor.trace(|| {
                "it outgrew its memory or its forecast, so the trial is run again in full".into()
            });
            (self.stage, self.state, self.fraction) = (Stage::Undecided, None, 0.0);
            self.early_choice = EarlyChoice::Regretted;
            // The order of the input is one of those that race.
            self.subtree = self.subtree.clone().detached();
            return Ok(None);
        }
        self.cut_up(entrant, cutting, query).map(Some)
    }

    /// A job for each task that an entrant has `left`.
    pub(super) fn hand_over(
        &self,
        entrant: &Entrant<dyn Counts>,
        left: Remainder,
        stage: impl Fn() -> Stage,
    ) -> JobResult {
        let jobs = left.tasks.into_iter().enumerate().map(|(depth, step): (usize, Task)| {
            let forecast = self.subtree.forecast.scaled(0.5_f64.powi(depth as i32 + 1));
            self.part(stage(), self.subtree.below(&entrant.request.matrix, step, forecast))
        });
        let counted = left.counted * &self.subtree.task.weight;
        JobResult { counted, chart: None, jobs: jobs.rev().collect() }
    }
}
