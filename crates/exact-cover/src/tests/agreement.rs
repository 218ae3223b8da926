use cover_util::Random;

use super::{
    assert_solutions, brute_force, counted, listed, problems, solvers, sorted, with_helpers,
};
use crate::engines::bits::{Kernel, Walker};
use crate::engines::{Search, Turn};
use crate::planner::Subtree;
use crate::{Count, Engine, Memo, Problem, Simd, Solver, Task};

#[test]
fn every_setting_finds_what_brute_force_finds() {
    let mut solvable = 0;
    for seed in 0..600 {
        let problem = problems::random(seed);
        let expected = brute_force(&problem);
        solvable += usize::from(expected.len() > 1);
        solvers(&problem).iter().for_each(|solver| assert_solutions(solver, &expected));
    }
    assert!(solvable > 200, "only {solvable} problems had several solutions");
}

#[test]
fn independent_parts_and_symmetric_copies_count_right() {
    let mut checked = 0;
    for seed in 0..400 {
        let part = problems::random(seed);
        if !(2..8).contains(&brute_force(&part).len()) {
            continue;
        }
        checked += 1;
        let problem = problems::repeated(&part, 2 + seed as usize % 2, seed % 5 < 3);
        let expected = brute_force(&problem);
        solvers(&problem).iter().for_each(|solver| assert_solutions(solver, &expected));
    }
    assert!(checked > 40);
}

#[test]
fn forced_and_forbidden_options_filter_the_solutions() {
    for seed in 0..300 {
        let problem = problems::random(seed);
        let mut random = Random::new(seed);
        let mut some = |odds| problem.options().filter(|_| random.index(odds) == 0).collect();
        let (forced, forbidden): (Vec<_>, Vec<_>) = (some(12), some(8));
        let mut expected = brute_force(&problem);
        expected.retain(|solution| forced.iter().all(|option| solution.contains(option)));
        expected.retain(|solution| !forbidden.iter().any(|option| solution.contains(option)));
        for solver in solvers(&problem) {
            match solver.forbid(forbidden.clone()).unwrap().force(forced.clone()) {
                Ok(solver) => assert_solutions(&solver, &expected),
                Err(_) => assert!(expected.is_empty()),
            }
        }
    }
}

#[test]
fn tasks_and_units_hold_every_solution_once() {
    for seed in 0..200 {
        let problem = problems::random(seed);
        let expected = brute_force(&problem);
        let parts = 1 + seed as usize % 7;
        for solver in solvers(&problem).into_iter().skip(seed as usize % 5).step_by(5) {
            let tasks = solver.split(parts).unwrap();
            let found = tasks.iter().flat_map(|task| listed(&solver.clone().within(task).unwrap()));
            assert_eq!(sorted(found), expected, "seed {seed}");

            let units = solver.units(parts).unwrap();
            assert!((1..=parts).contains(&units.len()));
            let counts = units.into_iter().map(|unit| solver.resume(unit).unwrap().result());
            assert_eq!(counts.map(Result::unwrap).sum::<Count>(), expected.len() as u64);
        }
    }
}

/// Around the width of a word, the cap of a length, and the lanes of AVX2 and of a batch.
const WIDTHS: [usize; 19] =
    [3, 4, 5, 8, 9, 13, 31, 32, 33, 63, 64, 65, 127, 129, 255, 257, 511, 512, 513];

#[test]
fn columns_on_both_sides_of_each_width() {
    for width in WIDTHS {
        let problem = problems::choices(&[(1..=1, width), (0..=1, 1)]);
        let expected = brute_force(&problem);
        assert_eq!(expected.len(), 2 * width);
        solvers(&problem).iter().for_each(|solver| assert_solutions(solver, &expected));
    }
}

#[test]
fn rows_and_items_on_both_sides_of_each_width() {
    for width in WIDTHS {
        for part in [problems::random(6), problems::random(width as u64)] {
            // Every option gets the same long tail, with the part's own items at its far end.
            let mut builder = Problem::builder();
            let padding: Vec<_> = (0..width).map(|_| builder.primary()).collect();
            let shared: Vec<_> = (0..width).map(|_| builder.secondary()).collect();
            for colour in [0, 1].map(crate::Colour::new) {
                let coloured = shared.iter().map(|item| item.coloured(colour));
                builder.option(coloured.clone().chain([padding[0].into()])).unwrap();
                builder
                    .option(coloured.chain(padding[1..].iter().map(|&item| item.into())))
                    .unwrap();
            }
            problems::append(&mut builder, &part, None);
            let problem = builder.build().unwrap();
            let expected = brute_force(&problem);
            assert_eq!(expected.len(), 2 * brute_force(&part).len());
            solvers(&problem).iter().for_each(|solver| assert_solutions(solver, &expected));
        }
    }
}

