//! A problem compiled into lists of the places of planes.

use std::iter::repeat_n;

use crate::control::{Tuning, Work};
use crate::model::Problem;
use crate::util::Lists;

/// Where a plane begins in the words of a batch.
pub(super) type Place = u16;

pub(super) const PLANE_WORDS: usize = 4;
/// Of options and of items. A batch has a part of this size for each kind of plane.
const MOST: usize = 2048;
/// Each option has a plane for where it is live and one for where it is chosen.
pub(super) const CHOSEN: usize = (MOST + 24) * PLANE_WORDS;
pub(super) const ITEMS: usize = 2 * CHOSEN;
/// An option that is never live, and an item of which nothing holds.
const NO_OPTION: Place = (MOST * PLANE_WORDS) as Place;
const NO_ITEM: Place = ITEMS as Place + NO_OPTION;

/// Lists that are padded to one length, in blocks of `N`, so that their loops are regular.
pub(super) struct Padded<const N: usize> {
    places: Vec<Place>,
    blocks: usize,
}

impl<const N: usize> Padded<N> {
    fn new(lists: &Lists<Place>, padding: Place) -> Self {
        let blocks = lists.iter().map(<[_]>::len).max().unwrap_or(0).div_ceil(N).max(1);
        let mut places = Vec::with_capacity(lists.len() * blocks * N);
        for list in lists.iter() {
            places.extend_from_slice(list);
            places.extend(repeat_n(padding, blocks * N - list.len()));
        }
        Self { places, blocks }
    }

    #[inline(always)]
    pub(super) fn iter(&self) -> impl Iterator<Item = &[[Place; N]]> {
        self.places.as_chunks().0.chunks_exact(self.blocks)
    }
}

pub(super) struct Tables {
    /// The items of each option, and the options of each item.
    pub(super) options: Padded<4>,
    pub(super) columns: Padded<3>,
    /// Two lists for each pair of items with several options in common: the other options of each.
    pub(super) overlaps: Padded<3>,
    pub(super) root: Vec<u64>,
    /// For each option, the node in which only it is chosen.
    choices: Vec<u64>,
    pub(super) sweeps: usize,
    pub(super) round_work: Work,
}

impl Tables {
    /// `None` if the problem is too large, or has an item that is not covered exactly once.
    pub(super) fn new(problem: &Problem, tuning: &Tuning) -> Option<Self> {
        let (items, options) = (problem.items().len(), problem.options().len());
        let is_small = (1..=MOST).contains(&items) && (1..=MOST).contains(&options);
        if !is_small || problem.items().any(|item| problem.bounds(item) != Some(1..=1)) {
            return None;
        }
        let mut rows = Lists::with_capacity(options, 0);
        for option in problem.options() {
            rows.push(problem.entries(option).iter().map(|entry| entry.item().index() as u32));
        }
        let columns = rows.transposed(items);
        let padded =
            |lists: &Lists<u32>| lists.len() * lists.iter().map(<[_]>::len).max().unwrap_or(0);
        let entries = padded(&rows).max(padded(&columns));
        if entries > tuning.lanes_entries {
            return None;
        }

        let mut root = vec![0; options.div_ceil(64)];
        for (option, row) in rows.iter().enumerate() {
            root[option / 64] |= u64::from(!row.is_empty()) << (option % 64);
        }
        let mut choices = root.repeat(options);
        for (option, node) in choices.chunks_mut(root.len()).enumerate() {
            for &item in &rows[option] {
                for &rival in &columns[item as usize] {
                    node[rival as usize / 64] &= !(1 << (rival % 64));
                }
            }
            match rows[option].is_empty() {
                // It is in no solution, so nothing is left where it is forced.
                true => node.fill(0),
                false => node[option / 64] |= 1 << (option % 64),
            }
        }
        let overlaps = overlaps(&rows, &columns, tuning.overlaps_per_item * items);
        Some(Self {
            options: Padded::new(&places(&rows, ITEMS), NO_ITEM),
            columns: Padded::new(&places(&columns, 0), NO_OPTION),
            overlaps: Padded::new(&places(&overlaps, 0), NO_OPTION),
            root,
            choices,
            sweeps: tuning.lanes_sweeps,
            round_work: (8 * tuning.lanes_sweeps * entries) as Work,
        })
    }

    /// Those of a node.
    pub(super) fn words(&self) -> usize {
        self.root.len()
    }

    pub(super) fn column(&self, item: usize) -> impl DoubleEndedIterator<Item = usize> {
        let length = 3 * self.columns.blocks;
        let places = self.columns.places[item * length..][..length].iter();
        places.filter(|&&place| place != NO_OPTION).map(|&place| usize::from(place) / PLANE_WORDS)
    }

    /// Chooses an option in the last node of a stack.
    #[inline(always)]
    pub(super) fn choose(&self, stack: &mut [u64], option: usize) {
        let top = stack.len() - self.words();
        let choice = &self.choices[option * self.words()..][..self.words()];
        stack[top..].iter_mut().zip(choice).for_each(|(word, kept)| *word &= kept);
    }
}

fn places(lists: &Lists<u32>, first: usize) -> Lists<Place> {
    let mut places = Lists::with_capacity(lists.len(), lists.values().len());
    for list in lists.iter() {
        places.push(list.iter().map(|&plane| (first + plane as usize * PLANE_WORDS) as Place));
    }
    places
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
