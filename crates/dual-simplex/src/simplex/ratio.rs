//! The pivot row, and the ratio test that picks from it the variable to enter the basis.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{DUAL_TOLERANCE, Point};
use crate::Program;
use crate::Work;

/// A variable may enter at this many times its range before bound flips are worth their sorting.
const OVERSHOOT: f64 = 3.0;
const SMALLEST_PIVOT: f64 = 1e-7;
const BLOCK: usize = 8;
const NEGLIGIBLE: f64 = 1e-11;

#[derive(Default)]
pub(super) struct PivotRow {
    /// By variable. All are 0 between pivots.
    entries: Vec<f64>,
    /// The variables with an entry, some of them repeated; or none, if they are many.
    touched: Vec<u32>,
    /// The constraints that the row is a combination of.
    sources: Vec<u32>,
    near: Vec<u32>,
    /// The variables that the last test passed over, which go to their other bounds.
    pub(super) flips: Vec<u32>,
    pub(super) work: Work,
}

impl PivotRow {
    pub(super) fn new(program: &Program) -> Self {
        Self { entries: vec![0.0; program.variables() + program.constraints()], ..Self::default() }
    }

    pub(super) fn entry(&self, variable: usize) -> f64 {
        self.entries[variable]
    }

    /// Combines the constraints by these weights.
    pub(super) fn fill(&mut self, program: &Program, weights: &[f64]) {
        self.sources.resize(weights.len(), 0);
        let mut count = 0;
        for (row, weight) in (0..).zip(weights) {
            self.sources[count] = row;
            count += usize::from(weight.abs() > NEGLIGIBLE);
        }
        let (sources, mut length) = (&self.sources[..count], count);
        let (entries, slacks) = self.entries.split_at_mut(program.variables());
        for &row in sources {
            slacks[row as usize] = weights[row as usize];
            length += program.rows.add_to(entries, row as usize, weights[row as usize]);
        }
        self.touched.clear();
        if 2 * length < self.entries.len() {
            for &row in sources {
                self.touched.extend_from_slice(&program.rows.ones[row as usize]);
                self.touched.extend(program.rows.others(row as usize).iter().map(|entry| entry.0));
                self.touched.push(program.variables() as u32 + row);
            }
        }
        let scan = if self.touched.is_empty() { 4 * self.entries.len() } else { 8 * length };
        self.work += (2 * length + 20 * count + 2 * weights.len() + scan) as Work;
    }

    /// Takes `step` times the row from the reduced costs, and empties it.
    pub(super) fn drain_into(&mut self, reduced: &mut [f64], step: f64) {
        let drain = |reduced: &mut f64, entry: &mut f64| *reduced -= step * std::mem::take(entry);
        if self.touched.is_empty() {
            reduced
                .iter_mut()
                .zip(&mut self.entries)
                .for_each(|(reduced, entry)| drain(reduced, entry));
        }
        for &variable in &self.touched {
            drain(&mut reduced[variable as usize], &mut self.entries[variable as usize]);
        }
    }

