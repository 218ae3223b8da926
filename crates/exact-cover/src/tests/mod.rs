//! Every engine and setting against brute force. These live in the crate so that they can shrink
//! the thresholds, and small problems reach the techniques that are meant for large ones.

mod agreement;
mod charting;
mod explaining;
mod finding;
mod merging;
mod optimising;
mod oracle;
pub(crate) mod problems;
mod proving;
mod sampling;
mod scale;
mod sieving;
mod stopping;
mod symmetry;

pub(crate) use charting::sets;
pub(crate) use oracle::brute_force;

use crate::control::{Adjustment, Outcome, StopReason};
use crate::engines::{Query, Step};
use crate::{Count, Engine, Memo, Problem, Simd, Solution, Solver};

impl Solver {
    pub(crate) fn shrunk(self) -> Self {
        self.adjusted(Adjustment::Shrunk(0))
    }

    pub(crate) fn tuned(self, values: &'static [(&'static str, u64)]) -> Self {
        self.adjusted(Adjustment::Values(values))
    }
}

/// The count of a turn that has ended its search.
pub(crate) fn counted(step: Outcome<Step>) -> Result<Option<Count>, StopReason> {
    step.map(|step| if let Step::Done(conclusion) = step { Some(conclusion.count()) } else { None })
}

/// One solver for each way of searching.
fn solvers(problem: &Problem) -> Vec<Solver> {
    let mut solvers = vec![Solver::new(problem)];
    for memo in [Memo::Off, Memo::On, Memo::Auto] {
        let solver = Solver::new(problem).memo(memo);
        solvers.push(solver.clone().engine(Engine::Links));
        solvers.push(solver.clone().shrunk());
        solvers.push(solver.clone().engine(Engine::Bits).shrunk());
        let mix = 3 * problem.entry_count() + memo as usize;
        solvers.push(solver.clone().adjusted(Adjustment::Shrunk(mix as u64)));
        let levels = [Simd::Auto, Simd::Avx2, Simd::Portable];
        solvers.extend(levels.map(|simd| solver.clone().engine(Engine::Bits).simd(simd)));
    }
    for engine in [Engine::Links, Engine::Bits] {
        let solver = Solver::new(problem).engine(engine);
        solvers.push(solver.clone().memo(Memo::On).memory(1000));
        solvers.push(solver.prefer(problem.items().step_by(3)).avoid(problem.items().step_by(4)));
    }
    solvers.push(Solver::new(problem).shrunk().seed(7));
    solvers
}

/// Runs `job` while two more threads stand by.
fn with_helpers<R>(query: &Query, job: impl FnOnce() -> R) -> R {
    query.executor.with_helpers(3, query, job)
}

fn sorted(solutions: impl IntoIterator<Item = Solution>) -> Vec<Solution> {
    let mut solutions = Vec::from_iter(solutions);
    solutions.sort();
    solutions
}

pub(crate) fn listed(solver: &Solver) -> Vec<Solution> {
    sorted(solver.solutions().map(Result::unwrap))
}

#[track_caller]
fn assert_solutions(solver: &Solver, expected: &[Solution]) {
    assert_eq!(solver.count().unwrap(), expected.len() as u64, "{solver:?}");
    assert_eq!(listed(solver), expected, "{solver:?}");
    match solver.first().unwrap() {
        Some(first) => assert!(expected.contains(&first), "{solver:?}"),
        None => assert!(expected.is_empty(), "{solver:?}"),
    }
}
