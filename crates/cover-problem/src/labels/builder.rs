//! Numbers the caller's labels, and hands the numbers to the plain builder.

use std::collections::hash_map::Entry as Slot;
use std::hash::Hash;
use std::ops::RangeInclusive;

use foldhash::HashMap;

use super::{LabelError, Labelled};
use crate::{BuildError, Colour, Cost, ItemId, OptionId, Problem, ProblemBuilder};

/// Collects the items and options of a [`Labelled`] problem. Calls chain, and
/// [`build`](Self::build) reports the first fault.
///
/// Items and colours may be any `Hash + Eq`. Options may be anything, and may share a label.
///
/// ```
/// use exact_cover::{Labelled, Solver};
///
/// // Two or three of the guests come, and those who do agree on one day.
/// let mut builder = Labelled::coloured_builder();
/// builder.primary_between(["guests"], 2..=3).secondary(["day"]);
/// for (guest, day) in [("Ann", "Fri"), ("Bob", "Sat"), ("Cat", "Sat")] {
///     builder.coloured_option(guest, ["guests"], [("day", day)]);
/// }
/// let party = builder.build()?;
/// let solution = Solver::new(party.problem()).first()?.ok_or("no solution")?;
/// assert!(party.labels(&solution).eq(&["Bob", "Cat"]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct LabelledBuilder<I, O, C = ()> {
    builder: ProblemBuilder,
    items: HashMap<I, ItemId>,
    options: Vec<O>,
    colours: HashMap<C, Colour>,
    fault: Option<LabelError<I, O>>,
}

impl<I, O, C> LabelledBuilder<I, O, C> {
    pub(super) fn new() -> Self {
        Self {
            builder: Problem::builder(),
            items: HashMap::default(),
            options: Vec::new(),
            colours: HashMap::default(),
            fault: None,
        }
    }
}

impl<I: Hash + Eq, O, C: Hash + Eq> LabelledBuilder<I, O, C> {
    /// Adds items that are each covered exactly once.
    pub fn primary(&mut self, items: impl IntoIterator<Item = I>) -> &mut Self {
        self.primary_between(items, 1..=1)
    }

    /// Adds items that are each covered any number of times within `bounds`.
    pub fn primary_between(
        &mut self,
        items: impl IntoIterator<Item = I>,
        bounds: RangeInclusive<u32>,
    ) -> &mut Self {
        self.attempt(|this| {
            items.into_iter().try_for_each(|item| this.add_item(item, Some(&bounds)))
        })
    }

    /// Adds items that are each covered `least` times or more.
    pub fn primary_at_least(
        &mut self,
        items: impl IntoIterator<Item = I>,
        least: u32,
    ) -> &mut Self {
        self.primary_between(items, least..=Problem::UNBOUNDED)
    }

    /// Adds items that are each covered at most once, or by any number of options in one colour.
    pub fn secondary(&mut self, items: impl IntoIterator<Item = I>) -> &mut Self {
        self.attempt(|this| items.into_iter().try_for_each(|item| this.add_item(item, None)))
    }

    /// Adds an option that holds these items, all added before it.
    pub fn option(&mut self, label: O, items: impl IntoIterator<Item = I>) -> &mut Self {
        self.coloured_option(label, items, [])
    }

    /// Adds an option that holds `items` plainly, and further secondary items in a colour each.
    pub fn coloured_option(
        &mut self,
        label: O,
        items: impl IntoIterator<Item = I>,
        coloured: impl IntoIterator<Item = (I, C)>,
    ) -> &mut Self {
        self.weighted_option(label, items.into_iter().map(|item| (item, 1)), coloured)
    }

