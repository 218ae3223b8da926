//! The questions where only the assemblies that come apart are solutions.
//!
//! No engine knows of that, so every assembly is listed and tested. An image of an assembly comes
//! apart just as it does, so one of each symmetry class is enough.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;

use cover_util::Random;
use disassembly::Halt;
use exact_cover::{Count, OptionId, Solution, Solver, Stopped, Task};
use puzzle_model::{Interlock, Symmetry};

use super::paths::Paths;
use crate::error::{Error, Result};
use crate::family::Instance;
use crate::session::{Filter, SearchProgress, Session, at_least};

/// Drawing gives way to testing every assembly once it has drawn about one in so many.
const DRAWN_SHARE: f64 = 64.0;

/// For charting all assemblies at once. That plans as a count does, and so is the quickest way to a
/// short list; but it gives none before it has all.
const NODES_TO_CHART: u64 = 1 << 20;
/// Whoever wants fewer solutions than this may get them long before that.
const FEW: u64 = 16;

/// What the solutions are wanted for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Use {
    Count,
    ShowAll,
    ShowFew,
}

/// The search of one puzzle that has an interlock.
pub(crate) struct Apart<'a> {
    session: &'a Session,
    instance: &'a Instance,
    interlock: &'a Interlock,
}

impl Session {
    pub(crate) fn apart<'a>(&'a self, instance: &'a Instance) -> Option<Apart<'a>> {
        instance.puzzle.interlock().map(|interlock| Apart { session: self, instance, interlock })
    }
}

impl Instance {
    /// Fails for a question that can only be answered for all assemblies.
    pub(crate) fn require_assemblies(&self, flag: &str) -> Result<()> {
        match self.puzzle.interlock() {
            None => Ok(()),
            Some(_) => Err(Error::refused(format!(
                "{flag} cannot tell which assemblies come apart; with --assemblies it takes all"
            ))),
        }
    }
}

