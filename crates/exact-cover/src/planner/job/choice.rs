//! How a job comes by its method.

use std::sync::Arc;

use super::cubes::CubeMethod;
use super::{Advanced, EarlyChoice, Job, Stage};
use crate::control::{Engine, Memo, Outcome, Work};
use crate::engines::bits::{self, Merger};
use crate::engines::{Goal, Query, Request};
use crate::matrix::Matrix;
use crate::model::{Count, Frontier, OptionId, Task};
use crate::planner::counting::race_alone;
use crate::planner::plan::{Draft, OPENING};
use crate::planner::portfolio::{MEMOISING, MERGING, STREAMING};
use crate::planner::scheduler::Entrant;
use crate::planner::trial::{PlannedWalk, Winner};
use crate::planner::{Cube, Subtree};

impl Job {
    /// The jobs that list with the kernel.
    pub(in crate::planner) fn listing(walk: PlannedWalk, goal: Goal) -> Vec<Self> {
        let method =
            CubeMethod { symmetric: walk.parts.is_some(), ..CubeMethod::walk(walk.plan.rule) };
        let parts = walk.parts.unwrap_or_else(|| vec![walk.whole]);
        parts.into_iter().map(|part| Self::by(Stage::Cubes(method), part, goal, goal)).collect()
    }

    /// A job that lists with dancing links.
    pub(in crate::planner) fn streaming(request: &Request, query: &Query) -> Outcome<Option<Self>> {
        let (entrant, goal) = (Entrant::start(&STREAMING, request.clone(), query)?, request.goal);
        let root = Subtree::new(Task::whole());
        Ok(entrant.map(|one| Self::by(Stage::Running(one.into(), Work::MAX), root, goal, goal)))
    }

    pub(super) fn begin(&mut self, query: &Query) -> Advanced {
        let Some(matrix) = self.subtree.open(query)?.map(Arc::new) else {
            query.monitor.choose("none: an item has too few options");
            return self.finished(Count::ZERO);
        };
        if query.settings.engine.is_alone() {
            self.stage =
                Stage::Alone(race_alone(Request::new(matrix, self.goal, query), query)?.into());
            return Ok(None);
        } else if let Some(frontier) = &self.merged
            && let Some(entrant) = resume_merging(frontier, &matrix, query)?
        {
            self.early_choice = self.early_choice.max(EarlyChoice::Taken);
            return self.follow(entrant, Work::MAX, query);
        }
        self.merged = None;
        let (start, is_opening) = match (&self.stage, query.settings.engine) {
            (&Stage::Unstarted(start), _) => (start, false),
            (_, Engine::Bits) if bits::suits(&matrix, query) => return self.draft(matrix, query),
            (_, engine) => {
                let is_opening = engine != Engine::Links;
                query.monitor.explain(if is_opening { OPENING } else { "links: as asked" });
                (&MEMOISING, is_opening)
            }
        };
        self.stage = match Entrant::start(start, Request::new(matrix, self.goal, query), query)? {
            Some(entrant) if is_opening => Stage::Opening(entrant.into()),
            Some(entrant) => Stage::Running(entrant.into(), Work::MAX),
            None => Stage::Undecided,
        };
        Ok(None)
    }

    /// A step of its own, so that threads can be started for the rest of the planning.
    pub(super) fn draft(&mut self, matrix: Arc<Matrix>, query: &Query) -> Advanced {
        let Some(draft) = Draft::new(matrix, query)? else { return self.finished(Count::ZERO) };
        self.opened = Some(Box::new(self.snapshot(true)));
        self.subtree.forecast = draft.forecast;
        self.stage = Stage::Planning(Some(Box::new(draft)));
        Ok(None)
    }

