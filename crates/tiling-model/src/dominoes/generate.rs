//! Hides a full set of dominoes in a grid that has no other solution.
//!
//! A random grid of any size has a few ambiguities, each among a handful of tiles. Drawing whole
//! grids until one has none would take exponentially long, so each is mended where it is found.

use std::fmt::Write;

use puzzle_model::GenerateError;
use puzzle_model::kit::Generator;

use super::{Dominoes, full_set};

/// Enough turns of two tiles, for each cell, to leave no trace of the starting pattern.
const TURNS_A_CELL: usize = 100;

/// The rows of the grid, as text.
pub(super) fn grid(highest: usize, generator: &mut Generator) -> Result<String, GenerateError> {
    let columns = highest + 2;
    let tiles = full_set(highest as u16);
    let mut grid = vec![None; 2 * tiles.len()];
    let mut partners = Vec::new();
    let mut rounds_left = 0;
    loop {
        // Some patterns of tiles are ambiguous whatever numbers they show.
        if rounds_left == 0 {
            rounds_left = 10 * columns;
            partners = pattern(highest + 1, columns, generator);
            let mut firsts: Vec<usize> = (0..grid.len()).filter(|&at| at < partners[at]).collect();
            generator.shuffle(&mut firsts);
            for (first, tile) in firsts.into_iter().zip(&tiles) {
                let half = generator.below(2);
                (grid[first], grid[partners[first]]) = (Some(tile[half]), Some(tile[1 - half]));
            }
        }
        rounds_left -= 1;
        let candidate = Dominoes::new(columns, &grid, tiles.clone(), true)
            .map_err(|_| GenerateError::Exhausted)?;
        let Some(solutions) = generator.solve(&candidate.cover.problem, 2)? else {
            rounds_left = 0;
            continue;
        };
        let board = &candidate.cover.board;
        let placements = solutions.iter().flat_map(|solution| solution.iter());
        let halves = placements.filter_map(|&option| {
            let (_, cells) = candidate.cover.placement(option)?;
            let mut places = cells.map(|cell| board.place(board.points()[cell]));
            places.next().zip(places.next())
        });
        let strays: Vec<usize> =
            halves.filter(|&(a, b)| partners[a] != b).map(|(a, _)| a).collect();
        if strays.is_empty() {
            return Ok(rows(&grid, columns));
        }
        // Trade one ambiguous tile for any other, or turn it round.
        let (here, there) = (strays[generator.below(strays.len())], generator.below(grid.len()));
        grid.swap(here, there);
        if partners[here] != there {
            grid.swap(partners[here], partners[there]);
        }
    }
}

/// A random way to fill the board with blank dominoes, as the partner of each place.
fn pattern(rows: usize, columns: usize, generator: &mut Generator) -> Vec<usize> {
    let places = rows * columns;
    let lying = |at: usize| at ^ 1;
    let standing = |at: usize| ((at / columns) ^ 1) * columns + at % columns;
    let mut partners: Vec<usize> = (0..places)
        .map(|at| if columns.is_multiple_of(2) { lying(at) } else { standing(at) })
        .collect();
    for _ in 0..TURNS_A_CELL * places {
        let a = generator.below(rows - 1) * columns + generator.below(columns - 1);
        let (b, c, d) = (a + 1, a + columns, a + columns + 1);
        let turned = match (partners[a], partners[d]) {
            pair if pair == (b, c) => [c, d, a, b],
            pair if pair == (c, b) => [b, a, d, c],
            _ => continue,
        };
        [partners[a], partners[b], partners[c], partners[d]] = turned;
    }
    partners
}

fn rows(grid: &[Option<u16>], columns: usize) -> String {
    let width = (columns - 2).to_string().len();
    let mut text = String::new();
    for (at, number) in grid.iter().flatten().enumerate() {
        let end = if (at + 1).is_multiple_of(columns) { '\n' } else { ' ' };
        let _ = write!(text, "{number:>width$}{end}");
    }
    text
}
