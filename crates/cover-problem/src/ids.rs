//! The numbers by which items, options and colours are known.

use std::fmt;

macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(u32);

        impl $name {
            /// Its number, counted from 0.
            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    };
}

id! {
    /// An item: something to be covered. Items are numbered in the order they were added.
    ///
    /// ```
    /// use exact_cover::{ItemId, Problem};
    ///
    /// let mut builder = Problem::builder();
    /// assert_eq!(builder.primary(), ItemId::new(0));
    /// assert_eq!(builder.secondary().index(), 1);
    /// ```
    ItemId
}

id! {
    /// An option: a set of items, chosen or not. Options are numbered in the order they were added.
    ///
    /// ```
    /// use exact_cover::{OptionId, Problem};
    ///
    /// let mut builder = Problem::builder();
    /// let item = builder.primary();
    /// assert_eq!(builder.option([item])?, OptionId::new(0));
    /// # Ok::<(), exact_cover::BuildError>(())
    /// ```
    OptionId
}

id! {
    /// A colour. Options may share a secondary item when they give it the same one.
    ///
    /// ```
    /// use exact_cover::{Colour, Problem, Solver};
    ///
    /// let mut builder = Problem::builder();
    /// let (left, right, edge) = (builder.primary(), builder.primary(), builder.secondary());
    /// for colour in [Colour::new(0), Colour::new(1)] {
    ///     builder.option([left.into(), edge.coloured(colour)])?;
    ///     builder.option([right.into(), edge.coloured(colour)])?;
    /// }
    /// assert_eq!(Solver::new(&builder.build()?).count()?, 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    Colour
}

/// A number too large for any problem stays too large.
const fn saturated(index: usize) -> u32 {
    if index > u32::MAX as usize { u32::MAX } else { index as u32 }
}

impl ItemId {
    /// The item with this number. One that a problem lacks is refused where it is used.
    pub const fn new(index: usize) -> Self {
        Self(saturated(index))
    }
}

impl OptionId {
    /// The option with this number. One that a problem lacks is refused where it is used.
    pub const fn new(index: usize) -> Self {
        Self(saturated(index))
    }
}

impl Colour {
    /// The colour with this number. Any number will do; for wider keys use [`Labelled`](crate::Labelled).
    pub const fn new(number: u32) -> Self {
        Self(number)
    }

    /// Its number.
    pub const fn number(self) -> u32 {
        self.0
    }
}

/// One item of an option, with the colour or the weight that the option gives it.
///
/// ```
/// use exact_cover::{Colour, Entry, ItemId};
///
/// let item = ItemId::new(3);
/// assert_eq!(Entry::from(item).colour(), None);
/// assert_eq!(item.coloured(Colour::new(7)).colour(), Some(Colour::new(7)));
/// assert_eq!(item.weighted(1), Entry::from(item));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Entry {
    item: ItemId,
    mark: Mark,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Mark {
    Weight(u32),
    Colour(Colour),
}

impl Entry {
    /// The item.
    pub const fn item(self) -> ItemId {
        self.item
    }

    /// Its colour. Without one, the option uses the item alone.
    pub const fn colour(self) -> Option<Colour> {
        match self.mark {
            Mark::Colour(colour) => Some(colour),
            Mark::Weight(_) => None,
        }
    }

    /// How many times the option covers the item, which is 1 unless it was given a weight.
    pub const fn weight(self) -> u32 {
        match self.mark {
            Mark::Weight(weight) => weight,
            Mark::Colour(_) => 1,
        }
    }

    /// The same use of another item.
    pub const fn with_item(self, item: ItemId) -> Self {
        Self { item, ..self }
    }
}

impl From<ItemId> for Entry {
    fn from(item: ItemId) -> Self {
        item.weighted(1)
    }
}

impl ItemId {
    /// This item in a colour, as an entry of an option.
    pub const fn coloured(self, colour: Colour) -> Entry {
        Entry { item: self, mark: Mark::Colour(colour) }
    }

    /// So much of this primary item, as an entry of an option.
    ///
    /// ```
    /// use exact_cover::{Problem, Solver};
    ///
    /// let mut builder = Problem::builder();
    /// let van = builder.primary_between(9..=10);
    /// for load in [3, 4, 6, 7] {
    ///     builder.option([van.weighted(load)])?;
    /// }
    /// assert_eq!(Solver::new(&builder.build()?).count()?, 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub const fn weighted(self, weight: u32) -> Entry {
        Entry { item: self, mark: Mark::Weight(weight) }
    }
}
