//! A problem with its bounds loosened by *stand-ins*: options that only take up an item.

use std::ops::RangeInclusive;

use crate::control::Outcome;
use crate::engines::Query;
use crate::model::{Cost, Entry, ItemId, OptionId, Problem};

/// The problem's own options keep their numbers, and the stand-ins follow.
pub(in crate::questions) struct Derived {
    pub(in crate::questions) query: Query,
    own: usize,
    /// The item that each is for, and its weight.
    stand_ins: Vec<(ItemId, u32)>,
}

/// A few weights that add up to `total`, and of which some add up to any less.
fn weights(total: u32) -> impl Iterator<Item = u32> {
    let (mut left, mut next) = (total, 1_u32);
    std::iter::from_fn(move || {
        let weight = next.min(left);
        // Ones keep a problem free of weights, and so open to more engines.
        (left, next) = (left - weight, if total > 4 { next.saturating_mul(2) } else { 1 });
        (weight > 0).then_some(weight)
    })
}

impl Derived {
    /// Stand-ins make up for what items lack, up to `most` in all.
    pub(in crate::questions) fn with_short_items(
        query: &Query,
        most: Option<u32>,
    ) -> Outcome<Self> {
        let problem = &query.problem;
        let needs = problem.items().filter_map(|item| Some((item, *problem.bounds(item)?.start())));
        let stand_ins = needs.flat_map(|(item, need)| {
            weights(need.min(most.unwrap_or(need))).map(move |weight| (item, weight))
        });
        let total =
            most.filter(|&most| most > 0).map(|most| (ItemId::new(problem.items().len()), most));
        let bounds = problem
            .items()
            .map(|item| problem.bounds(item))
            .chain(total.map(|total| Some(0..=total.1)));
        let stand_in = |item: ItemId, weight| {
            [Some(item), total.map(|total| total.0)]
                .into_iter()
                .flatten()
                .map(|item| item.weighted(weight))
                .collect()
        };
        Self::new(query, bounds, |entry| [Some(entry), None], stand_ins.collect(), stand_in)
    }

    /// The upper bounds of some items are raised by so much each, and stand-ins fill what is not used of that.
    pub(in crate::questions) fn with_raised_bounds(
        query: &Query,
        raises: &[(ItemId, u32)],
    ) -> Outcome<Self> {
        let problem = &query.problem;
        // The upper bound moves to an item of its own, as stand-ins must not count towards the lower one.
        let ceiling = |item| {
            Some(ItemId::new(
                problem.items().len() + raises.binary_search_by_key(&item, |raise| raise.0).ok()?,
            ))
        };
        let floor = |item| {
            problem.bounds(item).map(|bounds| {
                if ceiling(item).is_some() { *bounds.start()..=Problem::UNBOUNDED } else { bounds }
            })
        };
        let ceilings = raises
            .iter()
            .map(|&(item, more)| problem.bounds(item).map(|bounds| 0..=bounds.end() + more));
        let stand_ins =
            raises.iter().flat_map(|&(item, more)| weights(more).map(move |weight| (item, weight)));
        let entries =
            |entry: Entry| [Some(entry), ceiling(entry.item()).map(|item| entry.with_item(item))];
        let stand_in =
            |item, weight| Vec::from_iter(ceiling(item).map(|item| item.weighted(weight)));
        Self::new(
            query,
            problem.items().map(floor).chain(ceilings),
            entries,
            stand_ins.collect(),
            stand_in,
        )
    }

    fn new(
        query: &Query,
        bounds: impl Iterator<Item = Option<RangeInclusive<u32>>>,
        entries: impl Fn(Entry) -> [Option<Entry>; 2],
        stand_ins: Vec<(ItemId, u32)>,
        stand_in: impl Fn(ItemId, u32) -> Vec<Entry>,
    ) -> Outcome<Self> {
        let (problem, mut builder) = (&query.problem, Problem::builder());
        let too_large =
            |error| query.monitor.decline(format!("the loosened problem is too large: {error}"));
        for bounds in bounds {
            match bounds {
                Some(bounds) => builder.primary_between(bounds),
                None => builder.secondary(),
            };
        }
        for option in problem.options() {
            query.monitor.step(option.index())?;
            builder
                .option(problem.entries(option).iter().flat_map(|&entry| entries(entry)).flatten())
                .map_err(too_large)?;
        }
        for &(item, weight) in &stand_ins {
            builder.option(stand_in(item, weight)).map_err(too_large)?;
        }
        let mut monitor = query.monitor.fork();
        monitor.is_inner = true;
        let query = Query::new(
            builder.build().map_err(too_large)?,
            query.base.clone(),
            query.settings.clone(),
            monitor,
        );
        Ok(Self { query, own: problem.options().len(), stand_ins })
    }

    /// The item and the weight of an option that is a stand-in.
    pub(in crate::questions) fn stand_in(&self, option: OptionId) -> Option<(ItemId, u32)> {
        Some(self.stand_ins[option.index().checked_sub(self.own)?])
    }

    /// That weight, or 0.
    pub(in crate::questions) fn weight(&self, option: OptionId) -> Cost {
        self.stand_in(option).map_or(0, |own| own.1).into()
    }

    /// The problem's own options among these.
    pub(in crate::questions) fn own(&self, options: &[OptionId]) -> Vec<OptionId> {
        options.iter().copied().filter(|option| option.index() < self.own).collect()
    }

    /// Some options, with the stand-ins for what they leave `missing`.
    pub(in crate::questions) fn filled(
        &self,
        options: &[OptionId],
        missing: &[(ItemId, u32)],
    ) -> Vec<OptionId> {
        let (mut filled, mut missing) = (options.to_vec(), missing.to_vec());
        let mut heaviest_first = Vec::from_iter(self.stand_ins.iter().enumerate());
        heaviest_first.sort_by_key(|(_, own)| std::cmp::Reverse(own.1));
        for (place, &(item, weight)) in heaviest_first {
            if let Ok(at) = missing.binary_search_by_key(&item, |own| own.0)
                && missing[at].1 >= weight
            {
                missing[at].1 -= weight;
                filled.push(OptionId::new(self.own + place));
            }
        }
        filled
    }
}
