//! Reads pencil marks, which give the digits that each cell may still hold.

use puzzle_model::{Line, ParseError};

use crate::row;
use crate::symbols::is_blank;

/// For each cell, a bit for each of its digits, from bit 1.
pub(crate) type Marks = Vec<u64>;

/// One character is one digit only up to size 9.
const SIZES: std::ops::RangeInclusive<usize> = 4..=9;

fn digit(character: char) -> Option<usize> {
    if is_blank(character) { Some(0) } else { character.to_digit(10).map(|digit| digit as usize) }
}

/// The marks in characters of which each has a place for one digit of one cell, if they are such.
/// The places of a cell follow each other, or else form a small square within a grid.
pub(crate) fn by_place(characters: &[Line<'_>]) -> Option<Result<Marks, ParseError>> {
    let size = SIZES.clone().find(|size| size.pow(3) == characters.len())?;
    let read = |place: &Line<'_>| {
        digit(place.text().parse().unwrap_or(if place.text().is_empty() { '.' } else { ' ' }))
    };
    let digits: Vec<_> = characters.iter().map(read).collect::<Option<_>>()?;
    let (side, marked) = (size.isqrt(), digits.iter().filter(|&&digit| digit > 0).count());
    let meaning = |at: usize, is_square: bool| match (at / (size * side), at % (size * side)) {
        (row, column) if is_square => {
            (row / side * size + column / side, row % side * side + column % side + 1)
        }
        _ => (at / size, at % size + 1),
    };
    // No puzzle with clues has so many digits in these places: they would share their columns.
    let fits = |&is_square: &bool| {
        let in_place =
            (0..digits.len()).filter(|&at| digits[at] == meaning(at, is_square).1).count();
        (!is_square || side * side == size) && marked >= size * size && 10 * in_place >= 9 * marked
    };
    let (is_square, mut marks) = ([false, true].into_iter().find(fits)?, vec![0; size * size]);
    for (at, &found) in digits.iter().enumerate().filter(|&(_, &found)| found > 0) {
        let ((cell, own), place) = (meaning(at, is_square), characters[at]);
        if found != own {
            return Some(Err(place.error(
                format!("{place} is out of place among these pencil marks"),
                format!("{own} or `.`"),
            )));
        }
        marks[cell] |= 1 << found;
    }
    Some(Ok(marks))
}

/// The marks in a word for each cell, if they are such: rows of them, or all on the first line.
/// With them comes the number of rows that they take.
pub(crate) fn by_word<'a>(mut rows: impl Iterator<Item = Line<'a>>) -> Option<(Marks, usize)> {
    let mut words: Vec<_> = row::words(rows.next()?).take(SIZES.end().pow(2) + 1).collect();
    let size = if SIZES.contains(&words.len()) { words.len() } else { words.len().isqrt() };
    let height = if words.len() == size { size } else { 1 };
    for _ in 1..height {
        let before = words.len();
        words.extend(row::words(rows.next()?).take(size + 1));
        (words.len() == before + size).then_some(())?;
    }
    // One such word among clues and blanks is a slip.
    let lists = words
        .iter()
        .filter(|word| word.text().chars().filter(|&c| digit(c) > Some(0)).nth(1).is_some())
        .count();
    (SIZES.contains(&size) && words.len() == size * size && lists > 1).then_some(())?;
    let marks = |word: &Line<'_>| {
        let (text, mut marks) = (word.text(), 0_u64);
        for (place, character) in text.chars().enumerate() {
            match digit(character)? {
                0 if text.chars().count() == 1 => return Some((2 << size) - 2),
                0 if text.chars().count() == size => {}
                digit
                    if (1..=size).contains(&digit)
                        && marks >> digit & 1 == 0
                        && (digit == place + 1
                            || !text.contains(|c| self::digit(c) == Some(0))) =>
                {
                    marks |= 1 << digit
                }
                _ => return None,
            }
        }
        Some(marks)
    };
    Some((words.iter().map(marks).collect::<Option<_>>()?, height))
}
