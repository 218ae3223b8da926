//! The `matrix` family: a table of zeros and ones, whose solutions are some of its rows. The rows of
//! a 0/1 program are its variables.

mod cell;
mod header;
mod layout;
mod market;
mod nested;
mod orlib;
mod program;
mod rows;
mod survey;
mod table;

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;
use std::sync::OnceLock;

use exact_cover::{Cost, OptionId, Problem, ProblemBuilder};
use puzzle_model::{
    Assemble, Explain, Judge, Line, Metadata, Obstacle, ParseError, Puzzle, lines, plural,
};

pub(super) use self::cell::bit;
use self::program::Hidden;
use super::bare::{Rows, Written};
use super::{Each, Reading, Restriction, bare};

pub struct Matrix {
    problem: Problem,
    /// Of every row, or of none. No two are the same.
    labels: Vec<String>,
    /// What a program has beside its variables.
    program: Option<Hidden>,
    warnings: Vec<ParseError>,
    restriction: Restriction,
    /// Made when an answer is checked.
    by_label: OnceLock<HashMap<String, OptionId>>,
}

impl Matrix {
    pub fn parse(text: &str, reading: &Reading) -> Result<Self, ParseError> {
        let (mut warnings, mut hidden) = (Vec::new(), None);
        let (problem, labels) = if let Some(layout) = reading.orlib {
            (orlib::read(text, layout)?, Vec::new())
        } else if market::is_market(text) {
            (market::read(text, reading, &mut warnings)?, Vec::new())
        } else if let Some(format) = program::Format::of(text) {
            let (problem, names, own) = format.read(text, reading)?;
            hidden = Some(own);
            (problem, names)
        } else {
            table::read(text, reading, &mut warnings)?
        };
        let labels = told_apart(labels);
        Ok(Self {
            labels,
            program: hidden,
            warnings,
            ..Self::of(problem, reading.restriction.clone())
        })
    }

    /// A problem that was built elsewhere. Its rows go by their numbers.
    pub fn of(problem: Problem, restriction: Restriction) -> Self {
        let (labels, program, warnings, by_label) = Default::default();
        Self { problem, labels, program, warnings, restriction, by_label }
    }

    fn label(&self, option: OptionId) -> Cow<'_, str> {
        self.labels
            .get(option.index())
            .map_or_else(|| (option.index() + 1).to_string().into(), Cow::from)
    }

    fn rows_named(&self, lines: &[Line<'_>]) -> Result<Vec<OptionId>, ParseError> {
        lines.iter().map(|&line| self.row_named(line)).collect()
    }

    /// The same rows, and after them the hidden ones that go with them.
    fn with_hidden(&self, rows: &[OptionId]) -> Vec<OptionId> {
        let mut sorted = rows.to_vec();
        sorted.sort_unstable();
        [rows, &self.hidden_options(&sorted)].concat()
    }

    fn row_named(&self, line: Line<'_>) -> Result<OptionId, ParseError> {
        let by_label = self.by_label.get_or_init(|| {
            self.problem
                .options()
                .take(self.shown_options())
                .map(|option| (self.label(option).into_owned(), option))
                .collect()
        });
        let unmarked = || by_label.get(line.text().strip_suffix(bare::DIFFERS)?);
        let (what, expected) = match self.program {
            Some(_) => ("variable", "the name of one that is 1"),
            None if self.labels.is_empty() => ("row", "a row's number, from 1"),
            None => ("row", "a row's label"),
        };
        match by_label.get(line.text()).or_else(unmarked) {
            None => Err(line.error(format!("{line} is no {what}"), expected)),
            Some(&row) if self.restriction.forbids(row) => {
                Err(line.error(format!("{line} is forbidden"), "a solution without it"))
            }
            Some(&row) => Ok(row),
        }
    }
}

/// The places of the header and the rows, without titles and comments.
pub fn names_and_labels(text: &str) -> Vec<Range<usize>> {
    if let Some(format) = program::Format::of(text) {
        return format.without_comments(text).map(Line::span).collect();
    }
    let rows = (!market::is_market(text)).then(|| rows::Rows::new(text).ok()).flatten();
    let Some(Ok((above, start))) = rows.map(|rows| header::rows_above(&rows, None)) else {
        return Vec::new();
    };
    let is_header =
        |last: &&header::Above| last.cells.iter().filter(|cell| !cell.is_empty()).count() > 1;
    let header_start = above.last().filter(is_header).map_or(start, |header| header.start);
    let mut table = lines(text).filter(|line| line.span().start >= header_start);
    table
        .next()
        .into_iter()
        .chain(table.filter(|line| !line.text().starts_with("# ")))
        .map(Line::span)
        .collect()
}

