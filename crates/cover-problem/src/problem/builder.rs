//! Builds a problem from indices, refusing whatever has no clear meaning.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::{Parts, Problem};
use crate::{Colour, Cost, Entry, ItemId, OptionId};

/// Why a problem could not be built.
///
/// ```
/// use exact_cover::{BuildError, Problem};
///
/// let mut builder = Problem::builder();
/// let item = builder.primary();
/// assert!(matches!(builder.option([item, item]), Err(BuildError::RepeatedItem { .. })));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BuildError {
    /// An option holds an item that the problem does not have.
    #[error("option {option} holds item {item}, which was never added")]
    #[non_exhaustive]
    UnknownItem {
        /// The number that the option would have had.
        option: OptionId,
        /// The item.
        item: ItemId,
    },
    /// An option holds an item twice.
    #[error("option {option} holds item {item} twice")]
    #[non_exhaustive]
    RepeatedItem {
        /// The number that the option would have had.
        option: OptionId,
        /// The item.
        item: ItemId,
    },
    /// An option gives a colour to a primary item.
    #[error("option {option} colours the primary item {item}; only secondary items take colours")]
    #[non_exhaustive]
    ColouredPrimary {
        /// The number that the option would have had.
        option: OptionId,
        /// The item.
        item: ItemId,
    },
    /// An option gives a weight of 0, or a weight to a secondary item.
    #[error("option {option} gives item {item} a weight; only primary items take one, from 1 up")]
    #[non_exhaustive]
    BadWeight {
        /// The number that the option would have had.
        option: OptionId,
        /// The item.
        item: ItemId,
    },
    /// An item's lower bound is above its upper bound.
    #[error("the lower bound of item {item} is above its upper bound")]
    #[non_exhaustive]
    ReversedBounds {
        /// The item.
        item: ItemId,
    },
    /// A row of a matrix is too short or too long.
    #[error("row {option} has length {length}; expected {columns}")]
    #[non_exhaustive]
    RowLength {
        /// The row.
        option: OptionId,
        /// Its length.
        length: usize,
        /// The number of columns.
        columns: usize,
    },
    /// A cost is given to an option that was not added.
    #[error("option {option} is given a cost, but was never added")]
    #[non_exhaustive]
    UnknownOption {
        /// The option.
        option: OptionId,
    },
    /// An option that can never be chosen is given a negative cost, so the cheapest solution would
    /// not be what it seems.
    #[error(
        "option {option} has a negative cost but no primary item, so it could never be chosen; give it an item of its own with the bounds 0 to 1"
    )]
    #[non_exhaustive]
    NegativeCostWithoutPrimary {
        /// The option.
        option: OptionId,
    },
    /// The magnitudes of the costs add up to 10<sup>19</sup> or more, so a total could overflow.
    #[error("with option {option}, the magnitudes of all costs add up to 10^19 or more")]
    #[non_exhaustive]
    CostOverflow {
        /// The option whose cost was one too many.
        option: OptionId,
    },
    /// The process cannot have the memory for its entries.
    #[error("there is no memory for so many entries")]
    OutOfMemory,
    /// The problem is past one of the limits that [`Problem`] states.
    #[error("more than {limit} {what}")]
    #[non_exhaustive]
    TooLarge {
        /// `"items"`, `"options"` or `"entries"`.
        what: &'static str,
        /// The most that are allowed.
        limit: usize,
    },
}

/// Collects the items and options of a [`Problem`].
///
/// ```
/// use exact_cover::{Problem, Solver};
///
/// let mut builder = Problem::builder();
/// let shift = builder.primary_between(1..=2);
/// for _nurse in 0..3 {
///     builder.option([shift])?;
/// }
/// assert_eq!(Solver::new(&builder.build()?).count()?, 6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct ProblemBuilder {
    parts: Parts,
    /// Marks the items of the option being added.
    held: Vec<bool>,
    /// The sum of the magnitudes of all costs, in their steps.
    magnitudes: i128,
    /// The first fault in an item, which `build` reports.
    fault: Option<BuildError>,
}

impl ProblemBuilder {
    /// Adds an item that is covered exactly once.
    pub fn primary(&mut self) -> ItemId {
        self.primary_between(1..=1)
    }

    /// Adds an item that is covered any number of times within `bounds`.
    pub fn primary_between(&mut self, bounds: RangeInclusive<u32>) -> ItemId {
        let item = self.item(Some((*bounds.start(), *bounds.end())));
        if bounds.start() > bounds.end() {
            self.fault.get_or_insert(BuildError::ReversedBounds { item });
        }
        item
    }

    /// Adds an item that is covered `least` times or more.
    pub fn primary_at_least(&mut self, least: u32) -> ItemId {
        self.primary_between(least..=Problem::UNBOUNDED)
    }

    /// Adds an item that is covered at most once, or by any number of options in one colour.
    pub fn secondary(&mut self) -> ItemId {
        self.item(None)
    }

    fn item(&mut self, bounds: Option<(u32, u32)>) -> ItemId {
        let item = ItemId::new(self.held.len());
        if item.index() == Problem::MAX_ITEMS {
            let limit = Problem::MAX_ITEMS;
            self.fault.get_or_insert(BuildError::TooLarge { what: "items", limit });
        } else {
            self.parts.bounds.push(bounds);
            self.held.push(false);
        }
        item
    }

