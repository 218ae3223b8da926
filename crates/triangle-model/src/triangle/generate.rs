//! Draws an animal across every edge of a board, cuts it up, and keeps it if nothing else fits.

use exact_cover::CancelToken;
use puzzle_model::GenerateError;
use puzzle_model::kit::Generator;

use super::Triangle;
use super::input::rim_lines;
use crate::board::{Beyond, Board, Form};

/// Beyond this, the alphabet has too few animals to make one solution likely and easy to prove.
const LARGEST: usize = 16;

pub(super) fn puzzle(
    side: usize,
    seed: u64,
    cancel: &CancelToken,
) -> Result<String, GenerateError> {
    let mut generator = Generator::new(side, 1..=LARGEST, seed, cancel)?;
    let board = Board::new(Form::Triangle(side)).ok_or(GenerateError::Exhausted)?;
    loop {
        let text = candidate(&board, side, &mut generator);
        let puzzle = Triangle::parse(&text).map_err(|_| GenerateError::Exhausted)?;
        if generator.solve(&puzzle.matching.problem, 2)?.is_some_and(|found| found.len() == 1) {
            return Ok(text);
        }
    }
}

fn candidate(board: &Board, side: usize, generator: &mut Generator) -> String {
    const OTHER_CASE: u8 = b'a' ^ b'A';
    // The sample has six animals at side 4. Fewer make a harder puzzle, but seldom a unique one.
    let animals = (side * 3).div_ceil(2);
    let mut letters: Vec<u8> = Vec::new();
    for &beyond in &board.beyond {
        letters.push(match beyond {
            Beyond::Side(other) if other < letters.len() => letters[other] ^ OTHER_CASE,
            _ => [b'a', b'A'][generator.below(2)] + generator.below(animals) as u8,
        });
    }
    let mut lines: Vec<Vec<u8>> = letters.chunks(3).map(<[u8]>::to_vec).collect();
    for piece in &mut lines {
        piece.rotate_left(generator.below(3));
    }
    generator.shuffle(&mut lines);
    let facing = |place: usize| letters[board.rim[place]] ^ OTHER_CASE;
    lines.extend(rim_lines(side).map(|places| places.into_iter().map(facing).collect()));
    lines.iter().flat_map(|line| line.iter().chain(b"\n")).map(|&byte| char::from(byte)).collect()
}
