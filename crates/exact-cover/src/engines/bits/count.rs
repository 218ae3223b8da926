//! Counts by walking the whole tree.

use super::kernel::{Backlog, Kernel};
use super::layer::{Layer, next_depth};
use crate::control::{Monitor, Outcome, Work};
use crate::engines::{Search, Step};

pub(crate) struct Walker {
    kernel: Kernel,
    layers: Vec<Layer>,
    backlogs: Vec<Backlog>,
    solutions: u64,
}

impl Walker {
    pub(crate) fn new(kernel: Kernel) -> Self {
        Self {
            layers: vec![kernel.root()],
            backlogs: vec![Backlog::default()],
            solutions: 0,
            kernel,
        }
    }
}

impl Search for Walker {
    fn run(&mut self, until: Work, monitor: &Monitor) -> Outcome<Step> {
        let Self { kernel, layers, backlogs, solutions } = self;
        while let Some(depth) = next_depth(layers) {
            if kernel.work >= until {
                return Ok(Step::Paused);
            }
            let first = kernel.expand(&mut layers[depth], 1, monitor)?;
            layers[depth].set_len(first);
            *solutions += kernel.verdict.solved.count();
            if layers.len() == depth + 1 {
                layers.push(Layer::new(kernel.words()));
                backlogs.push(Backlog::default());
            }
            // A layer stays full while its backlog lasts, so the one below this has run out.
            kernel.queue_children(&mut layers[depth + 1], &mut backlogs[depth + 1]);
            kernel.fill(&mut layers[depth], &mut backlogs[depth]);
        }
        Ok(Step::Done((*solutions).into()))
    }

    fn work(&self) -> Work {
        self.kernel.work
    }
}
