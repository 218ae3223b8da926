//! How to branch, in terms of the problem alone, so that it can be stored. It changes no answer.

use super::ItemId;

/// Branch on the item with the fewest children; ties go to the lowest number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Rule {
    /// Take the items in their order, apart from forced moves and dead ends.
    pub(crate) in_order: bool,
    /// Let every item with a multiplicity compete, at the price of a bit for each of its rows.
    pub(crate) counted_items: bool,
    /// Take all the forced rows of a node at once, where only their number is asked for.
    pub(crate) propagates: bool,
}

impl Rule {
    pub(crate) const IN_ORDER: Self =
        Self { in_order: true, counted_items: false, propagates: false };
}

/// What planning came to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Advice {
    pub(crate) rule: Rule,
    /// In the order in which ties are broken, each with its penalty.
    pub(crate) items: Vec<(ItemId, u8)>,
}
