use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::Duration;

use cover_util::Random;

use super::{assert_solutions, brute_force, listed, problems, sorted};
use crate::engines::{Goal, Method, Request, Step, Turn, arguments, cdcl, local};
use crate::model::Checker;
use crate::{Engine, Problem, Solution, Solver};

/// Small problems with their solutions by brute force, and larger ones by dancing links.
fn cases() -> impl Iterator<Item = (Problem, Vec<Solution>)> {
    let small = (0..1500).map(problems::random).map(|problem| (brute_force(&problem), problem));
    let large = (0..200).map(problems::tangled);
    let large =
        large.map(|problem| (listed(&Solver::new(&problem).engine(Engine::Links)), problem));
    small.chain(large).map(|(solutions, problem)| (problem, solutions))
}

/// What one engine alone finds within some work, and whether it is done.
fn alone(method: &Method, solver: &Solver, work: u64) -> Option<(Vec<Solution>, bool)> {
    let query = solver.query();
    let matrix = query.whole().unwrap().restrict(&[], &[], &query.monitor).unwrap()?;
    let mut search =
        method.find?(&Request::new(matrix.into(), Goal::List, &query), &query).unwrap()?;
    let mut found = Vec::new();
    loop {
        let (step, mut options) = (search.run(Turn::alone(work, &query)).unwrap(), Vec::new());
        if search.next_solution(&mut options) {
            found.push(Solution::from(options));
        }
        if !matches!(step, Step::Found) {
            return Some((sorted(found), matches!(step, Step::Done(_))));
        }
    }
}

#[test]
fn clause_learning_alone_lists_every_solution_once() {
    for (problem, expected) in cases() {
        for solver in [Solver::new(&problem), Solver::new(&problem).shrunk().seed(1)] {
            let found = alone(&cdcl::METHOD, &solver, u64::MAX);
            assert_eq!(found.unwrap_or((Vec::new(), true)), (expected.clone(), true));
        }
    }
}

#[test]
fn local_search_alone_finds_only_solutions_and_mostly_some() {
    let (mut solvable, mut solved) = (0, 0);
    for (problem, expected) in cases() {
        let solver = Solver::new(&problem);
        let Some((found, is_done)) = alone(&local::METHOD, &solver, 500_000) else { continue };
        assert!(!is_done && found.iter().all(|solution| expected.binary_search(solution).is_ok()));
        solvable += usize::from(!expected.is_empty());
        solved += usize::from(!found.is_empty());
    }
    assert!(solved * 10 > solvable * 9, "{solved} of {solvable}");
}

#[test]
fn arguments_refute_only_what_has_no_solution() {
    let mut refuted = [0, 0];
    for (problem, expected) in cases() {
        for (method, refuted) in [arguments::COUNTING, arguments::PARITY].iter().zip(&mut refuted) {
            let is_refuted = alone(method, &Solver::new(&problem), 10_000_000).is_some_and(|r| r.1);
            assert!(!is_refuted || expected.is_empty());
            *refuted += usize::from(is_refuted);
        }
    }
    assert!(refuted[0] > 50 && refuted[1] > 10, "{refuted:?}");
}

#[test]
fn the_race_agrees_with_dancing_links_on_tangled_problems() {
    for (seed, problem) in (0..150).map(|seed| (seed, problems::tangled(seed))) {
        let solver = Solver::new(&problem);
        let expected = listed(&solver.clone().engine(Engine::Links));
        assert_solutions(&solver.clone().seed(seed), &expected);
        assert_solutions(&solver.shrunk(), &expected);
    }
}

#[test]
fn every_question_ends_at_once_where_an_argument_refutes() {
    for problem in [
        problems::pigeons(41, 40),
        problems::langford(21),
        problems::steiner(17),
        problems::steiner(20),
        problems::dominoes(41, 41),
    ] {
        let solver = Solver::new(&problem).node_limit(50_000_000);
        assert_eq!(solver.first(), Ok(None));
        assert_eq!(solver.solutions().next(), None);
        assert_eq!(solver.count().unwrap(), 0);
    }
}

#[test]
fn large_problems_with_many_solutions_are_solved() {
    for problem in [problems::queens(120), problems::langford(100), problems::steiner(45)] {
        let solutions = Solver::new(&problem).node_limit(50_000_000).solutions().take(30);
        let mut solutions = sorted(solutions.map(Result::unwrap));
        solutions.dedup();
        assert_eq!(solutions.len(), 30);
        solutions.iter().for_each(|solution| problem.check(solution).unwrap());
    }
}

#[test]
fn threads_change_neither_the_solutions_nor_their_order() {
    let large = [problems::queens(40), problems::langford(32), problems::steiner(19)];
    for problem in (0..40).map(problems::tangled).chain(large) {
        for solver in [Solver::new(&problem), Solver::new(&problem).shrunk()] {
            let list =
                |threads| Vec::from_iter(solver.clone().threads(threads).solutions().take(150));
            assert!(list(1) == list(2) && list(1) == list(5));
            assert_eq!(solver.first(), solver.clone().threads(3).first());
        }
    }
}

#[test]
fn seeds_give_other_solutions_and_keep_what_is_forced() {
    let problem = problems::queens(9);
    let [forced, forbidden] = [4, 20].map(crate::OptionId::new);
    let solver = Solver::new(&problem).force([forced]).unwrap().forbid([forbidden]).unwrap();
    let mut found = sorted((0..20).map(|seed| solver.clone().seed(seed).first().unwrap().unwrap()));
    assert!(found.iter().all(|found| found.contains(&forced) && !found.contains(&forbidden)));
    found.dedup();
    assert!(found.len() > 8, "{}", found.len());
}

#[test]
fn the_quick_check_agrees_with_the_definition() {
    let mut accepted = 0;
    for seed in 0..400 {
        let (problem, mut random) = (problems::random(seed), Random::new(seed));
        let mut checker = Checker::new(&problem);
        for _ in 0..100 {
            let options: Vec<_> = problem.options().filter(|_| random.index(5) == 0).collect();
            assert_eq!(checker.accepts(&options), problem.check(&options).is_ok());
            accepted += usize::from(checker.accepts(&options));
        }
    }
    assert!(accepted > 500, "{accepted}");
}

#[test]
fn threads_that_list_ahead_call_no_callback_while_the_caller_is_away() {
    let reports = Arc::new(AtomicUsize::new(0));
    let noted = Arc::clone(&reports);
    let solver = Solver::new(&problems::queens(17)).engine(Engine::Bits).threads(3);
    let solver = solver.on_progress(move |_| _ = noted.fetch_add(1, Relaxed));
    let mut solutions = solver.solutions();
    for round in 1..=4 {
        // Each round ends shortly before a report is due.
        let before = reports.load(Relaxed);
        assert!(solutions.by_ref().any(|_| reports.load(Relaxed) > before));
        thread::sleep(Duration::from_millis(80));
        assert!(solutions.nth(500 * round).is_some());
        let before = reports.load(Relaxed);
        thread::sleep(Duration::from_millis(60));
        assert_eq!(reports.load(Relaxed), before);
    }
}
