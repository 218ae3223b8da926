//! Reads the layouts of OR-Library for set partitioning and set covering. Its columns are the options.

use exact_cover::{Cost, ItemId, Problem};
use puzzle_model::{Line, ParseError, add_option, empty_input, lines};

use super::market::number;
use crate::family::OrLibrary;

/// The words of the file, in which line ends mean nothing.
struct Words<'a, I> {
    rest: I,
    last: Line<'a>,
}

impl<'a, I: Iterator<Item = Line<'a>>> Words<'a, I> {
    fn next(&mut self, expected: &str) -> Result<Line<'a>, ParseError> {
        self.last = self
            .rest
            .next()
            .ok_or_else(|| self.last.error_after("the file ends here", expected))?;
        Ok(self.last)
    }

    fn cost(&mut self) -> Result<Cost, ParseError> {
        let word = self.next("a column's cost")?;
        word.text().parse().map_err(|_| word.error(format!("{word} is not a cost"), "a number"))
    }

    /// How many follow, and then those numbers, from 1 to `most`. Returns them from 0, in order.
    fn list(&mut self, most: usize, what: &str) -> Result<Vec<usize>, ParseError> {
        let length = number(self.next(&format!("the number of {what}s"))?, 0, most)?;
        let mut list = (0..length)
            .map(|_| Ok(number(self.next(what)?, 1, most)? - 1))
            .collect::<Result<Vec<_>, _>>()?;
        list.sort_unstable();
        match list.windows(2).find(|pair| pair[0] == pair[1]) {
            Some(pair) => Err(self
                .last
                .error(format!("this list has {what} {} twice", pair[0] + 1), "each once")),
            None => Ok(list),
        }
    }
}

pub fn read(text: &str, layout: OrLibrary) -> Result<Problem, ParseError> {
    let first =
        lines(text).next().ok_or_else(|| empty_input("the numbers of rows and of columns"))?;
    let mut words = Words { rest: lines(text).flat_map(Line::words), last: first };
    // No size can be right that has more than the file has bytes.
    let rows = number(words.next("the number of rows")?, 0, Problem::MAX_ITEMS.min(text.len()))?;
    let width =
        number(words.next("the number of columns")?, 0, Problem::MAX_OPTIONS.min(text.len()))?;
    let mut columns = Vec::new();
    for _ in 0..width {
        let cost = words.cost()?;
        let place = words.last;
        columns.push((
            place,
            cost,
            if layout == OrLibrary::Scp { Vec::new() } else { words.list(rows, "row")? },
        ));
    }
    for row in (0..rows).filter(|_| layout == OrLibrary::Scp) {
        words.list(width, "column")?.into_iter().for_each(|column| columns[column].2.push(row));
    }
    if let Some(extra) = words.rest.next() {
        return Err(extra.error(
            format!("{extra} follows all that the sizes call for"),
            "the end of the file, or another --orlib",
        ));
    }

    let mut builder = Problem::builder();
    for row in 1..=rows {
        let item =
            if layout == OrLibrary::Spp { builder.primary() } else { builder.primary_at_least(1) };
        builder.name_item(item, format!("r{row}"));
    }
    for (place, cost, rows) in columns {
        let added = add_option(&mut builder, rows.into_iter().map(ItemId::new), Some(cost));
        added.map_err(|error| place.error(error.to_string(), "a smaller problem"))?;
    }
    builder.build().map_err(|error| first.error(error.to_string(), "a smaller problem"))
}
