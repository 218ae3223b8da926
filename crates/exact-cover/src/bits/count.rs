//! Counts by walking the whole tree.

use super::kernel::{Brood, Kernel};
use super::layer::{Layer, next_depth};
use crate::watch::{Outcome, Watch};
use crate::work::Work;

/// The solutions, or `None` if the kernel's work passed `until` first.
pub(crate) fn count(kernel: &mut Kernel, until: Work, watch: &Watch) -> Outcome<Option<u64>> {
    let mut layers = vec![kernel.root()];
    let mut broods = vec![Brood::default()];
    let mut solutions = 0;
    while let Some(depth) = next_depth(&layers) {
        if kernel.work > until {
            return Ok(None);
        }
        let first = kernel.expand(&mut layers[depth], 1, watch)?;
        layers[depth].truncate(first);
        solutions += kernel.verdict.solved.count();
        if layers.len() == depth + 1 {
            layers.push(Layer::new(kernel.words()));
            broods.push(Brood::default());
        }
        // A layer stays full while its brood lasts, so the brood below this one has run out.
        kernel.queue_children(&mut layers[depth + 1], &mut broods[depth + 1]);
        kernel.fill(&mut layers[depth], &mut broods[depth]);
    }
    Ok(Some(solutions))
}
