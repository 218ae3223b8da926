//! Builds problems from Python's objects and from the bytes of arrays.

use std::fmt::Display;

use exact_cover::{BuildError, Colour, Cost, Entry, ItemId, OptionId, Problem, ProblemBuilder};
use excover_core::Reading;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};

use crate::instance::{Native, restriction};
use crate::items::{Bounds, add_item};
use crate::memory::admit;
use crate::packed;

/// Each with the index of its option.
type Costs = Vec<(usize, String)>;

fn refused(message: impl Display) -> PyErr {
    PyValueError::new_err(message.to_string())
}

/// `name` gives an option's label. A row of zeros holds no item, and only keeps its number.
fn finish(
    mut builder: ProblemBuilder,
    costs: Costs,
    name: impl Fn(OptionId) -> String,
    keeps_empty: bool,
) -> PyResult<Native> {
    let no_primary = |option| {
        let label = name(option);
        let remedy = match keeps_empty {
            true => "a primary column of its own, with a 1 in a new row too",
            false => "an item of its own with the bounds (0, 1)",
        };
        refused(format!(
            "{label} has no primary item, so it could never be chosen; give it {remedy}, or leave it out"
        ))
    };
    for (option, text) in costs {
        let cost: Cost =
            text.parse().map_err(|error| refused(format!("{text} is no cost: {error}")))?;
        builder.set_cost(OptionId::new(option), cost).map_err(|error| match error {
            BuildError::NegativeCostWithoutPrimary { option, .. } => no_primary(option),
            _ => refused(error),
        })?;
    }
    let problem = builder.build().map_err(refused)?;
    match without_primary(&problem, keeps_empty) {
        Some(option) => Err(no_primary(option)),
        None => Native::of(&problem, &Reading::default()),
    }
}

/// The first option that could never be chosen, which in Python is an error and no warning.
fn without_primary(problem: &Problem, keeps_empty: bool) -> Option<OptionId> {
    problem.options().find(|&option| {
        let entries = problem.entries(option);
        !(keeps_empty && entries.is_empty()
            || entries.iter().any(|entry| problem.bounds(entry.item()).is_some()))
    })
}

fn row(option: OptionId) -> String {
    format!("row {option}")
}

/// The number of a value among those that are `known`, to which it is added if it is new.
fn number(known: &Bound<'_, PyDict>, value: &Bound<'_, PyAny>) -> PyResult<usize> {
    match known.get_item(value)? {
        Some(number) => number.extract(),
        None => known.set_item(value, known.len()).map(|()| known.len() - 1),
    }
}