    /// The same, where each of `items` comes with how much of it the option takes.
    ///
    /// ```
    /// let mut builder = exact_cover::Labelled::builder();
    /// builder.primary(["sofa"]).primary_between(["van"], 0..=500);
    /// builder.weighted_option("by van", [("sofa", 1), ("van", 80)], []);
    /// assert!(builder.build()?.problem().has_weights());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn weighted_option(
        &mut self,
        label: O,
        items: impl IntoIterator<Item = (I, u32)>,
        coloured: impl IntoIterator<Item = (I, C)>,
    ) -> &mut Self {
        let plain = items.into_iter().map(|(item, weight)| (item, weight, None));
        let coloured = coloured.into_iter().map(|(item, colour)| (item, 1, Some(colour)));
        self.attempt(|this| this.add_option(label, plain.chain(coloured)))
    }

    /// Gives a cost to the option that was added last.
    ///
    /// ```
    /// use exact_cover::{Cost, Labelled, OptionId};
    ///
    /// let mut builder = Labelled::builder();
    /// builder.primary(["trip"]).option("train", ["trip"]).cost(40).option("walk", ["trip"]);
    /// assert_eq!(builder.build()?.problem().cost(OptionId::new(0)), Cost::from(40));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn cost(&mut self, cost: impl Into<Cost>) -> &mut Self {
        let last = OptionId::new(self.options.len().saturating_sub(1));
        self.attempt(|this| Ok(this.builder.set_cost(last, cost)?))
    }

    /// The finished problem.
    ///
    /// # Errors
    ///
    /// The first fault in any item or option.
    pub fn build(self) -> Result<Labelled<I, O>, LabelError<I, O>> {
        if let Some(fault) = self.fault {
            return Err(fault);
        }
        let mut items: Vec<_> = self.items.into_iter().collect();
        items.sort_unstable_by_key(|&(_, item)| item);
        let items = items.into_iter().map(|(label, _)| label).collect();
        let (item_index, option_index) = Default::default();
        let problem = self.builder.build()?;
        Ok(Labelled { problem, items, options: self.options, item_index, option_index })
    }

    fn attempt(
        &mut self,
        step: impl FnOnce(&mut Self) -> Result<(), LabelError<I, O>>,
    ) -> &mut Self {
        if self.fault.is_none() {
            self.fault = step(self).err();
        }
        self
    }

    fn add_item(
        &mut self,
        item: I,
        bounds: Option<&RangeInclusive<u32>>,
    ) -> Result<(), LabelError<I, O>> {
        if bounds.is_some_and(|bounds| bounds.start() > bounds.end()) {
            return Err(LabelError::ReversedBounds { item });
        }
        if self.items.len() == Problem::MAX_ITEMS {
            return Err(BuildError::TooLarge { what: "items", limit: Problem::MAX_ITEMS }.into());
        }
        match self.items.entry(item) {
            Slot::Occupied(slot) => {
                return Err(LabelError::AddedTwice { item: slot.remove_entry().0 });
            }
            Slot::Vacant(slot) => slot.insert(match bounds {
                Some(bounds) => self.builder.primary_between(bounds.clone()),
                None => self.builder.secondary(),
            }),
        };
        Ok(())
    }

    fn add_option(
        &mut self,
        option: O,
        labels: impl Iterator<Item = (I, u32, Option<C>)>,
    ) -> Result<(), LabelError<I, O>> {
        // The plain builder stops at the first bad entry, so the last label taken is to blame.
        let mut last = None;
        let mut is_known = true;
        let entries = labels.map_while(|(label, weight, colour)| {
            let item = self.items.get(&label).copied();
            (last, is_known) = (Some(label), item.is_some());
            let Some(colour) = colour else { return Some(item?.weighted(weight)) };
            let next = Colour::new(self.colours.len() as u32);
            Some(item?.coloured(*self.colours.entry(colour).or_insert(next)))
        });
        match (self.builder.option(entries), last) {
            (_, Some(item)) if !is_known => Err(LabelError::UnknownItem { option, item }),
            (Err(BuildError::RepeatedItem { .. }), Some(item)) => {
                Err(LabelError::RepeatedItem { option, item })
            }
            (Err(BuildError::ColouredPrimary { .. }), Some(item)) => {
                Err(LabelError::ColouredPrimary { option, item })
            }
            (Err(BuildError::BadWeight { .. }), Some(item)) => {
                Err(LabelError::BadWeight { option, item })
            }
            (Err(error), _) => Err(error.into()),
            (Ok(_), _) => {
                self.options.push(option);
                Ok(())
            }
        }
    }
}
