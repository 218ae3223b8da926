//! Many tasks of one small problem, in which every item is covered exactly once.
//!
//! A node is the set of its live options, chosen ones included, so it needs no path. Each task is
//! searched depth first in one lane, until tasks run out and leave lanes to spare.

mod propagate;
mod tables;

use fearless_simd::{Level, Simd, dispatch};
use propagate::{Batch, LANES, Verdict};
use tables::Tables;

use crate::control::{Engine, Outcome};
use crate::engines::Query;
use crate::engines::simd::level;
use crate::model::{OptionId, Solution};

pub(crate) struct Lanes {
    level: Level,
    tables: Tables,
    batch: Batch,
}

/// A task that is being searched.
struct Open {
    task: usize,
    /// Its nodes, one after another.
    stack: Vec<u64>,
}

impl Lanes {
    /// `None` unless the problem is whole, small and plain.
    pub(crate) fn new(query: &Query) -> Option<Self> {
        let Query { base, settings, .. } = query;
        if !base.forced.is_empty() || !base.excluded.is_empty() || settings.engine == Engine::Links
        {
            return None;
        }
        let tables = Tables::new(&query.problem, query.tuning())?;
        Some(Self { level: level(settings.simd), tables, batch: Batch::new() })
    }

    /// Up to `most` solutions of each task, which is the options that it forces.
    pub(crate) fn search(
        &mut self,
        tasks: &[&[OptionId]],
        most: usize,
        query: &Query,
    ) -> Outcome<Vec<Vec<Solution>>> {
        query.monitor.explain("bits: many small tasks side by side");
        dispatch!(self.level, simd => self.search_with(simd, tasks, most, query))
    }

    #[inline(always)]
    fn search_with<S: Simd>(
        &mut self,
        simd: S,
        tasks: &[&[OptionId]],
        most: usize,
        query: &Query,
    ) -> Outcome<Vec<Vec<Solution>>> {
        let (options, mut found) = (query.problem.options().len(), vec![Vec::new(); tasks.len()]);
        let is_known = |task: &[OptionId]| task.iter().all(|option| option.index() < options);
        let mut waiting = (0..tasks.len()).filter(|&task| most > 0 && is_known(tasks[task]));
        let (mut open, mut spare_stacks) = (Vec::<Open>::new(), Vec::<Vec<u64>>::new());
        let mut owners = Vec::new();
        loop {
            query.monitor.allowance()?;
            let is_over = |open: &mut Open| open.stack.is_empty() || found[open.task].len() == most;
            spare_stacks.extend(open.extract_if(.., is_over).map(|open| open.stack));
            for task in waiting.by_ref().take(LANES - open.len()) {
                let mut stack = spare_stacks.pop().unwrap_or_default();
                stack.clone_from(&self.tables.root);
                for option in tasks[task] {
                    self.tables.choose(&mut stack, option.index());
                }
                open.push(Open { task, stack });
            }
            if open.is_empty() {
                return Ok(found);
            }
            self.load(&mut open, &mut owners);
            query.monitor.record(owners.len() as u64, 0);
            query.monitor.spend(self.tables.round_work);
            let verdict = self.batch.round(simd, &self.tables, owners.len());
            // Backwards, so that the node which was on top of a stack has its children there.
            for (lane, &owner) in owners.iter().enumerate().rev() {
                let Open { task, stack } = &mut open[owner];
                if found[*task].len() < most {
                    found[*task].extend(self.unload(lane, &verdict, stack));
                }
            }
        }
    }

    /// Takes a node from each task in turn, as long as there are lanes. `owners` gets whose each is.
    fn load(&mut self, open: &mut [Open], owners: &mut Vec<usize>) {
        owners.clear();
        loop {
            let before = owners.len();
            let stacks = open.iter_mut().map(|open| &mut open.stack).enumerate();
            for (owner, stack) in stacks.filter(|(_, stack)| !stack.is_empty()).take(LANES - before)
            {
                let top = stack.len() - self.tables.words();
                self.batch.put(owners.len(), &stack[top..]);
                stack.truncate(top);
                owners.push(owner);
            }
            if owners.len() == before {
                return;
            }
        }
    }

    /// Puts what is left of a lane's node on its stack, unless it is a solution.
    #[inline(always)]
    fn unload(&self, lane: usize, verdict: &Verdict, stack: &mut Vec<u64>) -> Option<Solution> {
        let node = || self.batch.get(lane, self.tables.words());
        if verdict.dead.has(lane) {
            return None;
        } else if verdict.changed.has(lane) {
            stack.extend(node());
        } else if verdict.open.has(lane) {
            let column = self.tables.column(verdict.branches[lane].into());
            for option in column.rev().filter(|&option| self.batch.is_live(lane, option)) {
                stack.extend(node());
                self.tables.choose(stack, option);
            }
        } else {
            let chosen = node().map(u64::count_ones).sum::<u32>() as usize;
            let (mut options, mut next) = (vec![OptionId::new(0); chosen], 0);
            for (place, mut word) in node().enumerate() {
                while word != 0 {
                    options[next] = OptionId::new(64 * place + word.trailing_zeros() as usize);
                    (word, next) = (word & (word - 1), next + 1);
                }
            }
            return Some(options.into());
        }
        None
    }
}
