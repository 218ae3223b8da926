//! Puts all solutions into one ZDD.
//!
//! Where one engine charts them all, its chart is translated. Otherwise they are listed and
//! sorted, and if they are too many for that, the task is first cut along a branch.

use std::ops::ControlFlow;

use cover_util::Lists;

use super::tuning::Tuning;
use crate::control::Outcome;
use crate::diagram::{ZddBuilder, ZddSink};
use crate::engines::{Goal, Query};
use crate::matrix::Rule;
use crate::model::{Count, OptionId, Task, Zdd};
use crate::planner::{Job, Subtree};
use crate::symmetry::Orbit;

/// A task that was cut. Child `k` takes option `k`, and none of those before it.
struct Cut {
    task: Task,
    /// Those of the children that are left.
    options: Vec<OptionId>,
    /// The solutions of the others.
    made: u32,
}

/// Hands the nodes to `sink`, holding `memory` bytes of them at most, and returns the root.
pub(crate) fn zdd(query: &Query, memory: usize, sink: ZddSink<'_>) -> Outcome<u32> {
    let (mut builder, mut cuts, mut task) =
        (ZddBuilder::new(memory, sink), Vec::new(), Task::whole());
    let later = query.with_half_the_memory();
    loop {
        builder.make_room()?;
        let mut made =
            whole(&task, &mut builder, if cuts.is_empty() { query } else { &later }, &later)?;
        if made.is_none() {
            let matrix = Subtree::new(task.clone()).open(query)?;
            let branch = matrix.map(|matrix| (matrix.branch(Rule::default()), matrix));
            let options = branch
                .iter()
                .flat_map(|(branch, matrix)| matrix.options_of(&branch.rows))
                .collect();
            let is_solution = branch.is_some_and(|(branch, _)| branch.item.is_none());
            cuts.push(Cut {
                task,
                options,
                made: if is_solution { Zdd::EMPTY_SET } else { Zdd::NONE },
            });
        }
        task = loop {
            let Some(cut) = cuts.last_mut() else {
                let root = builder.with(&query.base.forced, made.unwrap_or(Zdd::NONE));
                return builder.flush().map(|()| root);
            };
            if let Some((child, option)) =
                made.take().and_then(|child| Some((child, cut.options.pop()?)))
            {
                cut.made = builder.node(option, cut.made, child);
            }
            match cut.options.split_last() {
                Some((&option, before)) => {
                    break cut.task.narrowed(&Task::new(vec![option], before.to_vec(), Count::ONE));
                }
                None => made = cuts.pop().map(|cut| cut.made),
            }
        };
    }
}

/// The solutions of a task without its forced options, unless they take too much memory. Its first
/// job is one of `first`, and may have the memory that later ones must leave to those solutions.
fn whole(
    task: &Task,
    builder: &mut ZddBuilder<'_>,
    first: &Query,
    query: &Query,
) -> Outcome<Option<u32>> {
    let most = (query.memory() / 24).min(Tuning::of(query).sorted_options);
    let mut sets = Sets { lists: Lists::with_capacity(0, 0), skipped: task.forced.len(), most };
    let (mut jobs, mut is_whole) =
        (vec![Job::charting(Subtree::new(task.clone()), Goal::List)], true);
    while let Some(job) = jobs.last_mut() {
        let (orbit, forced) = (job.subtree.orbit.clone(), job.subtree.task.forced.clone());
        let result = job.advance_into(
            &mut |solution| sets.add(solution, &orbit),
            if is_whole { first } else { query },
        )?;
        if let Some(result) = result {
            jobs.pop();
            if let Some(mut chart) = result.chart {
                if is_whole {
                    return chart.zdd(builder, &query.monitor);
                }
                let mut solution = forced.clone();
                while chart.next(&mut solution, &query.monitor)?
                    && sets.add(&solution, &orbit).is_continue()
                {
                    solution.truncate(forced.len());
                }
            }
            jobs.extend(result.jobs);
            is_whole = false;
        }
        if sets.is_full() {
            return Ok(None);
        }
    }
    builder.sets(&sets.lists, &query.monitor).map(Some)
}

struct Sets {
    lists: Lists<OptionId>,
    /// How many options at the start of a solution are left out.
    skipped: usize,
    most: usize,
}

impl Sets {
    fn is_full(&self) -> bool {
        self.lists.len() > 1 && self.lists.values().len() + self.lists.len() > self.most
    }

    fn add(&mut self, solution: &[OptionId], orbit: &Orbit) -> ControlFlow<()> {
        let mut choice = orbit.first_choice();
        while !self.is_full() {
            let mut image = solution[self.skipped..].to_vec();
            orbit.carry(&choice, &mut image);
            image.sort_unstable();
            self.lists.push(image);
            if !orbit.advance(&mut choice) {
                return ControlFlow::Continue(());
            }
        }
        ControlFlow::Break(())
    }
}
