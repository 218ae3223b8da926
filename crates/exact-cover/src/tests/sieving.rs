//! Counting by inclusion and exclusion.

use cover_util::Random;

use super::problems;
use crate::{Count, Engine, Problem, Simd, Snapshot, Solver};

/// Pieces of one to three cells each, which just fill the cells. With `spoil`, one more option has
/// another length, or no piece.
fn pieces(seed: u64, spoil: bool) -> Problem {
    let (mut random, mut builder) = (Random::new(seed), Problem::builder());
    let lengths = Vec::from_iter((0..3 + random.index(4)).map(|_| 1 + random.index(3)));
    let cells = Vec::from_iter((0..lengths.iter().sum()).map(|_| builder.primary()));
    let some_cells = |length: usize, random: &mut Random| {
        let mut left = cells.clone();
        Vec::from_iter((0..length).map(|_| left.swap_remove(random.index(left.len()))))
    };
    for (place, &length) in lengths.iter().enumerate() {
        let piece = builder.primary();
        for _ in 0..4 + random.index(12 * length) {
            builder.option(some_cells(length, &mut random).into_iter().chain([piece])).unwrap();
        }
        if spoil && place == 0 {
            let own = Some(piece).filter(|_| random.index(2) == 0);
            builder.option(some_cells(length % 3 + 1, &mut random).into_iter().chain(own)).unwrap();
        }
    }
    builder.build().unwrap()
}

fn derangements(size: usize) -> (Problem, Count) {
    let mut builder = Problem::builder();
    let items = Vec::from_iter((0..2 * size).map(|_| builder.primary()));
    for (from, to) in (0..size * size).map(|pair| (pair / size, pair % size)) {
        if from != to {
            builder.option([items[from], items[size + to]]).unwrap();
        }
    }
    let next = |(last, before): (Count, Count), size| ((before + &last) * &Count::from(size), last);
    (builder.build().unwrap(), (1..size as u64).fold((Count::ZERO, Count::ONE), next).0)
}

fn has_sieved(solver: &Solver) -> bool {
    solver.stats().strategy().starts_with("sieve")
}

#[test]
fn the_sieve_agrees_with_dancing_links() {
    let mut sieved = 0;
    for seed in 0..400 {
        let problem = pieces(seed, seed % 4 == 3);
        let expected = Solver::new(&problem).engine(Engine::Links).count();
        let simd = [Simd::Auto, Simd::Avx2, Simd::Portable][seed as usize % 3];
        let solver = Solver::new(&problem).shrunk().simd(simd);
        assert_eq!(solver.count(), expected, "seed {seed}");
        sieved += usize::from(has_sieved(&solver));
    }
    assert!(sieved > 30, "{sieved}");
}

#[test]
fn it_counts_past_64_bits_on_any_number_of_threads_and_is_not_split() {
    let (problem, expected) = derangements(23);
    assert!(expected.to_u64().is_none());
    for threads in [1, 3] {
        let solver = Solver::new(&problem);
        let counter = solver.counter();
        std::thread::scope(|scope| (0..threads).for_each(|_| _ = scope.spawn(|| counter.work())));
        assert_eq!(counter.result().unwrap(), expected);
        assert!(has_sieved(&solver));
    }
    assert_eq!(Solver::new(&problem).units(16).unwrap().len(), 1);
}

#[test]
fn it_is_chosen_where_the_tables_would_end_too_but_far_later() {
    for (problem, expected) in (19..=22).map(derangements) {
        let solver = Solver::new(&problem);
        assert!(solver.count().unwrap() == expected && has_sieved(&solver), "{:?}", solver.stats());
    }
}

#[test]
fn a_stored_sum_saves_its_work_and_fits_no_other_problem() {
    let (problem, expected) = derangements(16);
    let whole = Solver::new(&problem).shrunk();
    let (counter, mut numbers) = (whole.counter(), Vec::new());
    while counter.prepare() {
        numbers = counter.snapshot().head_start();
    }
    let resume = |problem: &Problem, numbers: &[u32]| {
        let snapshot = Snapshot::new(Count::ZERO, vec![crate::Task::whole()]);
        let solver = Solver::new(problem).shrunk();
        let counter = solver.resume(snapshot.with_head_start(numbers).ok()?).unwrap();
        Some((counter.result().unwrap(), solver.stats().nodes()))
    };
    let (total, nodes) = resume(&problem, &numbers).unwrap();
    assert!(total == expected && nodes + 32 < whole.stats().nodes(), "{nodes} {:?}", whole.stats());
    let (smaller, expected) = derangements(12);
    assert_eq!(resume(&smaller, &numbers).unwrap().0, expected);
    assert!(resume(&smaller, &numbers[..numbers.len() - 1]).is_none());
}

#[test]
fn it_takes_the_parity_of_langford_pairs_into_account() {
    let solver = Solver::new(&problems::langford(12));
    assert_eq!(solver.count().unwrap(), 2 * 108_144);
    assert!(has_sieved(&solver), "{:?}", solver.stats());
}
