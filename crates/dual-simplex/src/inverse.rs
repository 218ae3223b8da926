//! The inverse of a basis: its triangular factors, and an eta column for each exchange since.
//!
//! A basic variable has the place of the row of its pivot, so vectors need no permuting. The
//! factors are flat lists of operations, which run without a branch.

use cover_util::Lists;

use super::elimination::{Factors, NONE, Operation};
use crate::Work;

/// Two right-hand sides, which cost little more than one.
pub(super) type Pair = [f64; 2];

const NEGLIGIBLE: f64 = 1e-12;

struct Eta {
    pivot: usize,
    reciprocal: f64,
    /// Its rows other than the pivot that are not 0, if they are few.
    sparse: Option<std::ops::Range<usize>>,
}

#[derive(Default)]
pub(super) struct Inverse {
    /// The operations before and after scaling by `reciprocals`; and those of the transpose.
    forward: [Vec<Operation>; 2],
    backward: [Vec<Operation>; 2],
    reciprocals: Vec<f64>,
    etas: Vec<Eta>,
    /// All of each eta column, with 0 at its pivot.
    values: Vec<f64>,
    nonzeros: Vec<u32>,
    /// The work of solving with the etas since the factors were made, and of making those.
    eta_work: Work,
    factoring_work: Work,
}

/// The operations in the order of `rank` of their sources, so that none waits for the one before.
fn by_source(operations: &[Operation], rank: impl Fn(u32) -> usize, size: usize) -> Vec<Operation> {
    Lists::grouped(size, operations.iter().map(|&operation| (rank(operation.source), operation)))
        .into_values()
}

fn transposed(operations: &[Operation]) -> Vec<Operation> {
    operations.iter().map(|o| Operation { target: o.source, source: o.target, ..*o }).collect()
}

impl Inverse {
    /// Every row of `factors` has a pivot.
    pub(super) fn reset(&mut self, factors: Factors) {
        let Factors { order, columns, reciprocals, lower, mut upper, work } = factors;
        debug_assert!(!columns.contains(&NONE));
        let size = order.len();
        let (mut ranks, mut rows) = (vec![0; size], vec![0; size]);
        for (rank, &row) in order.iter().enumerate() {
            (ranks[row as usize], rows[columns[row as usize] as usize]) = (rank, row);
        }
        upper.iter_mut().for_each(|operation| operation.source = rows[operation.source as usize]);
        let last_first = |row: u32| size - 1 - ranks[row as usize];
        self.backward = [transposed(&upper), by_source(&transposed(&lower), last_first, size)];
        self.forward = [lower, by_source(&upper, last_first, size)];
        self.reciprocals = reciprocals;
        self.factoring_work = work + 20 * self.operations();
        self.truncate(0);
    }

    fn operations(&self) -> Work {
        (self.forward[0].len() + self.forward[1].len()) as Work
    }

    pub(super) fn factoring_work(&self) -> Work {
        self.factoring_work
    }

    pub(super) fn exchanges(&self) -> usize {
        self.etas.len()
    }

    /// Whether the etas have cost as much as new factors would, or are too many to keep.
    pub(super) fn is_stale(&self) -> bool {
        let is_large = self.etas.len() >= 100 || self.values.len() >= 1 << 22;
        self.etas.len() >= 8 && (is_large || self.eta_work > self.factoring_work)
    }

    /// Undoes all exchanges but so many.
    pub(super) fn truncate(&mut self, exchanges: usize) {
        self.etas.truncate(exchanges);
        self.values.truncate(exchanges * self.reciprocals.len());
        let last = self.etas.iter().rev().find_map(|eta| eta.sparse.clone());
        self.nonzeros.truncate(last.map_or(0, |range| range.end));
        self.eta_work = 0;
    }

    /// Puts at `pivot` the variable whose column, once solved for, is the first of each pair.
    pub(super) fn exchange(&mut self, pivot: usize, column: &[Pair]) {
        let start = self.values.len();
        self.values.extend(column.iter().map(|&[a, _]| if a.abs() > NEGLIGIBLE { a } else { 0.0 }));
        let values = &mut self.values[start..];
        values[pivot] = 0.0;
        let is_sparse = 3 * values.iter().filter(|&&value| value != 0.0).count() < values.len();
        let sparse = is_sparse.then(|| {
            let first = self.nonzeros.len();
            self.nonzeros
                .extend((0..values.len() as u32).filter(|&row| values[row as usize] != 0.0));
            first..self.nonzeros.len()
        });
        self.etas.push(Eta { pivot, reciprocal: 1.0 / column[pivot][0], sparse });
    }

    /// Multiplies two columns by the inverse.
    pub(super) fn solve(&mut self, vector: &mut [Pair]) -> Work {
        let apply = |operations: &[Operation], vector: &mut [Pair]| {
            for operation in operations {
                let source = vector[operation.source as usize];
                subtract(&mut vector[operation.target as usize], operation.factor, source);
            }
        };
        apply(&self.forward[0], vector);
        vector
            .iter_mut()
            .zip(&self.reciprocals)
            .for_each(|(pair, by)| *pair = pair.map(|x| x * by));
        apply(&self.forward[1], vector);
        let mut work = 0;
        for (eta, values) in self.etas.iter().zip(self.values.chunks(vector.len().max(1))) {
            let source = vector[eta.pivot].map(|x| x * eta.reciprocal);
            vector[eta.pivot] = source;
            if source[0].abs() + source[1].abs() <= NEGLIGIBLE {
                continue;
            }
            if let Some(range) = eta.sparse.clone() {
                work += 30 + 3 * range.len();
                for &row in &self.nonzeros[range] {
                    subtract(&mut vector[row as usize], values[row as usize], source);
                }
            } else {
                work += 30 + 3 * values.len() / 2;
                vector.iter_mut().zip(values).for_each(|(pair, &by)| subtract(pair, by, source));
            }
        }
        self.eta_work += work as Work;
        (work + vector.len()) as Work + 3 * self.operations()
    }

    /// Writes a row of the inverse.
    pub(super) fn row(&self, place: usize, vector: &mut [f64]) -> Work {
        vector.fill(0.0);
        vector[place] = 1.0;
        // Until the factors are reached, only the pivots of the etas can be other than 0.
        let mut touched = Vec::with_capacity(self.etas.len() + 1);
        touched.push(place);
        for (eta, values) in self.etas.iter().zip(self.values.chunks(vector.len())).rev() {
            let sum: f64 = touched.iter().map(|&row| values[row] * vector[row]).sum();
            let value = (vector[eta.pivot] - sum) * eta.reciprocal;
            if value != 0.0 && vector[eta.pivot] == 0.0 && !touched.contains(&eta.pivot) {
                touched.push(eta.pivot);
            }
            vector[eta.pivot] = value;
        }
        (self.etas.len() * (20 + 3 * touched.len())) as Work + self.solve_transposed(vector)
    }

    /// Multiplies a row by the inverse of the factors alone.
    pub(super) fn solve_transposed(&self, vector: &mut [f64]) -> Work {
        let apply = |operations: &[Operation], vector: &mut [f64]| {
            for operation in operations {
                vector[operation.target as usize] -=
                    operation.factor * vector[operation.source as usize];
            }
        };
        apply(&self.backward[0], vector);
        vector.iter_mut().zip(&self.reciprocals).for_each(|(value, by)| *value *= by);
        apply(&self.backward[1], vector);
        vector.len() as Work + 3 * self.operations()
    }
}

#[inline]
fn subtract(target: &mut Pair, factor: f64, source: Pair) {
    *target = [target[0] - factor * source[0], target[1] - factor * source[1]];
}
