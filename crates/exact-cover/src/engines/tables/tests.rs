use cover_util::Random;

use super::METHOD;
use crate::control::Adjustment;
use crate::engines::{Goal, Request, Turn};
use crate::tests::{brute_force, counted, listed, problems, sets};
use crate::{Cost, Count, Engine, Problem, Snapshot, Solver, StopReason};

fn tables(problem: &Problem) -> Solver {
    Solver::new(problem).engine(METHOD.engine)
}

fn on_three_threads(solver: &Solver) -> Count {
    let counter = solver.counter();
    std::thread::scope(|scope| (0..3).for_each(|_| _ = scope.spawn(|| counter.work())));
    counter.result().unwrap()
}

/// Small problems with their counts by brute force, and larger ones by dancing links.
fn cases(small: u64, large: u64) -> impl Iterator<Item = (Problem, Count)> {
    let small = (0..small).map(|seed| {
        let (part, copies) = (problems::random(seed), 1 + seed as u32 % 3);
        (
            problems::repeated(&part, copies as usize, false),
            (brute_force(&part).len() as u64).pow(copies).into(),
        )
    });
    let large =
        (0..large).map(problems::tangled).chain([problems::queens(8), problems::colourings(4)]);
    small.chain(
        large.map(|one| (one.clone(), Solver::new(&one).engine(Engine::Links).count().unwrap())),
    )
}

#[test]
fn they_count_what_brute_force_does() {
    let (mut declined, mut solvable) = (0, 0);
    for (seed, (problem, total)) in (0..).zip(cases(2000, 150)) {
        let plain = tables(&problem);
        if plain.count().is_err_and(|stopped| stopped.reason() == StopReason::Declined) {
            declined += 1;
            continue;
        }
        for solver in
            [plain.clone().shrunk(), plain.clone().adjusted(Adjustment::Shrunk(seed)), plain]
        {
            assert_eq!(solver.count().as_ref(), Ok(&total), "seed {seed}");
        }
        if seed % 10 == 0 {
            assert_eq!(on_three_threads(&tables(&problem).shrunk()), total, "seed {seed}");
        }
        solvable += usize::from(!total.is_zero());
    }
    assert!(declined < 60 && solvable > 700, "{declined} {solvable}");
}

#[test]
fn they_trace_back_what_dancing_links_finds() {
    let mut checked = 0;
    for (seed, (problem, total)) in (0..).zip(cases(500, 40)) {
        let links = Solver::new(&problem).engine(Engine::Links);
        if total.to_f64() > 3000.0 || tables(&problem).count().is_err() {
            continue;
        }
        let (all, frequencies) = (listed(&links), links.frequencies().unwrap());
        for solver in [tables(&problem), tables(&problem).adjusted(Adjustment::Shrunk(seed % 7))] {
            assert_eq!(listed(&solver), all, "seed {seed}");
            assert_eq!(solver.frequencies().unwrap(), frequencies, "seed {seed}");
            assert!(solver.samples(seed).take(5).all(|drawn| all.contains(&drawn.unwrap())));
            assert_eq!(sets(&solver.zdd().unwrap()), all, "seed {seed}");
        }
        let mut random = Random::new(seed);
        let priced = problems::priced(&problem, || Cost::from(random.below(9) as i64 - 3));
        let mut costs = Vec::from_iter(all.iter().map(|solution| priced.total_cost(solution)));
        costs.sort();
        for wanted in [1, 2, 7, 5000] {
            let cheapest = tables(&priced).shrunk().cheapest(wanted).unwrap();
            assert!(
                cheapest.iter().map(|best| &best.0).eq(costs.iter().take(wanted)),
                "seed {seed}"
            );
        }
        checked += usize::from(all.len() > 1);
    }
    assert!(checked > 100, "{checked}");
}

#[test]
fn a_log_that_outgrows_its_memory_is_worked_out_again() {
    let problem = problems::dominoes(60, 12);
    let (ample, short) = (tables(&problem), tables(&problem).memory(2 << 20));
    assert!(short.count().is_ok());
    assert_eq!(short.frequencies().unwrap(), ample.frequencies().unwrap());
    let found = short.samples(1).take(9).chain(short.solutions().take(99)).map(Result::unwrap);
    let found = std::collections::BTreeSet::from_iter(found);
    assert!(found.len() == 108 && found.iter().all(|solution| problem.check(solution).is_ok()));
}

#[test]
fn samples_through_joins_are_uniform() {
    // Three copies of a problem with ten solutions.
    let problem = problems::repeated(&problems::queens(5), 3, false);
    let mut drawn = std::collections::BTreeMap::<_, f64>::new();
    tables(&problem)
        .samples(3)
        .take(50_000)
        .for_each(|one| *drawn.entry(one.unwrap()).or_default() += 1.0);
    let chi_square: f64 = drawn.values().map(|times| (times - 50.0).powi(2) / 50.0).sum();
    assert!(drawn.len() == 1000 && (850.0..1150.0).contains(&chi_square), "{chi_square}");
}

