//! Recognises what people give to `solve` by mistake. Nearly any line is a legal list of items, so
//! such input would otherwise get an answer that means nothing, or a puzzling message.

use puzzle_model::{Line, lines};

use super::matrix::bit;

/// Enough to tell, and few enough to cost nothing.
const LINES_READ: usize = 20;

/// The first line, and what the text seems to be, if that is not DLX text.
pub fn lookalike(text: &str) -> Option<(Line<'_>, &'static str)> {
    let lines: Vec<_> = lines(text).take(LINES_READ).collect();
    let first = *lines.first().filter(|first| !first.text().starts_with('|'))?;
    let other = if is_sudoku(&lines) {
        "a sudoku, for `excover sudoku`"
    } else if is_matrix(&lines) {
        "a matrix of zeros and ones, for `excover matrix`"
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

/// The cells of a row of a table, as far as it takes to tell.
fn cells<'a>(line: &Line<'a>) -> Vec<&'a str> {
    let text = &line.text()[..line.text().floor_char_boundary(1 << 12)];
    let is_padding = |c: char| c.is_whitespace() || "\"'[]{}()".contains(c);
    let cells: Vec<_> = match text.contains([',', ';']) {
        true => text.split([',', ';']).map(|cell| cell.trim_matches(is_padding)).collect(),
        false => text.split(is_padding).filter(|cell| !cell.is_empty()).collect(),
    };
    match cells[..] {
        [run] if run.bytes().all(|byte| matches!(byte, b'0' | b'1')) => {
            (0..run.len()).map(|at| &run[at..=at]).collect()
        }
        _ => cells,
    }
}

fn is_matrix(lines: &[Line<'_>]) -> bool {
    let is_delimited = lines[0].text().contains([',', ';']);
    // A row may have a label and a cost, but words such as `0,1` and `1,1` are the names of items.
    let is_row = |line: &Line<'_>| {
        let cells = cells(line);
        let is_bit = |cell: &&&str| bit(cell).is_some();
        let bits = cells.iter().filter(is_bit).count();
        let has_names = cells
            .iter()
            .any(|cell| cell.contains(char::is_whitespace) && cell.contains(['0', '1']));
        cells.len() > 1
            && (bits == cells.len()
                || is_delimited
                    && bits > 0
                    && bits + 2 >= cells.len()
                    && cells.len() > 2
                    && !has_names)
    };
    // Items such as `(0,1)` have their commas inside, and come again as whole words.
    let items = || lines[0].words().map(Line::text).take(1 << 12);
    let is_item = |word: Line<'_>| items().any(|item| item == word.text());
    if items().filter(|item| item.trim_matches(',').contains(',') && !item.ends_with(',')).count()
        > 1
        && lines.get(1).is_some_and(|option| option.words().take(10).all(is_item))
    {
        return false;
    }
    let rows = &lines[usize::from(is_delimited && lines.len() > 1)..];
    let width = cells(&rows[0]).len();
    // These would be one item, with commas in its name.
    let is_header = is_delimited
        && lines.iter().all(|line| line.text() == lines[0].text())
        && lines[0].words().nth(1).is_none();
    lines[0].text().starts_with("%%MatrixMarket")
        || is_header
        || rows
            .iter()
            .all(|row| is_row(row) && cells(row).len().abs_diff(width) <= usize::from(is_delimited))
}

/// One to a line, or a grid of nine rows with a blank in it.
fn is_sudoku(lines: &[Line<'_>]) -> bool {
    let is_cell = |character: char| matches!(character, '0'..='9' | '.' | '_');
    let is_puzzle = |word: Line<'_>| {
        word.text().len() == 81
            && word.text().chars().all(is_cell)
            && word.text().contains(|c| !matches!(c, '0' | '1'))
    };
    let is_row = |line: &Line<'_>| {
        let mut cells = line.characters().map(|(cell, _)| cell).filter(|&c| !is_separator(c));
        cells.clone().take(10).count() == 9 && cells.all(is_cell)
    };
    lines[0].split(is_separator).next().is_some_and(is_puzzle)
        || lines.len() >= 9
            && lines[..9].iter().all(is_row)
            && lines[..9]
                .iter()
                .any(|row| row.text().contains(|c| matches!(c, '2'..='9' | '.' | '_')))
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
