//! How to branch, in terms of the problem alone, so that it can be stored. It changes no answer.

use super::{ItemId, Numbers, write_pairs};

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

impl Advice {
    pub(crate) fn write(&self, to: &mut Vec<u32>) {
        let Rule { in_order, counted_items, propagates } = self.rule;
        to.extend([in_order, counted_items, propagates].map(u32::from));
        write_pairs(
            self.items.iter().map(|&(item, penalty)| (item.index() as u32, penalty.into())),
            to,
        );
    }

    pub(crate) fn read(from: &mut Numbers<'_>) -> Option<Self> {
        let mut flag = || Some(from.one()? != 0);
        let rule = Rule { in_order: flag()?, counted_items: flag()?, propagates: flag()? };
        let item = |(item, penalty): (u32, u32)| {
            Some((ItemId::new(item as usize), penalty.try_into().ok()?))
        };
        Some(Self { rule, items: from.pairs()?.map(item).collect::<Option<_>>()? })
    }
}
