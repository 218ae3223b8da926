//! A problem compiled into lists of the places of planes.

use std::iter::repeat_n;

use cover_util::Lists;

use crate::control::Work;
use crate::engines::bits::tuning::Tuning;
use crate::model::{OptionId, Problem};

/// Where a plane begins in the words of a batch.
pub(super) type Place = u16;

pub(super) const PLANE_WORDS: usize = 4;
/// Each option has a plane for where it is live, and beside it one for where it is chosen.
pub(super) const OPTION_WORDS: usize = 2 * PLANE_WORDS;
/// Of options and of items.
const MOST: usize = 2048;
/// An option that is never live.
const NO_OPTION: Place = (MOST * OPTION_WORDS) as Place;

/// Lists of options that are padded to one length, so that their loops are regular.
pub(super) struct Padded {
    places: Vec<Place>,
    pub(super) length: usize,
}

impl Padded {
    /// Short lists get a length for which the loops are unrolled.
    fn new(lists: &Lists<u32>) -> Self {
        let length = lists.iter().map(<[_]>::len).max().unwrap_or(0).max(1).next_multiple_of(3);
        let mut places = Vec::with_capacity(lists.len() * length);
        for list in lists.iter() {
            places.extend(list.iter().map(|&option| (option as usize * OPTION_WORDS) as Place));
            places.extend(repeat_n(NO_OPTION, length - list.len()));
        }
        Self { places, length }
    }

    /// `N` is their length, or 0 for any.
    #[inline(always)]
    pub(super) fn iter<const N: usize>(&self) -> impl Iterator<Item = &[Place]> {
        self.places.chunks_exact(if N == 0 { self.length } else { N })
    }
}

pub(super) struct Tables {
    /// The options of each item.
    pub(super) columns: Padded,
    /// Two lists for each pair of items with several options in common: the other options of each.
    pub(super) overlaps: Padded,
    pub(super) root: Vec<u64>,
    /// For each option, the node in which only it is chosen.
    choices: Vec<u64>,
    pub(super) passes: usize,
    pub(super) round_work: Work,
}

impl Tables {
    /// `None` if the problem is too large, or has an item that is not covered exactly once.
    pub(super) fn new(problem: &Problem, tuning: &Tuning) -> Option<Self> {
        let (items, options) = (problem.items().len(), problem.options().len());
        let is_small = (1..=MOST).contains(&items) && (1..=MOST).contains(&options);
        if !is_small
            || problem.has_weights()
            || problem.items().any(|item| problem.bounds(item) != Some(1..=1))
        {
            return None;
        }
        let mut rows = Lists::with_capacity(options, 0);
        for option in problem.options() {
            rows.push(problem.entries(option).iter().map(|entry| entry.item().index() as u32));
        }
        let columns = rows.transposed(items);
        let padded =
            |lists: &Lists<u32>| lists.len() * lists.iter().map(<[_]>::len).max().unwrap_or(0);
        let entries = padded(&columns);
        if entries > tuning.lanes_entries {
            return None;
        }

        let mut root = vec![0; options.div_ceil(64).next_multiple_of(4)];
        for (option, row) in rows.iter().enumerate() {
            root[option / 64] |= u64::from(!row.is_empty()) << (option % 64);
        }
        // For each item, the options without it.
        let mut others = root.repeat(items);
        for (column, node) in columns.iter().zip(others.chunks_mut(root.len())) {
            column.iter().for_each(|&option| node[option as usize / 64] &= !(1 << (option % 64)));
        }
        let mut choices = root.repeat(options);
        for (option, node) in choices.chunks_mut(root.len()).enumerate() {
            for &item in &rows[option] {
                let kept = &others[item as usize * root.len()..];
                node.iter_mut().zip(kept).for_each(|(word, kept)| *word &= kept);
            }
            match rows[option].is_empty() {
                // It is in no solution, so nothing is left where it is forced.
                true => node.fill(0),
                false => node[option / 64] |= 1 << (option % 64),
            }
        }
        let overlaps = overlaps(&rows, &columns, tuning.overlaps_per_item * items);
        Some(Self {
            columns: Padded::new(&columns),
            overlaps: Padded::new(&overlaps),
            root,
            choices,
            passes: tuning.lanes_passes,
            round_work: (8 * tuning.lanes_passes * entries) as Work,
        })
    }

    /// Those of a node, which are a whole number of vectors.
    pub(super) fn words(&self) -> usize {
        self.root.len()
    }

    pub(super) fn column(&self, item: usize) -> impl DoubleEndedIterator<Item = usize> {
        let length = self.columns.length;
        let places = self.columns.places[item * length..][..length].iter();
        places.filter(|&&place| place != NO_OPTION).map(|&place| usize::from(place) / OPTION_WORDS)
    }

    /// The node in which only this option is chosen.
    #[inline(always)]
    pub(super) fn choice(&self, option: usize) -> &[u64] {
        &self.choices[option * self.words()..][..self.words()]
    }

    /// Puts the node in which these options are chosen on a stack.
    #[inline(always)]
    pub(super) fn push_root(&self, options: &[OptionId], stack: &mut Vec<u64>) {
        for (part, root) in self.root.as_chunks::<4>().0.iter().enumerate() {
            let choose = |node: [u64; 4], option: &OptionId| {
                let choice = self.choice(option.index()).as_chunks::<4>().0[part];
                std::array::from_fn(|word| node[word] & choice[word])
            };
            stack.extend(options.iter().fold(*root, choose));
        }
    }
}

/// Those of up to `most` pairs of items.
fn overlaps(rows: &Lists<u32>, columns: &Lists<u32>, most: usize) -> Lists<u32> {
    let mut overlaps = Lists::with_capacity(0, 0);
    // By item: the last item that it was seen with, and how often.
    let mut shared = vec![(u32::MAX, 0); columns.len()];
    for (column, item) in columns.iter().zip(0..) {
        let others = column.iter().flat_map(|&option| &rows[option as usize]);
        for &other in others.filter(|&&other| other < item) {
            let seen = &mut shared[other as usize];
            *seen = (item, if seen.0 == item { seen.1 + 1 } else { 1 });
            if seen.1 == 2 && overlaps.len() < 2 * most {
                for (own, other) in [(item, other), (other, item)] {
                    let options = columns[own as usize].iter().copied();
                    overlaps
                        .push(options.filter(|&option| !rows[option as usize].contains(&other)));
                }
            }
        }
    }
    overlaps
}
