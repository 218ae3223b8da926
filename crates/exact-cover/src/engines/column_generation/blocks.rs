//! Finds *blocks* of rows that only a few items, the *links*, tie together: nurses, and the shifts to cover.
//!
//! Small clusters of rows join the neighbour with which they share the most, round after round. After
//! each round, the items that are still in several clusters are tried as the links.

use cover_util::Lists;
use disjoint::DisjointSet;

use super::spans::Spans;
use super::tuning::Tuning;
use crate::control::{Monitor, Outcome, Work};
use crate::matrix::{Cell, Matrix};

pub(super) struct Blocks {
    /// By block, ascending.
    pub(super) rows: Lists<u32>,
    /// The rows that have only links, as one that pays for a gap does. They are in no block.
    pub(super) loose: Vec<u32>,
    /// These have no colours.
    pub(super) links: Vec<usize>,
}

impl Blocks {
    pub(super) fn of(
        matrix: &Matrix,
        tuning: &Tuning,
        work: &mut Work,
        monitor: &Monitor,
    ) -> Outcome<Option<Self>> {
        let (columns, mut clusters) = (matrix.columns(), DisjointSet::with_len(matrix.rows.len()));
        for &item in &matrix.colour_items()[1..] {
            join_all(&mut clusters, &columns[item as usize]);
        }
        let most_links =
            tuning.most_links.min((matrix.items as f64 * tuning.linking_part) as usize);
        let most_rows =
            tuning.most_block_rows.min((matrix.rows.len() as f64 * tuning.largest_block) as usize);
        let (mut best, mut before) = (None::<Self>, usize::MAX);
        loop {
            monitor.poll()?;
            *work += 60 * matrix.entries() as Work;
            let members = members(&clusters);
            if std::mem::replace(&mut before, members.len()) == members.len() {
                return Ok(best);
            }
            let items = |&row: &u32| matrix.rows[row as usize].iter().map(|cell| cell.item);
            let spans =
                Spans::new(members.iter().map(|rows| rows.iter().flat_map(items)), matrix.items);
            let links =
                Vec::from_iter((0..matrix.items).filter(|&item| spans.clusters[item].len() > 1));
            if links.len() <= most_links {
                let blocks = Self::between(links, matrix, &columns);
                // With one item to a block, the bound would be that of the linear relaxation.
                if (1..=most_rows).contains(&blocks.largest())
                    && matrix.items - blocks.links.len() >= tuning.block_items * blocks.rows.len()
                    && best.as_ref().is_none_or(|best| blocks.burden() < best.burden())
                {
                    best = Some(blocks);
                }
            }
            let neighbours = spans.neighbours(|cluster| members[cluster].len(), work, monitor)?;
            for (rows, (_, other)) in members.iter().zip(neighbours) {
                if rows.len().saturating_mul(members.len()) <= matrix.rows.len() {
                    clusters.join(rows[0] as usize, members[other][0] as usize);
                }
            }
        }
    }

    /// What hangs together without the links.
    fn between(links: Vec<usize>, matrix: &Matrix, columns: &Lists<u32>) -> Self {
        let mut blocks = DisjointSet::with_len(matrix.rows.len());
        for item in (0..matrix.items).filter(|item| links.binary_search(item).is_err()) {
            join_all(&mut blocks, &columns[item]);
        }
        let is_link = |cell: &Cell| links.binary_search(&(cell.item as usize)).is_ok();
        let (mut rows, mut loose) = (Lists::with_capacity(0, 0), Vec::new());
        for own in members(&blocks).iter() {
            match matrix.rows[own[0] as usize].iter().all(is_link) {
                true => loose.extend(own),
                false => rows.push(own.iter().copied()),
            }
        }
        Self { rows, loose, links }
    }

    fn largest(&self) -> usize {
        self.rows.iter().map(<[u32]>::len).max().unwrap_or(0)
    }

    /// Links and blocks make the master slow, and large blocks their diagrams.
    fn burden(&self) -> f64 {
        (self.links.len() + self.rows.len()) as f64 * (self.largest() as f64).sqrt()
    }
}

fn join_all(sets: &mut DisjointSet, rows: &[u32]) {
    rows.windows(2).for_each(|pair| _ = sets.join(pair[0] as usize, pair[1] as usize));
}

/// The rows of each set, in the order of their first rows.
fn members(sets: &DisjointSet) -> Lists<u32> {
    let mut members = Lists::with_capacity(0, sets.len());
    sets.sets().iter().for_each(|set| members.push(set.iter().map(|&row| row as u32)));
    members
}
