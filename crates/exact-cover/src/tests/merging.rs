//! Merging on several threads, and the trials that it sets the pace of.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::thread;

use cover_util::Random;

use super::{brute_force, counted, problems, with_helpers};
use crate::control::Outcome;
use crate::engines::{Counts, Goal, Query, Request, Turn, bits};
use crate::matrix::{Cell, Rule};
use crate::planner::{Job, JobResult, Subtree};
use crate::{CancelToken, Count, Engine, Memo, Problem, Snapshot, Solver, StopReason, Task};

const SHARDED: &[(&str, u64)] = &[("smallest_shard", 1)];

/// `None` where there is plainly no solution.
fn merger(query: &Query, rule: Rule) -> Option<Box<dyn Counts>> {
    let matrix = Subtree::new(Task::whole()).open(query).unwrap()?;
    let request = Request { rule, ..Request::new(matrix.into(), Goal::Count, query) };
    bits::MERGING.count.unwrap()(&request, query).unwrap()
}

fn merged_together(solver: Solver, rule: Rule) -> Option<Outcome<Option<Count>>> {
    let query = solver.tuned(SHARDED).query();
    let mut merger = merger(&query, rule)?;
    Some(with_helpers(&query, || counted(merger.run(Turn::with_helpers(u64::MAX, &query)))))
}

#[test]
fn threads_merge_to_what_brute_force_and_links_count() {
    let on_links = |problem: &Problem| Solver::new(problem).engine(Engine::Links).count().unwrap();
    let small = (0..150).map(problems::random).map(|part| {
        let total = Count::from((brute_force(&part).len() as u64).pow(3));
        (problems::repeated(&part, 3, false), total)
    });
    let tangled = (0..30).map(problems::tangled).map(|one| (one.clone(), on_links(&one)));
    let mut merged = 0;
    for (problem, total) in small.chain(tangled) {
        for rule in [Rule::IN_ORDER, Rule::default()] {
            let Some(step) = merged_together(Solver::new(&problem), rule) else { continue };
            assert_eq!(step, Ok(Some(total.clone())), "{}", problem.entry_count());
            merged += usize::from(!total.is_zero());
        }
    }
    assert!(merged > 100, "{merged}");
}

#[test]
fn nodes_take_on_words_and_limbs_as_a_merge_goes_on() {
    // Strips of width 2 have Fibonacci's numbers, and the last has a dozen words and five limbs.
    let (mut shorter, mut tilings) = (Count::ONE, Count::ONE);
    for length in 2..=400 {
        (shorter, tilings) = (tilings.clone(), tilings + &shorter);
        if [31, 32, 33, 46, 47, 48, 64, 65, 92, 93, 94, 139, 400].contains(&length) {
            let step = merged_together(Solver::new(&problems::dominoes(length, 2)), Rule::IN_ORDER);
            assert_eq!(step, Some(Ok(Some(tilings.clone()))), "{length}");
        }
    }
    let step = merged_together(Solver::new(&problems::dominoes(14, 14)), Rule::IN_ORDER);
    assert_eq!(step, Some(Ok(Some("112202208776036178000000".parse().unwrap()))));
}

#[test]
fn what_threads_have_merged_resumes_on_one() {
    let solver = Solver::new(&problems::dominoes(12, 12));
    let query = solver.clone().tuned(SHARDED).query();
    let (mut merger, mut frontiers) = (merger(&query, Rule::IN_ORDER).unwrap(), Vec::new());
    with_helpers(&query, || {
        while counted(merger.run(Turn::with_helpers(merger.work() + 400_000, &query))) == Ok(None) {
            frontiers.extend(merger.save());
        }
    });
    assert!(frontiers.len() > 5, "{}", frontiers.len());
    for frontier in frontiers {
        let mut snapshot = Snapshot::new(Count::ZERO, vec![Task::whole()]);
        snapshot.head_start.0.states.push((0, frontier));
        assert_eq!(solver.resume(snapshot).unwrap().result().unwrap(), 53_060_477_521_960_000);
    }
}

#[test]
fn a_stop_or_a_panic_on_a_helper_ends_the_merge_without_a_count() {
    for panics in [false, true] {
        let (owner, token) = (thread::current().id(), CancelToken::new());
        let solver = Solver::new(&problems::dominoes(200, 18)).cancel_token(&token);
        let solver = solver.on_progress(move |_| match panics {
            _ if thread::current().id() == owner => {}
            true => panic!("callback"),
            false => token.cancel(),
        });
        let query = solver.tuned(SHARDED).query();
        let (mut merger, mut step) = (merger(&query, Rule::IN_ORDER).unwrap(), Ok(None));
        let run = || step = counted(merger.run(Turn::with_helpers(u64::MAX, &query)));
        assert_eq!(catch_unwind(AssertUnwindSafe(|| with_helpers(&query, run))).is_err(), panics);
        assert_eq!(step, Err(StopReason::Cancelled));
    }
}

#[test]
fn the_trials_of_others_add_little_to_a_count_that_merges() {
    let solver = Solver::new(&problems::dominoes(16, 16)).engine(Engine::Bits);
    let (query, alone) = (solver.query(), solver.clone().memo(Memo::On).query());
    let mut job = Job::new(Subtree::new(Task::whole()));
    while job.advance(&query).unwrap().is_none() {}
    let step = counted(merger(&alone, Rule::IN_ORDER).unwrap().run(Turn::alone(u64::MAX, &alone)));
    assert!(matches!(step, Ok(Some(_))));
    let [raced, alone] = [query, alone].map(|query| query.monitor.spent());
    assert!(raced < 2 * alone, "{raced} against {alone}");
}

