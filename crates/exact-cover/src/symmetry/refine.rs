//! Partition refinement: rows and items get hashes that no symmetry can change.

use cover_util::mix;
use foldhash::HashSet;

use super::tuning::Tuning;
use crate::control::{Monitor, Outcome, Work, work};
use crate::matrix::Matrix;

/// A hash for each row and each *vertex*: the items, then the colours.
#[derive(Clone)]
pub(super) struct Partition {
    pub(super) rows: Vec<u64>,
    pub(super) vertices: Vec<u64>,
}

impl Partition {
    /// Equal for partitions that a symmetry carries into each other.
    pub(super) fn signature(&self) -> u64 {
        self.rows.iter().chain(&self.vertices).fold(0, |sum, &hash| sum.wrapping_add(hash))
    }
}

pub(super) struct Refiner<'a> {
    pub(super) matrix: &'a Matrix,
    pub(super) colour_items: Vec<u32>,
    pub(super) tuning: &'a Tuning,
    pub(super) monitor: &'a Monitor,
    pub(super) budget: Work,
}

impl<'a> Refiner<'a> {
    pub(super) fn new(
        matrix: &'a Matrix,
        budget: Work,
        tuning: &'a Tuning,
        monitor: &'a Monitor,
    ) -> Self {
        Self { matrix, colour_items: matrix.colour_items(), tuning, monitor, budget }
    }

    pub(super) fn is_spent(&self) -> bool {
        self.budget == 0
    }

    /// Pays for a pass over the matrix.
    pub(super) fn charge(&mut self) -> Outcome<()> {
        let size = self.matrix.entries() + 8 * (self.matrix.rows.len() + self.matrix.items);
        let cost = size as Work * work::REFINE_ENTRY;
        self.budget = self.budget.saturating_sub(cost);
        self.monitor.spend(cost);
        self.monitor.poll()
    }

    pub(super) fn start(&mut self) -> Outcome<Partition> {
        let matrix = self.matrix;
        let bounds = matrix.primaries.iter().map(|i| u64::from(i.least) << 32 | u64::from(i.most));
        let mut vertices: Vec<u64> = bounds.collect();
        vertices.resize(matrix.items, u64::MAX);
        vertices.push(u64::MAX - 1);
        vertices.resize(matrix.items + matrix.colours, u64::MAX - 2);
        vertices.iter_mut().for_each(|hash| *hash = mix(*hash));
        // Equal rows are told apart by their order, or each would need a level of the search.
        let mut seen = foldhash::HashMap::default();
        let rows = matrix.rows.iter().map(|cells| {
            let content = cells.iter().map(|&cell| mix(self.matrix.vertex(cell) as u64 + 1));
            let copies = seen.entry(content.fold(0, u64::wrapping_add)).or_insert(0);
            *copies += 1;
            *copies
        });
        self.refine(Partition { rows: rows.collect(), vertices })
    }

    pub(super) fn with_row_marked(&mut self, from: &Partition, row: usize) -> Outcome<Partition> {
        let mut partition = from.clone();
        partition.rows[row] = mix(!partition.rows[row]);
        self.refine(partition)
    }

    pub(super) fn with_items_marked(
        &mut self,
        from: &Partition,
        items: &[usize],
    ) -> Outcome<Partition> {
        let mut partition = from.clone();
        items.iter().for_each(|&item| partition.vertices[item] = mix(!partition.vertices[item]));
        self.refine(partition)
    }

    /// Folds the neighbours into each hash, until that tells no more vertices apart.
    fn refine(&mut self, mut partition: Partition) -> Outcome<Partition> {
        let Partition { rows, vertices } = &mut partition;
        let distinct = |hashes: &[u64]| hashes.iter().collect::<HashSet<_>>().len();
        let mut classes = distinct(vertices);
        while !self.is_spent() {
            self.charge()?;
            let mut sums = vertices.clone();
            for (cells, hash) in self.matrix.rows.iter().zip(&mut *rows) {
                let around = cells.iter().map(|&cell| vertices[self.matrix.vertex(cell)]);
                *hash = mix(around.fold(*hash, u64::wrapping_add));
                for &cell in cells {
                    sums[self.matrix.vertex(cell)] =
                        sums[self.matrix.vertex(cell)].wrapping_add(*hash);
                }
            }
            for (colour, &item) in self.colour_items.iter().enumerate().skip(1) {
                let (colour, item) = (self.matrix.items + colour, item as usize);
                sums[colour] = sums[colour].wrapping_add(vertices[item]);
                sums[item] = sums[item].wrapping_add(vertices[colour]);
            }
            vertices.iter_mut().zip(sums).for_each(|(hash, sum)| *hash = mix(sum));
            let before = std::mem::replace(&mut classes, distinct(vertices));
            if classes <= before {
                break;
            }
        }
        Ok(partition)
    }
}
