//! The numbers of a Dominosa grid, as they are written in its rows or in its game ID.

use puzzle_model::{Line, ParseError};

/// The largest set whose grid is within the limit on cells.
pub(super) const HIGHEST: usize = 998;
pub(super) const EITHER: &str = "a game ID such as `2:002101122101`, or a grid of numbers";

/// A number, and where it was written.
pub(super) type Number<'a> = (usize, Line<'a>);

pub(super) fn is_separator(character: char) -> bool {
    matches!(character, ',' | ';' | '"')
}

pub(super) fn number(word: Line<'_>) -> Result<Number<'_>, ParseError> {
    let digits = word.text().strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    let digits = digits.unwrap_or(word.text());
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(word.error(format!("{word} is not a whole number"), EITHER));
    }
    Ok((digits.parse().unwrap_or(usize::MAX), word))
}

/// The characters other than separators, with the brackets that a web address escapes restored.
pub(super) fn characters(line: Line<'_>) -> impl Iterator<Item = (char, Line<'_>)> {
    let mut all = line.characters().filter(|&(character, _)| !is_separator(character));
    std::iter::from_fn(move || {
        let (character, place) = all.next()?;
        let rest = &line.text().as_bytes()[place.span().start - line.span().start..];
        let bracket = match rest {
            [b'%', b'5', b'B' | b'b', ..] => '[',
            [b'%', b'5', b'D' | b'd', ..] => ']',
            _ => return Some((character, place)),
        };
        all.nth(1).map(|_| (bracket, place))
    })
}

/// Numbers written without separators: single digits, and longer ones in brackets.
pub(super) fn packed(line: Line<'_>) -> impl Iterator<Item = Result<Number<'_>, ParseError>> {
    let mut characters = characters(line);
    std::iter::from_fn(move || {
        let (character, place) = characters.next()?;
        if character != '[' {
            return Some(number(place));
        }
        let mut value = None;
        Some(loop {
            match (characters.next(), value) {
                (Some((']', _)), Some(value)) => break Ok((value, place)),
                (Some((digit @ '0'..='9', _)), _) => {
                    let tens = value.unwrap_or(0usize).saturating_mul(10);
                    value = Some(tens.saturating_add(digit as usize - '0' as usize));
                }
                _ => break Err(place.error("this bracket holds no number", "one such as `[10]`")),
            }
        })
    })
}

/// The first `most` numbers, and how many there are in all.
pub(super) fn at_most<'a>(
    most: usize,
    numbers: impl Iterator<Item = Result<Number<'a>, ParseError>>,
) -> Result<(Vec<Number<'a>>, usize), ParseError> {
    let (mut kept, mut count) = (Vec::new(), 0);
    for number in numbers {
        kept.extend(Some(number?).filter(|_| count < most));
        count += 1;
    }
    Ok((kept, count))
}

/// A line that starts with a word, which no header or grid does.
pub(super) fn is_title(line: Line<'_>) -> bool {
    let letters = line.text().chars().filter(|c| c.is_alphabetic()).count();
    letters > 1 && !line.text().starts_with(|c: char| c.is_ascii_digit())
}
