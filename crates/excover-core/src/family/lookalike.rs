//! Recognises what people give to `solve` by mistake. Nearly any line is a legal list of items, so
//! such input would otherwise get an answer that means nothing, or a puzzling message.

use puzzle_model::{Line, lines};

/// Enough to tell, and few enough to cost nothing.
const LINES_READ: usize = 20;

/// The first line, and what the text seems to be, if that is not DLX text.
pub fn lookalike(text: &str) -> Option<(Line<'_>, &'static str)> {
    let lines: Vec<_> = lines(text).take(LINES_READ).collect();
    let first = *lines.first()?;
    let other = if is_matrix(&lines) {
        "a matrix of zeros and ones, for `excover matrix`"
    } else if is_sudoku(&lines) {
        "a sudoku, for `excover sudoku`"
    } else if lines.iter().any(|line| sets_board(line.text())) {
        "a puzzle for `excover tiling` or `excover edges`"
    } else if is_game_id(first.text()) {
        "a game ID for `excover dominosa`"
    } else {
        return None;
    };
    Some((first, other))
}

fn is_separator(character: char) -> bool {
    matches!(character, ',' | ';' | '"')
}

fn is_matrix(lines: &[Line<'_>]) -> bool {
    let width = |line: &Line<'_>| {
        let mut cells = line.split(is_separator).map(|cell| cell.text().trim_end_matches(".0"));
        // Several words of several digits are names, such as `00 01 10 11`.
        let is_one_word = cells.clone().nth(1).is_none();
        cells.try_fold(0, |width, cell| {
            let is_bits = cell.bytes().all(|byte| matches!(byte, b'0' | b'1'));
            (is_bits && (is_one_word || cell.len() == 1)).then_some(width + cell.len())
        })
    };
    let has_header = lines.len() > 1 && lines[0].text().contains(is_separator);
    let rows = &lines[usize::from(has_header)..];
    let first: Option<usize> = width(&rows[0]);
    lines[0].text().starts_with("%%MatrixMarket")
        || first > Some(1) && rows.iter().all(|row| width(row) == first)
}

/// One to a line, or a grid of nine rows with a blank in it.
fn is_sudoku(lines: &[Line<'_>]) -> bool {
    let is_cell = |character: char| matches!(character, '0'..='9' | '.' | '_');
    let is_puzzle = |word: Line<'_>| word.text().len() == 81 && word.text().chars().all(is_cell);
    let is_row = |line: &Line<'_>| {
        let mut cells = line.characters().map(|(cell, _)| cell).filter(|&c| !is_separator(c));
        cells.clone().take(10).count() == 9 && cells.all(is_cell)
    };
    lines[0].split(is_separator).next().is_some_and(is_puzzle)
        || lines.len() >= 9
            && lines[..9].iter().all(is_row)
            && lines[..9].iter().any(|row| row.text().matches(['0', '.', '_']).count() > 1)
}

fn sets_board(line: &str) -> bool {
    let value = line.strip_prefix("board").and_then(|rest| rest.trim_start().strip_prefix('='));
    value.is_some_and(|value| value.trim_start().starts_with(['"', '\'']))
}

fn is_game_id(line: &str) -> bool {
    line.split_once(':').is_some_and(|(size, grid)| {
        size.parse::<u16>().is_ok()
            && grid.len() >= 6
            && grid.chars().all(|character| matches!(character, '0'..='9' | '[' | ']'))
    })
}
