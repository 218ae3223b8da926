//! The questions that give solutions. Their order is the same on any number of threads.

use std::ops::ControlFlow;
use std::sync::Arc;

use exact_cover::{Count, OptionId, Problem, Solution, Solver, Stopped};

use crate::error::{Error, Result};
use crate::family::Instance;
use crate::session::{SearchProgress, Session, at_least};

#[derive(Clone, Copy)]
pub(super) enum Order {
    Found,
    /// Uniformly at random, from this seed.
    Drawn(u64),
}

impl Session {
    /// One solution, if there is any.
    ///
    /// # Errors
    ///
    /// The session was cancelled.
    pub fn first(&self, instance: &Instance) -> Result<Option<Solution>> {
        first_class(instance, self.walk(instance, 1, |solver, _| solver.first()))
    }

    /// Hands each solution to `visit` until that breaks, and says how many it got.
    ///
    /// # Errors
    ///
    /// The session was cancelled.
    pub fn list(
        &self,
        instance: &Instance,
        visit: impl FnMut(&[OptionId]) -> ControlFlow<()>,
    ) -> Result<u64> {
        self.visit(instance, Order::Found, u64::MAX, visit)
    }

    /// As [`list`](Self::list), for `size` solutions that are each drawn uniformly.
    ///
    /// # Errors
    ///
    /// The session was cancelled.
    pub fn sample(
        &self,
        instance: &Instance,
        size: u64,
        seed: u64,
        visit: impl FnMut(&[OptionId]) -> ControlFlow<()>,
    ) -> Result<u64> {
        if size == 0 { Ok(0) } else { self.visit(instance, Order::Drawn(seed), size, visit) }
    }

    /// One solution of a puzzle whose progress has been reported already.
    pub(super) fn counted_solution(&self, instance: &Instance) -> Result<Option<Solution>> {
        first_class(instance, self.find(instance, &Arc::default(), Solver::first))
    }

    /// No solution, the only one, or two.
    ///
    /// # Errors
    ///
    /// The session was cancelled.
    pub fn first_two(&self, instance: &Instance) -> Result<Vec<Solution>> {
        let mut found: Vec<Solution> = Vec::new();
        let searched = self.walk(instance, 2, |solver, progress| {
            solver.visit(|solution| {
                let class = instance.class_of(solution);
                if !found.contains(&class) {
                    found.push(class);
                    progress.set_found(found.len() as u64);
                }
                if found.len() < 2 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            })
        });
        let known = || instance.remark(&at_least(&Count::from(found.len() as u64)));
        searched.map_err(|_| Error::cancelled(known()))?;
        Ok(found)
    }

    /// Visits up to `limit` solutions, which is at least one.
    pub(super) fn visit(
        &self,
        instance: &Instance,
        order: Order,
        limit: u64,
        mut visit: impl FnMut(&[OptionId]) -> ControlFlow<()>,
    ) -> Result<u64> {
        let (mut given, mut is_cancelled) = (0, false);
        let mut give = |solution: &[OptionId], progress: &SearchProgress| {
            let flow = match instance.symmetry.as_ref().map(|found| found.class_once(solution)) {
                None => visit(solution),
                Some(Some(chosen)) => visit(&chosen),
                Some(None) => return ControlFlow::Continue(()),
            };
            given += 1;
            progress.set_found(given);
            is_cancelled = self.go_on().is_err();
            if given < limit && !is_cancelled { flow } else { ControlFlow::Break(()) }
        };
        let searched = self.walk(instance, limit, |solver, progress| match order {
            Order::Found => solver.visit(|solution| give(solution, progress)),
            Order::Drawn(seed) => {
                for sample in solver.samples(seed) {
                    if give(&sample?, progress).is_break() {
                        break;
                    }
                }
                Ok(())
            }
        });
        if searched.is_err() || is_cancelled {
            return Err(Error::cancelled(instance.remark(&match order {
                Order::Found => at_least(&Count::from(given)),
                Order::Drawn(_) => format!("{given} of {limit} samples were drawn"),
            })));
        }
        Ok(given)
    }

    /// Runs a search for `wanted` solutions, unless there plainly is none, and tracks its progress.
    fn walk<T: Default>(
        &self,
        instance: &Instance,
        wanted: u64,
        search: impl FnOnce(&Solver, &SearchProgress) -> Result<T, Stopped>,
    ) -> Result<T, Stopped> {
        self.follow(instance, wanted, |progress| match instance.obstacle() {
            Some(_) => Ok(T::default()),
            None => self.find(instance, progress, |solver| search(solver, progress)),
        })
    }

    /// Has the session show what `work` tells of its progress towards `wanted` solutions.
    pub(super) fn follow<T>(
        &self,
        instance: &Instance,
        wanted: u64,
        work: impl FnOnce(&Arc<SearchProgress>) -> T,
    ) -> T {
        let progress = Arc::new(SearchProgress::default());
        let read = Arc::clone(&progress);
        self.tracker.follow(instance.number, move || read.subtotal(wanted), || work(&progress))
    }

    /// Hands `search` a solver that has the puzzle's share of the threads, and reports to `progress`.
    pub(super) fn find<T>(
        &self,
        instance: &Instance,
        progress: &Arc<SearchProgress>,
        search: impl FnOnce(&Solver) -> T,
    ) -> T {
        self.find_in(instance.searched(), progress, search)
    }

    pub(super) fn find_in<T>(
        &self,
        problem: &Problem,
        progress: &Arc<SearchProgress>,
        search: impl FnOnce(&Solver) -> T,
    ) -> T {
        self.search(problem, |solver| {
            let (solver, progress) = (self.for_finding(solver), Arc::clone(progress));
            match self.tracker.is_on() {
                true => search(&solver.on_progress(move |now| progress.mark(now))),
                false => search(&solver),
            }
        })
    }
}

pub(super) fn first_class(
    instance: &Instance,
    found: Result<Option<Solution>, Stopped>,
) -> Result<Option<Solution>> {
    let found =
        found.map_err(|_| Error::cancelled(instance.remark("no solution was found yet")))?;
    Ok(found.map(|solution| instance.class_of(&solution)))
}
