use std::sync::Arc;

use cover_util::Random;

use super::{brute_force, listed, problems};
use crate::control::Adjustment;
use crate::engines::{Goal, Objective, Prices, Request, Step, Turn, branch_and_bound};
use crate::{Cost, Engine, Problem, Solution, Solver, StopReason};

/// The seed decides whether there are ties, zeros, signs, offsets, decimals, or more digits than a bound has.
fn priced(problem: &Problem, seed: u64) -> Problem {
    let mut random = Random::new(seed);
    problems::priced(problem, || {
        let [small, large] = [3, 1000].map(|bound| random.index(bound) as i64);
        let text = match seed / 8 % 9 {
            0 => small.to_string(),
            1 => large.to_string(),
            2 => (large - 500).to_string(),
            3 => format!("-{large}e-2"),
            4 => format!("{}", if small == 0 { 1_000_000_000_000 + large } else { large % 4 }),
            5 => format!("{}.{:018}", 1_000_000 * (large - 300), random.index(3)),
            6 => (100_000_001 + 1000 * large).to_string(),
            7 => (small - 1_000_000_000_000).to_string(),
            _ => "1".into(),
        };
        text.parse().unwrap()
    })
}

/// Small problems with their solutions by brute force, and larger ones by dancing links. Among them
/// are matrices with symmetries that their costs do not have.
fn cases(small: u64, large: u64) -> impl Iterator<Item = (u64, Problem, Vec<Solution>)> {
    let small = (0..small).map(problems::random).map(|problem| (brute_force(&problem), problem));
    let symmetric = [
        problems::queens(8),
        problems::dominoes(4, 6),
        problems::steiner(9),
        problems::langford(8),
    ];
    let large = (0..large)
        .flat_map(|seed| {
            [
                problems::tangled(seed),
                problems::loaded(
                    3 + seed as usize % 6,
                    20,
                    1 + seed as usize % 3,
                    &mut Random::new(seed),
                ),
            ]
        })
        .chain(symmetric.into_iter().cycle().take(large as usize / 2));
    let large =
        large.map(|problem| (listed(&Solver::new(&problem).engine(Engine::Links)), problem));
    (0..)
        .zip(small.chain(large))
        .map(|(seed, (solutions, problem))| (seed, priced(&problem, seed), solutions))
}

fn lowest(costs: impl Iterator<Item = Cost>, limit: usize) -> Vec<Cost> {
    let mut costs = Vec::from_iter(costs);
    costs.sort();
    costs.truncate(limit);
    costs
}

#[track_caller]
fn assert_cheapest(
    found: &[(Cost, Solution)],
    all: &[Solution],
    limit: usize,
    cost: impl Fn(&Solution) -> Cost,
) {
    assert_eq!(
        Vec::from_iter(found.iter().map(|pair| pair.0)),
        lowest(all.iter().map(&cost), limit)
    );
    assert!(found.iter().all(|(own, solution)| *own == cost(solution) && all.contains(solution)));
    assert!(found.is_sorted_by(|a, b| a < b));
}

#[test]
fn the_cheapest_and_the_fewest_are_those_of_brute_force() {
    for (seed, problem, all) in cases(1200, 120) {
        let (plain, limit) = (Solver::new(&problem), [1, 1, 2, 7, 0, 1000][seed as usize % 6]);
        let mixed = plain.clone().adjusted(Adjustment::Shrunk(seed)).seed(seed);
        for solver in
            [plain.clone().shrunk().memory(3000), mixed, plain.clone().engine(Engine::Links), plain]
        {
            assert_cheapest(&solver.cheapest(limit).unwrap(), &all, limit, |s| {
                problem.total_cost(s)
            });
            assert_cheapest(&solver.fewest(limit).unwrap(), &all, limit, |s| {
                Cost::from(s.len() as u32)
            });
        }
    }
}

#[test]
fn branch_and_bound_alone_proves_the_cheapest() {
    let mut checked = 0;
    for (seed, problem, all) in cases(1500, 200) {
        for (start, limit) in
            [1, 5].map(|limit| (branch_and_bound::METHOD.optimise.unwrap(), limit))
        {
            let solver = Solver::new(&problem);
            let query = if seed % 3 == 0 {
                solver.shrunk().memory(3000 << (seed % 2 * 16))
            } else {
                solver
            }
            .query();
            let Some(matrix) = query.whole().unwrap().restrict(&[], &[], &query.monitor).unwrap()
            else {
                continue;
            };
            let objective = Arc::new(Objective::new(
                &matrix,
                Prices::new(&matrix, |o| problem.cost(o), &query.monitor).unwrap(),
                limit,
            ));
            let mut request = Request::new(matrix.into(), Goal::Cheapest, &query);
            request.objective = Some(Arc::clone(&objective));
            let step = start(&request, &query)
                .unwrap()
                .unwrap()
                .run(Turn::alone(u64::MAX, &query))
                .unwrap();
            if matches!(step, Step::GaveUp) && request.memory == 3000 {
                continue;
            }
            assert!(objective.is_proved(), "seed {seed}: {step:?}");
            let solution = |(cost, rows): (i128, Vec<u32>)| {
                (
                    Cost::from_steps(objective.prices.base + cost),
                    request.matrix.options_of(&rows).into(),
                )
            };
            let found = Vec::from_iter(objective.take_incumbents().into_iter().map(solution));
            assert_cheapest(&found, &all, limit, |solution| problem.total_cost(solution));
            checked += usize::from(!all.is_empty());
        }
    }
    assert!(checked > 1000, "{checked}");
}

