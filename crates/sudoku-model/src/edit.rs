//! Writes clues into a puzzle's own text, and leaves every other byte of it alone.

use std::ops::Range;

use puzzle_model::Line;
use serde::Serialize;

use crate::symbols::Symbols;
use crate::{Rules, Sudoku, input};

/// One puzzle of a text, as an editor shows it.
///
/// ```
/// use sudoku_model::{Rules, Sheet};
///
/// let sheet = Sheet::read("# mine\n1...............,easy", Rules::Classic, 0).ok_or("no grid")?;
/// let edited = sheet.with_clues(&[(0, String::new()), (2, "4".to_owned())]);
/// assert_eq!(edited.as_deref(), Some("# mine\n..4.............,easy"));
/// # Ok::<(), &str>(())
/// ```
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Sheet<'a> {
    /// In reading order, as the text names them. A blank is empty.
    clues: Vec<String>,
    /// The name of each digit.
    digits: Vec<String>,
    /// Its height and its width.
    r#box: [usize; 2],
    /// Whether a cell can take a number of two figures.
    takes_numbers: bool,
    #[serde(skip)]
    source: Source<'a>,
}

#[derive(Debug)]
struct Source<'a> {
    text: &'a str,
    rules: Rules,
    place: usize,
    cells: Vec<Line<'a>>,
}

impl<'a> Sheet<'a> {
    /// The puzzle at this place, from 0. There is none if it has a fault, or pencil marks.
    pub fn read(text: &'a str, rules: Rules, place: usize) -> Option<Self> {
        let (Sudoku { shape, clues, symbols, .. }, cells) = input::with_cells(text, rules, place)?;
        let name = |digit: u8| if digit == 0 { String::new() } else { symbols.name(digit) };
        let clues: Vec<_> = clues.into_iter().map(name).collect();
        let is_parted = cells.windows(2).all(|pair| pair[0].span().end < pair[1].span().start);
        let has_letters =
            clues.iter().any(|clue| clue == "0" || clue.parse::<u8>().is_err() && !clue.is_empty());
        let takes_numbers = shape.size > 9 && is_parted && !has_letters;
        let symbols = if takes_numbers { Symbols::Numbers } else { symbols };
        Some(Self {
            clues,
            digits: (1..=shape.size as u8).map(|digit| symbols.name(digit)).collect(),
            r#box: [shape.box_height(), shape.box_width],
            takes_numbers,
            source: Source { text, rules, place, cells },
        })
    }

    /// The whole text with these clues in these cells, if it then reads as just that.
    pub fn with_clues(&self, changes: &[(usize, String)]) -> Option<String> {
        let mut wanted = self.clues.clone();
        for (cell, clue) in changes {
            *wanted.get_mut(*cell)? = clue.to_uppercase();
        }
        let Source { text, rules, place, ref cells } = self.source;
        let own_blank = cells.iter().zip(&self.clues).find(|(_, clue)| clue.is_empty());
        let blanks =
            own_blank.map(|(cell, _)| &text[self.span(*cell)]).into_iter().chain([".", "0"]);
        blanks.map(|blank| self.written(&wanted, blank)).find(|edited| {
            Sheet::read(edited, rules, place)
                .is_some_and(|read| (&read.clues, read.r#box) == (&wanted, self.r#box))
        })
    }

    /// With the second half of a blank such as `..`, of which the reader keeps only the first.
    fn span(&self, cell: Line<'_>) -> Range<usize> {
        let Range { start, end } = cell.span();
        let is_wide = self.takes_numbers
            && matches!(cell.text(), "." | "_" | "-")
            && self.source.text[end..].starts_with(cell.text());
        start..end + usize::from(is_wide)
    }

    fn written(&self, wanted: &[String], blank: &str) -> String {
        let Source { text, ref cells, .. } = self.source;
        let is_small =
            |cell: &Line<'_>| cell.text().contains(|c: char| c.is_lowercase() && c != 'x');
        let has_small_letters = cells.iter().any(is_small);
        let is_aligned = cells.iter().any(|cell| text[..cell.span().start].ends_with("  "));
        let (mut edited, mut copied) = (String::new(), 0);
        for ((&cell, old), new) in cells.iter().zip(&self.clues).zip(wanted) {
            if old == new {
                continue;
            }
            let span = self.span(cell);
            edited += &text[copied..span.start];
            let new = match new.as_str() {
                "" => blank.to_owned(),
                _ if has_small_letters => new.to_lowercase(),
                _ => new.clone(),
            };
            // Numbers that stand in columns stay there.
            let (before, after) = (text[span.clone()].chars().count(), new.chars().count());
            let kept = edited
                .strip_suffix(' ')
                .filter(|rest| rest.is_empty() || rest.ends_with([' ', '\n']));
            match (before, after, kept) {
                (1, 2, Some(kept)) if is_aligned => edited.truncate(kept.len()),
                (2, 1, _) if is_aligned || text[span.clone()].parse::<u8>().is_err() => {
                    edited.push(' ')
                }
                _ => {}
            }
            edited += &new;
            copied = span.end;
        }
        edited + &text[copied..]
    }
}
