//! Reads the pieces, the rim beside each row, and the rim below. The line count gives the side.

use puzzle_model::{Line, ParseError, empty_input, lines, plural, skip_titles};

use super::Triangle;
use crate::board::{Board, Form, MOST_SLOTS};
use crate::labels::{Label, Labels};
use crate::matching::Rules;

/// Too long to be a piece with a slip in it.
fn is_title(line: Line<'_>) -> bool {
    line.characters().nth(4).is_some()
}

fn line_count(side: usize) -> usize {
    side * side + side + 1
}

/// Where the lines of the left and right rim stand in the rim's clockwise order, which runs down
/// the right side, back along the bottom and up the left side.
pub(super) fn rim_lines(side: usize) -> impl Iterator<Item = Vec<usize>> {
    let rows = (0..side).map(move |row| vec![3 * side - 1 - row, row]);
    rows.chain([(side..2 * side).rev().collect()])
}

pub(super) fn triangle(text: &str) -> Result<Triangle, ParseError> {
    let mut lines = lines(text);
    let warnings = skip_titles(&mut lines, is_title);
    let count = lines.clone().count();
    let first =
        lines.clone().next().ok_or_else(|| empty_input("pieces such as `aBc`, one a line"))?;
    // With lines missing or to spare, the nearest side shows best where the slip is.
    let root = count.isqrt();
    let side =
        (root.saturating_sub(1).max(1)..=root).min_by_key(|&n| line_count(n).abs_diff(count));
    let side = side.unwrap_or(1);
    let board = Board::new(Form::Triangle(side)).ok_or_else(|| {
        first.error("the board is too large", format!("a side of at most {}", MOST_SLOTS.isqrt()))
    })?;
    let layout = match line_count(side) {
        wanted if wanted == count => String::new(),
        wanted => format!(" (a board of side {side} takes {wanted} lines, and there are {count})"),
    };

    let (mut labels, mut last) = (Labels::new(true), first);
    let mut read = |letters: usize, what: &dyn Fn() -> String| {
        let expected = || format!("{} for {}{layout}", plural(letters, "letter"), what());
        last =
            lines.next().ok_or_else(|| last.error_after("the input ends too soon", expected()))?;
        read_line(last, letters, &mut labels, expected)
    };
    let pieces = (1..=side * side).map(|piece| read(3, &|| format!("piece {piece}")));
    let pieces = pieces.collect::<Result<_, _>>()?;
    let mut rim = vec![0; 3 * side];
    for (row, places) in rim_lines(side).enumerate() {
        let what = || match row < side {
            true => format!("the rim to the left and right of row {}", row + 1),
            false => "the bottom rim".to_owned(),
        };
        for (label, place) in read(places.len(), &what)?.into_iter().zip(places) {
            rim[place] = label;
        }
    }
    if let Some(extra) = lines.next() {
        return Err(
            extra.error("text follows the bottom rim", format!("the end of the input{layout}"))
        );
    }
    let matching = Rules { board, labels, pieces, rim: Some(rim), pieces_turn: true }.encode();
    Ok(Triangle {
        matching: matching.map_err(|cause| first.error(cause, "a smaller board"))?,
        warnings,
    })
}

fn read_line(
    line: Line<'_>,
    letters: usize,
    labels: &mut Labels,
    expected: impl Fn() -> String,
) -> Result<Vec<Label>, ParseError> {
    let wrong_length = || format!("the line has {}", plural(line.characters().count(), "letter"));
    let mut read = Vec::new();
    for (_, place) in line.characters() {
        let label = labels.add(place.text());
        read.push(label.ok_or_else(|| {
            place.error(format!("{place} is neither a capital nor a small letter"), expected())
        })?);
        if read.len() > letters {
            return Err(place.error(wrong_length(), expected()));
        }
    }
    if read.len() < letters { Err(line.error_after(wrong_length(), expected())) } else { Ok(read) }
}
