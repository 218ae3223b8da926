//! Reads the contest's games. A header, a tile list or a row may spread over several lines, but
//! ends at the end of one, so that a slip shows near where it was made.

use puzzle_model::{Line, ParseError, empty_input, lines, plural, skip_titles};

use super::Domino;
use crate::board::{MOST_CELLS, volume};
use crate::dominoes::numbers::is_title;
use crate::dominoes::{Dominoes, Tile, tile};

const HEADER: &str = "a game's header: its rows, columns and tiles, as in `4 5 9`";
/// The distinct pairs of digits.
const MOST_TILES: usize = 55;

pub(super) fn games(
    text: &str,
    all_tiles: bool,
) -> impl Iterator<Item = Result<Domino, ParseError>> {
    let mut lines = lines(text);
    let mut warnings = skip_titles(&mut lines, is_title);
    let mut reader = lines.clone().next().map(|last| Reader { lines, last });
    // Headers are read a game ahead, so that the last game can warn of text after the end.
    let mut header = reader.as_mut().map_or_else(|| Err(empty_input(HEADER)), Reader::first_header);
    std::iter::from_fn(move || {
        let current = match std::mem::replace(&mut header, Ok(None)) {
            Ok(current) => current?,
            Err(error) => return Some(Err(error)),
        };
        let reader = reader.as_mut()?;
        Some(reader.game(&current, all_tiles).map(|dominoes| {
            header = reader.header();
            if matches!(header, Ok(None)) {
                warnings.extend(reader.leftover());
            }
            Domino { dominoes, warnings: std::mem::take(&mut warnings) }
        }))
    })
}

struct Header {
    rows: usize,
    columns: usize,
    tiles: usize,
}

struct Reader<'a, L> {
    lines: L,
    last: Line<'a>,
}

impl<'a, L: Iterator<Item = Line<'a>> + Clone> Reader<'a, L> {
    fn line(&mut self, unfinished: impl Fn() -> (String, String)) -> Result<Line<'a>, ParseError> {
        self.last = self.lines.next().ok_or_else(|| {
            let (what, expected) = unfinished();
            self.last.error_after(format!("the input ends before {what} is complete"), expected)
        })?;
        Ok(self.last)
    }

    fn leftover(&mut self) -> Option<ParseError> {
        let cause = "text after the closing `0 0 0` is not read";
        self.lines.next().map(|line| line.error(cause, "the end of the input"))
    }

    /// With no game to carry a warning, text after the end is an error.
    fn first_header(&mut self) -> Result<Option<Header>, ParseError> {
        match self.header()? {
            None => self.leftover().map_or(Ok(None), Err),
            header => Ok(header),
        }
    }

    /// `None` after the last game.
    fn header(&mut self) -> Result<Option<Header>, ParseError> {
        let mut numbers: Vec<(usize, Line<'a>)> = Vec::new();
        if self.lines.clone().next().is_none() {
            return Ok(None);
        }
        while numbers.len() < 3 {
            let line = self.line(|| ("the header".into(), HEADER.into()))?;
            if numbers.is_empty() && line.text() == "000" {
                return Ok(None);
            }
            for word in line.words() {
                if numbers.len() == 3 {
                    return Err(word.error("the header has more than three numbers", HEADER));
                } else if !word.text().bytes().all(|byte| byte.is_ascii_digit()) {
                    return Err(word.error(format!("{word} is not a whole number"), HEADER));
                }
                numbers.push((word.text().parse().unwrap_or(usize::MAX), word));
            }
        }
        let [(rows, high), (columns, wide), (tiles, many)] = [0, 1, 2].map(|at| numbers[at]);
        if (rows, columns, tiles) == (0, 0, 0) {
            Ok(None)
        } else if rows == 0 || columns == 0 {
            let place = if rows == 0 { high } else { wide };
            Err(place.error("the board has no cells", "a size from 1 by 1, or the closing `0 0 0`"))
        } else if volume([rows, columns, 1]).is_none() {
            let cause = format!("a board of {high} by {wide} is too large");
            Err(high.error(cause, format!("at most {MOST_CELLS} cells")))
        } else if tiles > MOST_TILES {
            let cause = format!("there are not {many} different tiles");
            Err(many.error(cause, format!("at most {MOST_TILES}")))
        } else {
            Ok(Some(Header { rows, columns, tiles }))
        }
    }

    /// Reads the `count` characters of `what`, handing each to `take`.
    fn entries(
        &mut self,
        count: usize,
        what: impl Fn() -> (String, String),
        mut take: impl FnMut(char, Line<'a>) -> Result<(), ParseError>,
    ) -> Result<(), ParseError> {
        let (mut left, mut began) = (count, None);
        while left > 0 {
            let line = self.line(&what)?;
            let began = *began.get_or_insert(line.number());
            for (character, place) in line.characters() {
                if left == 0 {
                    let (what, expected) = what();
                    let cause = match began == line.number() {
                        true => format!("{what} is too long"),
                        false => format!("{what}, begun on line {began}, ends within this line"),
                    };
                    return Err(place.error(cause, format!("{expected}, then a line end")));
                }
                take(character, place)?;
                left -= 1;
            }
        }
        Ok(())
    }

    fn tiles(&mut self, count: usize) -> Result<Vec<Tile>, ParseError> {
        let (mut tiles, mut half) = (Vec::new(), None);
        let what = || ("the tile list".into(), format!("{} of digits", plural(count, "pair")));
        self.entries(2 * count, what, |character, place| {
            let second = digit(character)
                .ok_or_else(|| place.error(format!("{place} is not a digit"), what().1))?;
            match half.take() {
                None => half = Some(second),
                Some(first) if tiles.contains(&tile(first, second)) => {
                    let cause = format!("the tile {first} {second} is listed twice");
                    return Err(place.error(cause, "tiles that differ, even turned round"));
                }
                Some(first) => tiles.push(tile(first, second)),
            }
            Ok(())
        })?;
        Ok(tiles)
    }

    fn game(&mut self, header: &Header, all_tiles: bool) -> Result<Dominoes, ParseError> {
        let tiles = self.tiles(header.tiles)?;
        let mut grid = Vec::new();
        for row in 1..=header.rows {
            let what = || (format!("row {row}"), plural(header.columns, "cell"));
            self.entries(header.columns, what, |character, place| {
                let number = digit(character);
                if number.is_none() && !matches!(character, 'X' | 'x') {
                    return Err(place.error(format!("{place} is not a cell"), "a digit or `X`"));
                }
                grid.push(number);
                Ok(())
            })?;
        }
        Dominoes::new(header.columns, &grid, tiles, all_tiles)
            .map_err(|error| self.last.error(error.to_string(), "a smaller board"))
    }
}

fn digit(character: char) -> Option<u16> {
    character.to_digit(10).map(|digit| digit as u16)
}