    pub(super) fn decide(&mut self, winner: Winner, walk: PlannedWalk, query: &Query) -> Advanced {
        let has_kernel = bits::suits(&walk.plan.matrix, query);
        match winner {
            Winner::Finished(mut entrant, count) => {
                if [self.goal, self.walking].contains(&entrant.request.goal) || count.is_zero() {
                    query.monitor.choose(entrant.search.describe().unwrap_or_default().to_owned());
                    return self.finished_by(count, entrant.search.take_diagram());
                }
                // It can only count or list, and has shown that it does so quickly.
                let request = Request { goal: self.walking, ..entrant.request };
                match Entrant::start(entrant.method, request, query)? {
                    Some(entrant) => self.follow(entrant, Work::MAX, query),
                    None => self.decide(Winner::Walk, walk, query),
                }
            }
            Winner::Favoured(entrant, forecast) => {
                self.early_choice = EarlyChoice::Taken;
                self.decide(Winner::Ahead(entrant, forecast), walk, query)
            }
            Winner::Ahead(entrant, forecast) => {
                let patience = match has_kernel
                    && entrant.search.frontier().is_some()
                    && self.goal == Goal::Count
                {
                    true => (walk.work() / 4.0).min(forecast.work * query.tuning().overrun) as Work,
                    false => Work::MAX,
                };
                self.subtree.forecast = forecast;
                self.follow(entrant, patience, query)
            }
            Winner::Walk if has_kernel => {
                let must_merge = query.settings.memo == Memo::On;
                let walk = if must_merge { walk } else { walk.improved(query)? };
                query.monitor.choose(walk.plan.describe(walk.work()));
                let mut method = CubeMethod::walk(walk.plan.rule);
                method.merge_below = if must_merge { f64::INFINITY } else { 0.0 };
                method.symmetric = walk.parts.is_some();
                self.merged = None;
                if let Some(parts) = walk.parts {
                    return Ok(Some(self.cubes(method, parts)));
                }
                (self.subtree, self.stage) = (walk.whole, Stage::Cubes(method));
                Ok(None)
            }
            Winner::Walk => {
                query.monitor.choose("links: the problem is too deep for the kernel");
                (self.subtree, self.stage) = (walk.whole, Stage::Unstarted(&MEMOISING));
                Ok(None)
            }
        }
    }

    fn follow(&mut self, mut entrant: Entrant, patience: Work, query: &Query) -> Advanced {
        query.monitor.choose(entrant.search.describe().unwrap_or_default().to_owned());
        entrant.search.set_memory(query.memory());
        self.subtree =
            self.subtree.below(&entrant.request.matrix, Task::whole(), self.subtree.forecast);
        self.merged = entrant.search.merged();
        self.stage = Stage::Running(entrant.into(), patience);
        Ok(None)
    }
}

/// `None` where that is not wanted or not possible, and the task is counted from its beginning.
fn resume_merging(
    frontier: &Arc<Frontier>,
    matrix: &Matrix,
    query: &Query,
) -> Outcome<Option<Entrant>> {
    // A limit on nodes could stop it within one depth again and again.
    if query.settings.memo == Memo::Off || query.monitor.allowance()? < u64::MAX {
        return Ok(None);
    }
    let moves: foldhash::HashSet<_> = frontier.moves.iter().map(|step| step.option).collect();
    let pruned: Vec<OptionId> =
        matrix.origins.iter().copied().filter(|option| !moves.contains(option)).collect();
    let Some(matrix) = matrix.restrict(&[], &pruned, &query.monitor)? else { return Ok(None) };
    let mut cube =
        Cube::new(matrix.as_advised(&frontier.advice).into(), frontier.advice.rule, query)?;
    let walked = cube.survey(1, 0, query)?.total;
    let Some(kernel) = cube.kernel else { return Ok(None) };
    let request =
        Request { rule: cube.rule, walked, ..Request::new(cube.matrix, Goal::Count, query) };
    let merger = Merger::new(kernel, &request).resume(frontier, &query.monitor)?;
    Ok(merger.map(|merger| Entrant::new(Box::new(merger), &MERGING, request)))
}