    /// Names an item, for messages and DLX text. An unknown item is ignored.
    pub fn name_item(&mut self, item: ItemId, name: impl Into<String>) {
        let names = &mut self.parts.item_names;
        if item.index() < self.held.len() {
            names.resize(names.len().max(item.index() + 1), None);
            names[item.index()] = Some(name.into().into());
        }
    }

    /// Names a colour, for messages and DLX text.
    pub fn name_colour(&mut self, colour: Colour, name: impl Into<String>) {
        self.parts.colour_names.insert(colour, name.into().into());
    }

    /// Adds an option, given as [`ItemId`]s or as [`Entry`]s.
    ///
    /// # Errors
    ///
    /// An unknown or repeated item, a colour on a primary item, a weight that is 0 or on a secondary
    /// item, or a problem past its limits. The builder is then as it was before the call.
    pub fn option(
        &mut self,
        entries: impl IntoIterator<Item = impl Into<Entry>>,
    ) -> Result<OptionId, BuildError> {
        let option = OptionId::new(self.parts.ends.len());
        if option.index() == Problem::MAX_OPTIONS {
            return Err(BuildError::TooLarge { what: "options", limit: Problem::MAX_OPTIONS });
        }
        let start = self.parts.entries.len();
        let added = entries.into_iter().try_for_each(|entry| self.entry(option, entry.into()));
        for entry in &self.parts.entries[start..] {
            self.held[entry.item().index()] = false;
        }
        match added {
            Ok(()) => self.parts.ends.push(self.parts.entries.len() as u32),
            Err(_) => self.parts.entries.truncate(start),
        }
        added.map(|()| option)
    }

    /// Gives an option a cost, in place of any that it had. Options without one cost 0.
    ///
    /// ```
    /// use exact_cover::{Cost, Problem};
    ///
    /// let mut builder = Problem::builder();
    /// let flight = builder.primary();
    /// let crew = builder.option([flight])?;
    /// builder.set_cost(crew, "12.50".parse::<Cost>()?)?;
    /// assert_eq!(builder.build()?.cost(crew).to_string(), "12.5");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// An unknown option, a negative cost on one with no primary item, or costs that could overflow.
    /// The builder is then as it was before the call.
    pub fn set_cost(&mut self, option: OptionId, cost: impl Into<Cost>) -> Result<(), BuildError> {
        let (cost, Parts { costs, ends, entries, bounds, .. }) = (cost.into(), &mut self.parts);
        let Some(&end) = ends.get(option.index()) else {
            return Err(BuildError::UnknownOption { option });
        };
        let start = option.index().checked_sub(1).map_or(0, |before| ends[before]);
        let is_primary = |entry: &Entry| bounds[entry.item().index()].is_some();
        if cost < Cost::ZERO && !entries[start as usize..end as usize].iter().any(is_primary) {
            return Err(BuildError::NegativeCostWithoutPrimary { option });
        }
        let before = costs.get(option.index()).map_or(0, |cost| cost.steps().abs());
        let magnitudes = self.magnitudes - before + cost.steps().abs();
        if magnitudes >= Cost::LIMIT {
            return Err(BuildError::CostOverflow { option });
        }
        costs.resize(costs.len().max(option.index() + 1), Cost::ZERO);
        (costs[option.index()], self.magnitudes) = (cost, magnitudes);
        Ok(())
    }

    #[inline]
    fn entry(&mut self, option: OptionId, entry: Entry) -> Result<(), BuildError> {
        let item = entry.item();
        let Some(held) = self.held.get_mut(item.index()) else {
            return Err(self.fault.clone().unwrap_or(BuildError::UnknownItem { option, item }));
        };
        if *held {
            return Err(BuildError::RepeatedItem { option, item });
        }
        if entry.colour().is_some() && self.parts.bounds[item.index()].is_some() {
            return Err(BuildError::ColouredPrimary { option, item });
        }
        if entry.weight() == 0 || entry.weight() > 1 && self.parts.bounds[item.index()].is_none() {
            return Err(BuildError::BadWeight { option, item });
        }
        if self.parts.entries.len() == Problem::MAX_ENTRIES {
            return Err(BuildError::TooLarge { what: "entries", limit: Problem::MAX_ENTRIES });
        }
        self.parts.entries.try_reserve(1).map_err(|_| BuildError::OutOfMemory)?;
        *held = true;
        self.parts.entries.push(entry);
        Ok(())
    }

    /// The finished problem.
    ///
    /// # Errors
    ///
    /// An item with reversed bounds, or too many items.
    pub fn build(mut self) -> Result<Problem, BuildError> {
        if !self.parts.costs.is_empty() {
            self.parts.costs.resize(self.parts.ends.len(), Cost::ZERO);
        }
        self.parts.has_weights = self.parts.entries.iter().any(|entry| entry.weight() > 1);
        self.fault.map_or_else(|| Ok(Problem(Arc::new(self.parts))), Err)
    }
}
