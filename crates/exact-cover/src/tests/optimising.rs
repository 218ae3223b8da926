use std::sync::Arc;

use cover_util::Random;

use super::{brute_force, listed, problems};
use crate::control::Adjustment;
use crate::engines::{Goal, Objective, Prices, Request, Step, Turn, branch_and_bound, sweep};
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
        .map(problems::tangled)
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
fn each_engine_alone_proves_the_cheapest() {
    let mut checked = 0;
    for (seed, problem, all) in cases(1500, 200) {
        for (start, limit) in [branch_and_bound::METHOD, sweep::METHOD]
            .map(|method| method.optimise.unwrap())
            .into_iter()
            .flat_map(|s| [(s, 1), (s, 5)])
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
