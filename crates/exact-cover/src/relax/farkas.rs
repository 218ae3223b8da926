//! Looks for a shortage, by trying to cover the items with fractions of rows.
//!
//! Accelerated projected gradient descent, with restarts, makes the squared errors of the items
//! least. If they cannot reach 0, the errors that remain are the weights of Farkas's lemma.

use super::{Argument, Certificate, Verdict};
use crate::control::{Monitor, Outcome, Work};
use crate::matrix::Matrix;

/// With less error than this in all, the fractions are taken to be a cover.
const COVERED: f64 = 0.02;
/// Weights are rounded to these sizes. Small ones come first, since people can follow them.
const SCALES: [f64; 7] = [1.0, 2.0, 3.0, 4.0, 12.0, 840.0, 1e12];

pub(crate) struct Farkas {
    /// Each row's fraction, and the point ahead of it where the gradient is taken.
    fractions: Vec<(f64, f64)>,
    /// How far the points ahead cover each item.
    covers: Vec<f64>,
    /// One over the number of an item's rows.
    scales: Vec<f64>,
    weights: Vec<f64>,
    /// Steps since the last restart, and in all.
    run: f64,
    steps: u64,
    work: Work,
}

impl Farkas {
    pub(crate) fn new(matrix: &Matrix) -> Self {
        let mut scales = vec![0.0_f64; matrix.items];
        let plain = matrix.rows.values().iter().filter(|cell| cell.colour == 0);
        plain.for_each(|cell| scales[cell.item as usize] += 1.0);
        scales.iter_mut().for_each(|scale| *scale = 1.0 / scale.max(1.0));
        let (covers, weights) = (vec![0.0; matrix.items], vec![0.0; matrix.items]);
        let (fractions, work) = (vec![(0.0, 0.0); matrix.rows.len()], 4 * matrix.entries() as Work);
        Self { fractions, covers, scales, weights, run: 0.0, steps: 0, work }
    }

    fn rounded(&mut self, matrix: &Matrix, monitor: &Monitor) -> Outcome<Option<Certificate>> {
        let largest = self.weights.iter().fold(0.0, |most, weight| weight.abs().max(most));
        for scale in SCALES {
            monitor.poll()?;
            self.work += (3 * matrix.entries() + 20 * matrix.items) as Work;
            let weights = self.weights.iter().map(|weight| (weight / largest * scale).round());
            let proof = Certificate::Shortage(weights.map(|weight| weight as i64).collect());
            if proof.refutes(matrix) {
                return Ok(Some(proof));
            }
        }
        Ok(None)
    }
}

impl Argument for Farkas {
    fn step(&mut self, matrix: &Matrix, monitor: &Monitor) -> Outcome<Verdict> {
        let (mut error, mut excess) = (0.0, 0.0);
        for (item, (cover, weight)) in self.covers.iter_mut().zip(&mut self.weights).enumerate() {
            let (least, most) = matrix.bounds(item);
            let nearest = cover.clamp(least.into(), most.into());
            let lack = nearest - std::mem::take(cover);
            *weight = lack * self.scales[item];
            (error, excess) = (error + lack.abs(), excess + *weight * nearest);
        }
        if error < COVERED {
            return Ok(Verdict::Silent);
        }

        let (momentum, mut headway) = (self.run / (self.run + 3.0), 0.0);
        for (row, (cells, (fraction, ahead))) in
            matrix.rows.iter().zip(&mut self.fractions).enumerate()
        {
            monitor.step(row)?;
            let plain = cells.iter().filter(|cell| cell.colour == 0);
            let weight: f64 = plain.clone().map(|cell| self.weights[cell.item as usize]).sum();
            let next = (*ahead + weight / cells.len() as f64).clamp(0.0, 1.0);
            excess -= weight.max(0.0);
            headway += weight * (next - *fraction);
            (*fraction, *ahead) = (next, next + momentum * (next - *fraction));
            plain.for_each(|cell| self.covers[cell.item as usize] += *ahead);
        }
        self.run = if headway < 0.0 { 0.0 } else { self.run + 1.0 };
        self.steps += 1;
        self.work += (5 * matrix.entries() + 12 * (matrix.rows.len() + matrix.items)) as Work;

        // Rounding often gives a proof long before the weights themselves are one.
        let is_due = excess > 0.0 && self.steps.is_multiple_of(4) || self.steps.is_multiple_of(64);
        let proof = if is_due { self.rounded(matrix, monitor)? } else { None };
        Ok(proof.map_or(Verdict::Open, Verdict::Refuted))
    }

    fn work(&self) -> Work {
        self.work
    }
}
