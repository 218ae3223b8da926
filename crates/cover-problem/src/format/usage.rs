//! The options of each item, for the formats that state a problem item by item.

use cover_util::Lists;

use crate::{Colour, ItemId, OptionId, Problem};

pub(super) struct Usage(Lists<(Option<Colour>, u32)>);

impl Usage {
    pub(super) fn new(problem: &Problem) -> Self {
        let uses = problem.options().flat_map(|option| {
            let entries = problem.entries(option).iter();
            entries
                .map(move |entry| (entry.item().index(), (entry.colour(), option.index() as u32)))
        });
        Self(Lists::grouped(problem.items().len(), uses))
    }

    /// The options that hold the item without a colour.
    pub(super) fn plain(&self, item: ItemId) -> impl Iterator<Item = OptionId> {
        let uses = self.0[item.index()].iter().filter(|(colour, _)| colour.is_none());
        uses.map(|&(_, option)| OptionId::new(option as usize))
    }

    /// The options of each colour of the item.
    pub(super) fn by_colour(&self, item: ItemId) -> Vec<Vec<OptionId>> {
        let mut uses = self.0[item.index()].to_vec();
        uses.retain(|(colour, _)| colour.is_some());
        uses.sort_unstable();
        let options =
            |uses: &[(_, u32)]| uses.iter().map(|u| OptionId::new(u.1 as usize)).collect();
        uses.chunk_by(|a, b| a.0 == b.0).map(options).collect()
    }
}