/// `items` numbers those that are declared, and gains the others. `kinds` is then told which are
/// held and which have colours, and returns the bounds of all.
#[pyfunction]
pub fn from_options(
    options: &Bound<'_, PyList>,
    labels: &Bound<'_, PyAny>,
    items: &Bound<'_, PyDict>,
    coloured: &Bound<'_, PyAny>,
    kinds: &Bound<'_, PyAny>,
    costs: Costs,
) -> PyResult<Native> {
    let (python, colours) = (options.py(), PyDict::new(options.py()));
    let (mut entries, mut ends) = (Vec::<Entry>::new(), Vec::new());
    for option in options {
        python.check_signals()?;
        let weights = option.cast::<PyDict>().ok();
        for value in option.try_iter()? {
            let value = value?;
            let weight =
                weights.map(|weights| weights.as_any().get_item(&value)?.extract()).transpose()?;
            entries.push(if value.get_type().is(coloured) {
                let colour = Colour::new(number(&colours, &value.getattr("colour")?)? as u32);
                ItemId::new(number(items, &value.getattr("item")?)?).coloured(colour)
            } else {
                ItemId::new(number(items, &value)?).weighted(weight.unwrap_or(1))
            });
            if entries.len().is_power_of_two() {
                python.check_signals()?;
                admit(items.len(), ends.len(), entries.len())?;
            }
            if entries.len() > Problem::MAX_ENTRIES {
                return Err(refused(format!("more than {} entries", Problem::MAX_ENTRIES)));
            }
        }
        ends.push(entries.len());
    }
    admit(items.len(), ends.len(), entries.len())?;
    let (mut is_held, mut has_colour) = (vec![false; items.len()], vec![false; items.len()]);
    for entry in &entries {
        is_held[entry.item().index()] = true;
        has_colour[entry.item().index()] |= entry.colour().is_some();
    }

    let mut builder = Problem::builder();
    for (item, bounds) in
        items.keys().iter().zip(kinds.call1((is_held, has_colour))?.extract::<Vec<Bounds>>()?)
    {
        add_item(&mut builder, item.str()?.to_string_lossy().into(), bounds);
    }
    for (colour, number) in colours.keys().iter().zip(0..) {
        builder.name_colour(Colour::new(number), colour.str()?.to_string_lossy());
    }
    let mut start = 0;
    for (index, end) in ends.into_iter().enumerate() {
        if let Err(error) =
            builder.option(entries[std::mem::replace(&mut start, end)..end].iter().copied())
        {
            let (item, fault) = match error {
                BuildError::RepeatedItem { item, .. } => (item, "twice"),
                BuildError::BadWeight { item, .. } => {
                    (item, "with a weight, which only a primary item takes")
                }
                _ => return Err(refused(error)),
            };
            let (label, item) =
                (labels.get_item(index)?.repr()?, items.keys().get_item(item.index())?.repr()?);
            return Err(refused(format!("the option {label} holds {item} {fault}")));
        }
    }
    let label =
        |option: OptionId| labels.get_item(option.index())?.repr().map(|text| text.to_string());
    finish(
        builder,
        costs,
        |option| format!("the option {}", label(option).unwrap_or_default()),
        false,
    )
}

fn with_columns(columns: Vec<(String, Bounds)>) -> ProblemBuilder {
    let mut builder = Problem::builder();
    for (name, bounds) in columns {
        add_item(&mut builder, name, bounds);
    }
    builder
}

/// `cells` has a byte for each cell, row by row.
#[pyfunction]
pub fn from_dense(
    python: Python<'_>,
    cells: &[u8],
    rows: usize,
    items: Vec<(String, Bounds)>,
    costs: Costs,
) -> PyResult<Native> {
    python.detach(|| {
        admit(items.len(), rows, cells.iter().filter(|&&cell| cell != 0).count())?;
        let (width, mut builder) = (items.len(), with_columns(items));
        let mut cells = cells.chunks(width.max(1));
        for _ in 0..rows {
            let ones =
                cells.next().unwrap_or_default().iter().enumerate().filter(|&(_, &cell)| cell != 0);
            builder.option(ones.map(|(column, _)| ItemId::new(column))).map_err(refused)?;
        }
        finish(builder, costs, row, true)
    })
}

/// Compressed rows: the number of ones in each, and their columns, as little-endian 32-bit numbers.
#[pyfunction]
pub fn from_sparse(
    python: Python<'_>,
    lengths: &[u8],
    columns: &[u8],
    items: Vec<(String, Bounds)>,
    costs: Costs,
) -> PyResult<Native> {
    fn numbers(bytes: &[u8]) -> impl Iterator<Item = usize> {
        bytes.as_chunks().0.iter().map(|&number| u32::from_le_bytes(number) as usize)
    }
    python.detach(|| {
        admit(items.len(), lengths.len() / 4, columns.len() / 4)?;
        let (mut builder, mut columns) = (with_columns(items), numbers(columns));
        for length in numbers(lengths) {
            builder.option(columns.by_ref().take(length).map(ItemId::new)).map_err(refused)?;
        }
        finish(builder, costs, row, true)
    })
}

/// The problem that [`Native::pack`] gave, with options forced and forbidden.
#[pyfunction]
pub fn unpack(matrix: &[u8], forced: Vec<usize>, forbidden: Vec<usize>) -> PyResult<Native> {
    Native::of(&packed::unpack(matrix).map_err(refused)?, &restriction(forced, forbidden))
}