#[test]
fn multiplicities_on_both_sides_of_each_width() {
    for width in [2, 3, 4, 5, 62, 63, 64, 65, 66] {
        let problem = problems::choices(&[(width..=width + 1, width as usize + 1)]);
        for solver in solvers(&problem).into_iter().skip(width as usize % 4).step_by(4) {
            assert_eq!(solver.count().unwrap(), u64::from(width) + 2, "{solver:?}");
        }
    }
    // Counters of three bits each, which end on both sides of a word.
    for items in [20, 21, 22, 23] {
        let mut bounds = vec![(3..=3, 3); items];
        bounds.extend([(2..=3, 4), (3..=4, 5)]);
        for solver in solvers(&problems::choices(&bounds)) {
            assert_eq!(solver.count().unwrap(), 150, "{solver:?}");
        }
    }
}

#[test]
fn wide_nodes_with_many_children() {
    let problem = problems::choices(&[(1..=1, 40), (1..=1, 41), (1..=1, 42), (0..=1, 3)]);
    let mut builder = Problem::builder();
    problems::append(&mut builder, &problem, None);
    let padding: Vec<_> = (0..700).map(|_| builder.primary()).collect();
    builder.option(padding).unwrap();
    let solver = Solver::new(&builder.build().unwrap());
    let query = solver.query();
    let kernel = Kernel::new(&query.whole().unwrap(), Default::default(), &query);
    let step = Walker::new(kernel.unwrap().unwrap()).run(Turn::alone(u64::MAX, &query));
    assert_eq!(counted(step), Ok(Some(Count::from(40 * 41 * 42 * 4))));
}

#[test]
fn known_counts() {
    let known = [
        (problems::queens(9), 352),
        (problems::dominoes(6, 6), 6728),
        (problems::pigeons(6, 7), 5040),
        (problems::pigeons(7, 6), 0),
        (problems::choices(&[]), 1),
        (problems::choices(&[(1..=1, 0)]), 0),
        (problems::choices(&[(0..=12, 12)]), 4096),
        (problems::choices(&[(1..=1, 1500), (1..=1, 3)]), 4500),
        (problems::choices(&[(1..=1, 1024), (1..=1, 2)]), 2048),
    ];
    for (problem, count) in known {
        for solver in solvers(&problem) {
            assert_eq!(solver.count().unwrap(), count, "{solver:?}");
            let mut found = listed(&solver);
            found.dedup();
            assert_eq!(found.len() as u64, count);
        }
    }
}

#[test]
fn every_simd_level_lists_in_the_same_order() {
    let solver = Solver::new(&problems::queens(10)).engine(Engine::Bits).memo(Memo::Off);
    let [best, avx2, portable] = [Simd::Auto, Simd::Avx2, Simd::Portable]
        .map(|simd| solver.clone().simd(simd).solutions().collect::<Vec<_>>());
    assert_eq!(best.len(), 724);
    assert!(best == avx2 && best == portable);
}

#[test]
fn threads_share_a_count() {
    for solver in solvers(&problems::queens(11)).into_iter().step_by(2) {
        let counter = solver.counter();
        std::thread::scope(|scope| (0..3).for_each(|_| _ = scope.spawn(|| counter.work())));
        assert!(counter.snapshot().tasks().is_empty());
        assert_eq!(counter.result().unwrap(), 2680);
    }
}

#[test]
fn threads_share_the_walk_of_one_cube() {
    let wide = problems::choices(&[(1..=1, 40), (1..=1, 41), (2..=3, 9), (0..=1, 3)]);
    let tangled = (0..20).map(problems::tangled);
    let mut checked = 0;
    for problem in tangled.chain([problems::queens(11), problems::dominoes(6, 6), wide]) {
        let total = Solver::new(&problem).engine(Engine::Links).count().unwrap();
        let query =
            Solver::new(&problem).tuned(&[("shared_walk", 500), ("cached_words", 0)]).query();
        let Some(matrix) = Subtree::new(Task::whole()).open(&query).unwrap() else { continue };
        let kernel = Kernel::new(&matrix, Default::default(), &query).unwrap();
        let mut walker = Walker::new(kernel.unwrap());
        let step = with_helpers(&query, || {
            while !query.executor.has_idle() {
                std::thread::yield_now();
            }
            walker.run(Turn::with_helpers(u64::MAX, &query))
        });
        assert_eq!(counted(step), Ok(Some(total)));
        checked += 1;
    }
    assert!(checked > 15, "{checked}");
}

#[test]
fn threads_share_the_planning() {
    for seed in 0..150 {
        let part = problems::random(seed);
        let total = (brute_force(&part).len() as u64).pow(2);
        // Two copies have a symmetry to find.
        let counter = Solver::new(&problems::repeated(&part, 2, false)).shrunk().counter();
        std::thread::scope(|scope| (0..3).for_each(|_| _ = scope.spawn(|| counter.work())));
        assert_eq!(counter.result().unwrap(), total, "seed {seed}");
    }
}
