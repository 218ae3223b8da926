use std::collections::BTreeMap;

use super::{listed, problems};
use crate::{Memo, Problem, Solver};

/// Pearson's statistic, in standard deviations from what uniform draws give.
fn deviation(solver: &Solver, draws_each: usize) -> f64 {
    let mut drawn: BTreeMap<_, _> = listed(solver).into_iter().map(|s| (s, 0.0)).collect();
    for sample in solver.samples(1).take(draws_each * drawn.len()) {
        *drawn.get_mut(&sample.unwrap()).unwrap() += 1.0;
    }
    let expected = draws_each as f64;
    let statistic: f64 = drawn.values().map(|seen| (seen - expected).powi(2) / expected).sum();
    let freedom = drawn.len() as f64 - 1.0;
    (statistic - freedom) / (2.0 * freedom).sqrt()
}

#[test]
fn samples_of_a_lopsided_tree_are_uniform() {
    // The first branch has one solution on one side and 60 on the other.
    let text = "a b c d\na b c d\na\nb\nb\nb\nc\nc\nc\nc\nd\nd\nd\nd\nd";
    let problem = Problem::from_dlx(text).unwrap();
    for solver in [Solver::new(&problem), Solver::new(&problem).memo(Memo::On)] {
        assert_eq!(solver.count().unwrap(), 61);
        assert!(deviation(&solver, 200).abs() < 3.5);
        assert!(deviation(&solver.shrunk(), 200).abs() < 3.5);
    }
}

#[test]
fn samples_with_multiplicities_and_symmetry_are_uniform() {
    for problem in [problems::choices(&[(1..=3, 5), (0..=1, 2)]), problems::queens(8)] {
        assert!(deviation(&Solver::new(&problem), 20).abs() < 3.5);
        assert!(deviation(&Solver::new(&problem).shrunk(), 20).abs() < 3.5);
    }
}

#[test]
fn samples_depend_on_the_seed_alone() {
    let problem = problems::dominoes(8, 8);
    let draw = |seed| Solver::new(&problem).samples(seed).take(5).collect::<Vec<_>>();
    assert_eq!(draw(1), draw(1));
    assert_ne!(draw(1), draw(2));
    assert!(Solver::new(&problems::pigeons(3, 2)).samples(1).next().is_none());
}

#[test]
fn an_estimate_is_near_the_truth() {
    let estimate = Solver::new(&problems::queens(19)).estimate().unwrap();
    assert!(estimate.exact().is_none());
    let ratio = estimate.solutions().value() / 4_968_057_848.0;
    assert!((0.5..2.0).contains(&ratio), "{ratio}");
    assert!(estimate.solutions().error() > 0.0);
}