    /// The variable to enter, for a leaving one that is `excess` past its bound. `None` if no
    /// variables can make that up, so that there is no solution.
    pub(super) fn test(&mut self, point: &Point, excess: f64) -> Option<usize> {
        self.flips.clear();
        let sign = excess.signum();
        let entering = self.harris(point, sign)?;
        let reach = |variable: usize| {
            self.entries[variable].abs() * (point.upper[variable] - point.lower[variable])
        };
        if reach(entering) * OVERSHOOT >= excess.abs() - 1e-9 {
            return Some(entering);
        }
        // It would overshoot its other bound. The step goes on for as long as the bound rises.
        let mut breakpoints = std::mem::take(&mut self.near);
        breakpoints.clear();
        self.scan(point, sign, |variable, rate, _| {
            if rate > SMALLEST_PIVOT {
                breakpoints.push(variable);
            }
        });
        let ratio = |variable: usize| {
            let slack = (point.reduced[variable] * point.sides[variable]).max(0.0);
            (slack / self.entries[variable].abs()).abs()
        };
        let key = |&variable: &u32| Reverse((ratio(variable as usize).to_bits(), variable));
        let mut queue: BinaryHeap<_> = breakpoints.iter().map(key).collect();
        let (mut slope, mut last) = (excess.abs(), None);
        while slope > 1e-9 {
            let Reverse(next) = queue.pop()?;
            if last != Some(next.1) {
                slope -= reach(next.1 as usize);
                self.flips.push(next.1);
            }
            last = Some(next.1);
        }
        // A large pivot is worth a shorter step.
        let size = |variable: &u32| self.entries[*variable as usize].abs();
        let largest = self.flips.iter().map(size).fold(0.0, f64::max);
        let place = self.flips.iter().rposition(|variable| size(variable) >= 0.1 * largest)?;
        let entering = self.flips[place];
        self.flips.truncate(place);
        self.work += (30 * breakpoints.len() + 4 * self.entries.len()) as Work;
        self.near = breakpoints;
        Some(entering as usize)
    }

    /// Shows each variable, the rate at which its reduced cost nears 0, and how far it has to go.
    #[inline]
    fn scan(&self, point: &Point, sign: f64, mut visit: impl FnMut(u32, f64, f64)) {
        let mut show = |variable, entry: f64, side: f64, reduced: f64| {
            visit(variable, entry * side * sign, reduced * side);
        };
        if self.touched.is_empty() {
            let all = self.entries.iter().zip(&point.sides).zip(&point.reduced);
            (0..)
                .zip(all)
                .for_each(|(v, ((&entry, &side), &reduced))| show(v, entry, side, reduced));
        }
        for &variable in &self.touched {
            let at = variable as usize;
            show(variable, self.entries[at], point.sides[at], point.reduced[at]);
        }
    }

    /// Of the variables that block first, within the tolerance, the one with the largest entry.
    fn harris(&mut self, point: &Point, sign: f64) -> Option<usize> {
        let (mut near, mut step) = (std::mem::take(&mut self.near), 1e30);
        near.clear();
        let mut visit = |variable: usize, step: &mut f64| {
            let side = point.sides[variable];
            let (rate, slack) =
                (self.entries[variable] * side * sign, point.reduced[variable] * side);
            if slack < *step * rate && rate > SMALLEST_PIVOT {
                near.push(variable as u32);
                *step = step.min((slack.max(0.0) + DUAL_TOLERANCE) / rate);
            }
        };
        if self.touched.is_empty() {
            // Few variables come near, so most blocks are passed over by vector instructions.
            let blocks = self.entries.as_chunks::<BLOCK>().0;
            let all = blocks
                .iter()
                .zip(point.sides.as_chunks::<BLOCK>().0)
                .zip(point.reduced.as_chunks::<BLOCK>().0);
            for (block, ((entries, sides), reduced)) in all.enumerate() {
                let signed = step * sign;
                let room = |lane: usize| (reduced[lane] - signed * entries[lane]) * sides[lane];
                if (0..BLOCK).fold(false, |is_near, lane| is_near | (room(lane) < 0.0)) {
                    (BLOCK * block..BLOCK * (block + 1))
                        .for_each(|variable| visit(variable, &mut step));
                }
            }
            (BLOCK * blocks.len()..self.entries.len())
                .for_each(|variable| visit(variable, &mut step));
        }
        self.touched.iter().for_each(|&variable| visit(variable as usize, &mut step));
        let size = |variable: usize| self.entries[variable].abs();
        let blocks =
            |&v: &usize| point.reduced[v] * point.sides[v] <= step * size(v) * (1.0 + 1e-12);
        let blocking = near.iter().map(|&variable| variable as usize).filter(blocks);
        let entering = blocking.max_by(|&a, &b| size(a).total_cmp(&size(b)));
        self.work += 30 * near.len() as Work;
        self.near = near;
        entering
    }
}
