//! Proofs against VeriPB's own checker.

use std::io;

use clap::Parser;
use cover_util::Random;

use super::{brute_force, listed, problems};
use crate::{Claim, Cost, Engine, OptionId, Problem, ProofError, Solution, Solver, StopReason};

fn check(problem: &Problem, proof: &str) -> Result<(), String> {
    let folder = tempfile::tempdir().unwrap();
    let [formula, steps] = ["problem.opb", "proof.pbp"].map(|name| folder.path().join(name));
    std::fs::write(&formula, problem.to_opb()).unwrap();
    std::fs::write(&steps, proof).unwrap();
    let args = veripb::args::Args::parse_from(["veripb".into(), formula, steps]);
    let args =
        veripb::args::Args { print_verification_result: false, show_warnings: false, ..args };
    veripb::run_checker(args).map_err(|error| format!("{error:#}"))
}

fn proof(solver: &Solver, claim: Claim<'_>) -> Result<String, ProofError> {
    let mut text = Vec::new();
    solver.prove(claim, &mut text).map(|()| String::from_utf8(text).unwrap())
}

/// `None` if the engine declines.
#[track_caller]
fn checked(problem: &Problem, engine: &'static str, seed: u64, claim: Claim<'_>) -> Option<String> {
    let solver = Solver::new(problem).engine(if engine == "auto" {
        Engine::Auto
    } else {
        Engine::Alone(engine)
    });
    let text = match proof(&if seed.is_multiple_of(3) { solver.shrunk() } else { solver }, claim) {
        Err(ProofError::Stopped(StopReason::Declined)) if engine == "arguments" => return None,
        text => text.unwrap(),
    };
    if let Err(error) = check(problem, &text) {
        panic!("{engine}, seed {seed}, {claim:?}: {error}\n{}\n{text}", problem.to_opb());
    }
    Some(text)
}

fn priced(problem: &Problem, seed: u64) -> Problem {
    let mut random = Random::new(seed);
    problems::priced(problem, || match seed % 4 {
        0 => Cost::from(random.index(3) as i64),
        1 => Cost::from(6 * random.index(100) as i64 - 150),
        2 => format!("{}e-2", random.index(1000)).parse().unwrap(),
        _ => Cost::from(random.index(100) as i64),
    })
}

/// Random triples of items, some of which are covered twice.
fn triples(seed: u64) -> Problem {
    let (mut random, mut builder) = (Random::new(seed), Problem::builder());
    let times = |item: u32| 1 + u32::from(item < 3 * seed as u32);
    let mut items =
        Vec::from_iter((0..24).map(|item| builder.primary_between(times(item)..=times(item))));
    for _ in 0..400 {
        items.sort_by_cached_key(|_| random.word());
        builder.option(items[..3].iter().copied()).unwrap();
    }
    builder.build().unwrap()
}

/// Small problems of every kind, and larger ones whose trees have cuts and splits of pairs.
fn cases() -> impl Iterator<Item = (u64, Problem, Vec<Solution>)> {
    let small = (0..500).map(problems::random).map(|problem| (brute_force(&problem), problem));
    let larger = (0..60).flat_map(|seed| {
        [
            problems::tangled(seed),
            problems::loaded(3 + seed as usize % 6, 18, 2, &mut Random::new(seed)),
        ]
    });
    let regular = (4..9).flat_map(|size| {
        [problems::queens(size), problems::langford(size), problems::dominoes(size - 1, 5)]
    });
    let larger = larger.chain(regular).map(|problem| (listed(&Solver::new(&problem)), problem));
    (0..).zip(small.chain(larger)).map(|(seed, (all, problem))| (seed, problem, all))
}

#[test]
fn each_engine_proves_that_there_is_no_solution_or_no_other() {
    let (mut argued, mut unique) = (0, 0);
    for (seed, problem, all) in cases() {
        let problem = if seed % 7 == 0 { priced(&problem, seed) } else { problem };
        let claim = all.first().map_or(Claim::NoSolution, |first| Claim::Unique(first));
        for engine in ["auto", "cdcl", "branch_and_bound", "arguments"] {
            if all.len() < 2 {
                argued += usize::from(
                    checked(&problem, engine, seed, claim)
                        .is_some_and(|text| engine == "arguments" && text.contains("pol")),
                );
            } else if !["auto", "arguments"].contains(&engine) {
                let solver = Solver::new(&problem).engine(Engine::Alone(engine));
                assert!(matches!(proof(&solver, claim), Err(ProofError::False)), "seed {seed}");
                assert!(matches!(proof(&solver, Claim::NoSolution), Err(ProofError::False)));
            }
        }
        if let [first, second, ..] = &all[..] {
            checked(&problem, "auto", seed, Claim::Solutions(&[first, second]));
        }
        unique += usize::from(all.len() == 1);
    }
    assert!(argued > 10 && unique > 30, "{argued} {unique}");
}

