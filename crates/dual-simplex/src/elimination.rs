//! Sparse Gaussian elimination of a basis, with Markowitz's choice of pivots.

use super::Program;
use crate::{Interrupt, POLL_EVERY, Work};

/// A pivot is at least this part of the largest entry of its column.
const THRESHOLD: f64 = 0.1;
const SMALLEST_PIVOT: f64 = 1e-7;
const NEGLIGIBLE: f64 = 1e-13;
/// Columns are queued by their length, up to this.
const LONGEST_QUEUED: usize = 64;
const COLUMNS_COMPARED: usize = 3;
pub(super) const NONE: u32 = u32::MAX;

/// `vector[target] -= factor * vector[source]`.
#[derive(Clone, Copy, Default)]
pub(super) struct Operation {
    pub(super) target: u32,
    pub(super) source: u32,
    pub(super) factor: f64,
}

/// The basis is `L D U`, with ones on the diagonals of `L` and `U`.
#[derive(Default)]
pub(super) struct Factors {
    /// The rows, in the order in which they got a pivot.
    pub(super) order: Vec<u32>,
    /// By row: the column of its pivot, or `NONE` if the columns were dependent; and `1 / D`.
    pub(super) columns: Vec<u32>,
    pub(super) reciprocals: Vec<f64>,
    /// Both in the order of their pivots. The sources of `upper` are columns.
    pub(super) lower: Vec<Operation>,
    pub(super) upper: Vec<Operation>,
    pub(super) work: Work,
}

/// What is left to eliminate. It is kept between bases for its allocations.
#[derive(Default)]
pub(super) struct Elimination {
    columns: Vec<Vec<(u32, f64)>>,
    /// The columns of each row, with some that are done.
    rows: Vec<Vec<u32>>,
    row_lengths: Vec<u32>,
    is_done: Vec<bool>,
    /// Columns by length, and rows of length 1. Both hold stale entries too.
    queues: Vec<Vec<u32>>,
    singletons: Vec<u32>,
    /// By row: its place in the column at hand.
    places: Vec<u32>,
    factors: Factors,
}

impl Elimination {
    pub(super) fn run<I: Interrupt>(
        &mut self,
        program: &Program,
        basis: &[u32],
        interrupt: &I,
    ) -> Result<Factors, I::Reason> {
        self.load(program, basis);
        let mut polled = 0;
        while let Some((row, column)) = self.next_pivot() {
            self.pivot(row, column);
            if self.factors.work > polled + POLL_EVERY {
                polled = self.factors.work;
                interrupt.poll()?;
            }
        }
        Ok(std::mem::take(&mut self.factors))
    }

    fn load(&mut self, program: &Program, basis: &[u32]) {
        let size = program.constraints();
        self.columns.resize_with(self.columns.len().max(basis.len()), Vec::new);
        self.rows.resize_with(self.rows.len().max(size), Vec::new);
        self.queues.resize_with(LONGEST_QUEUED + 1, Vec::new);
        self.rows[..size].iter_mut().chain(&mut self.queues).for_each(Vec::clear);
        (self.places, self.is_done) = (vec![NONE; size], vec![false; basis.len()]);
        let (columns, reciprocals) = (vec![NONE; size], vec![1.0; size]);
        self.factors = Factors { columns, reciprocals, ..Factors::default() };
        for (column, &variable) in basis.iter().enumerate() {
            let entries = &mut self.columns[column];
            entries.clear();
            program.for_column(variable as usize, |row, value| {
                entries.push((row as u32, value));
                self.rows[row].push(column as u32);
            });
            self.factors.work += 150 + 40 * entries.len() as Work;
            self.enqueue(column);
        }
        self.row_lengths = self.rows[..size].iter().map(|row| row.len() as u32).collect();
        self.singletons =
            (0..size as u32).filter(|&row| self.row_lengths[row as usize] == 1).collect();
    }

    fn enqueue(&mut self, column: usize) {
        self.queues[self.columns[column].len().min(LONGEST_QUEUED)].push(column as u32);
    }

    fn dequeue(&mut self, length: usize) -> Option<usize> {
        std::iter::from_fn(|| self.queues[length].pop()).map(|column| column as usize).find(
            |&column| {
                !self.is_done[column] && self.columns[column].len().min(LONGEST_QUEUED) == length
            },
        )
    }

