//! The options of each item, for the formats that state a problem item by item.

use cover_util::Lists;

use crate::{Colour, ItemId, OptionId, Problem};

pub(super) struct Usage(Lists<Use>);

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Use {
    colour: Option<Colour>,
    option: u32,
    weight: u32,
}

impl Use {
    fn option(&self) -> OptionId {
        OptionId::new(self.option as usize)
    }
}

impl Usage {
    pub(super) fn new(problem: &Problem) -> Self {
        let uses = problem.options().zip(0..).flat_map(|(id, option)| {
            problem.entries(id).iter().map(move |entry| {
                (
                    entry.item().index(),
                    Use { colour: entry.colour(), option, weight: entry.weight() },
                )
            })
        });
        Self(Lists::grouped(problem.items().len(), uses))
    }

    /// The options that hold the item without a colour, each with its weight.
    pub(super) fn plain(&self, item: ItemId) -> impl Iterator<Item = (OptionId, u32)> {
        let uses = self.0[item.index()].iter().filter(|own| own.colour.is_none());
        uses.map(|own| (own.option(), own.weight))
    }

    /// The options of each colour of the item.
    pub(super) fn by_colour(&self, item: ItemId) -> Vec<Vec<OptionId>> {
        let mut uses = self.0[item.index()].to_vec();
        uses.retain(|own| own.colour.is_some());
        uses.sort_unstable();
        let options = |uses: &[Use]| uses.iter().map(Use::option).collect();
        uses.chunk_by(|a, b| a.colour == b.colour).map(options).collect()
    }
}
