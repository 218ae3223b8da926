//! Looks for a shortage, by trying to cover the items with fractions of rows.
//!
//! Accelerated projected gradient descent, with restarts, makes the squared errors of the items
//! least. If they cannot reach 0, the errors that remain are the weights of Farkas's lemma.
//! That suits large sparse matrices and gives plain weights. Where rows are many for their items it is
//! slow, so the simplex method gets a try with as much work, each time that this has grown fourfold.

use cover_util::{Lists, Random};

use super::{Argument, Certificate, Program, Simplex, Status, Verdict, Workspace};
use crate::control::{Monitor, Outcome, Work};
use crate::matrix::Matrix;

/// With less error than this in all, the fractions are taken to be a cover.
const COVERED: f64 = 0.02;
/// Weights are rounded to these sizes. Small ones come first, since people can follow them.
const SCALES: [f64; 7] = [1.0, 2.0, 3.0, 4.0, 12.0, 840.0, 1e12];

/// The simplex method is tried from this many rows for each item, and this many steps.
const WIDE: usize = if cfg!(test) { 2 } else { 8 };
const FIRST_TRY: u64 = if cfg!(test) { 4 } else { 16 };

pub(crate) struct Farkas {
    /// Each row's fraction, and the point ahead of it where the gradient is taken.
    fractions: Vec<(f64, f64)>,
    /// How far the points ahead cover each item.
    covers: Vec<f64>,
    /// One over the sum of the squares of an item's weights.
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
        let loads = (0..matrix.rows.len()).flat_map(|row| matrix.loads(row));
        loads.for_each(|(item, times)| scales[item] += f64::from(times) * f64::from(times));
        scales.iter_mut().for_each(|scale| *scale = 1.0 / scale.max(1.0));
        let (covers, weights) = (vec![0.0; matrix.items], vec![0.0; matrix.items]);
        let (fractions, work) = (vec![(0.0, 0.0); matrix.rows.len()], 4 * matrix.entries() as Work);
        Self { fractions, covers, scales, weights, run: 0.0, steps: 0, work }
    }

    fn by_simplex(&mut self, matrix: &Matrix, monitor: &Monitor) -> Outcome<Verdict> {
        let (mut ones, mut others) = (Lists::with_capacity(0, 0), Lists::with_capacity(0, 0));
        for loads in (0..matrix.rows.len()).map(|row| matrix.loads(row)) {
            ones.push(
                loads
                    .clone()
                    .filter(|load| !matrix.has_weights_on(load.0))
                    .map(|load| load.0 as u32),
            );
            others.push(
                loads
                    .filter(|load| matrix.has_weights_on(load.0))
                    .map(|load| (load.0 as u32, load.1.into())),
            );
        }
        let side = |(item, supply): (usize, u64)| {
            (matrix.bounds(item).0.into(), matrix.room(item).min(supply) as i64)
        };
        let sides = matrix.supplies().into_iter().enumerate().map(side).collect();
        let program = Program::new(ones, &others, sides, vec![0; matrix.rows.len()], 1.0);
        // Any costs will do, as long as they leave no ties.
        let (mut random, mut space) = (Random::new(0), Workspace::default());
        let costs = (0..matrix.rows.len()).map(|_| 1.0 + random.fraction()).collect();
        let mut simplex =
            Simplex::new(&program, &mut space, costs, matrix.rows.len(), &[], monitor)?;
        let status = simplex.solve(f64::INFINITY, self.work, monitor)?;
        self.work += simplex.work() + 20 * matrix.entries() as Work;
        Ok(match status {
            Status::Optimal => Verdict::Silent,
            Status::Infeasible => {
                self.weights = simplex.ray().collect();
                self.rounded(matrix, monitor)?.map_or(Verdict::Open, Verdict::Refuted)
            }
            _ => Verdict::Open,
        })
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
            let nearest = cover.clamp(matrix.bounds(item).0.into(), matrix.room(item) as f64);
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
            let loads = matrix.loads(row).map(|(item, times)| (item, f64::from(times)));
            let weight: f64 = loads.clone().map(|(item, times)| self.weights[item] * times).sum();
            let next = (*ahead + weight / cells.len() as f64).clamp(0.0, 1.0);
            excess -= weight.max(0.0);
            headway += weight * (next - *fraction);
            (*fraction, *ahead) = (next, next + momentum * (next - *fraction));
            loads.for_each(|(item, times)| self.covers[item] += *ahead * times);
        }
        self.run = if headway < 0.0 { 0.0 } else { self.run + 1.0 };
        self.steps += 1;
        self.work += (5 * matrix.entries() + 12 * (matrix.rows.len() + matrix.items)) as Work;

        // Rounding often gives a proof long before the weights themselves are one.
        let is_due = excess > 0.0 && self.steps.is_multiple_of(4) || self.steps.is_multiple_of(64);
        let proof = if is_due { self.rounded(matrix, monitor)? } else { None };
        let is_tried = self.steps >= FIRST_TRY
            && self.steps.is_power_of_two()
            && self.steps.ilog2().is_multiple_of(2);
        match proof {
            None if is_tried && matrix.rows.len() >= WIDE * matrix.items => {
                self.by_simplex(matrix, monitor)
            }
            proof => Ok(proof.map_or(Verdict::Open, Verdict::Refuted)),
        }
    }

    fn work(&self) -> Work {
        self.work
    }
}