/// A builder with an item for each name, or why the last of them cannot be secondary.
fn with_items(
    names: impl ExactSizeIterator<Item = String>,
    &Reading { secondary, each, .. }: &Reading,
) -> Result<ProblemBuilder, (String, String)> {
    if names.len() > Problem::MAX_ITEMS {
        return Err((
            "the matrix is too wide".into(),
            format!("at most {} columns", Problem::MAX_ITEMS),
        ));
    }
    let Some(primary) = names.len().checked_sub(secondary) else {
        let cause = format!(
            "--secondary is {secondary}, and the matrix has {}",
            plural(names.len(), "item")
        );
        return Err((cause, "no more than that".into()));
    };
    let mut builder = Problem::builder();
    for (column, name) in names.enumerate() {
        let item = match each {
            _ if column >= primary => builder.secondary(),
            Each::Exactly => builder.primary(),
            Each::AtLeast => builder.primary_at_least(1),
            Each::AtMost => builder.primary_between(0..=1),
        };
        builder.name_item(item, name);
    }
    Ok(builder)
}

fn column_name(column: usize) -> String {
    format!("c{}", column + 1)
}

/// A missing label becomes the row's number, and one that rows share is followed by it.
fn told_apart(mut labels: Vec<String>) -> Vec<String> {
    for (label, number) in labels.iter_mut().zip(1..).filter(|(label, _)| label.is_empty()) {
        *label = usize::to_string(&number);
    }
    loop {
        let (mut first, mut is_shared) = (HashMap::new(), vec![false; labels.len()]);
        for (row, label) in labels.iter().enumerate() {
            let earlier = *first.entry(label).or_insert(row);
            (is_shared[earlier], is_shared[row]) = (earlier < row, earlier < row);
        }
        if !is_shared.contains(&true) {
            return labels;
        }
        for row in (0..labels.len()).filter(|&row| is_shared[row]) {
            labels[row] += &format!(" (row {})", row + 1);
        }
    }
}

impl Puzzle for Matrix {
    fn problem(&self) -> &Problem {
        &self.problem
    }

    fn metadata(&self) -> Metadata<'_> {
        let seeks_greatest = self.program.as_ref().is_some_and(|program| program.maximises);
        Metadata { warnings: &self.warnings, seeks_greatest, ..Metadata::default() }
    }

    fn is_gap(&self, option: OptionId) -> bool {
        option.index() >= self.shown_options()
    }

    fn shown_options(&self) -> usize {
        self.program.as_ref().map_or(self.problem.options().len(), |_| self.labels.len())
    }

    fn hidden_options(&self, shown: &[OptionId]) -> Vec<OptionId> {
        self.program.iter().flat_map(|program| program.beside(shown, self.labels.len())).collect()
    }

    fn option_name(&self, option: OptionId) -> String {
        self.label(option).into_owned()
    }
}

impl Assemble for Matrix {
    type Assembly<'a> = Rows<'a, Self>;

    fn assemble<'a>(
        &'a self,
        solution: &'a [OptionId],
        other: Option<&'a [OptionId]>,
    ) -> Rows<'a, Self> {
        let shown = solution.partition_point(|option| option.index() < self.shown_options());
        Rows { puzzle: self, solution: &solution[..shown], other }
    }
}

impl Judge for Matrix {
    fn check(&self, lines: &[Line<'_>]) -> Result<Vec<usize>, ParseError> {
        let chosen = self.with_hidden(&self.rows_named(lines)?);
        if self.program.is_some()
            && let Some(last) = lines.last()
        {
            program::require_constraints(&self.problem, &chosen, *last)?;
        }
        bare::judge(&self.problem, &self.restriction, &chosen, lines)
    }

    fn options(&self, lines: &[Line<'_>]) -> Option<Result<Vec<OptionId>, ParseError>> {
        Some(self.rows_named(lines).and_then(|rows| match self.with_hidden(&rows) {
            whole if self.problem.check(&whole).is_ok() => Ok(whole),
            _ => bare::part(&self.problem, rows, lines),
        }))
    }

    fn price(&self, lines: &[Line<'_>]) -> Option<(Cost, usize)> {
        Some((bare::price(&self.problem, &self.check(lines).ok()?).0, lines.len()))
    }
}

impl Explain for Matrix {
    fn marked_obstacle(&self) -> Option<Obstacle> {
        bare::obstacle(&self.problem).map(Obstacle::from)
    }
}

impl Written for Matrix {
    fn row(&self, option: OptionId) -> Cow<'_, str> {
        self.label(option)
    }
}