#[test]
fn with_too_little_memory_they_decline_or_make_way() {
    let mut declined = 0;
    for (problem, total) in cases(300, 40) {
        for memory in [500, 5000] {
            assert_eq!(Solver::new(&problem).shrunk().memory(memory).count().as_ref(), Ok(&total));
            match tables(&problem).memory(memory).count() {
                Ok(count) => assert_eq!(count, total),
                Err(stopped) => declined += usize::from(stopped.reason() == StopReason::Declined),
            }
        }
    }
    assert!(declined > 100, "{declined}");
}

#[test]
fn a_tree_costs_no_more_than_a_path() {
    // Each vertex of a tree but the first has two colours left.
    let (mut random, mut builder) = (Random::new(1), Problem::builder());
    let parents = Vec::from_iter((1..3000).map(|vertex| random.index(vertex)));
    let edges = Vec::from_iter(parents.iter().map(|_| [(); 3].map(|()| builder.secondary())));
    for vertex in 0..3000 {
        let own = builder.primary();
        let touching = || (0..2999).filter(|&edge| edge + 1 == vertex || parents[edge] == vertex);
        for colour in [0, 1, 2] {
            builder.option(touching().map(|edge| edges[edge][colour]).chain([own])).unwrap();
        }
    }
    let solver = Solver::new(&builder.build().unwrap());
    assert_eq!(
        solver.count().unwrap(),
        (1..3000).fold(Count::from(3), |count, _| count * &2.into())
    );
    assert!(solver.stats().nodes() < 1_000_000, "{:?}", solver.stats());
    let frequencies = solver.frequencies().unwrap();
    assert!(
        frequencies.by_option().iter().all(|own| own.clone() * &3.into() == *frequencies.total())
    );
    assert_eq!(solver.samples(0).take(3).flatten().count(), 3);
}

#[test]
fn wide_boards_and_long_counters_give_their_known_counts() {
    let total = on_three_threads(&tables(&problems::dominoes(16, 16)));
    assert_eq!(total.to_string(), "2444888770250892795802079170816");
    let binomial = Solver::new(&problems::choices(&[(100..=100, 200)])).count().unwrap();
    assert_eq!(binomial.to_string(), "90548514656103281165404177077484163874504589675413336841320");
}

/// What a count has stored after each of its steps.
fn head_starts(solver: &Solver) -> Vec<Vec<u32>> {
    let (counter, mut stored) = (solver.counter(), Vec::new());
    while counter.prepare() {
        stored.extend(Some(counter.snapshot().head_start()).filter(|numbers| !numbers.is_empty()));
    }
    stored
}

fn resumed(solver: &Solver, numbers: &[u32]) -> Option<Count> {
    let snapshot =
        Snapshot::new(Count::ZERO, vec![crate::Task::whole()]).with_head_start(numbers).ok()?;
    solver.resume(snapshot).unwrap().result().ok()
}

#[test]
fn stored_tables_resume_at_any_step_with_their_progress() {
    let mut checked = 0;
    for (problem, total) in cases(300, 30) {
        let stored = head_starts(&tables(&problem).shrunk());
        for numbers in stored.iter().step_by(stored.len() / 4 + 1) {
            assert_eq!(resumed(&Solver::new(&problem), numbers), Some(total.clone()));
            checked += 1;
        }
    }
    assert!(checked > 150, "{checked}");
    let problem = problems::dominoes(10, 30);
    let (whole, rest) = (tables(&problem).shrunk(), tables(&problem).shrunk());
    let last = head_starts(&whole).pop().unwrap();
    assert_eq!(resumed(&rest, &last), Solver::new(&problem).count().ok());
    assert!(rest.stats().nodes() * 20 < whole.stats().nodes());
}

#[test]
fn no_damage_to_stored_tables_panics() {
    let problem = problems::colourings(3);
    let stored = head_starts(&tables(&problem).shrunk());
    let numbers = &stored[stored.len() / 2];
    assert_eq!(resumed(&Solver::new(&problem), numbers), Some(246.into()));
    for (place, value) in
        (0..numbers.len()).flat_map(|place| [0, 1, 7, u32::MAX].map(|value| (place, value)))
    {
        let mut damaged = numbers.clone();
        damaged[place] = value;
        resumed(&Solver::new(&problem), &damaged);
    }
}

