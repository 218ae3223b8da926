//! Counts the ways to place N queens on an N by N board so that none attacks another.
//!
//! Each rank and file holds exactly one queen, so they are primary items. A diagonal may stay
//! empty, so it is a secondary one.

use std::error::Error;

use exact_cover::{BuildError, Problem, Solver};

fn queens(n: usize) -> Result<Problem, BuildError> {
    let mut builder = Problem::builder();
    let ranks: Vec<_> = (0..n).map(|_| builder.primary()).collect();
    let files: Vec<_> = (0..n).map(|_| builder.primary()).collect();
    let rising: Vec<_> = (1..2 * n).map(|_| builder.secondary()).collect();
    let falling: Vec<_> = (1..2 * n).map(|_| builder.secondary()).collect();
    for rank in 0..n {
        for file in 0..n {
            let (up, down) = (rising[n - 1 + rank - file], falling[rank + file]);
            builder.option([ranks[rank], files[file], up, down])?;
        }
    }
    builder.build()
}

fn main() -> Result<(), Box<dyn Error>> {
    let n = std::env::args().nth(1).map_or(Ok(8), |text| text.parse())?;
    println!("{}", Solver::new(&queens(n)?).count()?);
    Ok(())
}

#[test]
fn the_counts_are_the_known_ones() {
    for (n, known) in [1, 1, 0, 0, 2, 10, 4, 40, 92, 352].into_iter().enumerate() {
        assert_eq!(Solver::new(&queens(n).unwrap()).count().unwrap(), known);
    }
}
