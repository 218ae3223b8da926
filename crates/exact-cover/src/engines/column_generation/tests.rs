use cover_util::Random;

use super::blocks::Blocks;
use super::patterns::{NOWHERE, Patterns};
use super::tuning::Tuning;
use crate::matrix::Matrix;
use crate::tests::{brute_force, problems};
use crate::{Colour, Engine, Entry, ItemId, OptionId, Problem, Solution, Solver, StopReason};

/// Random problems side by side, whose options also weigh on a few items of every kind.
fn linked(seed: u64) -> Problem {
    let (mut random, mut builder) = (Random::new(seed), Problem::builder());
    let link = |_| match random.index(4) {
        0 => builder.primary_at_least(1 + random.index(4) as u32),
        1 => builder.primary_between(0..=1 + random.index(4) as u32),
        2 => builder.primary_between(2..=2 + random.index(3) as u32),
        _ => builder.secondary(),
    };
    let links = Vec::from_iter((0..1 + seed % 3).map(link));
    let solvable = (seed * 50..).map(problems::random).filter(|own| brute_force(own).len() > 1);
    for (block, problem) in solvable.take(3 + seed as usize % 3).enumerate() {
        let item = |item| match problem.bounds(item) {
            Some(bounds) => builder.primary_between(bounds),
            None => builder.secondary(),
        };
        let items = Vec::from_iter(problem.items().map(item));
        for option in problem.options().filter(|&option| problem.can_choose(option)) {
            let own =
                problem.entries(option).iter().map(|own| own.with_item(items[own.item().index()]));
            let shared =
                links.iter().filter(|_| random.index(3) == 0).map(|&link| Entry::from(link));
            let option = builder.option(own.chain(shared)).unwrap();
            let cost = random.index([3, 20, 1000][seed as usize / 3 % 3]) as i64;
            builder.set_cost(option, cost - block as i64).unwrap();
        }
    }
    builder.build().unwrap()
}

/// Nurses with a day of leave, at most four days in any five, and no lone day. The options are shuffled.
fn roster(nurses: usize, days: usize, seed: u64) -> Problem {
    let (mut random, mut builder) = (Random::new(seed), Problem::builder());
    let need = nurses as u32 / 2;
    let cover = Vec::from_iter((0..days).map(|_| builder.primary_between(need..=need + 1)));
    let mut options = Vec::<Vec<Entry>>::new();
    for _ in 0..nurses {
        let (leave, shifts) =
            (random.index(days), builder.primary_between(2..=days as u32 * 2 / 3));
        let runs = Vec::from_iter((4..days).map(|_| builder.primary_between(0..=4)));
        let works = Vec::from_iter((0..days).map(|_| builder.secondary()));
        let works = |day: usize, yes: u32| works[day].coloured(Colour::new(yes));
        for (day, &cover) in cover.iter().enumerate() {
            let (own, lone) =
                (builder.primary(), (1..days - 1).contains(&day).then(|| builder.primary()));
            options.push(vec![own.into(), works(day, 0)]);
            let items = [own, shifts, cover]
                .into_iter()
                .chain(runs.iter().copied().take(day + 1).skip(day.saturating_sub(4)));
            options.extend(
                (day != leave).then(|| items.map(Entry::from).chain([works(day, 1)]).collect()),
            );
            if let Some(lone) = lone.map(<Entry as From<ItemId>>::from) {
                options.push(vec![lone, works(day, 0)]);
                options.push(vec![lone, works(day, 1), works(day - 1, 1)]);
                options.push(vec![lone, works(day, 1), works(day - 1, 0), works(day + 1, 1)]);
            }
        }
    }
    options.sort_by_cached_key(|_| random.word());
    for entries in options {
        let cost = if entries.len() > 4 { random.index(10) as i64 } else { 0 };
        let option = builder.option(entries).unwrap();
        builder.set_cost(option, cost).unwrap();
    }
    builder.build().unwrap()
}

fn matrix_of(solver: &Solver) -> Option<Matrix> {
    let query = solver.query();
    query.whole().unwrap().restrict(&[], &[], &query.monitor).unwrap()
}

#[test]
fn the_patterns_of_a_block_are_its_solutions_in_the_order_of_their_prices() {
    let mut listed = 0;
    for seed in 0..2000 {
        let (problem, mut random) = (problems::random(seed), Random::new(seed));
        let (solver, mut expected) = (Solver::new(&problem), brute_force(&problem));
        let Some(matrix) = matrix_of(&solver).filter(|own| !own.rows.is_empty()) else { continue };
        let rows = Vec::from_iter(0..matrix.rows.len() as u32);
        let prices = Vec::from_iter(rows.iter().map(|_| random.index(9) as i64 - 3));
        let price = |rows: &Vec<u32>| rows.iter().map(|&row| prices[row as usize]).sum::<i64>();
        let block = matrix.over(&rows, |_| true);
        let patterns = Patterns::new(&block, &rows, usize::MAX, &mut 0, &solver.query().monitor);
        let (patterns, mut onward) = (patterns.unwrap().unwrap(), Vec::new());
        let priced = patterns.priced(&prices, &mut onward);
        assert_eq!(priced.least().is_some(), !expected.is_empty(), "seed {seed}");
        let Some(least) = priced.least() else { continue };

        let (all, _) = priced.cheapest(usize::MAX, NOWHERE / 2, &mut 0);
        assert!(price(&all[0]) == least && all.is_sorted_by_key(price), "seed {seed}");
        let (some, margin) = priced.cheapest(3, 5, &mut 0);
        assert!(all.iter().all(|own| some.contains(own) || price(own) >= least + margin));
        assert!(margin == 5 || some.len() == 3, "seed {seed}");
        let mut found =
            Vec::from_iter(all.iter().map(|rows| Solution::from(matrix.options_of(rows))));
        found.sort();
        expected.sort();
        assert_eq!(found, expected, "seed {seed}");
        listed += found.len();
    }
    assert!(listed > 5000, "{listed}");
}

