//! Counts by walking the whole tree.

use super::kernel::{Backlog, Kernel};
use super::layer::{Layer, next_depth};
use crate::control::{Monitor, Outcome, Work};

/// The solutions, or `None` if the kernel's work passed `until` first.
pub(crate) fn count(kernel: &mut Kernel, until: Work, monitor: &Monitor) -> Outcome<Option<u64>> {
    let mut layers = vec![kernel.root()];
    let mut backlogs = vec![Backlog::default()];
    let mut solutions = 0;
    while let Some(depth) = next_depth(&layers) {
        if kernel.work > until {
            return Ok(None);
        }
        let first = kernel.expand(&mut layers[depth], 1, monitor)?;
        layers[depth].truncate(first);
        solutions += kernel.verdict.solved.count();
        if layers.len() == depth + 1 {
            layers.push(Layer::new(kernel.words()));
            backlogs.push(Backlog::default());
        }
        // A layer stays full while its backlog lasts, so the backlog below this one has run out.
        kernel.queue_children(&mut layers[depth + 1], &mut backlogs[depth + 1]);
        kernel.fill(&mut layers[depth], &mut backlogs[depth]);
    }
    Ok(Some(solutions))
}
