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
mod sampling;
mod scale;
mod sieving;
mod stopping;
mod symmetry;

use oracle::brute_force;

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{LazyLock, Mutex};
use std::thread;

use crate::control::{Tuning, lock};
use crate::engines::Query;
use crate::util::Random;
use crate::{Engine, Memo, Problem, Simd, Solution, Solver};

/// Every threshold shrunk, and then random halves of them.
static SHRUNK: LazyLock<Vec<Tuning>> = LazyLock::new(|| {
    let mut random = Random::new(0);
    (0..64).map(|mix| Tuning::shrunk(|| mix == 0 || random.index(2) == 0)).collect()
});

impl Solver {
    pub(crate) fn shrunk(self) -> Self {
        self.tuned(&SHRUNK[0])
    }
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
        solvers.push(solver.clone().tuned(&SHRUNK[mix % SHRUNK.len()]));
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
    query.pool.members.store(3, Relaxed);
    query.pool.has_one_job.store(true, Relaxed);
    let is_over = Mutex::new(false);
    thread::scope(|scope| {
        let help = || {
            while let Some(guard) = Some(lock(&is_over)).filter(|is_over| !**is_over) {
                query.pool.stand_by(guard, query);
            }
        };
        let helpers = [scope.spawn(help), scope.spawn(help)];
        let result = job();
        *lock(&is_over) = true;
        query.pool.wake();
        helpers.into_iter().for_each(|helper| drop(helper.join()));
        result
    })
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