#[test]
fn the_blocks_of_a_roster_are_its_nurses_and_have_small_diagrams() {
    for (nurses, days) in [(6, 14), (10, 56), (70, 21)] {
        let solver = Solver::new(&roster(nurses, days, 1));
        let (matrix, query) = (matrix_of(&solver).unwrap(), solver.query());
        let blocks =
            Blocks::of(&matrix, &Tuning::of(&query), &mut 0, &query.monitor).unwrap().unwrap();
        assert_eq!((blocks.rows.len(), blocks.links), (nurses, Vec::from_iter(0..days)));
        for rows in blocks.rows.iter() {
            let block = matrix.over(rows, |item| item >= days);
            let patterns =
                Patterns::new(&block, rows, usize::MAX, &mut 0, &query.monitor).unwrap().unwrap();
            assert!(patterns.bytes() < 100 * days * days, "{}", patterns.bytes());
        }
    }
}

#[test]
fn it_declines_what_has_no_blocks() {
    for problem in [problems::queens(12), problems::dominoes(6, 6), problems::steiner(9)] {
        let solver = Solver::new(&problem).engine(Engine::Alone("column_generation"));
        assert_eq!(solver.cheapest(1).unwrap_err().reason(), StopReason::Declined);
    }
}

#[test]
fn alone_it_proves_the_cost_that_branch_and_bound_does() {
    let (mut proved, mut refuted) = (0, 0);
    let rosters = (0..12).map(|seed| roster(4, 7, seed));
    for (seed, problem) in (0..).zip((0..500).map(linked).chain(rosters)) {
        let cost = |found: &[(_, Solution)]| found.first().map(|best| best.0);
        let expected = cost(
            &Solver::new(&problem).engine(Engine::Alone("branch_and_bound")).cheapest(1).unwrap(),
        );
        let solver = Solver::new(&problem).engine(Engine::Alone("column_generation")).shrunk();
        match solver.cheapest(1) {
            Ok(found) => {
                assert_eq!(cost(&found), expected, "seed {seed}");
                *if found.is_empty() { &mut refuted } else { &mut proved } += 1;
            }
            Err(stopped) => assert_eq!(stopped.reason(), StopReason::Declined),
        }
        let Err(stopped) = solver.node_limit(seed % 30).cheapest(1) else { continue };
        assert!(expected.is_none_or(|least| stopped.bound() <= least), "seed {seed}");
    }
    assert!(proved > 300 && refuted > 5, "{proved} {refuted}");
}

#[test]
fn duals_that_lie_far_from_the_first_box_are_soon_reached() {
    for fine in [None, Some(10_000_000)] {
        // Each of six crews takes a first duty or a second, and the first needs seven.
        let mut builder = Problem::builder();
        let needed = builder.primary_at_least(7);
        let spare = builder.primary_between(0..=1);
        for crew in 0..6 {
            let own = [(); 4].map(|()| builder.primary());
            for (place, item) in own.into_iter().enumerate() {
                builder.option([item, own[(place + 1) % 4]]).unwrap();
            }
            for items in [[own[0], own[2], needed], [own[0], own[3], needed]] {
                let option = builder.option(items).unwrap();
                builder.set_cost(option, 1 + crew).unwrap();
            }
        }
        if let Some(fine) = fine {
            let option = builder.option([needed, spare]).unwrap();
            builder.set_cost(option, fine).unwrap();
        }
        let problem = builder.build().unwrap();
        let solver = Solver::new(&problem).engine(Engine::Alone("column_generation"));
        let found = solver.node_limit(20_000).cheapest(1).map(|all| all.first().map(|own| own.0));
        assert_eq!(found.unwrap(), fine.map(|fine| (fine + 21).into()));
    }
}

#[test]
fn a_start_and_threads_change_no_cost() {
    for seed in 0..4 {
        let problem = roster(8, 14, seed);
        let solver = Solver::new(&problem).engine(Engine::Alone("column_generation"));
        let cheapest = solver.cheapest(1).unwrap();
        assert_eq!(solver.clone().threads(3).cheapest(1).unwrap(), cheapest);
        let dearest: Vec<OptionId> = solver.maximise(1).unwrap()[0].1.to_vec();
        assert_eq!(solver.start_from(dearest).unwrap().cheapest(1).unwrap()[0].0, cheapest[0].0);
        let other = Solver::new(&problem).engine(Engine::Alone("branch_and_bound"));
        assert_eq!(other.cheapest(1).unwrap()[0].0, cheapest[0].0);
    }
}
