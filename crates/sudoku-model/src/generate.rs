//! Makes a puzzle by filling a grid, and taking out every clue that the others imply.

use std::sync::Arc;

use exact_cover::{CancelToken, Solution, Solver, StopReason, Stopped};
use puzzle_model::{GenerateError, Generator, Style};

use crate::shape::{SIZES, Shape, usual_box_width};
use crate::symbols::Symbols;
use crate::{Rules, Sudoku};

const NODES_TO_FILL: u64 = 200_000_000;
/// A clue stays if it takes more to show that it can go. Up to size 9 it never does.
const NODES_A_CLUE: u64 = 2_000;
/// After so many such clues the puzzle is hard enough, and the rest stay too.
const MOST_ABANDONED: usize = 10;

pub(crate) fn puzzle(
    size: usize,
    rules: Rules,
    seed: u64,
    cancel: &CancelToken,
) -> Result<String, GenerateError> {
    let mut random = Generator::new(size, SIZES, seed, cancel)?;
    let shape = Arc::new(Shape::new(size, usual_box_width(size), rules));
    let symbols = if size <= 9 { Symbols::DIGITS } else { Symbols::Numbers };
    let mut puzzle =
        Sudoku::new(Arc::clone(&shape), vec![0; shape.cells()].into(), symbols, size <= 9);
    let solver = Solver::new(shape.empty_problem()).cancel_token(cancel);

    let mut first_row: Vec<u8> = (1..=size as u8).collect();
    random.shuffle(&mut first_row);
    let filling =
        solver.clone().force(shape.options(&first_row)).map_err(|_| GenerateError::Exhausted)?;
    let filled = settled(filling.seed(seed).node_limit(NODES_TO_FILL).first())?;
    puzzle.clues = puzzle.filled(&filled.flatten().ok_or(GenerateError::Exhausted)?);

    let (mut cells, mut abandoned) = (Vec::from_iter(0..shape.cells()), 0);
    random.shuffle(&mut cells);
    for cell in cells {
        let digit = std::mem::take(&mut puzzle.clues[cell]);
        let others = solver.clone().force(shape.options(&puzzle.clues));
        let others = others.and_then(|others| others.forbid([shape.option(cell, digit)]));
        let other = settled(
            others.map_err(|_| GenerateError::Exhausted)?.node_limit(NODES_A_CLUE).first(),
        )?;
        if other != Some(None) {
            puzzle.clues[cell] = digit;
        }
        abandoned += usize::from(other.is_none());
        if abandoned == MOST_ABANDONED {
            break;
        }
    }
    let mut text = String::new();
    puzzle.write(&puzzle.clues, None, Style::Plain, &mut text);
    Ok(text)
}

/// What a search found, unless it ran out of nodes.
fn settled(
    found: Result<Option<Solution>, Stopped>,
) -> Result<Option<Option<Solution>>, GenerateError> {
    match found {
        Err(stopped) if stopped.reason() == StopReason::Cancelled => Err(GenerateError::Cancelled),
        found => Ok(found.ok()),
    }
}
