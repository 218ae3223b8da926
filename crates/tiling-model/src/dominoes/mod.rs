//! Boards of numbers covered by dominoes: the contest's puzzle, and Dominosa.

mod check;
mod contest;
mod dominosa;
mod game_id;
mod generate;
mod numbers;
mod render;

use std::collections::HashMap;

use exact_cover::BuildError;
use puzzle_model::Obstacle;

pub use contest::Domino;
pub use dominosa::Dominosa;
pub use render::DominoAssembly;

use crate::board::{Board, places};
use crate::cover::{Cover, Placements, Stock};

/// The two numbers of a domino, the lower first.
type Tile = [u16; 2];

fn tile(a: u16, b: u16) -> Tile {
    [a.min(b), a.max(b)]
}

/// Every tile from 0-0 up to the double of `highest`.
fn full_set(highest: u16) -> Vec<Tile> {
    (0..=highest).flat_map(|low| (low..=highest).map(move |high| [low, high])).collect()
}

/// A board of numbers, and the distinct tiles that may cover it.
#[derive(Clone, Debug)]
struct Dominoes {
    cover: Cover,
    /// The number on each cell.
    numbers: Vec<u16>,
    tiles: Vec<Tile>,
}

impl Dominoes {
    /// `grid` is in reading order, with `None` where the board is covered already.
    fn new(
        columns: usize,
        grid: &[Option<u16>],
        tiles: Vec<Tile>,
        all_tiles: bool,
    ) -> Result<Self, BuildError> {
        let size = [grid.len() / columns, columns, 1];
        let free = places(size).zip(grid).filter_map(|(point, number)| number.map(|_| point));
        let board = Board::new(size, free);
        let numbers: Vec<u16> =
            board.points().iter().filter_map(|&point| grid[board.place(point)]).collect();
        let kinds: HashMap<Tile, usize> = tiles.iter().copied().zip(0..).collect();
        let mut placements = Placements::default();
        for cell in 0..numbers.len() {
            for next in board.neighbours(cell).filter(|&next| next > cell) {
                if let Some(&kind) = kinds.get(&tile(numbers[cell], numbers[next])) {
                    placements.push(kind, &[cell, next]);
                }
            }
        }
        let least = usize::from(all_tiles);
        let stock = |[low, high]: &Tile| Stock {
            name: format!("{low}-{high}"),
            size: 2,
            least,
            most: 1,
            cost: None,
        };
        let cover = Cover::new(board, tiles.iter().map(stock).collect(), placements)?;
        Ok(Self { cover, numbers, tiles })
    }

    fn obstacle(&self) -> Option<Obstacle> {
        self.cover.obstacle("tile").or_else(|| self.scarce_number())
    }

    fn scarce_number(&self) -> Option<Obstacle> {
        let mut counts = vec![(0, 0); usize::from(*self.numbers.iter().max()?) + 1];
        for &number in &self.numbers {
            counts[usize::from(number)].0 += 1;
        }
        for &number in self.tiles.iter().flatten() {
            if let Some((_, halves)) = counts.get_mut(usize::from(number)) {
                *halves += 1;
            }
        }
        let (number, (cells, halves)) =
            counts.into_iter().enumerate().find(|(_, (cells, halves))| cells > halves)?;
        let text = format!(
            "the board shows {number} on {cells} cells, the tiles on only {halves} of their halves"
        );
        let showing = (0..self.numbers.len()).filter(|&at| usize::from(self.numbers[at]) == number);
        Some(Obstacle::at(text, &format!("the cells that show {number}"), showing))
    }
}
