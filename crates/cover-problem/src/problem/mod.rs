//! A validated, immutable exact-cover problem.

mod builder;
mod check;
mod checker;
mod matrix;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

pub use builder::{BuildError, ProblemBuilder};
pub use check::SolutionError;
pub use checker::Checker;

use crate::{Colour, Cost, Entry, ItemId, OptionId};

/// Items, and options that cover them. Immutable, and cheap to clone.
///
/// A solution is a set of options that covers each primary item a number of times within its
/// bounds, and agrees on each secondary item: one option uses it, or all give it the same colour.
/// An option covers a primary item once, or as many times as its [weight](ItemId::weighted) says.
/// An option without a primary item is never chosen. The problem with no items has one solution,
/// the empty one.
///
/// ```
/// use exact_cover::{Problem, Solver};
///
/// let mut builder = Problem::builder();
/// let (a, b) = (builder.primary(), builder.primary());
/// builder.option([a])?;
/// builder.option([b])?;
/// builder.option([a, b])?;
/// assert_eq!(Solver::new(&builder.build()?).count()?, 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem(Arc<Parts>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Parts {
    /// The least and most uses of each primary item; `None` for a secondary one.
    bounds: Vec<Option<(u32, u32)>>,
    /// Where each option ends in `entries`.
    ends: Vec<u32>,
    entries: Vec<Entry>,
    has_weights: bool,
    /// By option, or empty if none was given one.
    costs: Vec<Cost>,
    item_names: Vec<Option<Box<str>>>,
    colour_names: BTreeMap<Colour, Box<str>>,
}

impl Problem {
    /// The most items a problem may have.
    pub const MAX_ITEMS: usize = 10_000_000;
    /// The most options a problem may have.
    pub const MAX_OPTIONS: usize = 50_000_000;
    /// The most entries that all options of a problem may have together.
    pub const MAX_ENTRIES: usize = 200_000_000;

    /// As an upper bound, this stands for none.
    pub const UNBOUNDED: u32 = u32::MAX;

    /// Starts a problem with no items and no options.
    pub fn builder() -> ProblemBuilder {
        ProblemBuilder::default()
    }

    /// All items, in order.
    pub fn items(&self) -> impl ExactSizeIterator<Item = ItemId> + Clone + use<> {
        (0..self.0.bounds.len()).map(ItemId::new)
    }

    /// All options, in order.
    pub fn options(&self) -> impl ExactSizeIterator<Item = OptionId> + Clone + use<> {
        (0..self.0.ends.len()).map(OptionId::new)
    }

    /// How often a primary item must be covered; `None` for any other item.
    #[inline]
    pub fn bounds(&self, item: ItemId) -> Option<RangeInclusive<u32>> {
        let (least, most) = (*self.0.bounds.get(item.index())?)?;
        Some(least..=most)
    }

    /// The entries of an option as they were given; none if there is no such option.
    #[inline]
    pub fn entries(&self, option: OptionId) -> &[Entry] {
        let Parts { ends, entries, .. } = &*self.0;
        let Some(&end) = ends.get(option.index()) else { return &[] };
        let start = option.index().checked_sub(1).map_or(0, |before| ends[before]);
        &entries[start as usize..end as usize]
    }

    /// Whether any entry has a weight above 1.
    pub fn has_weights(&self) -> bool {
        self.0.has_weights
    }

    /// Whether any option was given a cost, be it 0.
    pub fn has_costs(&self) -> bool {
        !self.0.costs.is_empty()
    }

    /// The cost of an option; 0 if it was given none.
    pub fn cost(&self, option: OptionId) -> Cost {
        self.0.costs.get(option.index()).copied().unwrap_or_default()
    }

    /// The total cost of some different options.
    pub fn total_cost(&self, options: &[OptionId]) -> Cost {
        let steps = options.iter().map(|&option| self.cost(option).steps());
        Cost::from_steps(steps.fold(0, i128::saturating_add))
    }

    /// The name that an item was given.
    pub fn item_name(&self, item: ItemId) -> Option<&str> {
        self.0.item_names.get(item.index())?.as_deref()
    }

    /// The name that a colour was given.
    pub fn colour_name(&self, colour: Colour) -> Option<&str> {
        self.0.colour_names.get(&colour).map(|name| &**name)
    }

    /// Whether the two differ in names and costs at most.
    pub fn has_matrix_of(&self, other: &Self) -> bool {
        let (a, b) = (&self.0, &other.0);
        Arc::ptr_eq(a, b) || (&a.bounds, &a.ends, &a.entries) == (&b.bounds, &b.ends, &b.entries)
    }

    /// The entries of all its options together.
    pub fn entry_count(&self) -> usize {
        self.0.entries.len()
    }

    /// Whether the option exists and has a primary item, without which it is never chosen.
    pub fn can_choose(&self, option: OptionId) -> bool {
        self.entries(option).iter().any(|entry| self.bounds(entry.item()).is_some())
    }
}
