//! How the digits of a puzzle are written, as figures or as letters.

/// The last symbol is for size 36, which has one digit more than there are letters.
const FROM_ONE: &str = "123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ@";
const FROM_ZERO: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Symbols {
    /// Of one or two figures, from 1.
    Numbers,
    /// One character each, in this order.
    Characters(&'static str),
}

/// Whether a character stands for a blank in every puzzle.
pub(crate) fn is_blank(character: char) -> bool {
    matches!(character, '.' | '_' | '-' | '*' | '?' | '·' | '•' | '□')
}

/// Whether a cell is a blank, which may be written twice to be as wide as a number.
fn is_wide_blank(cell: &str) -> bool {
    cell.chars().count() <= 2 && cell.chars().all(|c| is_blank(c) || matches!(c, 'x' | 'X'))
}

impl Symbols {
    pub(crate) const DIGITS: Self = Self::Characters(FROM_ONE);
    pub(crate) const LETTERS: Self = Self::Characters(LETTERS);

    /// Those that a puzzle with these cells is written in.
    pub(crate) fn of<'a>(size: usize, cells: impl Iterator<Item = &'a str> + Clone) -> Self {
        let cells = cells.filter(|cell| cell.len() < 2 || !is_wide_blank(cell));
        let has = |test: fn(char) -> bool| cells.clone().any(|cell| cell.contains(test));
        let is_filled = || cells.clone().filter(|&cell| cell == "0").count() == size;
        if cells.clone().any(|cell| cell.chars().nth(1).is_some()) {
            Self::Numbers
        } else if size <= LETTERS.len()
            && (size > 23 && has(char::is_alphabetic)
                || has(|c| c.is_alphabetic() && !matches!(c, 'x' | 'X')))
            && !has(|c| matches!(c, '1'..='9'))
        {
            Self::LETTERS
        } else if size > 9
            && (has(is_blank) && has(|c| c == '0') || size == 36 && has(is_blank) || is_filled())
            && cells.clone().all(|cell| Self::Characters(FROM_ZERO).digit(cell, size).is_some())
        {
            Self::Characters(FROM_ZERO)
        } else {
            Self::DIGITS
        }
    }

    /// The digit from 1 in a cell, or 0 for a blank.
    pub(crate) fn digit(self, cell: &str, size: usize) -> Option<u8> {
        let mut characters = cell.chars();
        let (Some(first), rest) = (characters.next(), characters.as_str()) else { return Some(0) };
        let own = match self {
            Self::Numbers => cell.parse().ok().filter(|&number| number <= size),
            Self::Characters(all) if rest.is_empty() => {
                all.get(..size)?.find(first.to_ascii_uppercase()).map(|at| at + 1)
            }
            Self::Characters(_) => None,
        };
        let means_blank = cell == "0" || is_wide_blank(cell);
        own.map(|digit| digit as u8).or(means_blank.then_some(0))
    }

    pub(crate) fn name(self, digit: u8) -> String {
        match (self, usize::from(digit)) {
            (_, 0) => ".".to_owned(),
            (Self::Numbers, _) => digit.to_string(),
            (Self::Characters(all), digit) => all[digit - 1..digit].to_owned(),
        }
    }

    /// Worded to follow "expected".
    pub(crate) fn expected(self, size: usize) -> String {
        format!("{} to {}, or `.` for a blank", self.name(1), self.name(size as u8))
    }
}
