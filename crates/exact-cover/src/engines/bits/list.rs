//! Lists solutions. Each node carries its path in further words, four rows to a word.

use super::kernel::Kernel;
use super::layer::{Layer, next_depth};
use crate::control::{Monitor, Outcome, work};

const ROWS_PER_WORD: usize = 4;
const ROW_BITS: usize = 16;

pub(crate) struct Listing {
    pub(crate) kernel: Kernel,
    layers: Vec<Layer>,
    /// The rows of the solutions of the last batch, and how many each has.
    found: Vec<u16>,
    depth: usize,
    waiting: usize,
}

impl Listing {
    pub(crate) fn new(kernel: Kernel) -> Self {
        Self { layers: vec![kernel.root()], kernel, found: Vec::new(), depth: 0, waiting: 0 }
    }

    /// The rows of a solution that has been found.
    pub(crate) fn pop(&mut self) -> Option<&[u16]> {
        self.waiting = self.waiting.checked_sub(1)?;
        Some(&self.found[self.waiting * self.depth..][..self.depth])
    }

    /// Searches one batch, once `pop` has nothing left. Returns `false` at the end of the tree.
    pub(crate) fn advance(&mut self, monitor: &Monitor) -> Outcome<bool> {
        let Some(depth) = next_depth(&self.layers) else { return Ok(false) };
        let kernel = &mut self.kernel;
        if self.layers.len() == depth + 1 {
            self.layers.push(Layer::new(kernel.words() + depth / ROWS_PER_WORD + 1));
        }
        let (above, below) = self.layers.split_at_mut(depth + 1);
        let (layer, next) = (&mut above[depth], &mut below[0]);
        let first = kernel.expand(layer, next.words.len(), monitor)?;
        let paths = &layer.words[kernel.words()..];

        self.found.clear();
        (self.depth, self.waiting) = (depth, kernel.verdict.solved.count() as usize);
        for lane in kernel.verdict.solved.lanes() {
            self.found.extend((0..depth).map(|step| {
                let word = paths[step / ROWS_PER_WORD][first + lane];
                (word >> (step % ROWS_PER_WORD * ROW_BITS)) as u16
            }));
        }

        kernel.write_children(next);
        for (word, to) in next.words[kernel.words()..].iter_mut().enumerate() {
            let from = paths.get(word).map_or(&[][..], |words| &words[first..]);
            let is_last = word == depth / ROWS_PER_WORD;
            to.extend(kernel.children().map(|child| {
                let row = if is_last { kernel.tables.move_rows[child.step()] } else { 0 };
                from.get(child.lane()).unwrap_or(&0)
                    | u64::from(row) << (depth % ROWS_PER_WORD * ROW_BITS)
            }));
        }
        kernel.work += work::children(kernel.children.count, paths.len());
        layer.truncate(first);
        Ok(true)
    }
}
