//! What the text in one cell of a table means.

use std::collections::HashSet;
use std::sync::LazyLock;

use exact_cover::Cost;

/// A number as any program writes it, with a point or a comma.
pub fn number(cell: &str) -> Option<f64> {
    let is_numeral = cell.starts_with(|c: char| c.is_ascii_digit() || "+-.".contains(c));
    is_numeral.then(|| cell.replace(',', ".").parse().ok())?
}

/// Whether it holds a 1, if it holds that or a 0. A blank is a 0.
pub fn bit(cell: &str) -> Option<bool> {
    match cell.as_bytes() {
        [] | [b'0'] => Some(false),
        [b'1'] => Some(true),
        _ if cell.eq_ignore_ascii_case("false") => Some(false),
        _ if cell.eq_ignore_ascii_case("true") => Some(true),
        // These are digits that were run together.
        _ if is_run(cell) => None,
        _ => number(cell).filter(|&value| value == 0.0 || value == 1.0).map(|value| value == 1.0),
    }
}

/// Whether it is two or more of the digits 0 and 1.
pub fn is_run(cell: &str) -> bool {
    cell.len() > 1 && cell.bytes().all(|byte| matches!(byte, b'0' | b'1'))
}

/// Whether it is what people write for a 1, a 0 or a missing value, which makes no column of text.
pub fn is_mark(cell: &str) -> bool {
    const MARKS: &str = "x y n t f yes no on off ja nein wahr falsch oui non vrai faux si sí sì verdadero falso vero \
                         waar onwaar nee истина ложь да нет prawda fałsz tak nie pravda nepravda ano ne \
                         verdadeiro sim não sant falskt sand falsk sann usann nej nei tosi epätosi igaz hamis \
                         igen nem doğru yanlış evet hayır 是 否 はい いいえ ok available unavailable busy \
                         na n/a #n/a nan <na> none null nil";
    static WORDS: LazyLock<HashSet<&str>> = LazyLock::new(|| MARKS.split(' ').collect());
    !cell.contains(char::is_alphanumeric)
        || cell.len() < 13 && WORDS.contains(cell.to_lowercase().as_str())
}

/// Whether it is a number, perhaps with a currency or a percent sign.
pub fn is_amount(cell: &str) -> bool {
    number(cell.trim_matches(|c: char| "$€£¥%−".contains(c) || c.is_whitespace())).is_some()
}

/// Whether it is a name that people give to a column of labels.
pub fn names_labels(cell: &str) -> bool {
    const NAMES: [&str; 12] = [
        "#", "id", "idx", "index", "key", "label", "level_0", "name", "no", "number", "option",
        "row",
    ];
    NAMES.iter().any(|name| cell.trim_end_matches('.').eq_ignore_ascii_case(name))
}

pub fn names_costs(cell: &str) -> bool {
    cell.eq_ignore_ascii_case("cost")
}

/// Whether it is written as a thousand or more is, with this mark.
pub fn may_be_thousands(cell: &str, mark: char) -> bool {
    let parts = cell.trim_start_matches(['-', '+']).split_once(mark);
    parts.is_some_and(|(whole, rest)| matches!(whole.parse(), Ok(1..1000)) && rest.len() == 3)
}

/// The cost in a cell, or why there is none.
pub fn cost(cell: &str) -> Result<Cost, String> {
    if may_be_thousands(cell, ',') {
        return Err("its comma could mark decimals or thousands".to_owned());
    }
    cell.replace(',', ".").replace('−', "-").parse::<Cost>().map_err(|error| error.to_string())
}

/// As one line, which commands no terminal.
pub fn one_line(cell: &str) -> String {
    cell.replace(|c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}'), " ")
        .trim()
        .to_owned()
}
