//! The start of a problem that is derived from another.

use std::collections::BTreeSet;

use exact_cover::{BuildError, Cost, Entry, Problem, ProblemBuilder};

/// A builder with the items of `problem`, the names of its items and colours, and no options.
pub fn same_items(problem: &Problem) -> ProblemBuilder {
    let mut builder = Problem::builder();
    for item in problem.items() {
        let copy = match problem.bounds(item) {
            Some(bounds) => builder.primary_between(bounds),
            None => builder.secondary(),
        };
        if let Some(name) = problem.item_name(item) {
            builder.name_item(copy, name);
        }
    }
    let entries = problem.options().flat_map(|option| problem.entries(option));
    let mut colours = BTreeSet::new();
    colours.extend(entries.filter_map(|entry| entry.colour()));
    for colour in colours {
        if let Some(name) = problem.colour_name(colour) {
            builder.name_colour(colour, name);
        }
    }
    builder
}

/// Adds an option, with its cost if it has one. One that was emptied to rule it out costs 0.
///
/// # Errors
///
/// As for the builder's own calls.
pub fn add_option(
    builder: &mut ProblemBuilder,
    entries: impl IntoIterator<Item = impl Into<Entry>>,
    cost: Option<Cost>,
) -> Result<(), BuildError> {
    let mut entries = entries.into_iter().peekable();
    let cost = cost.map(|cost| if entries.peek().is_some() { cost } else { Cost::ZERO });
    let option = builder.option(entries)?;
    cost.map_or(Ok(()), |cost| builder.set_cost(option, cost))
}
