//! Cuts one line into cells, whatever frames and separators it is drawn with.

use puzzle_model::{Line, is_frame, part_of};

use crate::shape::SIZES;

/// The cells of the largest puzzle, and room for what stands between them.
const LONGEST_LINE: usize = 16 * *SIZES.end() * *SIZES.end();

fn is_bar(character: char) -> bool {
    matches!(character, '|' | '!') || is_frame(character)
}

/// Brackets and quotes, as in a list copied from a program.
fn is_padding(character: char) -> bool {
    is_bar(character) || character.is_whitespace() || "[](){}\"'/,;".contains(character)
}

/// Whether a line could be a rule between rows. One of bare dashes could also be a row of blanks.
pub(crate) fn is_rule(line: Line<'_>) -> bool {
    let text = line.text();
    let is_stroke = |c| matches!(c, '-' | '=' | '─' | '━' | '═' | '—' | '–');
    !text.contains(char::is_alphanumeric)
        && (text.contains(is_stroke)
            || text.chars().all(|c| "[]{}()`,".contains(c)) && !text.contains(",,"))
}

/// What stands between spaces, bars, brackets and the like.
pub(crate) fn words(line: Line<'_>) -> impl Iterator<Item = Line<'_>> {
    line.split(is_padding)
}

/// The cells of a line. One that is left empty has an empty text.
pub(crate) fn cells(line: Line<'_>) -> Vec<Line<'_>> {
    if line.text().len() > LONGEST_LINE {
        return Vec::new();
    }
    let words: Vec<_> = words(line).collect();
    let is_number = |word: &Line<'_>| {
        matches!(word.text().as_bytes(), [_] | [b'0'..=b'3', b'0'..=b'9'] | b".." | b"__" | b"--")
    };
    // Where a blank has a character, tabs only line the cells up.
    let has_tab_stops = line.text().contains(is_bar)
        || words.iter().any(|word| matches!(word.text(), "." | "_" | "-" | "0" | "x"));
    let delimiters = [|c| c == ',', |c| c == ';', is_bar, |c| c == '\t'];
    let mut tables = delimiters
        .into_iter()
        .take(if has_tab_stops { 3 } else { 4 })
        .filter_map(|delimiter| fields(line, delimiter));
    match tables.find(|fields| fields.iter().all(|field| field.text().chars().nth(2).is_none())) {
        Some(fields) => fields,
        None if words.len() > 9 && words.iter().all(is_number) => {
            let blank = |word| part_of(word, 0..1);
            words
                .into_iter()
                .map(
                    |word| {
                        if word.text().starts_with(['.', '_', '-']) { blank(word) } else { word }
                    },
                )
                .collect()
        }
        None => words.into_iter().flat_map(Line::characters).map(|(_, cell)| cell).collect(),
    }
}

/// The cells of a line that has a delimiter between each two, so that a blank needs no character.
fn fields(line: Line<'_>, is_delimiter: fn(char) -> bool) -> Option<Vec<Line<'_>>> {
    let text = line.text();
    let ends = text.match_indices(is_delimiter).map(|(at, found)| (at, at + found.len()));
    let (mut fields, mut start) = (Vec::new(), 0);
    for (end, next) in ends.chain([(text.len(), text.len())]) {
        let field = part_of(line, start..end);
        let mut words = field.split(is_padding);
        fields.push(words.next().unwrap_or(part_of(field, 0..0)));
        words.next().is_none().then_some(())?;
        start = next;
    }
    // A frame, or the comma after a list, is no cell.
    if text.trim_end().ends_with(is_bar) || text.ends_with("],") || text.ends_with("},") {
        fields.pop();
    }
    if text.trim_start().starts_with(is_bar) && !fields.is_empty() {
        fields.remove(0);
    }
    // Between bars, two figures are two cells of a small grid.
    let is_boxes = fields.len() <= 9
        && text.contains(is_bar)
        && fields.iter().any(|field| field.text().len() == 2 && field.text().is_ascii());
    (fields.len() >= *SIZES.start() && !is_boxes).then_some(fields)
}

/// The width of a box, if bars in this row show it.
pub(crate) fn box_width(line: Line<'_>, cells: &[Line<'_>]) -> Option<usize> {
    let offset = line.span().start;
    let is_parted = |pair: &[Line<'_>]| {
        line.text()[pair[0].span().end - offset..pair[1].span().start - offset].contains(is_bar)
    };
    let width = 1 + cells.windows(2).position(is_parted)?;
    (width > 1 && cells.len().is_multiple_of(width)).then_some(width)
}

/// Whether these count up from 0 or from 1.
pub(crate) fn is_numbering<'a>(cells: impl Iterator<Item = &'a Line<'a>> + Clone) -> bool {
    let counts_from =
        |first| cells.clone().zip(first..).all(|(cell, at)| cell.text().parse() == Ok(at));
    counts_from(0_usize) || counts_from(1)
}

/// Without what a program has before a nested list, such as `grid = array(`.
pub(crate) fn without_code(line: Line<'_>) -> Line<'_> {
    line.text().find("[[").map_or(line, |start| part_of(line, start..line.text().len()))
}