/// A tree of some depth meets items that are partly covered. Brute force cannot reach that size.
#[test]
fn branch_and_bound_agrees_with_the_tables_on_items_that_are_covered_several_times() {
    for seed in 0..600 {
        let (mut random, mut builder) = (Random::new(seed), Problem::builder());
        let item = |_| {
            let most = 1 + random.index(3) as u32;
            builder.primary_between(most - u32::from(seed % 4 == 0 && random.index(3) == 0)..=most)
        };
        let mut items = Vec::from_iter((0..9).map(item));
        for _ in 0..60 + random.index(60) {
            items.sort_by_cached_key(|_| random.word());
            let weight = 1 + u32::from(seed % 3 == 0 && random.index(4) == 0);
            let others = items[1..2 + random.index(4)].iter().map(|&item| item.into());
            let option = builder.option(others.chain([items[0].weighted(weight)])).unwrap();
            builder.set_cost(option, random.index(100) as i64).unwrap();
        }
        let (solver, limit) = (Solver::new(&builder.build().unwrap()), 1 + seed as usize % 2 * 3);
        let [found, expected] = ["branch_and_bound", "tables"].map(|name| {
            let best = solver.clone().engine(Engine::Alone(name)).cheapest(limit).unwrap();
            Vec::from_iter(best.into_iter().map(|own| own.0))
        });
        assert_eq!(found, expected, "seed {seed}");
    }
}

#[test]
fn forced_options_are_paid_for_and_forbidden_ones_avoided() {
    let mut checked = 0;
    for (seed, problem, mut all) in cases(600, 30) {
        let mut random = Random::new(seed);
        let Some(&forced) = all.last().and_then(|solution| solution.first()) else { continue };
        let forbidden = Vec::from_iter(problem.options().filter(|_| random.index(8) == 0));
        all.retain(|solution| {
            solution.contains(&forced) && !forbidden.iter().any(|o| solution.contains(o))
        });
        let solver = Solver::new(&problem).force([forced]).unwrap().forbid(forbidden).unwrap();
        assert_cheapest(&solver.cheapest(3).unwrap(), &all, 3, |solution| {
            problem.total_cost(solution)
        });
        checked += usize::from(!all.is_empty());
    }
    assert!(checked > 100, "{checked}");
}

#[test]
fn a_stop_at_any_node_leaves_a_true_bound_and_true_solutions() {
    let mut handed_over = 0;
    for (seed, problem, all) in cases(200, 40) {
        let least = lowest(all.iter().map(|solution| problem.total_cost(solution)), 1).pop();
        let solver =
            if seed % 2 == 0 { Solver::new(&problem).shrunk() } else { Solver::new(&problem) };
        let limits = std::iter::successors(Some(0), |nodes| Some(nodes + 1 + nodes / 2));
        for stop in limits.map_while(|nodes| solver.clone().node_limit(nodes).cheapest(2).err()) {
            assert_eq!(stop.reason(), StopReason::NodeLimit);
            assert!(least.is_none_or(|least| stop.bound() <= least), "seed {seed}");
            assert!(
                stop.best()
                    .iter()
                    .all(|(cost, s)| all.contains(s) && *cost == problem.total_cost(s))
            );
            handed_over += stop.best().len();
        }
    }
    assert!(handed_over > 100, "{handed_over}");
}

/// These have too many solutions to list.
#[test]
fn larger_problems_get_one_answer_on_any_number_of_threads() {
    let kinds = [
        problems::queens(14),
        problems::langford(16),
        problems::steiner(13),
        problems::dominoes(12, 12),
    ];
    for (seed, problem) in
        kinds.iter().flat_map(|kind| [0, 8, 16].map(|seed| (seed, priced(kind, seed))))
    {
        let solver = Solver::new(&problem).seed(seed);
        let cheapest = solver.cheapest(4).unwrap();
        assert_eq!(cheapest, solver.clone().threads(3).cheapest(4).unwrap());
        let alone = solver.seed(99).threads(2).cheapest(1).unwrap();
        assert_eq!(alone[0].0, cheapest[0].0);
    }
}

