//! Lists solutions. Each node carries its path in further words, four rows to a word.

use std::sync::Arc;

use super::kernel::Kernel;
use super::layer::{Layer, next_depth};
use crate::control::{Monitor, Outcome, Work, work};
use crate::engines::plane::LANES;
use crate::engines::{Finds, Search, Step, Turn};
use crate::matrix::Matrix;
use crate::model::OptionId;

const ROWS_PER_WORD: usize = 4;
const ROW_BITS: usize = 16;

pub(crate) struct Listing {
    kernel: Kernel,
    matrix: Arc<Matrix>,
    layers: Vec<Layer>,
    /// The rows of the solutions of the last batch, and how many each has.
    found: Vec<u16>,
    depth: usize,
    waiting: usize,
    solutions: u64,
}

impl Search for Listing {
    fn run(&mut self, Turn { until, monitor, .. }: Turn<'_>) -> Outcome<Step> {
        while let Some(depth) = next_depth(&self.layers) {
            if self.kernel.work >= until {
                return Ok(Step::Paused);
            }
            self.expand(depth, monitor)?;
            if self.waiting > 0 {
                self.solutions += self.waiting as u64;
                return Ok(Step::Found);
            }
        }
        Ok(Step::exhausted(self.solutions))
    }

    fn work(&self) -> Work {
        self.kernel.work
    }

    fn describe(&self) -> &str {
        "bits: walking the tree"
    }
}

impl Finds for Listing {
    fn next_solution(&mut self, solution: &mut Vec<OptionId>) -> bool {
        let Some(place) = self.waiting.checked_sub(1) else { return false };
        self.waiting = place;
        let rows = &self.found[place * self.depth..][..self.depth];
        solution.extend(rows.iter().map(|&row| self.matrix.origins[usize::from(row)]));
        true
    }
}

impl Listing {
    pub(crate) fn new(mut kernel: Kernel, matrix: Arc<Matrix>) -> Self {
        kernel.stop_propagating();
        let (found, depth, waiting, solutions) = Default::default();
        Self { layers: vec![kernel.root()], kernel, matrix, found, depth, waiting, solutions }
    }

    fn expand(&mut self, depth: usize, monitor: &Monitor) -> Outcome<()> {
        let kernel = &mut self.kernel;
        if self.layers.len() == depth + 1 {
            self.layers.push(Layer::new(kernel.words() + depth / ROWS_PER_WORD + 1));
        }
        let (above, below) = self.layers.split_at_mut(depth + 1);
        let (layer, next) = (&mut above[depth], &mut below[0]);
        let first = kernel.expand(layer, next.width(), monitor)?;
        let (words, path_words) = (kernel.words(), layer.width() - kernel.words());

        self.found.clear();
        (self.depth, self.waiting) = (depth, kernel.verdict.solved.count() as usize);
        for lane in kernel.verdict.solved.lanes() {
            self.found.extend((0..depth).map(|step| {
                let word = layer.word(words + step / ROWS_PER_WORD)[first + lane];
                (word >> (step % ROWS_PER_WORD * ROW_BITS)) as u16
            }));
        }

        let start = next.len();
        kernel.write_children(next);
        for word in words..next.width() {
            let from = if word < layer.width() { &layer.word(word)[first..] } else { &[0; LANES] };
            let is_last = word + 1 == next.width();
            for (to, child) in next.word_mut(word)[start..].iter_mut().zip(kernel.children()) {
                let row = if is_last { kernel.tables.move_rows[child.step()] } else { 0 };
                *to = from[child.lane()] | u64::from(row) << (depth % ROWS_PER_WORD * ROW_BITS);
            }
        }
        kernel.work += work::children(kernel.children.count, path_words);
        layer.set_len(first);
        Ok(())
    }
}
