//! Draws an animal across every edge of a board, cuts it up, and keeps it if nothing else fits.

use exact_cover::CancelToken;
use puzzle_model::{GenerateError, Generator};

use super::Triangle;
use super::input::rim_lines;
use crate::board::{Beyond, Board, Form};

/// Beyond this, the alphabet has too few animals to make one solution likely and easy to prove.
const LARGEST: usize = 10;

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

/// Enough that a search does not widen as it goes: each two pieces that it adds must match on
/// three edges, so the cube of the labels has to keep up with the square of the turned pieces.
/// At side 4 this gives six, as the sample has.
fn animals(side: usize) -> usize {
    let turns = 3 * side * side;
    (2..26_usize).find(|animals| 4 * (2 * animals).pow(3) >= 3 * turns * turns).unwrap_or(26)
}

fn candidate(board: &Board, side: usize, generator: &mut Generator) -> String {
    const OTHER_CASE: u8 = b'a' ^ b'A';
    let animals = animals(side);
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
