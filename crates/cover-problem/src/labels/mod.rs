//! Problems whose items and options go by the caller's own labels.

mod builder;
mod error;
mod index;

use std::borrow::Borrow;
use std::hash::Hash;

pub use builder::LabelledBuilder;
pub use error::LabelError;
use index::Index;

use crate::{ItemId, OptionId, Problem};

/// A [`Problem`] with a label of type `I` on each item, and one of type `O` on each option.
///
/// ```
/// use exact_cover::{Labelled, Solver};
///
/// let mut builder = Labelled::builder();
/// builder.primary(1..=3).option("low", [1, 2]).option("high", [2, 3]).option("top", [3]);
/// let cover = builder.build()?;
/// let solution = Solver::new(cover.problem()).first()?.ok_or("no solution")?;
/// assert!(cover.labels(&solution).eq(&["low", "top"]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Labelled<I, O> {
    problem: Problem,
    items: Vec<I>,
    options: Vec<O>,
    item_index: Index,
    option_index: Index,
}

impl<I, O> Labelled<I, O> {
    /// Starts a problem without colours.
    pub fn builder() -> LabelledBuilder<I, O> {
        LabelledBuilder::new()
    }

    /// Starts a problem whose colours are labels of type `C`.
    pub fn coloured_builder<C>() -> LabelledBuilder<I, O, C> {
        LabelledBuilder::new()
    }

    /// The problem, with items and options numbered in the order they were added.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// The labels of a solution's options. An option that the problem lacks is skipped.
    pub fn labels<'a>(&'a self, solution: &[OptionId]) -> impl Iterator<Item = &'a O> {
        solution.iter().filter_map(|&option| self.option_label(option))
    }

    /// The label of an option.
    pub fn option_label(&self, option: OptionId) -> Option<&O> {
        self.options.get(option.index())
    }

    /// The label of an item.
    pub fn item_label(&self, item: ItemId) -> Option<&I> {
        self.items.get(item.index())
    }

    /// The item with this label.
    pub fn item_id<Q: Hash + Eq + ?Sized>(&self, label: &Q) -> Option<ItemId>
    where
        I: Hash + Borrow<Q>,
    {
        self.item_index.position(&self.items, label).map(ItemId::new)
    }

    /// The first option with this label. [`Self::options_where`] finds all that share it.
    ///
    /// ```
    /// let mut builder = exact_cover::Labelled::builder();
    /// builder.primary(1..=2).option("low", [1]).option("high", [2]);
    /// let cover = builder.build()?;
    /// assert_eq!(cover.option_id(&"high"), Some(exact_cover::OptionId::new(1)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn option_id<Q: Hash + Eq + ?Sized>(&self, label: &Q) -> Option<OptionId>
    where
        O: Hash + Borrow<Q>,
    {
        self.option_index.position(&self.options, label).map(OptionId::new)
    }

    /// The options whose labels pass a test, say to force or forbid them.
    pub fn options_where(&self, test: impl FnMut(&O) -> bool) -> impl Iterator<Item = OptionId> {
        positions(&self.options, test).map(OptionId::new)
    }

    /// The items whose labels pass a test, say to branch on them first.
    pub fn items_where(&self, test: impl FnMut(&I) -> bool) -> impl Iterator<Item = ItemId> {
        positions(&self.items, test).map(ItemId::new)
    }
}

fn positions<T>(labels: &[T], mut test: impl FnMut(&T) -> bool) -> impl Iterator<Item = usize> {
    (0..labels.len()).filter(move |&index| test(&labels[index]))
}
