//! A count of the assemblies that come apart, task by task, so that it can be stored between two,
//! and shared out.

use std::sync::Arc;

use disassembly::Halt;
use exact_cover::{Count, Stopped, Task};

use crate::error::Result;
use crate::family::Instance;
use crate::questions::Apart;
use crate::session::{RunningSum, Session, at_least};
use crate::stored::Sum;

/// The search is cut as for so many workers. A stop loses the work on one task.
const WORKERS: usize = 64;

/// Each unit gets about so many tasks, so that their work evens out.
const TASKS_IN_UNIT: usize = 4;

/// Whether the stored tasks say anything about these pieces. A later release may number them otherwise.
pub fn fits(instance: &Instance, running: &RunningSum) -> bool {
    running.snapshot().parts.iter().all(|part| part.is_of(instance.folded()))
}

/// As [`divide`](super::divide::divide) does for other counts.
pub fn divide(session: &Session, sums: &[Sum], units: usize) -> Result<Vec<Vec<Sum>>, Stopped> {
    let nothing = Vec::from_iter(sums.iter().map(|sum| Sum { parts: Vec::new(), ..sum.clone() }));
    let (mut shares, mut dealt) = (vec![nothing.clone()], 0);
    for (puzzle, part) in
        sums.iter().enumerate().flat_map(|(n, sum)| sum.parts.iter().map(move |part| (n, part)))
    {
        let workers = (TASKS_IN_UNIT * units).div_ceil(sums.len());
        for task in session.search(part.problem(), |solver| solver.split(workers))? {
            shares.resize_with(shares.len().max(dealt % units + 1), || nothing.clone());
            let parts = &mut shares[dealt % units][puzzle].parts;
            if parts.is_empty() {
                parts.push(part.clone());
                parts[0].tasks().clear();
            }
            parts[0].tasks().push(task);
            dealt += 1;
        }
    }
    Ok(shares)
}

/// Counts all that is left of a sum that [fits].
pub fn finish(
    session: &Session,
    instance: &Instance,
    apart: &Apart<'_>,
    running: &Arc<RunningSum>,
) -> Result<Sum> {
    let problem = instance.folded();
    let count = || -> Result<(), Halt> {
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

fn next_task(sum: &mut Sum) -> Option<Task> {
    sum.parts.retain_mut(|part| !part.tasks().is_empty());
    sum.parts.last_mut()?.tasks().last().cloned()
}
