//! Frequencies, ZDDs, and solutions of many tasks.

use cover_util::Random;

use super::{brute_force, listed, problems, solvers, sorted};
use crate::{Count, Engine, OptionId, Problem, Solution, Solver, Zdd};

/// Random problems, some of them repeated so that they fall apart and have symmetries, and a few
/// that are large enough to be walked and merged under the real thresholds.
fn cases(random: u64) -> impl Iterator<Item = (u64, Problem, Vec<Solution>)> {
    let small = (0..random).map(|seed| {
        let problem = problems::random(seed);
        let is_small = seed % 3 == 0 && brute_force(&problem).len() < 8;
        let problem =
            if is_small { problems::repeated(&problem, 2, seed % 2 == 0) } else { problem };
        (brute_force(&problem), problem)
    });
    let large = [
        problems::queens(9),
        problems::dominoes(4, 7),
        problems::steiner(9),
        problems::langford(8),
    ];
    let large = large.into_iter().chain((0..12).map(problems::tangled));
    let large =
        large.map(|problem| (listed(&Solver::new(&problem).engine(Engine::Links)), problem));
    (0..).zip(small.chain(large)).map(|(seed, (solutions, problem))| (seed, problem, solutions))
}

/// A quarter of the solvers. Some force and forbid an option, and then have fewer solutions.
fn settings(
    seed: u64,
    problem: &Problem,
    all: &[Solution],
) -> impl Iterator<Item = (Solver, Vec<Solution>)> {
    let forced = all
        .last()
        .and_then(|solution| solution.first().copied())
        .filter(|_| seed.is_multiple_of(5));
    let forbidden = problem.options().nth(seed as usize % 7).filter(|_| seed % 5 < 2);
    let fits = |s: &&Solution| {
        forced.is_none_or(|o| s.contains(&o)) && forbidden.is_none_or(|o| !s.contains(&o))
    };
    let expected = Vec::from_iter(all.iter().filter(fits).cloned());
    let some = solvers(problem).into_iter().skip(seed as usize % 4).step_by(4);
    some.map(move |solver| {
        (solver.force(forced).unwrap().forbid(forbidden).unwrap(), expected.clone())
    })
}

#[test]
fn frequencies_are_those_of_brute_force() {
    for (seed, problem, all) in cases(500) {
        for (solver, expected) in settings(seed, &problem, &all) {
            let holders = |option| {
                Count::from(expected.iter().filter(|s| s.contains(&option)).count() as u64)
            };
            let frequencies = solver.clone().threads(1 + seed as usize % 2).frequencies().unwrap();
            assert_eq!(*frequencies.total(), expected.len() as u64, "seed {seed}: {solver:?}");
            assert_eq!(
                frequencies.by_option(),
                Vec::from_iter(problem.options().map(holders)),
                "seed {seed}: {solver:?}"
            );
        }
    }
}

#[test]
fn the_frequencies_of_each_item_add_up_to_the_count() {
    for problem in [problems::dominoes(6, 60), problems::queens(12), problems::steiner(13)] {
        let frequencies = Solver::new(&problem).threads(2).frequencies().unwrap();
        assert_eq!(*frequencies.total(), Solver::new(&problem).count().unwrap());
        for item in problem.items().filter(|&item| problem.bounds(item).is_some()) {
            let holders =
                problem.options().filter(|&o| problem.entries(o).iter().any(|e| e.item() == item));
            let sum: Count =
                holders.map(|option| frequencies.by_option()[option.index()].clone()).sum();
            assert_eq!(sum, *frequencies.total());
        }
    }
}

/// The sets of the root. No node's option may be in a set below it.
pub(crate) fn sets(zdd: &Zdd) -> Vec<Solution> {
    let mut families: Vec<Vec<Vec<OptionId>>> = vec![vec![], vec![vec![]]];
    for (option, low, high) in zdd.nodes() {
        let (low, high) = (&families[low as usize], &families[high as usize]);
        assert!(!high.is_empty() && !low.iter().chain(high).any(|set| set.contains(&option)));
        let with = high.iter().map(|set| [&set[..], &[option]].concat());
        families.push(low.iter().cloned().chain(with).collect());
    }
    sorted(families.swap_remove(zdd.root() as usize).into_iter().map(Solution::from))
}

