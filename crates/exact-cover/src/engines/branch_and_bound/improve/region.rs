//! Which rows of a plan to set free: some that hang together, so that they can trade places.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use cover_util::{Lists, Random};

use crate::matrix::Matrix;

/// After so many steps that free nothing, a region goes on from somewhere else.
const MOST_IDLE_STEPS: usize = 24;

/// By item, the places of those of some rows that have it.
fn by_item<'a>(matrix: &Matrix, rows: impl Iterator<Item = &'a u32> + Clone) -> Lists<u32> {
    let cells = rows.zip(0..).flat_map(|(&row, place)| {
        matrix.rows[row as usize].iter().map(move |cell| (cell.item as usize, place))
    });
    Lists::grouped(matrix.items, cells)
}

/// Some rows of a plan, by their places in it.
pub(super) struct Region<'a> {
    matrix: &'a Matrix,
    plan: &'a [u32],
    /// Rows that might join the plan, and so tie together those that they would replace.
    links: &'a [u32],
    is_free: Vec<bool>,
    /// In the order in which they were freed, and how many there are to be.
    freed: Vec<u32>,
    size: usize,
    random: &'a mut Random,
}

impl<'a> Region<'a> {
    pub(super) fn new(
        matrix: &'a Matrix,
        plan: &'a [u32],
        links: &'a [u32],
        part: f64,
        random: &'a mut Random,
    ) -> Self {
        let size = ((part * plan.len() as f64).ceil() as usize).min(plan.len());
        Self {
            matrix,
            plan,
            links,
            is_free: vec![false; plan.len()],
            freed: Vec::new(),
            size,
            random,
        }
    }

    /// The rows of the plan that are not free.
    pub(super) fn kept(&self) -> impl Iterator<Item = u32> {
        self.plan.iter().zip(&self.is_free).filter(|(_, is_free)| !**is_free).map(|(&row, _)| row)
    }

    pub(super) fn freed(&self) -> impl Iterator<Item = u32> {
        self.freed.iter().map(|&place| self.plan[place as usize])
    }

    /// A place past the plan is that of a link, and frees nothing.
    fn free(&mut self, place: u32) {
        if self
            .is_free
            .get_mut(place as usize)
            .is_some_and(|is_free| !std::mem::replace(is_free, true))
        {
            self.freed.push(place);
        }
    }

    fn any_kept(&mut self) -> u32 {
        let (start, count) = (self.random.index(self.plan.len()), self.plan.len());
        (start..count).chain(0..start).find(|&place| !self.is_free[place]).unwrap_or(start) as u32
    }

    /// Makes way for one link after another, each of which shares an item with a free row.
    pub(super) fn along_links(mut self) -> Self {
        let matrix = self.matrix;
        let (holders, linked) =
            (by_item(matrix, self.plan.iter()), by_item(matrix, self.links.iter()));
        let mut idle = MOST_IDLE_STEPS;
        while self.freed.len() < self.size {
            if idle >= MOST_IDLE_STEPS {
                let place = self.any_kept();
                self.free(place);
                idle = 0;
            }
            let before = self.freed.len();
            let cells =
                &matrix.rows[self.plan[self.freed[self.random.index(before)] as usize] as usize];
            // An item that many rows have says little, so of two the smaller is followed.
            let drawn =
                [(); 2].map(|()| &linked[cells[self.random.index(cells.len())].item as usize]);
            let near =
                drawn.into_iter().filter(|near| !near.is_empty()).min_by_key(|near| near.len());
            let link = near.map(|near| self.links[near[self.random.index(near.len())] as usize]);
            for cell in link.iter().flat_map(|&link| &matrix.rows[link as usize]) {
                let holders = &holders[cell.item as usize];
                if !holders.is_empty() && 2 * holders.len() <= self.plan.len() {
                    let place = holders[self.random.index(holders.len())];
                    self.free(place);
                }
            }
            idle = if self.freed.len() > before { 0 } else { idle + 1 };
        }
        self
    }

    /// Spreads from row to row of the plan and the links, always over the item of lowest `rank`,
    /// which gets the item and how many were reached before it. It starts at `first`, or anywhere.
    pub(super) fn along_items(
        mut self,
        first: Option<usize>,
        rank: impl Fn(usize, usize) -> f64,
    ) -> Self {
        let (matrix, all) = (self.matrix, self.plan.len() + self.links.len());
        let holders = by_item(matrix, self.plan.iter().chain(self.links));
        let mut queue = BinaryHeap::from_iter(first.map(|place| Reverse((0, place as u32))));
        let (mut is_visited, mut is_reached, mut reached) =
            (vec![false; all], vec![false; matrix.items], 0);
        while self.freed.len() < self.size {
            let place = queue.pop().map_or_else(|| self.any_kept(), |next| next.0.1) as usize;
            if std::mem::replace(&mut is_visited[place], true) {
                continue;
            }
            self.free(place as u32);
            let row = self.plan.get(place).unwrap_or_else(|| &self.links[place - self.plan.len()]);
            for item in matrix.rows[*row as usize].iter().map(|cell| cell.item as usize) {
                if !std::mem::replace(&mut is_reached[item], true) && 2 * holders[item].len() <= all
                {
                    reached += 1;
                    let rank =
                        (rank(item, reached) * (1.0 + 0.3 * self.random.fraction())).to_bits();
                    let shuffle = self.random.word() as u32;
                    let order = |place: u32| {
                        rank >> 16 << 16 | cover_util::mix((place ^ shuffle).into()) >> 48
                    };
                    queue.extend(holders[item].iter().map(|&place| Reverse((order(place), place))));
                }
            }
        }
        self
    }
}