/// The first job of a count, taken to its end with no cutting up.
fn counted_whole(mut job: Job, solver: &Solver) -> Count {
    let query = solver.query();
    let result = std::iter::repeat_with(|| job.advance(&query).unwrap()).flatten().next().unwrap();
    assert!(result.jobs.is_empty(), "{solver:?}");
    result.counted
}

#[test]
fn an_order_that_gains_late_wins_where_the_others_outgrow_the_memory() {
    // Row by row nothing merges at first, and along the diagonals the depths get wide.
    let solver = Solver::new(&problems::colourings(11)).engine(Engine::Bits);
    let total = solver.count().unwrap();
    for megabytes in [24, 48, 96] {
        let solver = solver.clone().memory(megabytes << 20);
        assert_eq!(counted_whole(Job::new(Subtree::new(Task::whole())), &solver), total);
    }
}

#[test]
fn a_count_that_was_stored_in_a_losing_order_races_again() {
    let solver = Solver::new(&problems::colourings(11)).engine(Engine::Bits).memory(24 << 20);
    let (query, mut job) = (solver.query(), Job::new(Subtree::new(Task::whole())));
    while job.snapshot(false).head_start().is_empty() {
        assert!(job.advance_by(1, &mut |_| ControlFlow::Continue(()), &query).unwrap().is_none());
    }
    let resumed = JobResult::from(job.snapshot(false)).jobs.pop().unwrap();
    assert_eq!(counted_whole(resumed, &solver), solver.count().unwrap());
}

#[test]
fn a_narrow_order_is_found_however_the_items_come() {
    let wide = problems::dominoes(10, 50);
    let total = Solver::new(&problems::dominoes(50, 10)).count().unwrap();
    let (mut places, mut random) = (Vec::from_iter(0..500), Random::new(1));
    (1..500).for_each(|place| places.swap(place, random.index(place + 1)));
    let mut builder = Problem::builder();
    let items: Vec<_> = places.iter().map(|_| builder.primary()).collect();
    for option in wide.options() {
        let cells = wide.entries(option).iter().map(|entry| items[places[entry.item().index()]]);
        builder.option(cells).unwrap();
    }
    for problem in [wide, builder.build().unwrap()] {
        let solver = Solver::new(&problem).engine(Engine::Bits).node_limit(20_000_000);
        assert_eq!(solver.count().unwrap(), total);
    }
}

#[test]
fn the_width_of_a_front_is_that_of_its_definition() {
    let mut checked = 0;
    for problem in (0..60).map(problems::tangled).chain([problems::colourings(4)]) {
        let query = Solver::new(&problem).query();
        let Some(matrix) = Subtree::new(Task::whole()).open(&query).unwrap() else { continue };
        let neighbours = matrix.neighbours(&query.monitor).unwrap();
        let (order, width) = neighbours.narrow_order(4, &query.monitor).unwrap();
        assert_eq!(order.iter().collect::<BTreeSet<_>>().len(), matrix.primaries.len());
        let meets = |item: usize, others: &[usize]| {
            let holds = |cells: &[Cell], item| cells.iter().any(|cell| cell.item as usize == item);
            let mut rows = matrix.rows.iter().filter(|cells| holds(cells, item));
            rows.any(|cells| others.iter().any(|&other| holds(cells, other)))
        };
        let powers = (1..=order.len()).map(|step| {
            let (behind, ahead) = order.split_at(step);
            let open = (order.len()..matrix.items).filter(|&item| meets(item, ahead));
            let front = open.chain(ahead.iter().copied()).filter(|&item| meets(item, behind));
            (front.count() as f64).powi(8)
        });
        let expected = (powers.sum::<f64>() / order.len() as f64).powf(0.125);
        assert!((width - expected).abs() < 1e-9, "{width} against {expected}");
        checked += 1;
    }
    assert!(checked > 50, "{checked}");
}

#[test]
fn a_count_that_no_order_fits_is_cut_up_however_often_it_is_stored() {
    let solver = Solver::new(&problems::dominoes(16, 16)).engine(Engine::Bits).memory(1 << 20);
    let (query, mut job) = (solver.query(), Job::new(Subtree::new(Task::whole())));
    let mut stored = Vec::new();
    for _ in 0..5000 {
        let step = job.advance_by(50_000, &mut |_| ControlFlow::Continue(()), &query);
        if let Some(result) = step.unwrap() {
            return assert!(result.jobs.len() > 1);
        }
        let numbers = job.snapshot(false).head_start();
        if numbers != stored && !numbers.is_empty() {
            let snapshot = Snapshot::new(Count::ZERO, vec![Task::whole()]);
            job = JobResult::from(snapshot.with_head_start(&numbers).unwrap()).jobs.remove(0);
            stored = numbers;
        }
    }
    panic!("it goes round in circles");
}

#[test]
fn the_estimate_of_a_long_merge_is_not_that_of_the_walk() {
    let estimate = Solver::new(&problems::dominoes(20, 20))
        .engine(Engine::Bits)
        .tuned(&[("estimate_budget", 200_000_000), ("estimated_tables", 200_000_000)])
        .estimate()
        .unwrap();
    assert!(estimate.exact.is_none());
    assert!(estimate.nodes().value() * 1e6 < estimate.solutions().value(), "{estimate:?}");
}
