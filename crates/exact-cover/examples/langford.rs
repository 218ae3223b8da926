//! Prints up to ten Langford sequences: 1, 1, 2, 2, ... N, N with k numbers between the two k's.
//!
//! Solutions are found only as they are asked for, so it does not matter that N = 16 has 653 million.

use std::error::Error;

use exact_cover::{Labelled, Solver, Stopped};

#[derive(Debug, PartialEq, Eq, Hash)]
enum Item {
    Number(usize),
    Slot(usize),
}

type Sequence = Vec<usize>;

fn sequences(n: usize) -> Result<impl Iterator<Item = Result<Sequence, Stopped>>, Box<dyn Error>> {
    use Item::{Number, Slot};
    let mut builder = Labelled::builder();
    builder.primary((1..=n).map(Number)).primary((0..2 * n).map(Slot));
    for number in 1..=n {
        for (left, right) in (0..).zip(number + 1..2 * n) {
            builder.option((number, left, right), [Number(number), Slot(left), Slot(right)]);
        }
    }
    let pairs = builder.build()?;

    // The iterator owns its search, so it can outlive the solver.
    Ok(Solver::new(pairs.problem()).solutions().map(move |solution| {
        let mut sequence = vec![0; 2 * n];
        for &(number, left, right) in pairs.labels(&solution?) {
            (sequence[left], sequence[right]) = (number, number);
        }
        Ok(sequence)
    }))
}

fn main() -> Result<(), Box<dyn Error>> {
    let n = std::env::args().nth(1).map_or(Ok(16), |text| text.parse())?;
    for sequence in sequences(n)?.take(10) {
        println!("{:?}", sequence?);
    }
    Ok(())
}

#[test]
fn small_cases_are_complete_and_a_large_one_is_lazy() {
    let mut three: Vec<_> = sequences(3).unwrap().map(Result::unwrap).collect();
    three.sort();
    assert_eq!(three, [[2, 3, 1, 2, 1, 3], [3, 1, 2, 1, 3, 2]]);
    assert_eq!([4, 5, 7].map(|n| sequences(n).unwrap().count()), [2, 0, 52]);

    let large = sequences(16).unwrap().next().unwrap().unwrap();
    for number in 1..=16 {
        let left = large.iter().position(|&found| found == number).unwrap();
        assert_eq!(large[left + number + 1], number);
    }
}
