//! Says what each column of a table is. Where two readings give different answers, it refuses.

use std::collections::HashSet;

use puzzle_model::{ParseError, quoted};

use super::cell::{bit, is_mark, names_costs, names_labels, number};
use super::header::{Above, is_numbering, rows_above};
use super::rows::Rows;
use super::survey::Survey;
use crate::family::Reading;

const SETTLE_HEADER: &str = "`--header yes` or `--header no`, to say which";
const SETTLE_LABELS: &str = "`--row-labels yes` or `--row-labels no`, to say which";

pub struct Layout {
    /// Where the first row of data starts in the text.
    pub start: usize,
    /// By column, or none at all.
    pub names: Vec<String>,
    pub items: Vec<usize>,
    pub labels: Option<usize>,
    pub costs: Option<usize>,
    /// Whether a 0 is never written, so that a row of blanks could be a row of zeros.
    pub omits_zeros: bool,
}

/// A table whose header is known.
struct Table<'a> {
    rows: &'a Rows<'a>,
    reading: &'a Reading,
    survey: Survey,
    start: usize,
    names: Vec<String>,
}

/// `warnings` gains the titles that are skipped.
pub fn read(
    rows: &Rows<'_>,
    reading: &Reading,
    warnings: &mut Vec<ParseError>,
) -> Result<Layout, ParseError> {
    let (mut above, start) = rows_above(rows, reading.has_header)?;
    let survey = Survey::of(rows, start, usize::MAX);
    let mut table = Table { rows, reading, survey, start, names: Vec::new() };
    let header = above.pop_if(|header| reading.has_header != Some(false) && table.fits(header));
    for title in above.iter().filter(|title| !title.is_comment) {
        let error =
            |cause: &str, expected| rows.error(title.start, None, cause.to_owned(), expected);
        let words = title.cells.iter().filter(|name| !name.is_empty()).count();
        let has_costs = |row: &Above| row.cells.iter().any(|name| names_costs(name));
        if has_costs(title)
            && !header.as_ref().is_some_and(has_costs)
            && words + 2 >= table.survey.filled().len()
            && rows.delimiter != b' '
        {
            return Err(error("this header does not fit the rows", "a name for each column"));
        }
        warnings.push(error(
            "skipped this line as a title",
            "only the table, with a name for each column or for none",
        ));
    }
    table.names = header.map(|header| header.cells).unwrap_or_default();
    table.layout()
}

