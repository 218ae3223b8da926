//! A count of the assemblies that come apart, task by task, so that it can be stored between two.

use std::sync::Arc;

use disassembly::Halt;
use exact_cover::Count;

use crate::error::Result;
use crate::family::Instance;
use crate::questions::Apart;
use crate::session::{RunningSum, Session, at_least};
use crate::stored::Sum;

/// The search is cut as for so many workers. A stop loses the work on one task.
const WORKERS: usize = 64;

/// Counts all that is left.
pub fn finish(
    session: &Session,
    instance: &Instance,
    apart: &Apart<'_>,
    running: &Arc<RunningSum>,
) -> Result<Sum> {
    let problem = instance.folded();
    let count = || -> Result<(), Halt> {
        // Tasks of another encoding say nothing about the pieces.
        if !running.snapshot().parts.iter().all(|part| part.is_of(problem)) {
            session.warn(
                "this release lays the pieces in another order, so their count starts afresh",
            );
            running.change(|sum| *sum = Sum::of(instance));
        }
        if running.snapshot().parts.first().is_some_and(|part| part.is_whole()) {
            let tasks = session.search(problem, |solver| solver.split(WORKERS));
            let tasks = tasks.map_err(|_| Halt::Stopped)?;
            running.change(|sum| *sum.parts[0].tasks() = tasks);
        }
        while let Some(task) = running.change(next_task) {
            let mut found = 0_u64;
            apart.each(&task, &Arc::default(), |_| found += 1)?;
            running.change(|sum| {
                let left: usize = sum.parts.iter_mut().map(|part| part.tasks().len()).sum();
                sum.progress += (1.0 - sum.progress) / left as f64;
                sum.add(1, &Count::from(found));
                sum.parts.last_mut().and_then(|part| part.tasks().pop());
            });
        }
        Ok(())
    };
    let read = Arc::clone(running);
    let counted = session.tracker.follow(instance.number, move || read.subtotal(), count);
    let sum = running.snapshot();
    counted.map_err(|halt| apart.failure(halt, &at_least(&sum.at_least()))).map(|()| sum)
}

fn next_task(sum: &mut Sum) -> Option<exact_cover::Task> {
    sum.parts.retain_mut(|part| !part.tasks().is_empty());
    sum.parts.last_mut()?.tasks().last().cloned()
}