#[test]
fn what_every_solution_pays_alike_changes_no_search() {
    let priced = |cost: &dyn Fn(i64, i64, i64) -> i64| {
        let (mut random, mut builder) = (Random::new(1), Problem::builder());
        let items = Vec::from_iter((0..60).map(|_| builder.primary()));
        for (worker, job) in (0..900).map(|pair| (pair / 30, pair % 30)) {
            let option = builder.option([items[worker], items[30 + job]]).unwrap();
            builder
                .set_cost(option, cost(worker as i64, job as i64, random.index(100) as i64))
                .unwrap();
        }
        Solver::new(&builder.build().unwrap()).node_limit(2000).cheapest(1).unwrap()[0].0
    };
    let least: i64 = priced(&|_, _, own| own).to_string().parse().unwrap();
    for (offset, scale) in
        [(100_000_000, 1), (-100_000_000, 1), (10_i64.pow(15) + 1, 10_i64.pow(9))]
    {
        assert_eq!(
            priced(&|_, _, own| offset + scale * own),
            Cost::from(30 * offset + scale * least)
        );
    }
    let salary = |worker: i64, job: i64| 1_000_000_007 * worker * worker - 999_999_937 * job;
    let salaries: i64 = (0..30).map(|nth| salary(nth, nth)).sum();
    assert_eq!(priced(&|worker, job, own| salary(worker, job) + own), Cost::from(salaries + least));
}

#[test]
fn the_greatest_are_those_of_brute_force() {
    for (seed, problem, all) in cases(400, 20) {
        let limit = [1, 3][seed as usize % 2];
        let mut expected =
            lowest(all.iter().map(|solution| problem.total_cost(solution)), usize::MAX);
        expected.reverse();
        expected.truncate(limit);
        let found = Solver::new(&problem).maximise(limit).unwrap();
        assert_eq!(Vec::from_iter(found.iter().map(|own| own.0)), expected, "seed {seed}");
        assert!(found.iter().all(|(cost, solution)| *cost == problem.total_cost(solution)));
    }
}

#[test]
fn a_start_is_never_lost_and_never_misleads() {
    for (seed, problem, all) in cases(400, 20).filter(|case| !case.2.is_empty()) {
        let start = &all[seed as usize % all.len()];
        let from = |options: &[crate::OptionId]| {
            Solver::new(&problem).start_from(options.to_vec()).unwrap()
        };
        for nodes in [0, 3] {
            let found =
                from(start).node_limit(nodes).cheapest(1).unwrap_or_else(|stop| stop.into_best());
            assert!(found[0].0 <= problem.total_cost(start), "seed {seed}");
        }
        for solver in [from(start), from(&start[..start.len() / 2])] {
            assert_cheapest(&solver.cheapest(2).unwrap(), &all, 2, |s| problem.total_cost(s));
        }
    }
}

#[test]
fn a_part_of_a_start_is_completed_before_the_search() {
    let problem = priced(&problems::queens(12), 8);
    let dearest = Solver::new(&problem).maximise(1).unwrap().remove(0).1;
    let solver = Solver::new(&problem).start_from(dearest[..10].to_vec()).unwrap();
    let stopped = solver.gap(10.0).cheapest(1).unwrap_err();
    assert_eq!((stopped.reason(), &stopped.best()[0].1[..10]), (StopReason::Gap, &dearest[..10]));

    let problem = priced(&problems::dominoes(12, 12), 8);
    let dearest = Solver::new(&problem).maximise(1).unwrap().remove(0).1;
    let solver = Solver::new(&problem).forbid([dearest[0]]).unwrap().gap(10.0);
    let solver = solver.start_from([&dearest[..1], &dearest[40..]].concat()).unwrap();
    let best = solver.cheapest(1).unwrap_err().into_best().remove(0).1;
    assert!(!best.contains(&dearest[0]) && dearest[40..].iter().all(|own| best.contains(own)));
}

#[test]
fn a_gap_ends_the_search_within_it() {
    let mut stops = 0;
    for (_, problem, all) in cases(0, 100).filter(|case| !case.2.is_empty()) {
        let Err(stopped) = Solver::new(&problem).gap(0.2).cheapest(1) else { continue };
        let (best, least) =
            (stopped.best()[0].0, lowest(all.iter().map(|s| problem.total_cost(s)), 1)[0]);
        assert!(stopped.reason() == StopReason::Gap && stopped.bound() <= least);
        assert!(best.to_f64() - stopped.bound().to_f64() <= 0.2001 * best.to_f64().abs());
        stops += 1;
    }
    assert!(stops > 10, "{stops}");
}

#[test]
fn the_closest_options_are_the_best_of_all_that_go_together() {
    let mut short = 0;
    for seed in 0..700 {
        let problem = priced(&problems::random(seed), seed);
        let options = problem.options().len();
        if options > 11 {
            continue;
        }
        let sets = (0..1_u32 << options).map(|set| {
            Vec::from_iter(problem.options().filter(|option| set >> option.index() & 1 == 1))
        });
        let rated = sets.filter_map(|set| {
            Some((super::oracle::shortfall(&problem, &set)?, problem.total_cost(&set)))
        });
        let expected = rated.min().unwrap();
        for solver in [Solver::new(&problem), Solver::new(&problem).shrunk()] {
            let found = solver.closest().unwrap();
            assert_eq!((found.short(), found.cost()), expected, "seed {seed}");
            assert_eq!(super::oracle::shortfall(&problem, found.options()), Some(found.short()));
        }
        if let Err(stopped) = Solver::new(&problem).node_limit(seed % 9).closest() {
            assert!((stopped.least_short()..=stopped.best().short()).contains(&expected.0));
        }
        short += usize::from(expected.0 > 0);
    }
    assert!(short > 50, "{short}");
}
