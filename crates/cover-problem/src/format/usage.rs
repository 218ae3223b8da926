//! The options of each item, for the formats that state a problem item by item.

use crate::{Colour, ItemId, OptionId, Problem};

pub(super) struct Usage {
    /// Where the uses of each item start.
    starts: Vec<usize>,
    uses: Vec<(Option<Colour>, OptionId)>,
}

impl Usage {
    pub(super) fn new(problem: &Problem) -> Self {
        let entries = || {
            let of = |option| problem.entries(option).iter().map(move |&entry| (option, entry));
            problem.options().flat_map(of)
        };
        let mut starts = vec![0; problem.items().len() + 2];
        entries().for_each(|(_, entry)| starts[entry.item().index() + 2] += 1);
        (2..starts.len()).for_each(|item| starts[item] += starts[item - 1]);
        let mut uses = vec![(None, OptionId::new(0)); problem.entry_count()];
        for (option, entry) in entries() {
            let next = &mut starts[entry.item().index() + 1];
            uses[*next] = (entry.colour(), option);
            *next += 1;
        }
        Self { starts, uses }
    }

    fn of(&self, item: ItemId) -> &[(Option<Colour>, OptionId)] {
        &self.uses[self.starts[item.index()]..self.starts[item.index() + 1]]
    }

    /// The options that hold the item without a colour.
    pub(super) fn plain(&self, item: ItemId) -> impl Iterator<Item = OptionId> {
        self.of(item).iter().filter(|(colour, _)| colour.is_none()).map(|&(_, option)| option)
    }

    /// The options of each colour of the item.
    pub(super) fn by_colour(&self, item: ItemId) -> Vec<Vec<OptionId>> {
        let mut uses = self.of(item).to_vec();
        uses.retain(|(colour, _)| colour.is_some());
        uses.sort_unstable();
        let options = |uses: &[(_, OptionId)]| uses.iter().map(|&(_, option)| option).collect();
        uses.chunk_by(|a, b| a.0 == b.0).map(options).collect()
    }
}
