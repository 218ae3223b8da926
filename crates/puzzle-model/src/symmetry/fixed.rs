//! The problem whose solutions are those that one motion leaves unchanged.
//!
//! Such a solution takes each orbit of options whole or not at all, so orbits become the options.
//! An orbit may use an item several times (four copies of a piece, say), which no option can
//! state: the item is replaced by one for each such *weight*, and unary counters bound their sum.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use exact_cover::{BuildError, Colour, Entry, ItemId, OptionId, Problem, ProblemBuilder};

use crate::{add_option, same_items};

/// The entries of an orbit, each with its weight.
type Orbit = Vec<(Entry, u32)>;

/// The problem with only these options, and the same items, names and costs.
pub(super) fn restricted(problem: &Problem, options: &[OptionId]) -> Result<Problem, BuildError> {
    if options.len() == problem.options().len() {
        return Ok(problem.clone());
    }
    let mut builder = same_items(problem);
    for &option in options {
        let cost = problem.has_costs().then(|| problem.cost(option));
        add_option(&mut builder, problem.entries(option).iter().copied(), cost)?;
    }
    builder.build()
}

/// `None` if it is plain that no solution of allowed options is left unchanged.
pub(super) fn unchanged_by(
    problem: &Problem,
    motion: &[OptionId],
    allowed: &[bool],
) -> Result<Option<Problem>, BuildError> {
    let orbits: Vec<Orbit> =
        problem.options().filter_map(|first| orbit(problem, motion, allowed, first)).collect();
    let mut supplies = vec![BTreeMap::new(); problem.items().len()];
    for &(entry, weight) in orbits.iter().flatten() {
        *supplies[entry.item().index()].entry(weight).or_insert(0) += 1;
    }
    let mut builder = Problem::builder();
    let mut replacements: Vec<Vec<(u32, ItemId)>> = Vec::new();
    for (item, supply) in problem.items().zip(&supplies) {
        replacements.push(match problem.bounds(item) {
            None => vec![(1, builder.secondary())],
            Some(bounds) => match weighted_item(&mut builder, bounds, supply)? {
                Some(items) => items,
                None => return Ok(None),
            },
        });
    }
    for orbit in orbits {
        builder.option(orbit.into_iter().filter_map(|(entry, weight)| {
            let &(_, item) =
                replacements[entry.item().index()].iter().find(|(w, _)| *w == weight)?;
            Some(entry.colour().map_or(item.into(), |colour| item.coloured(colour)))
        }))?;
    }
    builder.build().map(Some)
}

/// The orbit of which `first` is the first option, if its options can be chosen together.
fn orbit(
    problem: &Problem,
    motion: &[OptionId],
    allowed: &[bool],
    first: OptionId,
) -> Option<Orbit> {
    let mut entries = Vec::new();
    let next = |option: &OptionId| Some(motion[option.index()]).filter(|&image| image != first);
    for option in std::iter::successors(Some(first), next) {
        if option < first || !allowed[option.index()] {
            return None;
        }
        entries.extend_from_slice(problem.entries(option));
    }
    entries.sort_unstable();
    let merge = |uses: &[Entry]| {
        let (entry, weight) =
            (uses[0], uses.iter().map(|entry| entry.weight()).fold(0, u32::saturating_add));
        let agree = || entry.colour().is_some() && uses.iter().all(|&other| other == entry);
        match problem.bounds(entry.item()) {
            Some(bounds) => (weight <= *bounds.end()).then_some((entry, weight)),
            None => (weight == 1 || agree()).then_some((entry, 1)),
        }
    };
    entries.chunk_by(|a, b| a.item() == b.item()).map(merge).collect()
}

/// An item for each weight, given how many orbits have it. `None` if the bounds cannot be met.
fn weighted_item(
    builder: &mut ProblemBuilder,
    bounds: RangeInclusive<u32>,
    supply: &BTreeMap<u32, u32>,
) -> Result<Option<Vec<(u32, ItemId)>>, BuildError> {
    let (least, most) = (*bounds.start(), *bounds.end());
    Ok(match supply.first_key_value() {
        None => (least == 0).then(Vec::new),
        Some((&weight, _)) if supply.len() == 1 => {
            let uses = least.div_ceil(weight)..=most / weight;
            (!uses.is_empty()).then(|| vec![(weight, builder.primary_between(uses))])
        }
        Some(_) => Some(weighted_sum(builder, bounds, supply)?),
    })
}

/// Ties the items of several weights together, without changing the number of solutions.
///
/// The item of a weight is covered a fixed number of times: by orbits, and by padding for the
/// rest. A unary counter shows how many were orbits, and one last option reads all the counters.
fn weighted_sum(
    builder: &mut ProblemBuilder,
    bounds: RangeInclusive<u32>,
    supply: &BTreeMap<u32, u32>,
) -> Result<Vec<(u32, ItemId)>, BuildError> {
    const ON: Colour = Colour::new(1);
    const OFF: Colour = Colour::new(0);
    let total = builder.primary();
    let mut items = Vec::new();
    let mut sums: Vec<(u32, Vec<Entry>)> = vec![(0, vec![total.into()])];
    for (&weight, &orbits) in supply {
        let capacity = orbits.min(bounds.end() / weight);
        let item = builder.primary_between(capacity..=capacity);
        items.push((weight, item));
        // Bit `k` is on when more than `k` orbits are chosen.
        let bits: Vec<ItemId> = (0..capacity).map(|_| builder.secondary()).collect();
        let on_below = |k: usize| k.checked_sub(1).map(|below| bits[below].coloured(ON));
        for (k, bit) in bits.iter().enumerate() {
            let choice = builder.primary();
            builder.option([choice.into(), bit.coloured(ON)].into_iter().chain(on_below(k)))?;
            builder.option([choice.into(), bit.coloured(OFF), item.into()])?;
        }
        let mut longer = Vec::new();
        for (sum, entries) in sums {
            for chosen in 0..=capacity.min((bounds.end() - sum) / weight) {
                let off = bits.get(chosen as usize).map(|bit| bit.coloured(OFF));
                let counter = on_below(chosen as usize).into_iter().chain(off);
                longer.push((
                    sum + chosen * weight,
                    entries.iter().copied().chain(counter).collect(),
                ));
            }
        }
        sums = longer;
    }
    for (_, entries) in sums.into_iter().filter(|(sum, _)| bounds.contains(sum)) {
        builder.option(entries)?;
    }
    Ok(items)
}
