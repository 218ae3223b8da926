//! Finds a whole puzzle among the words of one line, and tells lines that hold none.

use puzzle_model::Line;

use crate::shape::SIZES;
use crate::symbols::is_blank;

/// The size of a puzzle of so many cells.
pub(crate) fn size_of(cells: usize) -> Option<usize> {
    Some(cells.isqrt()).filter(|size| size * size == cells && SIZES.contains(size))
}

pub(crate) fn is_comment(line: Line<'_>) -> bool {
    line.text().starts_with(['#', '%']) || line.text().starts_with("//")
}

pub(crate) fn is_link(line: Line<'_>) -> bool {
    line.text().contains("://") || line.text().starts_with("www.")
}

/// The words of a data set's line, or the parts of a link.
pub(crate) fn fields(line: Line<'_>) -> impl Iterator<Item = Line<'_>> + Clone {
    let is_link = is_link(line);
    line.split(move |c| {
        matches!(c, ',' | ';' | ':' | '=' | '"' | '\'') || is_link && "/?&#".contains(c)
    })
}

/// The words that have a character for each cell of a puzzle, and are too long for a row.
pub(crate) fn long_words(line: Line<'_>) -> impl Iterator<Item = Line<'_>> + Clone {
    let is_puzzle = |word: &Line<'_>| {
        let size = size_of(word.text().chars().count()).filter(|size| size * size > *SIZES.end());
        let is_cell = |c: char| c.is_ascii_alphanumeric() || c == '@' || is_blank(c);
        size.is_some()
            && word.text().chars().all(is_cell)
            && word.text().contains(|c| !matches!(c, '-' | '*'))
    };
    fields(line)
        .flat_map(|field| field.split(|c| c == '|'))
        .filter(is_puzzle)
        .filter(move |_| !is_comment(line))
}

/// The one that is the puzzle. Data sets put a solution, a name or a rating beside it, so one with
/// a blank goes first.
pub(crate) fn long_word(line: Line<'_>) -> Option<Line<'_>> {
    let mut words = long_words(line);
    let first = words.clone().next();
    words.find(has_blank).or(first)
}

pub(crate) fn has_blank(word: &Line<'_>) -> bool {
    word.text().contains(|c| c == '0' || is_blank(c))
}

/// The clues of the commonest form, in one pass over its bytes. What could be pencil marks or a map
/// of regions is left to the slower readers.
pub(crate) fn common(line: &str) -> Option<[u8; 81]> {
    let (cells, rest) = line.as_bytes().split_first_chunk::<81>()?;
    let is_cell = |all, &byte: &u8| all & (byte.is_ascii_digit() | (byte == b'.'));
    let ends = matches!(rest.first(), None | Some(b' ' | b',' | b';' | b':' | b'\t'));
    let clues = cells.map(|byte| byte.saturating_sub(b'0'));
    let blanks: u8 = clues.iter().map(|&clue| u8::from(clue == 0)).sum();
    let repeats =
        || rest.iter().zip(&rest[1..]).take(200).filter(|(left, right)| left == right).count();
    let gaps = || rest.iter().take(200).filter(|byte| matches!(byte, b'.' | b'0')).count();
    let is_alone = rest.len() <= 81 || repeats() < 16 && gaps() < 10;
    let is_plain = blanks > 9 && !is_row_of_marks(&clues) && is_alone;
    (ends && cells.iter().fold(true, is_cell) && is_plain).then_some(clues)
}

/// Whether each digit of 81 stands at its own place among nine, as in one row of pencil marks.
pub(crate) fn is_row_of_marks(digits: &[u8]) -> bool {
    const PLACES: [u8; 9] = [1, 2, 3, 4, 5, 6, 7, 8, 9];
    let is_in_place = |cell: &[u8]| {
        cell.iter()
            .zip(PLACES)
            .fold(true, |all, (&digit, place)| all & ((digit == 0) | (digit == place)))
    };
    digits.chunks(9).all(|cell| is_in_place(cell) && cell.iter().any(|&digit| digit > 0))
}

/// Such as `Grid 01`, `7.` or the header of a data set, and not a damaged puzzle.
pub(crate) fn is_caption(line: Line<'_>) -> bool {
    let is_cell = |c: &char| c.is_ascii_digit() || matches!(c, '.' | '_');
    let cells = |text: &str| text.chars().filter(is_cell).count();
    let is_name = |word: &str| word.chars().filter(|c| !matches!(c, 'x' | 'X')).count() >= 3;
    let number = line.text().trim_end_matches(['.', ':', ')']);
    number.len() <= 3 && number.parse::<u32>().is_ok()
        || line.text().split(|c: char| !c.is_alphabetic()).any(is_name)
            && cells(line.text()) < 32
            && fields(line)
                .all(|word| cells(word.text()) < 9 || word.text().matches('.').count() == 2)
}

/// The name in a line such as `[Puzzle]`, which starts a section of a saved game.
pub(crate) fn section(line: Line<'_>) -> Option<&str> {
    let name = line.text().strip_prefix('[')?.strip_suffix(']')?;
    name.chars().all(|c| c.is_alphabetic() || c == ' ').then_some(name)
}

/// Whether a line has a word with a capital and then small letters, as no row of letters has.
pub(crate) fn is_prose(line: Line<'_>) -> bool {
    line.text().contains(char::is_uppercase)
        && line.text().contains(|c: char| c.is_lowercase() && c != 'x')
}
