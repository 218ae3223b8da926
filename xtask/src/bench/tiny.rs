//! Many tiny problems in a row, where all the time goes on setting up.

use std::hint::black_box;

use anyhow::{Result, ensure};
use exact_cover::{Problem, Solver};

/// The example of Knuth's "Dancing links", which has one solution, of three options.
const OPTIONS: [&[usize]; 6] = [&[2, 4, 5], &[0, 3, 6], &[1, 2, 5], &[0, 3], &[1, 6], &[3, 4, 6]];

/// Builds and solves that many problems, turning the items round so that they differ.
pub fn solve_tiny_problems(problems: u64) -> Result<()> {
    for turn in 0..problems {
        let mut builder = Problem::builder();
        let mut items = [(); 7].map(|()| builder.primary());
        items.rotate_left((turn % 7) as usize);
        for option in black_box(OPTIONS) {
            builder.option(option.iter().map(|&index| items[index]))?;
        }
        let solution = Solver::new(&builder.build()?).first()?.unwrap_or_default();
        ensure!(solution.iter().map(|option| option.index()).eq([0, 3, 4]), "a wrong solution");
    }
    Ok(())
}
