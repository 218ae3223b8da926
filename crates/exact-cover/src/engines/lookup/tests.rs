use cover_util::Random;

use super::{METHOD, Plan};
use crate::control::Adjustment;
use crate::matrix::Matrix;
use crate::tests::{brute_force, listed, problems};
use crate::{Colour, Engine, Problem, Solver, StopReason};

/// Slots on a random graph whose edges join two or three, and pieces with any bounds.
fn slotted(seed: u64) -> Problem {
    let (mut random, mut builder) = (Random::new(seed), Problem::builder());
    let slots = Vec::from_iter((0..2 + random.index(4)).map(|_| builder.primary()));
    let pieces = Vec::from_iter((0..random.index(4)).map(|_| {
        let most = 1 + random.below(3) as u32;
        builder.primary_between(random.below(2) as u32..=most)
    }));
    let edges = Vec::from_iter(
        (0..1 + random.index(5))
            .map(|_| (builder.secondary(), [(); 3].map(|()| slots[random.index(slots.len())]))),
    );
    for slot in &slots {
        for _ in 0..2 + random.index(3) {
            let mut entries = vec![(*slot).into()];
            for &(edge, _) in edges.iter().filter(|edge| edge.1.contains(slot)) {
                let colour = Colour::new(random.below(2) as u32);
                entries.push(if random.index(12) == 0 {
                    edge.into()
                } else {
                    edge.coloured(colour)
                });
            }
            entries.extend(
                pieces.get(random.index(pieces.len() + 1)).map(|&own| crate::Entry::from(own)),
            );
            builder.option(entries).unwrap();
        }
    }
    builder.build().unwrap()
}

/// A board that was cut into pieces, which may turn. The rim has a colour of its own.
fn cut_up(side: usize, colours: u64, seed: u64) -> Problem {
    let (mut random, mut builder) = (Random::new(seed), Problem::builder());
    let edges = Vec::from_iter(
        (0..2 * side * side).map(|_| (builder.secondary(), 1 + random.below(colours) as u32)),
    );
    let around = |cell: usize| {
        let (row, column, edge) = (cell / side, cell % side, |at: usize| edges[at]);
        [
            (row > 0).then(|| edge(2 * (cell - side))),
            (column + 1 < side).then(|| edge(2 * cell + 1)),
            (row + 1 < side).then(|| edge(2 * cell)),
            (column > 0).then(|| edge(2 * cell - 1)),
        ]
    };
    let cells = Vec::from_iter((0..side * side).map(|_| builder.primary()));
    for piece in (0..side * side).map(around) {
        let own = builder.primary();
        for (cell, turn) in (0..side * side).flat_map(|cell| (0..4).map(move |turn| (cell, turn))) {
            let sides = (0..4).map(|at| (around(cell)[at], piece[(at + turn) % 4]));
            if sides.clone().all(|(edge, label)| edge.is_some() == label.is_some()) {
                let colours =
                    sides.filter_map(|(edge, label)| Some(edge?.0.coloured(Colour::new(label?.1))));
                builder.option(colours.chain([own.into(), cells[cell].into()])).unwrap();
            }
        }
    }
    builder.build().unwrap()
}

#[test]
fn it_counts_and_lists_what_brute_force_does() {
    let mut solvable = 0;
    for (seed, problem) in
        (0..1500).flat_map(|seed| [(seed, slotted(seed)), (seed, problems::random(seed))])
    {
        let (alone, expected) =
            (Solver::new(&problem).engine(METHOD.engine), brute_force(&problem));
        if alone.count().is_err_and(|stopped| stopped.reason() == StopReason::Declined) {
            continue;
        }
        for solver in [alone.clone().shrunk(), alone, Solver::new(&problem).shrunk()] {
            assert_eq!(solver.count().unwrap(), expected.len() as u64, "seed {seed}");
            assert_eq!(listed(&solver), expected, "seed {seed}");
        }
        solvable += usize::from(!expected.is_empty());
    }
    assert!(solvable > 400, "{solvable}");
}

#[test]
fn the_planner_looks_up_on_boards_and_agrees_with_dancing_links() {
    let mut looked_up = 0;
    for seed in 0..12 {
        let problem = cut_up(4, 3 + seed % 2, seed);
        let links = Solver::new(&problem).engine(Engine::Links);
        let (expected, frequencies) = (listed(&links), links.frequencies().unwrap());
        assert_eq!(listed(&Solver::new(&problem).engine(METHOD.engine)), expected);
        let solver = Solver::new(&problem).adjusted(Adjustment::Shrunk(seed));
        assert_eq!(solver.count().unwrap(), expected.len() as u64);
        looked_up += usize::from(solver.stats().strategy().starts_with("lookup"));
        assert_eq!(listed(&solver), expected);
        assert_eq!(solver.frequencies().unwrap(), frequencies);
        assert!(solver.samples(seed).take(5).all(|drawn| expected.contains(&drawn.unwrap())));
    }
    assert!(looked_up > 3, "{looked_up}");
}

#[test]
fn a_pinned_corner_is_where_the_order_starts_however_the_items_are_numbered() {
    let board = cut_up(7, 7, 3);
    for seed in 0..6 {
        let (solver, mut random) = (Solver::new(&board), Random::new(seed));
        let query = solver.query();
        let forecast = |matrix: Matrix| {
            Plan::new(&matrix.into(), false, 0.0, 0.0..f64::MAX, &query).unwrap().unwrap().forecast
        };
        let whole = query.whole().unwrap().restrict(&[], &[], &query.monitor).unwrap().unwrap();
        let corner = whole.origins[whole.rows_of(0).next().unwrap() as usize];
        let pinned = whole.restrict(&[corner], &[], &query.monitor).unwrap().unwrap();
        let mut items = Vec::from_iter(0..pinned.primaries.len());
        items.sort_by_cached_key(|_| random.word());
        // It is one of four pieces there.
        assert!(
            forecast(pinned.in_order(&items)).nodes < 0.6 * forecast(whole).nodes,
            "seed {seed}"
        );
    }
}

#[test]
fn long_nodes_name_their_rows() {
    for (side, colours) in [(6, 12), (8, 24), (9, 30)] {
        let problem = cut_up(side, colours, 1);
        let solutions = listed(&Solver::new(&problem).engine(METHOD.engine));
        assert!(solutions.len() >= 4 && solutions.iter().all(|one| problem.check(one).is_ok()));
    }
}
