use cover_util::Random;

use super::problems;
use crate::{Engine, ItemId, OptionId, Problem, Solver};

/// Whether these items can be satisfied when the other primary ones may stay uncovered.
fn can_satisfy(
    problem: &Problem,
    items: &[ItemId],
    [forced, forbidden]: &[Vec<OptionId>; 2],
) -> bool {
    let mut builder = Problem::builder();
    for item in problem.items() {
        match problem.bounds(item) {
            Some(bounds) if items.contains(&item) => builder.primary_between(bounds),
            Some(bounds) => builder.primary_between(0..=*bounds.end()),
            None => builder.secondary(),
        };
    }
    problem.options().for_each(|o| _ = builder.option(problem.entries(o).iter().copied()).unwrap());
    let solver = Solver::new(&builder.build().unwrap()).engine(Engine::Links);
    let solver = solver.force(forced.clone()).unwrap().forbid(forbidden.clone()).unwrap();
    solver.first().unwrap().is_some()
}

#[test]
fn a_reason_has_no_solution_and_is_minimal() {
    let mut several = 0;
    let cases = (0..1200).map(problems::random).chain((0..400).map(problems::tangled));
    for (seed, problem) in (0..).zip(cases) {
        let mut random = Random::new(seed);
        let task = [30, 10]
            .map(|odds| problem.options().filter(|_| random.index(odds) == 0).collect::<Vec<_>>());
        let solver =
            if seed % 3 == 0 { Solver::new(&problem).shrunk() } else { Solver::new(&problem) };
        let Ok(solver) = solver.forbid(task[1].clone()).unwrap().force(task[0].clone()) else {
            continue;
        };
        let Some(why) = solver.why().unwrap() else {
            assert!(can_satisfy(&problem, &Vec::from_iter(problem.items()), &task), "seed {seed}");
            continue;
        };
        assert!(why.is_minimal() && !can_satisfy(&problem, why.items(), &task), "seed {seed}");
        for dropped in why.items() {
            let rest = Vec::from_iter(why.items().iter().copied().filter(|item| item != dropped));
            assert!(can_satisfy(&problem, &rest, &task), "seed {seed}");
        }
        several += usize::from(why.items().len() > 2);
    }
    assert!(several > 20, "{several}");
}

#[test]
fn a_shortage_is_given_with_its_numbers() {
    let why = Solver::new(&problems::pigeons(60, 24)).why().unwrap().unwrap();
    assert_eq!((why.items().len(), why.scarce_items().len(), why.is_minimal()), (25, 24, true));
    let text = why.describe(|item| format!("#{item}"));
    assert!(text.contains("need 25 options") && text.ends_with("room for only 24"), "{text}");
}

#[test]
fn a_reason_that_could_not_be_made_minimal_says_so() {
    let solver =
        Solver::new(&problems::pigeons(9, 4)).tuned(&[("why_budget", 0), ("why_proofs", 0)]);
    let why = solver.why().unwrap().unwrap();
    assert_eq!((why.items().len(), why.is_minimal()), (9, false));
}

#[test]
fn the_bounds_that_limit_are_named_with_the_least_raise() {
    let text = "a b c d 0:1|fleet 0:9|fuel\na b fleet 3|fuel\nc fleet 2|fuel\nd fleet 2|fuel\na fleet fuel\nb fleet fuel";
    let why = Solver::new(&Problem::from_dlx(text).unwrap()).why().unwrap().unwrap();
    assert_eq!(why.limits(), [(crate::ItemId::new(4), 2)]);
    assert!(
        why.to_string().ends_with("falls short by 2: raising fleet from 1 to 3 gives a solution"),
        "{why}"
    );
}

#[test]
fn raising_the_limits_gives_a_solution() {
    let mut raised = 0;
    for problem in (0..3000).map(problems::random) {
        let Some(why) = Solver::new(&problem).why().unwrap().filter(|why| !why.limits().is_empty())
        else {
            continue;
        };
        let with_raises = |raises: &[(crate::ItemId, u32)]| {
            let mut builder = Problem::builder();
            for item in problem.items() {
                let more = raises.iter().find(|raise| raise.0 == item).map_or(0, |raise| raise.1);
                match problem.bounds(item) {
                    Some(bounds) => builder.primary_between(*bounds.start()..=bounds.end() + more),
                    None => builder.secondary(),
                };
            }
            problem
                .options()
                .for_each(|option| _ = builder.option(problem.entries(option).to_vec()).unwrap());
            super::brute_force(&builder.build().unwrap())
        };
        let mut less = why.limits().to_vec();
        less[0].1 -= 1;
        assert!(!with_raises(why.limits()).is_empty() && with_raises(&less).is_empty(), "{why}");
        raised += 1;
    }
    assert!(raised > 10, "{raised}");
}