#[test]
fn a_count_makes_headway_under_any_limit_on_nodes() {
    let (board, pairs) = (problems::dominoes(8, 8), problems::langford(8));
    for (problem, engine, total) in
        [(&board, METHOD.engine, 12_988_816), (&pairs, Engine::Alone("sieve"), 300)]
    {
        let solver = Solver::new(problem).engine(engine).shrunk().node_limit(2);
        let (mut counter, mut stops) = (solver.counter(), 0);
        while counter.result().is_err() && stops < 1000 {
            (counter, stops) = (solver.resume(counter.snapshot()).unwrap(), stops + 1);
        }
        assert!(counter.result().is_ok_and(|count| count == total) && stops > 1, "{stops}");
    }
}

#[test]
fn thinned_tables_estimate_a_count_that_probes_cannot() {
    let (problem, short) = (problems::dominoes(16, 16), &[("estimated_tables", 2_000_000)]);
    let estimate = tables(&problem).tuned(short).estimate().unwrap();
    let (solutions, total) = (estimate.solutions(), 2.444_888_770_250_893e30);
    assert!(estimate.exact().is_none() && solutions.error() < total / 4.0, "{estimate:?}");
    assert!((solutions.value() - total).abs() < 4.0 * solutions.error(), "{estimate:?}");
}

#[test]
fn tables_that_outgrow_the_memory_are_conditioned() {
    let problem = problems::queens(11);
    let ample = tables(&problem);
    let total = ample.count().unwrap();
    // Past some point even the parts do not fit, and by themselves the tables can only decline.
    let counted = [600_000, 800_000, 1_100_000, 1_500_000].into_iter().filter_map(|bytes| {
        let short = tables(&problem).memory(bytes);
        Some((short.count().ok()?, short.stats().nodes()))
    });
    let counted = Vec::from_iter(counted);
    assert!(counted.iter().all(|own| own.0 == total), "{counted:?}");
    assert!(counted.iter().filter(|own| own.1 > ample.stats().nodes()).count() >= 2, "{counted:?}");
}

#[test]
fn a_batch_that_gave_up_goes_on_with_more_memory() {
    let query = tables(&problems::dominoes(14, 14)).query();
    let mut request = Request::new(query.whole().unwrap(), Goal::Count, &query);
    (request.memory, request.walked.work) = (10_000, f64::MAX);
    let mut search = super::start(&request, &query).unwrap().unwrap();
    let (total, stops) = (1..2000)
        .find_map(|stops| {
            search.set_memory(10_000 + 500 * stops);
            counted(search.run(Turn::alone(u64::MAX, &query))).unwrap().zip(Some(stops))
        })
        .unwrap();
    assert!(total.to_string() == "112202208776036178000000" && stops > 10, "{total} {stops}");
}

#[test]
fn tables_that_outgrow_the_memory_are_split_into_narrower_units() {
    let problem = problems::dominoes(18, 18);
    assert_eq!(Solver::new(&problem).units(4).unwrap().len(), 1);
    let units = Solver::new(&problem).memory(400_000).units(4).unwrap();
    assert_eq!(units.len(), 4);
    let count = |unit| Solver::new(&problem).resume(unit).unwrap().result().unwrap();
    let total: Count = units.into_iter().map(count).sum();
    assert_eq!(total.to_string(), "548943583215388338077567813208427340288");
}

#[test]
fn they_are_conditioned_even_if_merging_gives_up_before_their_first_turn() {
    let solver = Solver::new(&problems::dominoes(16, 16)).memory(200_000);
    assert_eq!(solver.count().unwrap().to_string(), "2444888770250892795802079170816");
    assert!(solver.stats().nodes() < 30_000_000, "{:?}", solver.stats());
}

/// Trihexes on hexagons whose rows are staggered, with the cells in the order that `place` gives.
fn trihexes(rows: usize, columns: usize, place: impl Fn(usize) -> usize) -> Problem {
    let mut builder = Problem::builder();
    let items = Vec::from_iter((0..rows * columns).map(|_| builder.primary()));
    let touch = |a: usize, b: usize| {
        let across = |cell: usize| 2 * (cell % columns) + cell / columns % 2;
        let apart = ((a / columns).abs_diff(b / columns), across(a).abs_diff(across(b)));
        usize::from(matches!(apart, (0, 2) | (1, 1)))
    };
    for a in 0..items.len() {
        for (b, c) in (0..a).flat_map(|b| (0..b).map(move |c| (b, c))) {
            if touch(a, b) + touch(a, c) + touch(b, c) >= 2 {
                builder.option([a, b, c].map(|cell| items[place(cell)])).unwrap();
            }
        }
    }
    builder.build().unwrap()
}

#[test]
fn a_shuffled_board_is_swept_from_its_short_side() {
    let [tidy, shuffled] = [1, 37].map(|stride| {
        let solver = tables(&trihexes(12, 9, |cell| cell * stride % 108));
        assert_eq!(solver.count().unwrap().to_string(), "1225232509002275542857");
        solver.stats().nodes()
    });
    assert!(shuffled < 2 * tidy, "{shuffled} {tidy}");
}
