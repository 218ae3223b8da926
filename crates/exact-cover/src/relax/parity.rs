//! Looks for a remainder: the equations of the items that are covered an exact number of times may
//! have no solution modulo a prime power.
//!
//! It keeps generators of all weightings under which the rows so far weigh 0, and takes in one row
//! after another. What is left at the end refutes the matrix if the items' demand is not 0 under it.

use super::{Argument, Certificate, Verdict};
use crate::control::{Monitor, Outcome, Work};
use crate::matrix::Matrix;

/// Primes, each with a power of it. A product of two residues and a third must fit a byte.
const MODULI: [(u8, u8); 6] = [(2, 2), (3, 9), (2, 16), (5, 5), (7, 7), (11, 11)];
/// Rows are taken this far apart, so that the first ones are independent. It is a prime above
/// the number of rows of any matrix.
const STRIDE: u64 = 2_654_435_761;
const NONE: u32 = u32::MAX;

pub(crate) struct Parity {
    /// The equation of each item, or `NONE`.
    equations: Vec<u32>,
    size: usize,
    /// A line for each equation and a last one for the demand, with a column for each generator.
    table: Vec<u8>,
    generators: usize,
    /// How many moduli have been begun, and how many rows taken under the last.
    moduli: usize,
    taken: usize,
    memory: usize,
    work: Work,
}

/// Adds `factor` times `from`, in a way that compiles to vector instructions.
fn add_multiple(to: &mut [u8], from: &[u8], factor: u8, modulus: u8) {
    let inverse = (u32::from(u16::MAX) / u32::from(modulus) + 1) as u16;
    for (to, &from) in to.iter_mut().zip(from) {
        let sum = u16::from(*to) + u16::from(from) * u16::from(factor);
        let quotient = ((u32::from(sum) * u32::from(inverse)) >> 16) as u16;
        *to = (sum - quotient * u16::from(modulus)) as u8;
    }
}

impl Parity {
    /// Where its table would not fit `memory`, it only counts the items.
    pub(crate) fn new(matrix: &Matrix, memory: usize) -> Self {
        let (mut equations, mut size) = (vec![NONE; matrix.items], 0);
        let is_exact = |&item: &usize| u64::from(matrix.bounds(item).0) == matrix.room(item);
        for item in (0..matrix.primaries.len()).filter(is_exact) {
            (equations[item], size) = (size as u32, size + 1);
        }
        let (table, generators, moduli, taken, work) = Default::default();
        Self { equations, size, table, generators, moduli, taken, memory, work }
    }

    /// The weighting by ones, modulo whatever divides the size of every row.
    fn by_counting(&mut self, matrix: &Matrix) -> Option<Certificate> {
        self.work += 6 * matrix.entries() as Work;
        let weights = self.equations.iter().map(|&equation| i64::from(equation != NONE)).collect();
        let ones = Certificate::Shortage(weights);
        let mut modulus = 0;
        for mut size in ones.row_weights(matrix).map(|size| size as i64) {
            while size != 0 && size != modulus {
                (modulus, size) = (size, modulus % size);
            }
        }
        let proof = Certificate::Remainder { modulus, weights: ones.weights().to_vec() };
        (modulus > 1 && proof.refutes(matrix)).then_some(proof)
    }

    fn begin_modulus(&mut self, matrix: &Matrix, modulus: u8) {
        self.table.clear();
        self.table.resize((self.size + 1) * self.size, 0);
        let exact = matrix.primaries.iter().zip(&self.equations).filter(|own| *own.1 != NONE);
        for (equation, (primary, _)) in exact.enumerate() {
            self.table[equation * self.size + equation] = 1;
            self.table[self.size * self.size + equation] =
                (primary.most % u32::from(modulus)) as u8;
        }
        (self.generators, self.taken) = (self.size, 0);
        self.work += self.table.len() as Work;
    }

    fn take_row(&mut self, matrix: &Matrix, (prime, modulus): (u8, u8)) {
        let row = self.taken as u64 * STRIDE % matrix.rows.len() as u64;
        let (size, mut weights) = (self.size, vec![0; self.generators]);
        for (cell, times) in matrix.uses(row as usize) {
            let (equation, times) =
                (self.equations[cell.item as usize], (times % u32::from(modulus)) as u8);
            if equation != NONE {
                add_multiple(&mut weights, &self.table[equation as usize * size..], times, modulus);
            }
            self.work += 30 + self.generators as Work / 2;
        }
        self.taken += 1;

        // The pivot has the fewest factors of the prime, so that it divides all the others.
        let powers =
            std::iter::successors(Some(1), |&power| Some(power * prime).filter(|&p| p < modulus));
        let Some((power, pivot)) =
            powers.filter(|_| weights.iter().any(|&weight| weight != 0)).find_map(|power| {
                Some((power, weights.iter().rposition(|w| w % (power * prime) != 0)?))
            })
        else {
            return;
        };
        let mut factors = [0; 16];
        for factor in 0..modulus {
            factors[usize::from((modulus - factor * weights[pivot] % modulus) % modulus)] = factor;
        }
        weights.iter_mut().for_each(|weight| *weight = factors[usize::from(*weight)]);
        let last = self.generators - 1;
        for line in self.table.chunks_exact_mut(size) {
            let own = line[pivot];
            if own != 0 {
                add_multiple(line, &weights, own, modulus);
                self.work += self.generators as Work / 2;
            }
            line[pivot] = if power == 1 { line[last] } else { own * (modulus / power) % modulus };
        }
        self.generators -= usize::from(power == 1);
        self.work += 15 * size as Work;
    }
}

impl Argument for Parity {
    fn step(&mut self, matrix: &Matrix, _: &Monitor) -> Outcome<Verdict> {
        if self.moduli == 0
            && let Some(proof) = self.by_counting(matrix)
        {
            return Ok(Verdict::Refuted(proof));
        }
        let size = self.size;
        let demands = self.table.get(size * size..).unwrap_or_default();
        let witness = demands[..self.generators].iter().position(|&demand| demand != 0);
        match (witness, MODULI.get(self.moduli)) {
            (None, Some(&(_, modulus))) if size > 0 && size.saturating_mul(size) <= self.memory => {
                self.moduli += 1;
                self.begin_modulus(matrix, modulus);
            }
            (None, _) => return Ok(Verdict::Silent),
            (Some(_), _) if self.taken < matrix.rows.len() => {
                self.take_row(matrix, MODULI[self.moduli - 1]);
            }
            (Some(generator), _) => {
                let weight = |&equation: &u32| match equation {
                    NONE => 0,
                    _ => self.table[equation as usize * size + generator].into(),
                };
                let modulus = MODULI[self.moduli - 1].1.into();
                let weights = self.equations.iter().map(weight).collect();
                return Ok(Verdict::Refuted(Certificate::Remainder { modulus, weights }));
            }
        }
        self.work += 150;
        Ok(Verdict::Open)
    }

    fn work(&self) -> Work {
        self.work
    }
}
