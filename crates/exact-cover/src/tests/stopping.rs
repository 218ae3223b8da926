use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::{brute_force, problems, solvers};
use crate::planner::{Job, Subtree};
use crate::{CancelToken, Count, Engine, Memo, OptionId, Snapshot, Solver, StopReason, Task};

#[test]
fn a_count_resumes_from_any_node_under_any_setting() {
    let mut resumed = 0;
    for seed in 0..60 {
        let mut problem = problems::random(seed);
        if seed % 3 == 0 && brute_force(&problem).len() < 8 {
            problem = problems::repeated(&problem, 2, seed % 2 == 0);
        }
        let total = brute_force(&problem).len() as u64;
        let solvers = solvers(&problem);
        for (place, solver) in solvers.iter().enumerate().skip(seed as usize % 3).step_by(3) {
            for nodes in std::iter::successors(Some(0), |nodes| Some(nodes + 1 + nodes / 12)) {
                let counter = solver.clone().node_limit(nodes).counter();
                let Err(stopped) = counter.result() else { break };
                assert_eq!(stopped.reason(), StopReason::NodeLimit);
                assert!(counter.progress().nodes() <= nodes);
                let snapshot = counter.snapshot();
                assert_eq!(stopped.at_least(), snapshot.counted());
                let other = &solvers[(place + nodes as usize) % solvers.len()];
                assert_eq!(other.resume(snapshot).unwrap().result().unwrap(), total, "seed {seed}");
                resumed += 1;
            }
        }
    }
    assert!(resumed > 2000, "{resumed}");
}

#[test]
fn a_count_that_is_stopped_again_and_again_ends_right() {
    for (problem, total) in [(problems::queens(10), 724), (problems::dominoes(6, 6), 6728)] {
        let auto = Solver::new(&problem);
        for solver in [auto.clone().engine(Engine::Links), auto.clone().shrunk(), auto] {
            for (nodes, most) in [(2, 100_000), (300, 10_000), (1500, 10_000), (5000, 10_000)] {
                let solver = solver.clone().node_limit(nodes);
                let (mut counter, mut stops) = (solver.counter(), 0);
                while counter.result().is_err() {
                    counter = solver.resume(counter.snapshot()).unwrap();
                    stops += 1;
                    assert!(stops < most, "no headway under {nodes} nodes");
                }
                assert_eq!(counter.result().unwrap(), total);
            }
        }
    }
}

#[test]
fn every_question_heeds_every_limit() {
    let cancelled = CancelToken::new();
    cancelled.cancel();
    for solver in solvers(&problems::queens(8)) {
        for (solver, reason) in [
            (solver.clone().cancel_token(&cancelled), StopReason::Cancelled),
            (solver.clone().time_limit(Duration::ZERO), StopReason::TimeLimit),
            (solver.node_limit(2), StopReason::NodeLimit),
        ] {
            let mut solutions = solver.solutions();
            let mut samples = solver.samples(0);
            let stops = [
                solver.count().err(),
                solver.first().err(),
                solutions.next().unwrap().err(),
                samples.next().unwrap().err(),
                solver.estimate().err(),
                solver.split(4).err(),
                solver.frequencies().err(),
                solver.zdd().err(),
                solver.first_of_each(&[[]], 1).err(),
            ];
            assert_eq!(stops.map(|stop| stop.unwrap().reason()), [reason; 9]);
            assert!(solutions.next().is_none() && samples.next().is_none());
        }
    }
}

#[test]
fn an_endless_search_is_cancelled_from_its_own_progress_report() {
    for engine in [Engine::Auto, Engine::Links, Engine::Bits] {
        let token = CancelToken::new();
        let seen = Arc::new(Mutex::new(Vec::new()));
        let (noted, canceller) = (Arc::clone(&seen), token.clone());
        let solver = Solver::new(&problems::queens(30)).engine(engine).cancel_token(&token);
        let solver = solver.on_progress(move |progress| {
            let mut noted = noted.lock().unwrap();
            noted.push((progress.nodes(), progress.fraction()));
            if noted.len() == 2 {
                canceller.cancel();
            }
        });
        assert_eq!(solver.count().unwrap_err().reason(), StopReason::Cancelled);
        let seen = seen.lock().unwrap();
        assert!(seen[0].0 < seen[1].0 && seen[0].1 <= seen[1].1 && seen[1].1 < 1.0);
    }
}

