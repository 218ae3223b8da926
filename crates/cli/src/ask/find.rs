//! The questions that show solutions. Each puzzle gets one thread, so that the order is fixed.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use exact_cover::{Count, OptionId, Progress, Solution, Solver, Stopped};

use super::{Asking, Printer, Reply};
use crate::failure::{Failure, Result};
use crate::family::Entry;
use crate::io::stop;
use crate::run::{Reading, at_least};

#[derive(Clone, Copy)]
pub enum Order {
    Found,
    /// Uniformly at random, from this seed.
    Drawn(u64),
}

impl Asking<'_> {
    pub(super) fn first(&self, entry: &Entry, reply: &mut Reply) -> Result<()> {
        let solution = self.any_solution(entry)?;
        reply.solution(entry, solution.as_deref(), None);
        Ok(())
    }

    pub(super) fn any_solution(&self, entry: &Entry) -> Result<Option<Solution>> {
        first_class(entry, self.walk(entry, 1, |solver, _| solver.first()))
    }

    /// The same for a puzzle that has had its turn on the bar.
    pub(super) fn counted_solution(&self, entry: &Entry) -> Result<Option<Solution>> {
        first_class(entry, self.run.search(entry.searched(), Solver::first))
    }

    pub(super) fn unique(&self, entry: &Entry, reply: &mut Reply) -> Result<()> {
        let mut found: Vec<Solution> = Vec::new();
        let searched = self.walk(entry, 2, |solver, trail| {
            solver.visit(|solution| {
                let class = entry.class_of(solution);
                if !found.contains(&class) {
                    found.push(class);
                    trail.found.store(found.len() as u64, Relaxed);
                }
                if found.len() < 2 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            })
        });
        let known = || entry.remark(&at_least(&Count::from(found.len() as u64)));
        searched.map_err(|_| stop::failure(&known()))?;
        reply.verdict(entry, &found);
        Ok(())
    }

    /// Streams up to `limit` solutions of each puzzle. One puzzle at a time bounds the memory.
    pub(super) fn list(&self, printer: &mut Printer, order: Order, limit: u64) -> Result<()> {
        for entry in self.source.entries() {
            let entry = entry?;
            if limit > 0 {
                self.list_one(&entry, printer, order, limit)?;
            }
        }
        Ok(())
    }

    fn list_one(
        &self,
        entry: &Entry,
        printer: &mut Printer,
        order: Order,
        limit: u64,
    ) -> Result<()> {
        if entry.number > 1 {
            stop::check()?;
        }
        let mut reply = Reply::about(entry, printer.layout());
        reply.part_from_last(entry);
        let (mut shown, mut printed) = (0, Ok(()));
        let mut show = |solution: &[OptionId], trail: &Trail| {
            match entry.symmetry.as_ref().map(|symmetry| symmetry.class_once(solution)) {
                None => reply.solution(entry, Some(solution), None),
                Some(Some(chosen)) => reply.solution(entry, Some(&chosen), None),
                Some(None) => return ControlFlow::Continue(()),
            }
            shown += 1;
            trail.found.store(shown, Relaxed);
            printed = printer.print(&mut reply).and_then(|()| stop::check());
            if shown < limit && printed.is_ok() {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        };
        let searched = self.walk(entry, limit, |solver, trail| match order {
            Order::Found => solver.visit(|solution| show(solution, trail)),
            Order::Drawn(seed) => {
                for sample in solver.samples(seed) {
                    if show(&sample?, trail).is_break() {
                        break;
                    }
                }
                Ok(())
            }
        });
        if searched.is_err() || matches!(printed, Err(Failure::Stopped(..))) {
            return Err(stop::failure(&entry.remark(&match order {
                Order::Found => at_least(&Count::from(shown)),
                Order::Drawn(_) => format!("{shown} of {limit} samples were drawn"),
            })));
        }
        printed?;
        if shown == 0 {
            reply.solution(entry, None, None);
        }
        printer.print(&mut reply)
    }

    /// Runs a search for `wanted` solutions, unless there plainly is none, and feeds the bar.
    fn walk<T: Default>(
        &self,
        entry: &Entry,
        wanted: u64,
        search: impl FnOnce(&Solver, &Trail) -> Result<T, Stopped>,
    ) -> Result<T, Stopped> {
        let trail = Arc::new(Trail::default());
        let (read, written) = (Arc::clone(&trail), Arc::clone(&trail));
        let search = |solver: &Solver| match self.run.gauge.is_watched() {
            true => search(&solver.clone().on_progress(move |now| written.mark(now)), &trail),
            false => search(solver, &trail),
        };
        let walk = || match entry.obstacle {
            Some(_) => Ok(T::default()),
            None => self.run.search(entry.searched(), search),
        };
        self.run.gauge.follow(entry.number, move || read.reading(wanted), walk)
    }
}

fn first_class(
    entry: &Entry,
    found: Result<Option<Solution>, Stopped>,
) -> Result<Option<Solution>> {
    let found = found.map_err(|_| stop::failure(&entry.remark("no solution was found yet")))?;
    Ok(found.map(|solution| entry.class_of(&solution)))
}

/// How far a search for solutions has come.
#[derive(Default)]
struct Trail {
    found: AtomicU64,
    /// The bits of the fraction of the tree that is behind.
    walked: AtomicU64,
}

impl Trail {
    fn mark(&self, progress: &Progress) {
        self.walked.store(progress.fraction().to_bits(), Relaxed);
    }

    /// The search ends with its tree, or with the last solution that is wanted.
    fn reading(&self, wanted: u64) -> Reading {
        let (found, walked) = (self.found.load(Relaxed), f64::from_bits(self.walked.load(Relaxed)));
        Reading { fraction: walked.max(found as f64 / wanted as f64), solutions: found.into() }
    }
}