#[test]
fn the_least_and_the_greatest_are_proved() {
    for (seed, problem, all) in cases().filter(|case| !case.2.is_empty()) {
        let problem = priced(&problem, seed);
        let by_cost = |solution: &&Solution| problem.total_cost(solution);
        let (least, most) =
            (all.iter().min_by_key(by_cost).unwrap(), all.iter().max_by_key(by_cost).unwrap());
        let fewest = all.iter().min_by_key(|solution| solution.len()).unwrap();
        for claim in [Claim::Cheapest(least), Claim::Greatest(most), Claim::Fewest(fewest)] {
            checked(&problem, "auto", seed, claim);
        }
        if by_cost(&least) < by_cost(&most) {
            assert!(matches!(
                proof(&Solver::new(&problem), Claim::Cheapest(most)),
                Err(ProofError::False)
            ));
        }
    }
}

#[test]
fn long_searches_are_proved_with_cuts_pairs_and_forgotten_clauses() {
    let mut text = String::new();
    for seed in 0..4 {
        for kind in [problems::queens(14), problems::langford(12), triples(seed)] {
            let problem = priced(&kind, 4 * seed + 3);
            let (least, most) = (
                Solver::new(&problem).cheapest(1).unwrap(),
                Solver::new(&problem).maximise(1).unwrap(),
            );
            for claim in [Claim::Cheapest(&least[0].1), Claim::Greatest(&most[0].1)] {
                text += &checked(&problem, "auto", seed, claim).unwrap();
            }
        }
    }
    for step in ["subproof\npol", "subproof\nrup", ": z3 -> 0;"] {
        assert!(text.contains(step), "{step}");
    }
    assert!(
        checked(&problems::langford(9), "cdcl", 0, Claim::NoSolution).unwrap().contains("del id")
    );
    let remainder = checked(&problems::langford(21), "auto", 1, Claim::NoSolution).unwrap();
    assert!(remainder.contains(" d;"));
}

#[test]
fn the_checker_rejects_a_changed_bound_and_another_problem() {
    let problem = priced(&problems::queens(8), 3);
    let (cost, best) = Solver::new(&problem).cheapest(1).unwrap().remove(0);
    let text = checked(&problem, "auto", 1, Claim::Cheapest(&best)).unwrap();
    let (right, higher) = (format!("BOUNDS {cost} {cost};"), cost.checked_add(Cost::ONE).unwrap());
    assert!(text.contains(&right));
    assert!(check(&problem, &text.replace(&right, &format!("BOUNDS {higher} {higher};"))).is_err());
    assert!(check(&priced(&problems::queens(8), 7), &text).is_err());

    let [none, some] =
        ["a b c\na b\nb c\na c", "a b c\na b\nb c\na"].map(|text| Problem::from_dlx(text).unwrap());
    assert!(check(&some, &checked(&none, "auto", 1, Claim::NoSolution).unwrap()).is_err());
}

#[test]
fn a_proof_that_is_cut_short_is_not_accepted() {
    let (problem, mut text) = (problems::langford(10), Vec::new());
    let solver = Solver::new(&problem).engine(Engine::Alone("cdcl"));
    let stopped = solver.clone().node_limit(3000).prove(Claim::NoSolution, &mut text);
    assert!(matches!(stopped, Err(ProofError::Stopped(StopReason::NodeLimit))));
    assert!(!text.is_empty() && check(&problem, &String::from_utf8(text).unwrap()).is_err());
    let full = solver.prove(Claim::NoSolution, &mut [0; 1000][..]);
    assert!(
        matches!(full, Err(ProofError::Write(error)) if error.kind() == io::ErrorKind::WriteZero)
    );
    let restricted = solver.forbid([OptionId::new(0)]).unwrap();
    assert!(matches!(proof(&restricted, Claim::NoSolution), Err(ProofError::Unsupported(_))));
}
