//! Recognises the kinds of sudoku that are not read, which would pass for plain ones or damaged ones.

use std::collections::HashMap;

use puzzle_model::{Line, ParseError};

use crate::line::is_link;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Variant {
    Samurai,
    Jigsaw,
    Killer,
    Diagonal,
    /// Any with further rules.
    Other,
}

const EXPECTED: &str = "one grid with plain boxes, and perhaps `--diagonal`; `excover solve` takes any other rules as DLX text";

const OTHER_NAMES: &str = "windoku hyper anti knight thermo arrow kropki sandwich consecutive nonconsecutive disjoint argyle asterisk";

/// The cells of a samurai on one line: without its overlaps twice, and with them.
pub(crate) const SAMURAI_CELLS: [usize; 2] = [369, 405];

impl Variant {
    pub(crate) fn refuse(self, place: Line<'_>) -> ParseError {
        let what = match self {
            Self::Samurai => "a samurai sudoku, of five grids that overlap",
            Self::Jigsaw => "a jigsaw sudoku, with regions of any shape",
            Self::Killer => "a killer sudoku, with sums in cages",
            Self::Other => "a sudoku with further rules",
            Self::Diagonal => {
                let cause = "this names a sudoku whose diagonals hold each digit too";
                return place.error(cause, "`--diagonal`, or else a `#` before this line");
            }
        };
        place.error(format!("this belongs to {what}, which is not read"), EXPECTED)
    }

    pub(crate) fn is_cause_of(error: &ParseError) -> bool {
        error.expected() == EXPECTED
    }

    /// The one that a caption, a link or another line without cells names.
    pub(crate) fn named_in(line: Line<'_>) -> Option<Self> {
        let text = line.text()[..line.text().floor_char_boundary(1000)].to_lowercase();
        let words = Vec::from_iter(
            text.split(|c: char| !c.is_alphanumeric())
                .filter(|word| word.starts_with(char::is_alphabetic)),
        );
        // In `Level: killer` and the like, the word is no kind.
        let can_name = is_link(line) || text.contains("doku");
        let names =
            if can_name { &words[..] } else { &words[..usize::from(matches!(words.len(), 1..=3))] };
        let has = |starts: &str| {
            names.iter().any(|word| starts.split(' ').any(|start| word.starts_with(start)))
        };
        let has_x = words.windows(2).any(|pair| matches!(pair, ["x", "sudoku"] | ["sudoku", "x"]))
            && !text.contains("9 x");
        if has("samurai gattai") {
            Some(Self::Samurai)
        } else if has("killer cage sumocue") || text.contains("::k:") || is_cage(&text) {
            Some(Self::Killer)
        } else if has("jigsaw squiggly nonomino irregular regions") {
            Some(Self::Jigsaw)
        } else if has(OTHER_NAMES) {
            Some(Self::Other)
        } else {
            (has("diagonal sudokux xsudoku") || has_x).then_some(Self::Diagonal)
        }
    }

    /// The one whose layout these cells of a square are.
    pub(crate) fn drawn_in(cells: &[&str]) -> Option<Self> {
        let size = cells.len().isqrt();
        if size == 21 && is_samurai(cells) {
            return Some(Self::Samurai);
        }
        // In a map of regions, most cells have a neighbour with their symbol. Digits have none.
        let is_joined = |at: usize| {
            cells[at].contains(char::is_alphanumeric)
                && (!at.is_multiple_of(size) && cells[at - 1] == cells[at]
                    || at >= size && cells[at - size] == cells[at])
        };
        (3 * (0..cells.len()).filter(|&at| is_joined(at)).count() > cells.len()).then_some(())?;
        let mut areas = HashMap::<&str, usize>::new();
        cells.iter().for_each(|cell| *areas.entry(cell).or_default() += 1);
        let has_blanks = areas.iter().any(|(cell, &area)| {
            !cell.contains(char::is_alphanumeric) || matches!(*cell, "0" | "x" | "X") && area > size
        });
        // Digits and one letter are clues and blanks.
        let letters = areas.keys().filter(|cell| cell.contains(char::is_alphabetic)).count();
        match areas.len() {
            _ if has_blanks || letters == 1 && areas.values().any(|&area| area > 2 * size) => None,
            regions if regions == size => Some(Self::Jigsaw),
            regions => (regions >= 4).then_some(Self::Killer),
        }
    }
}

/// A sum with its cells, as in `12 r1c1 r1c2` or `12 = a1 + a2`, or with its letter, as in `a = 12`.
fn is_cage(text: &str) -> bool {
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let is_sum = |word: &&str| matches!(word.parse(), Ok(1..=45));
    let is_cell = |word: &&str| {
        matches!(
            word.as_bytes(),
            [b'r', b'1'..=b'9', b'c', b'1'..=b'9'] | [b'a'..=b'j', b'1'..=b'9']
        )
    };
    let (sums, cells) =
        (words.clone().filter(is_sum).count(), words.clone().filter(is_cell).count());
    let is_lettered = text.contains(['=', ':'])
        && words.clone().count() == 2
        && text.starts_with(char::is_alphabetic)
        && words.clone().any(|word| word.len() == 1 && !is_sum(&word));
    sums == 1 && (cells > 1 && cells + 1 == words.count() || is_lettered)
}

/// Whether a square of 21 has no digit above 9, and none in the four gaps between five grids.
fn is_samurai(cells: &[&str]) -> bool {
    let is_clue = |cell: &&str| matches!(cell.as_bytes(), [b'1'..=b'9']);
    let is_gap =
        |along: usize, across: usize| (9..12).contains(&along) && !(6..15).contains(&across);
    let is_small = |cell: &&str| {
        cell.len() < 2 && !cell.contains(|c: char| c.is_alphabetic() && c != 'x' && c != 'X')
    };
    let mut gaps =
        (0..cells.len()).filter(|at| is_gap(at / 21, at % 21) || is_gap(at % 21, at / 21));
    cells.iter().all(is_small)
        && cells.iter().copied().filter(is_clue).count() > 45
        && !gaps.any(|at| is_clue(&cells[at]))
}
