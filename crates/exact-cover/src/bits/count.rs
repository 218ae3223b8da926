//! Counts by walking the whole tree.

use super::kernel::Kernel;
use super::layer::{Layer, next_depth};
use crate::watch::{Outcome, Watch};
use crate::work::Work;

/// The solutions, or `None` if the kernel's work passed `until` first.
pub(crate) fn count(kernel: &mut Kernel, until: Work, watch: &Watch) -> Outcome<Option<u64>> {
    let mut layers = vec![kernel.root()];
    let mut solutions = 0;
    while let Some(depth) = next_depth(&layers) {
        if kernel.work > until {
            return Ok(None);
        }
        let first = kernel.expand(&mut layers[depth], watch)?;
        layers[depth].truncate(first);
        solutions += kernel.verdict.solved.count();
        if layers.len() == depth + 1 {
            layers.push(Layer::new(kernel.words()));
        }
        kernel.write_children(&mut layers[depth + 1]);
    }
    Ok(Some(solutions))
}
