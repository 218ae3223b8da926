//! Finds a few solutions of each of many easy tasks, with a task's root in each lane.
//!
//! A node carries the number of its task, and has a fact for each row that says that it was taken.

use cover_util::Lists;

use super::kernel::Kernel;
use super::layer::{Layer, next_depth};
use crate::control::Outcome;
use crate::engines::Query;
use crate::engines::plane::LANES;
use crate::matrix::{Matrix, Rule};
use crate::model::OptionId;

pub(crate) struct Many<'a> {
    kernel: Kernel,
    matrix: &'a Matrix,
    /// By row: the facts that kill it, and the words that it changes.
    tests: Lists<u32>,
    effects: Lists<(u32, u64)>,
    layers: Vec<Layer>,
}

impl<'a> Many<'a> {
    /// `None` if the matrix is too large.
    pub(crate) fn new(matrix: &'a Matrix, query: &Query) -> Outcome<Option<Self>> {
        let rule = Rule { propagates: true, ..Rule::default() };
        Ok(Kernel::noting_rows(matrix, rule, query)?.map(|kernel| {
            let mut effects = Lists::with_capacity(matrix.rows.len(), 0);
            for row in 0..matrix.rows.len() {
                let words =
                    (0..kernel.words()).map(|word| (word as u32, kernel.tables.effects(word)[row]));
                effects.push(words.filter(|word| word.1 != 0));
            }
            Self {
                tests: kernel.tables.tests.by_row(),
                effects,
                layers: Vec::new(),
                kernel,
                matrix,
            }
        }))
    }

    /// Shows `found` each solution with the place of its task, until that has `most`. A task is the
    /// rows that it forces, or `None` if it has no solution.
    pub(crate) fn search(
        &mut self,
        tasks: impl ExactSizeIterator<Item = Option<Vec<u32>>>,
        most: usize,
        mut found: impl FnMut(usize, Vec<OptionId>),
        query: &Query,
    ) -> Outcome<()> {
        let (words, mut wanted, mut tasks) =
            (self.kernel.words(), vec![most; tasks.len()], tasks.enumerate());
        self.layers = vec![Layer::new(words + 1)];
        loop {
            while self.layers[0].len() < LANES
                && let Some((place, rows)) = tasks.next()
            {
                rows.into_iter().for_each(|rows| self.add_root(place, &rows));
            }
            let Some(depth) = next_depth(&self.layers) else { return Ok(()) };
            if self.layers.len() == depth + 1 {
                self.layers.push(Layer::new(words + 1));
            }
            let (above, below) = self.layers.split_at_mut(depth + 1);
            let (layer, next, kernel) = (&mut above[depth], &mut below[0], &mut self.kernel);
            if drop_finished(layer, words, &wanted) {
                continue;
            }
            let first = kernel.expand(layer, words + 1, &query.monitor)?;
            let owners = &layer.word(words)[first..];
            for lane in kernel.verdict.solved.lanes() {
                let task = owners[lane] as usize;
                if wanted[task] > 0 {
                    wanted[task] -= 1;
                    found(
                        task,
                        kernel.taken_rows(lane).map(|row| self.matrix.origins[row]).collect(),
                    );
                }
            }
            let start = next.len();
            kernel.write_children(next);
            let children = next.word_mut(words)[start..].iter_mut().zip(kernel.children());
            children.for_each(|(owner, child)| *owner = owners[child.lane()]);
            layer.set_len(first);
        }
    }

    /// Rows that clash make none.
    fn add_root(&mut self, task: usize, rows: &[u32]) {
        let layout = &self.kernel.tables.layout;
        let mut node = layout.start.clone();
        node.resize(layout.words, 0);
        for &row in rows {
            let holds = |fact: u32| node[fact as usize / 64] >> (fact % 64) & 1 == 1;
            if holds(layout.taken.start + row) {
                continue;
            } else if self.tests[row as usize].iter().any(|&fact| holds(fact)) {
                return;
            }
            for &(word, effect) in &self.effects[row as usize] {
                let facts = &mut node[word as usize];
                *facts = if (word as usize) < layout.counter_words {
                    *facts + effect
                } else {
                    *facts | effect
                };
            }
        }
        let roots = &mut self.layers[0];
        let place = roots.len();
        roots.set_len(place + 1);
        for (word, facts) in node.into_iter().chain([task as u64]).enumerate() {
            roots.word_mut(word)[place] = facts;
        }
    }
}

/// Drops the nodes of the next batch whose tasks have enough solutions. Returns whether there were any.
fn drop_finished(layer: &mut Layer, owners: usize, wanted: &[usize]) -> bool {
    let first = layer.len().saturating_sub(LANES);
    let kept: Vec<_> = (first..layer.len())
        .filter(|&node| wanted[layer.word(owners)[node] as usize] > 0)
        .collect();
    if first + kept.len() == layer.len() {
        return false;
    }
    for word in 0..layer.width() {
        let nodes = layer.word_mut(word);
        (first..).zip(&kept).for_each(|(to, &from)| nodes[to] = nodes[from]);
    }
    layer.set_len(first + kept.len());
    true
}