    /// The entry of a column that is large enough and in the shortest row, with that row's length.
    fn best_row(&self, column: usize) -> Option<(u32, u32)> {
        let entries = &self.columns[column];
        let largest = entries.iter().fold(0.0_f64, |most, entry| most.max(entry.1.abs()));
        let least = SMALLEST_PIVOT.max(THRESHOLD * largest);
        let fit = entries.iter().filter(|entry| entry.1.abs() >= least);
        fit.map(|&(row, _)| (self.row_lengths[row as usize], row)).min()
    }

    fn next_pivot(&mut self) -> Option<(usize, usize)> {
        while let Some(column) = self.dequeue(1) {
            if let Some((_, row)) = self.best_row(column) {
                return Some((row as usize, column));
            }
        }
        while let Some(row) = self.singletons.pop() {
            let open =
                self.rows[row as usize].iter().find(|&&column| !self.is_done[column as usize]);
            if let Some(&column) = open
                && let Some((1, row)) = self.best_row(column as usize)
            {
                return Some((row as usize, column as usize));
            }
        }
        let (mut seen, mut count) = ([(0, 0, 0); COLUMNS_COMPARED], 0);
        for length in 2..=LONGEST_QUEUED {
            while count < COLUMNS_COMPARED
                && let Some(column) = self.dequeue(length)
            {
                if seen[..count].iter().all(|other| other.2 != column)
                    && let Some((across, row)) = self.best_row(column)
                {
                    let fill = (across as usize - 1) * (self.columns[column].len() - 1);
                    (seen[count], count) = ((fill, row as usize, column), count + 1);
                }
            }
            if count == COLUMNS_COMPARED {
                break;
            }
        }
        seen[..count].iter().for_each(|other| self.enqueue(other.2));
        seen[..count].iter().min().map(|&(_, row, column)| (row, column))
    }

    fn pivot(&mut self, row: usize, column: usize) {
        self.is_done[column] = true;
        let mut below = std::mem::take(&mut self.columns[column]);
        let reciprocal = 1.0 / take_entry(&mut below, row);
        for &(other, _) in &below {
            self.row_lengths[other as usize] -= 1;
            if self.row_lengths[other as usize] == 1 {
                self.singletons.push(other);
            }
        }
        below.retain(|entry| entry.1.abs() > NEGLIGIBLE);
        self.factors.lower.extend(below.iter().map(|&(target, value)| Operation {
            target,
            source: row as u32,
            factor: value * reciprocal,
        }));
        let mut across = std::mem::take(&mut self.rows[row]);
        across.retain(|&other| !self.is_done[other as usize]);
        for &other in &across {
            let entries = &mut self.columns[other as usize];
            let factor = take_entry(entries, row) * reciprocal;
            self.factors.work += 30 + 2 * entries.len() as Work;
            if factor.abs() > NEGLIGIBLE {
                self.factors.upper.push(Operation { target: row as u32, source: other, factor });
                self.subtract(other, factor, &below);
            }
            self.enqueue(other as usize);
        }
        across.clear();
        (self.rows[row], self.columns[column]) = (across, below);
        self.factors.order.push(row as u32);
        (self.factors.columns[row], self.factors.reciprocals[row]) = (column as u32, reciprocal);
    }

    fn subtract(&mut self, column: u32, factor: f64, below: &[(u32, f64)]) {
        if below.is_empty() {
            return;
        }
        let entries = &mut self.columns[column as usize];
        (0..).zip(&*entries).for_each(|(place, entry)| self.places[entry.0 as usize] = place);
        for &(row, value) in below {
            match entries.get_mut(self.places[row as usize] as usize) {
                Some(entry) if entry.0 == row => entry.1 -= factor * value,
                _ => {
                    entries.push((row, -factor * value));
                    self.rows[row as usize].push(column);
                    self.row_lengths[row as usize] += 1;
                }
            }
        }
        self.factors.work += (2 * entries.len() + 10 * below.len()) as Work;
    }
}

fn take_entry(entries: &mut Vec<(u32, f64)>, row: usize) -> f64 {
    let place = entries.iter().position(|entry| entry.0 as usize == row);
    place.map_or(0.0, |place| entries.swap_remove(place).1)
}
