//! Reads the Matrix Market format, as SciPy and R write it.

use exact_cover::{ItemId, Problem};
use puzzle_model::{Line, ParseError, exactly, lines, plural};

use super::{cell, column_name, with_items};
use crate::family::Reading;

const BANNER: &str = "`%%MatrixMarket matrix`, then `coordinate` or `array`, \
                      `pattern`, `integer` or `real`, and `general` or `symmetric`";

pub fn is_market(text: &str) -> bool {
    let first = text.trim_start().get(.."%%MatrixMarket".len());
    first.is_some_and(|word| word.eq_ignore_ascii_case("%%MatrixMarket"))
}

/// Which of the `known` words this is.
fn choice(word: Line<'_>, known: &[&str]) -> Result<usize, ParseError> {
    let found = known.iter().position(|known| known.eq_ignore_ascii_case(word.text()));
    found.ok_or_else(|| word.error(format!("a matrix of 0 and 1 cannot be {word}"), BANNER))
}

pub fn number(word: Line<'_>, least: usize, most: usize) -> Result<usize, ParseError> {
    let number = word.text().parse().ok().filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| {
        word.error(
            format!("{word} is out of range"),
            format!("a whole number from {least} to {most}"),
        )
    })
}

pub fn read(
    text: &str,
    reading: &Reading,
    warnings: &mut Vec<ParseError>,
) -> Result<Problem, ParseError> {
    let mut lines = lines(text);
    let banner = lines.next().ok_or_else(|| ParseError::new(1, 0..0, "no banner", BANNER))?;
    let words = exactly(5, "word", banner.words(), Some(banner))?;
    choice(words[1], &["matrix"])?;
    let is_sparse = choice(words[2], &["array", "coordinate"])? == 1;
    let has_values =
        choice(words[3], &["pattern", "integer", "unsigned-integer", "real", "double"])? > 0;
    let is_symmetric = choice(words[4], &["general", "symmetric"])? == 1;

    let mut lines = lines.filter(|line| !line.text().starts_with('%'));
    let size = lines.next().ok_or_else(|| banner.error_after("the file ends here", "the size"))?;
    let words = exactly(2 + usize::from(is_sparse), "number", size.words(), Some(size))?;
    let (height, width) =
        (number(words[0], 0, Problem::MAX_OPTIONS)?, number(words[1], 0, Problem::MAX_ITEMS)?);
    if is_symmetric && height != width {
        return Err(size.error("this is not square", "a symmetric matrix to be so"));
    }
    let stated = match (is_sparse, is_symmetric) {
        (true, _) => number(words[2], 0, Problem::MAX_ENTRIES)?,
        (false, true) => height.saturating_mul(height + 1) / 2,
        (false, false) => height.saturating_mul(width),
    };

    // An array runs down its columns, from the diagonal if it is symmetric.
    let mut places = (0..width).flat_map(|column| {
        (if is_symmetric { column } else { 0 }..height).map(move |row| [row, column])
    });
    let (mut ones, mut found, mut last) = (Vec::new(), 0, size);
    for line in lines {
        (found, last) = (found + 1, line);
        if found > stated {
            return Err(line.error(
                "this is one entry too many",
                format!("{stated}, as line {} says", size.number()),
            ));
        }
        let words = exactly(
            if is_sparse { 2 + usize::from(has_values) } else { 1 },
            "number",
            line.words(),
            Some(line),
        )?;
        let [row, column] = match is_sparse {
            true => [number(words[0], 1, height)? - 1, number(words[1], 1, width)? - 1],
            false => places.next().unwrap_or_default(),
        };
        let value = words.last().filter(|_| has_values || !is_sparse);
        let bit = |word: &Line<'_>| {
            cell::bit(word.text())
                .ok_or_else(|| word.error(format!("{word} is neither 0 nor 1"), "one of them"))
        };
        if value.map_or(Ok(true), bit)? {
            ones.push([row, column, line.number()].map(|number| number as u32));
            ones.extend(
                (is_symmetric && row != column)
                    .then(|| [column, row, line.number()].map(|number| number as u32)),
            );
        }
    }
    if found < stated {
        return Err(last.error_after(
            format!("the file ends after {}", plural(found, "value")),
            stated.to_string(),
        ));
    }
    ones.sort_unstable();
    if let Some(pair) = ones.windows(2).find(|pair| pair[0][..2] == pair[1][..2]) {
        let again = puzzle_model::lines(text)
            .find(|line| line.number() == pair[1][2] as usize)
            .unwrap_or(last);
        return Err(
            again.error(format!("this entry repeats the one on line {}", pair[0][2]), "each once")
        );
    }

    let builder = with_items((0..width).map(column_name), reading);
    let mut builder = builder.map_err(|(cause, expected)| size.error(cause, expected))?;
    let too_large =
        |error: exact_cover::BuildError| size.error(error.to_string(), "a smaller problem");
    let mut rest = &ones[..];
    for row in 0..height as u32 {
        let own;
        (own, rest) = rest.split_at(rest.iter().take_while(|one| one[0] == row).count());
        if own.first().is_some_and(|one| one[1] as usize + reading.secondary >= width)
            && warnings.is_empty()
        {
            let idle = size.error(
                format!("row {} has no primary item, so it is never chosen", row + 1),
                "at least one",
            );
            if reading.refuses_idle_options {
                return Err(idle);
            }
            warnings.push(idle);
        }
        builder.option(own.iter().map(|one| ItemId::new(one[1] as usize))).map_err(too_large)?;
    }
    builder.build().map_err(too_large)
}
