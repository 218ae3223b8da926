use super::problems;
use crate::{Engine, Solver};

#[test]
fn a_forced_chain_is_not_cut_step_by_step() {
    let solver = Solver::new(&problems::choices(&vec![(1..=1, 1); 20_000]));
    assert_eq!(solver.units(4).unwrap().len(), 1);
    assert!(solver.stats().nodes() < 200_000);
}

#[test]
fn no_depth_overflows_the_stack() {
    let problem = problems::choices(&vec![(1..=1, 1); 100_000]);
    for engine in [Engine::Auto, Engine::Links, Engine::Bits] {
        let solver = Solver::new(&problem).engine(engine);
        assert_eq!(solver.count().unwrap(), 1);
        assert_eq!(solver.first().unwrap().unwrap().len(), 100_000);
        assert_eq!(solver.solutions().count(), 1);
        assert_eq!(solver.samples(0).next().unwrap().unwrap().len(), 100_000);
    }
}

#[test]
fn counts_outgrow_machine_words() {
    let count = |problem| Solver::new(&problem).count().unwrap().to_string();
    assert_eq!(count(problems::choices(&vec![(1..=1, 10); 50])), format!("1{}", "0".repeat(50)));
    assert_eq!(
        count(problems::choices(&[(0..=130, 130)])),
        "1361129467683753853853498429727072845824"
    );
    assert_eq!(count(problems::dominoes(12, 12)), "53060477521960000");
}

#[test]
fn a_branch_wider_than_the_kernel_is_cut_to_fit() {
    let solver = Solver::new(&problems::choices(&[(1..=1, 70_000), (1..=1, 2)]));
    assert_eq!(solver.count().unwrap(), 140_000);
    let solver = solver.engine(Engine::Bits);
    assert_eq!(solver.count().unwrap(), 140_000);
    assert_eq!(solver.solutions().count(), 140_000);
}

#[test]
fn a_long_easy_descent_sets_up_no_other_engine() {
    let (items, mut builder) = (20_000, crate::Problem::builder());
    let links = Vec::from_iter((0..items).map(|_| (builder.primary(), builder.secondary())));
    for (item, colour) in (0..10 * items).map(|option| (option % items, option / items)) {
        let colour = crate::Colour::new(colour as u32);
        let [own, next] = [item, (item + 1) % items].map(|item| links[item].1.coloured(colour));
        builder.option([links[item].0.into(), own, next]).unwrap();
    }
    let solver = Solver::new(&builder.build().unwrap());
    assert_eq!(solver.first().unwrap().unwrap().len(), items);
    assert!(solver.stats().strategy().contains("before a plan"), "{:?}", solver.stats());
}