impl Apart<'_> {
    /// Shows `visit` the solutions, each with its disassembly found.
    pub fn list(
        &self,
        wanted: u64,
        progress: &Arc<SearchProgress>,
        mut visit: impl FnMut(&[OptionId]) -> ControlFlow<()>,
    ) -> Result<(), Halt> {
        let (filter, mut inspector) = (self.session.filter(), self.interlock.inspector());
        let wanted = if wanted < FEW { Use::ShowFew } else { Use::ShowAll };
        self.classes(&filter, &whole(), progress, wanted, |class| {
            for member in self.members(class) {
                filter.within(|limits| inspector.disassemble(&member, limits))?;
                if visit(&member).is_break() {
                    return Ok(Break(()));
                }
            }
            Ok(Continue(()))
        })
    }

    /// Shows `visit` the solutions within a task, of which nothing is to be shown.
    pub fn each(
        &self,
        task: &Task,
        progress: &Arc<SearchProgress>,
        mut visit: impl FnMut(Solution),
    ) -> Result<(), Halt> {
        self.classes(&self.session.filter(), task, progress, Use::Count, |class| {
            self.members(class).into_iter().for_each(&mut visit);
            Ok(Continue(()))
        })
    }

    /// Shows `visit` one solution of each class of the [folding](Instance::folding).
    pub fn each_class(
        &self,
        progress: &Arc<SearchProgress>,
        mut visit: impl FnMut(&[OptionId]) -> ControlFlow<()>,
    ) -> Result<(), Halt> {
        self.classes(&self.session.filter(), &whole(), progress, Use::Count, |class| {
            Ok(visit(&class))
        })
    }

    /// Shows `visit` all solutions, as one search that tells its progress, and gives their number.
    pub fn tally(&self, mut visit: impl FnMut(Solution)) -> Result<Count> {
        let mut found = 0;
        let searched = self.session.follow(self.instance, u64::MAX, |progress| {
            self.each(&whole(), progress, |solution| {
                found += 1;
                progress.set_found(found);
                visit(solution);
            })
        });
        searched.map_err(|halt| self.failure(halt, &at_least(&found.into())))?;
        Ok(found.into())
    }

    /// Shows `visit` solutions that are each drawn uniformly, until it has enough.
    pub fn draw(
        &self,
        seed: u64,
        progress: &Arc<SearchProgress>,
        mut visit: impl FnMut(&[OptionId]) -> ControlFlow<()>,
    ) -> Result<(), Halt> {
        let (Self { session, instance, .. }, mut has_enough) = (self, false);
        if instance.obstacle().is_some() {
            return Ok(());
        }
        let filter = session.filter();
        let searched = instance.searched();
        let assemblies = session.count_of(searched).map_err(|_| Halt::Stopped)?;
        session.search(searched, |solver| {
            let draws = (assemblies.to_f64() / DRAWN_SHARE) as usize;
            let drawn = filter.adopt(solver).samples(seed).take(draws);
            self.test(&filter, drawn, instance.symmetry.as_deref(), progress, true, |solution| {
                let flow = visit(&solution);
                has_enough = flow.is_break();
                Ok(flow)
            })
        })?;
        let (mut all, mut random) = (Vec::new(), Random::new(seed));
        if !has_enough {
            self.each(&whole(), progress, |solution| all.push(solution))?;
        }
        while !all.is_empty() {
            let drawn = &all[random.below(all.len() as u64) as usize];
            self.passes(drawn)?;
            if visit(drawn).is_break() {
                break;
            }
        }
        Ok(())
    }

    /// Whether one assembly comes apart. If so, its disassembly is found.
    pub fn passes(&self, assembly: &[OptionId]) -> Result<bool, Halt> {
        let mut inspector = self.interlock.inspector();
        let found = self.session.filter().within(|limits| inspector.disassemble(assembly, limits));
        Ok(found?.is_some())
    }

    /// The error of a search that ended so, when this was `known`.
    pub fn failure(&self, halt: Halt, known: &str) -> Error {
        let cause =
            |cure| self.instance.remark(&format!("an assembly cannot be tested: {halt}; {cure}"));
        match halt {
            Halt::Stopped => Error::cancelled(self.instance.remark(known)),
            Halt::Memory => Error::TooLarge(cause("expected more --memory, or --assemblies")),
            _ => Error::refused(cause("expected a smaller puzzle, or --assemblies")),
        }
    }

    fn members(&self, class: Solution) -> Vec<Solution> {
        match self.instance.folding().filter(|_| self.instance.symmetry.is_none()) {
            Some(symmetry) => symmetry.members(&class),
            None => vec![class],
        }
    }

    fn classes(
        &self,
        filter: &Filter<'_>,
        task: &Task,
        progress: &Arc<SearchProgress>,
        wanted: Use,
        visit: impl FnMut(Solution) -> Result<ControlFlow<()>, Halt>,
    ) -> Result<(), Halt> {
        if self.instance.obstacle().is_some() {
            return Ok(());
        }
        let (Self { session, instance, .. }, is_shown) = (self, wanted != Use::Count);
        let (problem, folding) = (instance.folded(), instance.folding());
        let chart = |solver: &Solver| {
            let solver = solver.clone().memory(filter.memory()).within(task).ok()?;
            solver.node_limit(NODES_TO_CHART.min(filter.memory() as u64 >> 8)).zdd().ok()
        };
        let may_chart = wanted != Use::ShowFew && !session.is_seeded();
        if let Some(zdd) = may_chart.then(|| session.search(problem, chart)).flatten() {
            progress.set_assemblies(Paths::total(&zdd));
            return self.test(filter, Paths::new(&zdd).map(Ok), folding, progress, is_shown, visit);
        }
        session.find_in(problem, progress, |solver| {
            // A task whose options clash has no solution.
            let Ok(solver) = filter.adopt(solver).within(task) else { return Ok(()) };
            self.test(filter, solver.solutions(), folding, progress, is_shown, visit)
        })
    }

    fn test(
        &self,
        filter: &Filter<'_>,
        found: impl Iterator<Item = Result<Solution, Stopped>> + Send,
        symmetry: Option<&Symmetry>,
        progress: &SearchProgress,
        is_shown: bool,
        visit: impl FnMut(Solution) -> Result<ControlFlow<()>, Halt>,
    ) -> Result<(), Halt> {
        let new_test = || {
            let mut inspector = self.interlock.inspector();
            move |found: Solution| {
                let class = match symmetry {
                    Some(symmetry) => symmetry.class_once(&found),
                    None => Some(found),
                };
                let Some(class) = class else { return Ok(None) };
                if !filter.within(|limits| inspector.comes_apart(&class, limits))? {
                    return Ok(None);
                }
                // What comes from a chart has not passed the engine's own check.
                assert!(
                    self.instance.puzzle.problem().check(&class).is_ok(),
                    "a chart holds a wrong solution"
                );
                if is_shown {
                    filter.within(|limits| inspector.disassemble(&class, limits))?;
                }
                Ok(Some(class))
            }
        };
        progress.add_tested(0, 0);
        filter.run(found, new_test, |more, waiting| progress.add_tested(more, waiting), visit)
    }
}

fn whole() -> Task {
    Task::new(Vec::new(), Vec::new(), Count::ONE)
}