#[test]
fn a_zdd_holds_the_solutions_of_brute_force() {
    for (seed, problem, all) in cases(500) {
        for (solver, expected) in settings(seed, &problem, &all) {
            assert_eq!(sets(&solver.zdd().unwrap()), expected, "seed {seed}: {solver:?}");
        }
    }
}

#[test]
fn a_zdd_that_is_written_in_pieces_has_every_solution() {
    for memory in [0, 20_000, 1 << 30] {
        let (mut text, mut pieces) = (String::new(), 0);
        let solver = Solver::new(&problems::dominoes(4, 6)).memory(memory);
        let write = |piece: &str| {
            (text, pieces) = (std::mem::take(&mut text) + piece, pieces + 1);
            std::ops::ControlFlow::Continue(())
        };
        solver.write_zdd(write).unwrap();
        let mut counts = vec![0_u64, 1];
        for line in text.lines() {
            let ids =
                line.split(['?', ':', ')']).filter_map(|id| usize::from_str_radix(id, 16).ok());
            let [own, low, high] = Vec::from_iter(ids)[..] else { panic!("{line}") };
            assert_eq!(own, counts.len());
            counts.push(counts[low] + counts[high]);
        }
        assert_eq!((counts.pop(), pieces > 2), (Some(281), memory < 1 << 30));
    }
}

#[test]
fn a_zdd_of_very_many_solutions_is_small() {
    let problem = problems::dominoes(8, 8);
    let (zdd, mut counts) = (Solver::new(&problem).zdd().unwrap(), vec![0, 1]);
    zdd.nodes()
        .for_each(|(_, low, high)| counts.push(counts[low as usize] + counts[high as usize]));
    assert_eq!(counts[zdd.root() as usize], 12_988_816);
    assert!(counts.len() < 20_000, "{}", counts.len());
}

/// Returns how many solutions were found.
#[track_caller]
fn assert_each_task(seed: u64, problem: &Problem, solver: &Solver, expected: &[Solution]) -> usize {
    let (mut random, most) = (Random::new(seed), [1, 2, 0, 50][seed as usize % 4]);
    let mut option = || OptionId::new(random.index(problem.options().len() + 1));
    let tasks = (0..if seed.is_multiple_of(25) { 700 } else { 12 })
        .map(|task| Vec::from_iter((0..task % 3).map(|_| option())));
    let tasks = Vec::from_iter(tasks);
    let found = solver.first_of_each(&tasks, most).unwrap();
    assert_eq!(found.len(), tasks.len());
    for (forced, solutions) in tasks.iter().zip(&found) {
        let own = Vec::from_iter(expected.iter().filter(|s| forced.iter().all(|o| s.contains(o))));
        assert_eq!(solutions.len(), own.len().min(most), "seed {seed}: {solver:?}");
        assert!(solutions.iter().all(|solution| own.contains(&solution)));
        assert!(sorted(solutions.clone()).is_sorted_by(|a, b| a < b));
    }
    found.iter().map(Vec::len).sum()
}

#[test]
fn each_of_many_tasks_gets_solutions_of_its_own() {
    let mut found = 0;
    for (seed, problem, all) in cases(300) {
        for (solver, expected) in settings(seed, &problem, &all).step_by(2) {
            found += assert_each_task(seed, &problem, &solver, &expected);
        }
    }
    assert!(found > 5000, "{found}");
}

#[test]
fn so_does_each_task_of_a_plain_problem() {
    let (mut found, mut side_by_side) = (0, 0);
    for seed in 0..200 {
        let (mut random, mut builder) = (Random::new(seed), Problem::builder());
        let items = Vec::from_iter((0..1 + random.index(14)).map(|_| builder.primary()));
        for _ in 0..random.index(6 * items.len()) {
            builder.option(items.iter().copied().filter(|_| random.index(4) == 0)).unwrap();
        }
        let problem = builder.build().unwrap();
        let all = listed(&Solver::new(&problem).engine(Engine::Links));
        for solver in solvers(&problem).into_iter().skip(seed as usize % 3).step_by(3) {
            found += assert_each_task(seed, &problem, &solver, &all);
            side_by_side += usize::from(solver.stats().strategy().contains("side by side"));
        }
    }
    assert!(found > 5000 && side_by_side > 500, "{found} {side_by_side}");
}
