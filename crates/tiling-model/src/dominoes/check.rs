//! Judges a picture of dominoes by the rules.

use std::collections::HashMap;

use puzzle_model::{Line, ParseError, exactly, is_frame, plural};

use super::{Dominoes, tile};
use crate::board::places;
use crate::cover::Outline;
use crate::lattice::shifted;

/// One of `[`, `]`, `n`, `u` and `X` if all is well, and where it was read.
type Half<'a> = (char, Line<'a>);

impl Dominoes {
    /// Judges the contest's picture, and returns the tile that covers each cell.
    pub(super) fn check_halves(&self, lines: &[Line<'_>]) -> Result<Vec<usize>, ParseError> {
        let [rows, columns, _] = self.cover.board.size();
        let mut halves = Vec::new();
        for &line in lines.iter().take(rows) {
            exactly(columns, "cell", line.characters().map(|(_, place)| place), Some(line))?;
            halves.extend(line.characters());
        }
        exactly(rows, "row", lines.iter().copied(), None)?;
        self.check_tiles(&halves)
    }

    /// Judges outlined numbers. The upright walls alone fix the tiles; the rest must agree.
    pub(super) fn check_outline(&self, lines: &[Line<'_>]) -> Result<Vec<usize>, ParseError> {
        let board = &self.cover.board;
        let [rows, columns, _] = board.size();
        let has_numbers = |line: &Line<'_>| line.text().contains(|c: char| c.is_ascii_digit());
        let numbered = lines.iter().copied().filter(has_numbers);
        let numbered = exactly(rows, "row", numbered, lines.last().copied())?;
        let mut halves: Vec<Half<'_>> = Vec::new();
        for line in numbered {
            let words =
                exactly(columns, "number", line.split(|c| is_frame(c) || c == '*'), Some(line))?;
            let start = line.span().start;
            let is_open = |pair: &[Line<'_>]| {
                !line.text()[pair[0].span().end - start..pair[1].span().start - start]
                    .contains(is_frame)
            };
            for (column, &word) in words.iter().enumerate() {
                let before = |back: usize| halves.len().checked_sub(back).map(|at| halves[at].0);
                let half = match words.get(column..column + 2) {
                    _ if before(1) == Some('[') => ']',
                    Some(pair) if is_open(pair) => '[',
                    _ if before(columns) == Some('n') => 'u',
                    _ => 'n',
                };
                halves.push((half, word));
            }
        }
        let kinds = self.check_tiles(&halves)?;

        let (owners, labels): (Vec<_>, _) =
            (kinds.iter().copied().map(Some).collect(), self.labels());
        let mut drawn = String::new();
        Outline::new(board, &owners, |cell| &labels[cell]).write_plain(&mut drawn);
        let mut drawn = drawn.chars().filter(|c| !c.is_whitespace());
        let found = lines.iter().flat_map(|line| line.characters()).filter(|&(c, _)| c != '*');
        for (character, place) in found {
            let wanted = drawn.next();
            if wanted != Some(character) {
                let expected = wanted.map_or("an empty line".to_owned(), |c| format!("`{c}`"));
                return Err(place.error(format!("{place} does not belong here"), expected));
            }
        }
        match drawn.next().zip(lines.last()) {
            Some((wanted, last)) => {
                Err(last.error_after("the outline is open", format!("`{wanted}`")))
            }
            None => Ok(kinds),
        }
    }

    /// `halves` has one entry for each place of the board, in reading order.
    fn check_tiles(&self, halves: &[Half<'_>]) -> Result<Vec<usize>, ParseError> {
        let board = &self.cover.board;
        let mut stock: HashMap<_, _> =
            self.tiles.iter().enumerate().map(|(kind, &tile)| (tile, (kind, None))).collect();
        let mut kinds = vec![0; self.numbers.len()];
        for (point, &(half, place)) in places(board.size()).zip(halves) {
            let Some(cell) = board.cell_at(point) else {
                if half == 'X' {
                    continue;
                }
                return Err(place.error("this cell is covered already", "`X`"));
            };
            let (step, partner, side) = match half {
                '[' => ([0, 1, 0], ']', "to the right"),
                ']' => ([0, -1, 0], '[', "to the left"),
                'n' => ([1, 0, 0], 'u', "below"),
                'u' => ([-1, 0, 0], 'n', "above"),
                _ => {
                    let cause = format!("{place} is not half of a tile");
                    return Err(place.error(cause, "`[`, `]`, `n` or `u`"));
                }
            };
            let next = shifted(point, step);
            let other = board.cell_at(next).filter(|_| halves[board.place(next)].0 == partner);
            let other = other.ok_or_else(|| {
                let cause = format!("there is only half a tile at {}", board.describe(cell));
                place.error(cause, format!("its other half {side}"))
            })?;
            if other < cell {
                continue;
            }
            let [low, high] = tile(self.numbers[cell], self.numbers[other]);
            let fault = |what: String, expected| {
                place.error(
                    format!("the tile {low}-{high} at {} {what}", board.describe(cell)),
                    expected,
                )
            };
            let (kind, used) = stock
                .get_mut(&[low, high])
                .ok_or_else(|| fault("is not in the list".into(), "only listed tiles"))?;
            if let Some(first) = used.replace(cell) {
                return Err(fault(
                    format!("is also at {}", board.describe(first)),
                    "each tile once",
                ));
            }
            (kinds[cell], kinds[other]) = (*kind, *kind);
        }
        let mut all = self.cover.stocks.iter().zip(&self.tiles);
        match all
            .find(|(needs, tile)| needs.least > 0 && stock[*tile].1.is_none())
            .zip(halves.last())
        {
            Some(((missed, _), (_, last))) => {
                let expected = format!("all {}", plural(self.tiles.len(), "tile"));
                Err(last.error_after(format!("the tile {} is not used", missed.name), expected))
            }
            None => Ok(kinds),
        }
    }
}