#[test]
fn a_snapshot_of_another_problem_is_refused() {
    let solver = Solver::new(&problems::queens(4));
    let [first, second, unknown] = [0, 1, 16].map(OptionId::new);
    for (forced, excluded) in
        [(vec![first, second], vec![]), (vec![unknown], vec![]), (vec![], vec![unknown])]
    {
        let snapshot = Snapshot::new(Count::ZERO, vec![Task::new(forced, excluded, Count::ONE)]);
        assert!(solver.resume(snapshot).is_err());
    }
    let taken = solver.counter().snapshot();
    assert!(Solver::new(&problems::queens(5)).resume(taken.clone()).is_err());
    assert_eq!(Solver::new(&problems::queens(4)).resume(taken).unwrap().result().unwrap(), 2);
}

#[test]
fn a_stopped_search_does_not_claim_to_have_been_done() {
    let solver = Solver::new(&problems::queens(12));
    for nodes in [3, 300, 3000] {
        let stopped = solver.clone().node_limit(nodes);
        assert!(stopped.count().is_err());
        assert!(!solver.stats().strategy().contains("done"), "{:?}", solver.stats());
        assert!(stopped.visit(|_| ControlFlow::Continue(())).is_err());
        assert!(!solver.stats().strategy().contains("done"), "{:?}", solver.stats());
    }
    let solver = Solver::new(&problems::queens(4));
    assert_eq!(solver.count().unwrap(), 2);
    assert!(solver.stats().strategy().contains("done before a plan"));
}

/// The snapshots with a head start that the first job of a count passes through, as they are stored.
fn head_starts(solver: &Solver) -> Vec<(Snapshot, Vec<u32>)> {
    let (query, mut job, mut stored) =
        (solver.query(), Job::new(Subtree::new(Task::whole())), Vec::new());
    while job.advance_by(1, &mut |_| ControlFlow::Continue(()), &query).unwrap().is_none() {
        let snapshot = job.snapshot(false);
        stored.push((
            Snapshot::new(snapshot.counted().clone(), snapshot.tasks().to_vec()),
            snapshot.head_start(),
        ));
    }
    stored.retain(|(_, numbers)| !numbers.is_empty());
    stored.dedup();
    stored
}

#[test]
fn merging_goes_on_from_where_it_was_stored_under_any_setting() {
    let copies = (0..300).map(|seed| problems::repeated(&problems::random(seed), 2, false));
    let copies = copies.filter(|problem| Solver::new(problem).count().unwrap().to_f64() < 2e4);
    let mut resumed = 0;
    for problem in copies
        .chain([problems::dominoes(4, 8), problems::choices(&[(2..=4, 6), (3..=3, 5), (0..=2, 4)])])
    {
        let (total, solvers) = (Solver::new(&problem).count().unwrap(), solvers(&problem));
        let stored = head_starts(&Solver::new(&problem).engine(Engine::Bits).memo(Memo::On));
        for (snapshot, numbers) in stored.iter().step_by(stored.len() / 6 + 1) {
            let snapshot = snapshot.clone().with_head_start(numbers).unwrap();
            assert_eq!(
                solvers[resumed % solvers.len()].resume(snapshot).unwrap().result().unwrap(),
                total
            );
            resumed += 1;
        }
    }
    assert!(resumed > 100, "{resumed}");
}

#[test]
fn a_head_start_saves_the_work_behind_it_and_no_damage_to_it_panics() {
    let problem = problems::dominoes(12, 12);
    let (plain, resumed) = (Solver::new(&problem), Solver::new(&problem));
    let (snapshot, numbers) = head_starts(&plain).pop().unwrap();
    let total =
        resumed.resume(snapshot.clone().with_head_start(&numbers).unwrap()).unwrap().result();
    assert_eq!(total.unwrap(), 53_060_477_521_960_000);
    assert!(resumed.stats().nodes() * 2 < plain.stats().nodes(), "{:?}", resumed.stats());

    let solver = Solver::new(&problems::dominoes(4, 6)).engine(Engine::Bits).memo(Memo::On);
    let (snapshot, numbers) = head_starts(&solver).pop().unwrap();
    for place in 0..numbers.len() {
        assert!(place == 0 || snapshot.clone().with_head_start(&numbers[..place]).is_err());
        for value in [0, 1, numbers[place] + 1, u32::MAX] {
            let mut damaged = numbers.clone();
            damaged[place] = value;
            if let Ok(snapshot) = snapshot.clone().with_head_start(&damaged) {
                assert!(solver.resume(snapshot).unwrap().result().is_ok());
            }
        }
    }
}

#[test]
fn a_long_count_that_merges_is_not_split() {
    assert_eq!(Solver::new(&problems::dominoes(14, 14)).units(16).unwrap().len(), 1);
    assert_eq!(Solver::new(&problems::queens(18)).units(4).unwrap().len(), 4);
}
