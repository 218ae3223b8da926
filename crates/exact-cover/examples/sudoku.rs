//! Solves a sudoku, given as 81 characters row by row, with `.` for a blank.
//!
//! One problem describes every sudoku. The clues of a puzzle are forced options.

use std::error::Error;

use exact_cover::{Labelled, Solver};

const PUZZLE: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

/// Each cell holds one digit, and each row, column and block holds each digit once.
#[derive(Debug, PartialEq, Eq, Hash)]
enum Rule {
    Cell(usize),
    Row(usize, char),
    Column(usize, char),
    Block(usize, char),
}

fn solve(puzzle: &str) -> Result<String, Box<dyn Error>> {
    use Rule::{Block, Cell, Column, Row};
    let clues: Vec<char> = puzzle.chars().collect();
    if clues.len() != 81 || !clues.iter().all(|clue| matches!(clue, '1'..='9' | '.')) {
        return Err("expected 81 characters, each 1 to 9 or `.`".into());
    }

    let with_digits = |places| (0..places).flat_map(|at| ('1'..='9').map(move |digit| (at, digit)));
    let mut builder = Labelled::builder();
    builder.primary((0..81).map(Cell));
    for (at, digit) in with_digits(9) {
        builder.primary([Row(at, digit), Column(at, digit), Block(at, digit)]);
    }
    for (cell, digit) in with_digits(81) {
        let (row, column) = (cell / 9, cell % 9);
        let block = row / 3 * 3 + column / 3;
        let rules = [Cell(cell), Row(row, digit), Column(column, digit), Block(block, digit)];
        builder.option((cell, digit), rules);
    }
    let sudoku = builder.build()?;

    let given = sudoku.options_where(|&(cell, digit)| clues[cell] == digit);
    let solution = Solver::new(sudoku.problem()).force(given)?.first()?.ok_or("no solution")?;
    // Options come in the order they were added, which is cell by cell.
    Ok(sudoku.labels(&solution).map(|&(_, digit)| digit).collect())
}

fn main() -> Result<(), Box<dyn Error>> {
    let grid = solve(std::env::args().nth(1).as_deref().unwrap_or(PUZZLE))?;
    (0..9).for_each(|row| println!("{}", &grid[9 * row..][..9]));
    Ok(())
}

#[test]
fn the_puzzle_is_solved_and_bad_ones_are_refused() {
    assert_eq!(
        solve(PUZZLE).unwrap(),
        "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
    );
    let refusal = |start| solve(&PUZZLE.replacen("53.", start, 1)).unwrap_err().to_string();
    assert_eq!(refusal("531"), "no solution");
    assert!(refusal("535").contains("clash"));
    assert!(refusal("53").contains("expected 81"));
}