impl Table<'_> {
    fn name(&self, column: usize) -> &str {
        self.names.get(column).map_or("", String::as_str)
    }

    fn first_column(&self) -> impl Iterator<Item = &str> + Clone {
        self.survey.first_column.iter().map(String::as_str)
    }

    fn refuse<T>(&self, cause: &str, expected: &str) -> Result<T, ParseError> {
        Err(self.rows.error(self.start, None, cause.to_owned(), expected))
    }

    /// Whether the first column that is filled cannot be an item.
    fn looks_labelled(&self) -> bool {
        let cells = self.first_column();
        let others = cells.clone().filter(|cell| bit(cell).is_none()).count();
        let has_words = || cells.clone().any(|cell| bit(cell).is_none() && number(cell).is_none());
        self.survey.filled().len() > 1
            && others > 0
            && (!self.rows.is_nested || has_words())
            && (2 * others >= cells.clone().filter(|cell| !cell.is_empty()).count()
                || is_numbering(cells))
    }

    /// Whether a row names every column, once it has the cell above the labels that R leaves out.
    fn fits(&self, header: &mut Above) -> bool {
        let (filled, width) = (self.survey.filled().end, self.survey.width);
        let named =
            header.cells.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1);
        if named + 1 == filled
            && header.cells.len() < width
            && (self.looks_labelled() || self.reading.has_labels == Some(true))
        {
            header.cells.insert(0, String::new());
            return true;
        }
        let is_disabled_row =
            header.is_comment && header.cells.iter().all(|cell| bit(cell).is_some());
        // Remarks beside a table need no name.
        let is_named = |column| {
            column < named
                || self.survey.column(column).is_text(self.survey.rows)
                || self.survey.column(column).filled() == 0
        };
        (0..filled).all(is_named)
            && header.cells.len() <= width.max(filled) + 1
            && named <= width.max(filled)
            && !is_disabled_row
    }

    fn layout(self) -> Result<Layout, ParseError> {
        let (survey, filled) = (&self.survey, self.survey.filled());
        let is_named = |name: &String| !name.is_empty();
        let first = filled.start.min(self.names.iter().position(is_named).unwrap_or(usize::MAX));
        let end = filled.end.max(self.names.iter().rposition(is_named).map_or(0, |last| last + 1));
        let has_first_labels = self.has_labels_at(first)?;

        let (mut items, mut costs, mut texts) = (Vec::new(), Vec::new(), Vec::new());
        for at in first + usize::from(has_first_labels)..end {
            let column = survey.column(at);
            let is_text =
                column.is_text(survey.rows) || column.amounts > 0 && names_labels(self.name(at));
            match at {
                _ if names_costs(self.name(at)) => costs.push(at),
                _ if is_text && at > first => texts.push(at),
                _ => items.push(at),
            }
        }
        if costs.len() > 1 {
            return self.refuse("several columns are named `cost`", "one");
        } else if items.is_empty() && !texts.is_empty() {
            return self
                .refuse("no column holds zeros and ones", "0 or 1, TRUE or FALSE, or a blank");
        }
        // A column of names is better than an index that only numbers the rows.
        let is_index = matches!(self.name(first), "" | "Unnamed: 0")
            && !self.names.is_empty()
            && is_numbering(self.first_column());
        texts
            .retain(|&at| survey.column(at).filled() == survey.rows || names_labels(self.name(at)));
        let other =
            texts.iter().find(|&&at| names_labels(self.name(at))).or(texts.first()).copied();
        let labels = match self.reading.has_labels {
            None if is_index || !has_first_labels => other.or(has_first_labels.then_some(first)),
            _ => has_first_labels.then_some(first),
        };
        self.require_sure_first_row(&items, labels)?;
        if has_first_labels && self.has_second_header(first) {
            return self.refuse(
                "this row alone has no label, so it could be a second line of the header",
                "one line of names, and a label for this row if it is one",
            );
        }

        if let Some(&blank) = items.iter().find(|&&at| {
            let is_settled = at == first && self.reading.has_labels == Some(false);
            survey.has_zeros
                && survey.column(at).filled() == 0
                && !self.name(at).is_empty()
                && !is_settled
        }) {
            let cause = format!(
                "the column {} is blank, so it could be an item in no row, or be for remarks",
                quoted(self.name(blank))
            );
            return self.refuse(&cause, "a 0 in it, or no such column");
        }
        let omits_zeros = survey.has_blanks && !survey.has_zeros;
        if self.names.is_empty() && omits_zeros && (first > 0 || end < survey.width) {
            return self.refuse(
                "blanks stand for 0 here, so the blank columns at the sides could be items or a margin",
                "a header that names the items, or no such columns",
            );
        }
        Ok(Layout {
            start: self.start,
            names: self.names,
            items,
            labels,
            costs: costs.pop(),
            omits_zeros,
        })
    }

    /// As pandas writes for columns with several levels of names.
    fn has_second_header(&self, first: usize) -> bool {
        let mut labels = self.first_column();
        self.names.get(first).is_some_and(String::is_empty)
            && self.survey.filled().start == first
            && labels.next() == Some("")
            && labels.any(|label| !label.is_empty())
            && self
                .first_column()
                .skip_while(|label| label.is_empty())
                .all(|label| !label.is_empty())
    }

    /// Whether the first column in use holds labels.
    fn has_labels_at(&self, first: usize) -> Result<bool, ParseError> {
        let (corner, cells, filled) =
            (self.names.get(first).map(String::as_str), self.first_column(), self.survey.filled());
        if let Some(is_so) = self.reading.has_labels {
            return Ok(is_so);
        } else if matches!(corner, Some("" | "Unnamed: 0")) || corner.is_some_and(names_costs) {
            return Ok(!corner.is_some_and(names_costs));
        }
        let could_be_labels = corner.is_some_and(names_labels);
        let is_doubtful = if first < filled.start {
            self.survey.has_zeros
        } else if self.looks_labelled() {
            // Numbers that repeat are more likely wrong cells, and so are marks, but for `x` and `y`.
            let repeats = cells.clone().collect::<HashSet<_>>().len() < cells.clone().count();
            let are_marks = cells.clone().all(is_mark) && !could_be_labels;
            repeats && cells.clone().all(|cell| number(cell).is_some())
                || are_marks && (repeats || cells.clone().any(|cell| cell.len() != 1))
        } else {
            let could_be_index =
                corner.is_none() && filled.len() > 2 && !self.rows.has_runs && !self.rows.is_nested;
            (could_be_index || could_be_labels) && cells.eq(["0", "1"])
        };
        match is_doubtful {
            true => {
                self.refuse("the first column could label the rows, or be an item", SETTLE_LABELS)
            }
            false => Ok(first == filled.start && self.looks_labelled()),
        }
    }

    /// Refuses a first row that could be the numbers which pandas writes above unnamed columns.
    fn require_sure_first_row(
        &self,
        items: &[usize],
        labels: Option<usize>,
    ) -> Result<(), ParseError> {
        let cell = |column: usize| self.survey.first_row.get(column).map_or("", String::as_str);
        let is_numbered = (1..=2).contains(&items.len())
            && items.iter().zip(["0", "1"]).all(|(&at, name)| cell(at) == name);
        let heads_labels = |at: usize| {
            let is_above_numbers = number(cell(at)).is_none()
                && self.first_column().skip(1).all(|cell| number(cell).is_some());
            cell(at).is_empty()
                || names_labels(cell(at))
                || at == self.survey.filled().start && is_above_numbers
        };
        let could_have_header = self.reading.has_header.is_none()
            && self.names.is_empty()
            && self.survey.rows > 1
            && !self.rows.has_runs
            && !self.rows.is_nested;
        match could_have_header && is_numbered && labels.is_none_or(heads_labels) {
            true => self.refuse(
                "this could be a row, or a header that numbers the columns, as pandas writes one",
                SETTLE_HEADER,
            ),
            false => Ok(()),
        }
    }
}
