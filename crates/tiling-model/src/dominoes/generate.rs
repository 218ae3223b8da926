//! Hides a full set of dominoes in a grid that has no other solution.
//!
//! A random grid of any size has a few ambiguities, each among a handful of tiles. Drawing whole
//! grids until one has none would take exponentially long, so each is mended where it is found.
//! A large random grid is also too hard to solve, so most of its tiles are dealt with care.

use std::collections::HashSet;
use std::fmt::Write;

use puzzle_model::{GenerateError, Generator};

use super::{Dominoes, Tile, full_set, tile};

/// Enough turns of two tiles, for each cell, to leave no trace of the starting pattern.
const TURNS_A_CELL: usize = 100;
/// A set up to 15-15, which is still solved in an instant when it lies at random.
const TILES_AT_RANDOM: usize = 136;

/// The rows of the grid, as text.
pub(super) fn grid(highest: usize, generator: &mut Generator) -> Result<String, GenerateError> {
    let columns = highest + 2;
    let tiles = full_set(highest as u16);
    let (mut grid, mut partners) = (Vec::new(), Vec::new());
    let mut rounds_left = 0;
    loop {
        // Some patterns of tiles are ambiguous whatever numbers they show.
        if rounds_left == 0 {
            rounds_left = 10 * columns;
            partners = pattern(highest + 1, columns, generator);
            grid = deal(tiles.clone(), &partners, columns, generator);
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

/// Lays the tiles on the pattern, in a random order of places.
///
/// After the first few, each is chosen so that it and its neighbours show only pairs that are laid
/// already. The tile laid last then has one place on the grid, and so on backwards.
fn deal(
    mut tiles: Vec<Tile>,
    partners: &[usize],
    columns: usize,
    generator: &mut Generator,
) -> Vec<Option<u16>> {
    let mut firsts: Vec<usize> = (0..partners.len()).filter(|&at| at < partners[at]).collect();
    generator.shuffle(&mut firsts);
    generator.shuffle(&mut tiles);
    tiles.iter_mut().for_each(|halves| halves.rotate_left(generator.below(2)));
    let (mut grid, mut laid) = (vec![None; partners.len()], HashSet::new());
    for first in firsts {
        let fits = |at: usize, number: u16| {
            let left = (!at.is_multiple_of(columns)).then(|| at - 1);
            let right = (!(at + 1).is_multiple_of(columns)).then_some(at + 1);
            let around = [left, right, at.checked_sub(columns), Some(at + columns)];
            let mut numbers = around.into_iter().filter_map(|at| *grid.get(at?)?);
            numbers.all(|other| laid.contains(&tile(number, other)))
        };
        let mut turned =
            tiles.iter().enumerate().flat_map(|(at, &[a, b])| [(at, a, b), (at, b, a)]);
        let careful = turned.find(|&(_, a, b)| {
            laid.len() < TILES_AT_RANDOM || fits(first, a) && fits(partners[first], b)
        });
        let (chosen, a, b) = careful.unwrap_or((0, tiles[0][0], tiles[0][1]));
        tiles.remove(chosen);
        laid.insert(tile(a, b));
        (grid[first], grid[partners[first]]) = (Some(a), Some(b));
    }
    grid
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
