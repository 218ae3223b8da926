//! The solutions of many tasks. They are kept as nodes, which are small enough to stay in the cache.

use cover_util::Lists;

use crate::model::{Checker, OptionId, Problem, Solution};

/// It is shown the place of a task, and its solutions.
pub(crate) type TaskVisitor<'a> = &'a mut dyn FnMut(usize, &[Solution]);

pub(super) struct Found {
    /// By task.
    counts: Vec<usize>,
    /// The task of each node.
    tasks: Vec<usize>,
    nodes: Vec<u64>,
    words: usize,
}

impl Found {
    /// For nodes of so many words.
    pub(super) fn new(tasks: usize, words: usize) -> Self {
        let nodes = Vec::with_capacity(tasks * words);
        Self { counts: vec![0; tasks], tasks: Vec::with_capacity(tasks), nodes, words }
    }

    pub(super) fn count(&self, task: usize) -> usize {
        self.counts[task]
    }

    #[inline(always)]
    pub(super) fn push(&mut self, task: usize, node: impl Iterator<Item = u64>) {
        self.counts[task] += 1;
        self.tasks.push(task);
        self.nodes.extend(node);
    }

    /// Checks each solution on its way out. Inlined, so that it has the caller's vector instructions.
    #[inline(always)]
    pub(super) fn show(&self, problem: &Problem, visit: TaskVisitor<'_>) {
        let by_task = Lists::grouped(self.counts.len(), self.tasks.iter().copied().zip(0_u32..));
        let (mut checker, mut solutions) = (Checker::new(problem), Vec::new());
        for (task, nodes) in by_task.iter().enumerate() {
            solutions.resize(solutions.len().max(nodes.len()), Solution::default());
            for (solution, &node) in solutions.iter_mut().zip(nodes) {
                options_of(
                    &self.nodes[node as usize * self.words..][..self.words],
                    solution.sorted_options(),
                );
                checker.confirm(solution);
            }
            visit(task, &solutions[..nodes.len()]);
        }
    }
}

/// Eight at a time, with room for those past the last, since a branch on each would be mispredicted.
#[inline(always)]
fn options_of(node: &[u64], options: &mut Vec<OptionId>) {
    options.clear();
    for (place, mut word) in node.iter().copied().enumerate() {
        let end = options.len() + word.count_ones() as usize;
        while word != 0 {
            options.extend(std::array::from_fn::<_, 8, _>(|_| {
                let lowest = word.trailing_zeros() as usize;
                word &= word.wrapping_sub(1);
                OptionId::new(64 * place + lowest)
            }));
        }
        options.truncate(end);
    }
}
