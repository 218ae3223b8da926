//! The questions that give solutions. Their order is the same on any number of threads.

use std::ops::ControlFlow;
use std::sync::Arc;

use disassembly::Halt;
use exact_cover::{Count, OptionId, Problem, Solution, Solver, Stopped};

use super::puzzles::Instances;
use crate::error::{Error, Result};
use crate::event::{Answer, Outlet, Reason, Sink};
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
    pub(super) fn first(&self, instance: &Instance) -> Result<Option<Solution>> {
        if instance.puzzle.interlock().is_some() {
            return Ok(self.first_few(instance, 1)?.pop());
        }
        first_class(instance, self.walk(instance, 1, |solver, _| solver.first()))
    }

    fn first_few(&self, instance: &Instance, most: u64) -> Result<Vec<Solution>> {
        let mut found = Vec::new();
        self.visit(instance, Order::Found, most, |solution| {
            found.push(solution.to_vec().into());
            ControlFlow::Continue(())
        })?;
        Ok(found)
    }

    pub(super) fn say_first(&self, instance: &Instance, sink: &mut impl Sink) -> Result<()> {
        self.first(instance).map(|found| instance.say(Answer::first(found.as_deref()), sink))
    }

    /// As [`why`](Self::why), where the assemblies must come apart.
    pub(super) fn why_locked(
        &self,
        instance: &Instance,
        is_brief: bool,
        sink: &mut impl Sink,
    ) -> Result<()> {
        if let Some(solution) = self.first(instance)? {
            instance.say(Answer::solution(Some(&solution)), sink);
        } else if instance.obstacle().is_none()
            && first_class(instance, self.find(instance, &Arc::default(), Solver::first))?.is_some()
        {
            let text = "the pieces fit, but no assembly comes apart".to_owned();
            instance.say(Answer::Reason(&Reason::new(text, &[], true)), sink);
        } else {
            self.why(instance, is_brief, sink)?;
        }
        Ok(())
    }

    /// Delivers up to `limit` solutions of each puzzle as they are found. One puzzle at a time
    /// bounds the memory.
    pub(super) fn list(
        &self,
        instances: Instances<'_>,
        Outlet { empty, deliver }: &mut Outlet<'_, impl Sink>,
        order: Order,
        limit: u64,
    ) -> Result<()> {
        let sink = &mut empty.clone();
        for instance in instances {
            let instance = &*instance?;
            if limit == 0 {
                continue;
            }
            if instance.number > 1 {
                self.go_on()?;
            }
            instance.note_obstacle(sink);
            instance.say(Answer::List, sink);
            let mut delivered = Ok(());
            let given = self.visit(instance, order, limit, |solution| {
                instance.say(Answer::solution(Some(solution)), sink);
                delivered = deliver(sink);
                if delivered.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
            delivered?;
            if given? == 0 {
                instance.say(Answer::solution(None), sink);
                deliver(sink)?;
            }
        }
        Ok(())
    }

    /// One solution of a puzzle whose progress has been reported already.
    pub(super) fn counted_solution(&self, instance: &Instance) -> Result<Option<Solution>> {
        if instance.puzzle.interlock().is_some() {
            return self.first(instance);
        }
        first_class(instance, self.find(instance, &Arc::default(), Solver::first))
    }

    /// No solution, the only one, or two.
    pub(super) fn first_two(&self, instance: &Instance) -> Result<Vec<Solution>> {
        if instance.puzzle.interlock().is_some() {
            return self.first_few(instance, 2);
        }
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
    fn visit(
        &self,
        instance: &Instance,
        order: Order,
        limit: u64,
        mut visit: impl FnMut(&[OptionId]) -> ControlFlow<()>,
    ) -> Result<u64> {
        let (mut given, mut is_cancelled) = (0, false);
        let mut give = |solution: &[OptionId], progress: &SearchProgress| {
            let flow = visit(solution);
            given += 1;
            progress.set_found(given);
            is_cancelled = self.go_on().is_err();
            if given < limit && !is_cancelled { flow } else { ControlFlow::Break(()) }
        };
        let apart = self.apart(instance);
        let searched = match &apart {
            Some(apart) => self.follow(instance, limit, |progress| match order {
                Order::Found => apart.list(limit, progress, |solution| give(solution, progress)),
                Order::Drawn(seed) => {
                    apart.draw(seed, progress, |solution| give(solution, progress))
                }
            }),
            None => self.visit_classes(instance, order, limit, give).map_err(|_| Halt::Stopped),
        };
        let known = || match order {
            Order::Found => at_least(&Count::from(given)),
            Order::Drawn(_) => format!("{given} of {limit} samples were drawn"),
        };
        match (searched, apart) {
            (Ok(()), _) if !is_cancelled => Ok(given),
            (Err(halt), Some(apart)) => Err(apart.failure(halt, &known())),
            _ => Err(Error::cancelled(instance.remark(&known()))),
        }
    }

    /// Visits the engine's solutions, or one of each class, until `visit` breaks.
    fn visit_classes(
        &self,
        instance: &Instance,
        order: Order,
        wanted: u64,
        mut visit: impl FnMut(&[OptionId], &SearchProgress) -> ControlFlow<()>,
    ) -> Result<(), Stopped> {
        let mut give = |solution: &[OptionId], progress: &SearchProgress| match instance
            .symmetry
            .as_ref()
            .map(|found| found.class_once(solution))
        {
            None => visit(solution, progress),
            Some(Some(chosen)) => visit(&chosen, progress),
            Some(None) => ControlFlow::Continue(()),
        };
        self.walk(instance, wanted, |solver, progress| match order {
            Order::Found => solver.visit(|solution| give(solution, progress)),
            Order::Drawn(seed) => {
                for sample in solver.samples(seed) {
                    if give(&sample?, progress).is_break() {
                        break;
                    }
                }
                Ok(())
            }
        })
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
