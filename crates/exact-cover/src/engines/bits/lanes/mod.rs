//! Many tasks of one small problem, in which every item is covered exactly once.
//!
//! A node is the set of its live options, chosen ones included, so it needs no path. Each task is
//! searched depth first in one lane, until tasks run out and spare lanes take over its open nodes.

mod batch;
mod propagate;
mod tables;

use batch::{Batch, LANES, LaneSet};
use fearless_simd::{Level, Simd, dispatch};
use propagate::Verdict;
use tables::Tables;

use crate::control::{Engine, Outcome};
use crate::engines::Query;
use crate::engines::simd::level;
use crate::model::{Checker, OptionId, Solution};

pub(crate) struct Lanes {
    level: Level,
    tables: Tables,
    batch: Batch,
    busy: LaneSet,
    /// By lane: its task, and the nodes that it has yet to search, one after another.
    tasks: Vec<usize>,
    stacks: Vec<Vec<u64>>,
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
        let (level, batch) = (level(settings.simd), Batch::new(tables.words()));
        let (busy, tasks, stacks) = (LaneSet::default(), vec![0; LANES], vec![Vec::new(); LANES]);
        Some(Self { level, tables, batch, busy, tasks, stacks })
    }

    /// Up to `most` solutions of each task, which is the options that it forces.
    pub(crate) fn search(
        &mut self,
        tasks: &[&[OptionId]],
        most: usize,
        checker: &mut Checker,
        query: &Query,
    ) -> Outcome<Vec<Vec<Solution>>> {
        query.monitor.explain("bits: many small tasks side by side");
        dispatch!(self.level, simd => self.search_with(simd, tasks, most, checker, query))
    }

    #[inline(always)]
    fn search_with<S: Simd>(
        &mut self,
        simd: S,
        tasks: &[&[OptionId]],
        most: usize,
        checker: &mut Checker,
        query: &Query,
    ) -> Outcome<Vec<Vec<Solution>>> {
        let (options, mut found) =
            (query.problem.options().len(), vec![Vec::<Solution>::new(); tasks.len()]);
        let is_known = |task: &[OptionId]| task.iter().all(|option| option.index() < options);
        let mut waiting = (0..tasks.len()).filter(|&task| most > 0 && is_known(tasks[task]));
        loop {
            query.monitor.allowance()?;
            for (lane, task) in (!self.busy).lanes().zip(waiting.by_ref()) {
                self.tasks[lane] = task;
                self.tables.push_root(tasks[task], &mut self.stacks[lane]);
                self.take_node(lane, lane);
            }
            self.share_nodes();
            if self.busy.len() == 0 {
                // Here, so that the check has the vector instructions too.
                for solution in found.iter().flatten() {
                    checker.confirm(solution);
                }
                return Ok(found);
            }
            query.monitor.record(self.busy.len() as u64, 0);
            query.monitor.spend(self.tables.round_work);
            let verdict = self.batch.round(simd, &self.tables, self.busy);
            for lane in (self.busy & !verdict.changed).lanes() {
                let found = &mut found[self.tasks[lane]];
                if found.len() < most && !verdict.dead.has(lane) {
                    match verdict.open.has(lane) {
                        true => self.branch(lane, &verdict),
                        false if found.is_empty() => *found = vec![self.solution(lane)],
                        false => found.push(self.solution(lane)),
                    }
                }
                if found.len() == most {
                    self.stacks[lane].clear();
                }
                self.take_node(lane, lane);
            }
        }
    }

    /// Gives a lane the last node of a stack, or else makes it idle.
    #[inline(always)]
    fn take_node(&mut self, lane: usize, owner: usize) {
        let stack = &mut self.stacks[owner];
        let top = stack.len().saturating_sub(self.tables.words());
        self.busy.set(lane, top < stack.len());
        self.batch.put(lane, &stack[top..]);
        stack.truncate(top);
    }

    /// Lets the idle lanes take a node from each busy one in turn.
    fn share_nodes(&mut self) {
        let mut owners = 0..LANES;
        for lane in (!self.busy).lanes() {
            let Some(owner) = owners.find(|&owner| !self.stacks[owner].is_empty()) else { return };
            self.tasks[lane] = self.tasks[owner];
            self.take_node(lane, owner);
        }
    }

    /// Puts the children of a lane's node on its stack.
    #[inline(always)]
    fn branch(&mut self, lane: usize, verdict: &Verdict) {
        for option in self.tables.column(verdict.branches[lane].into()).rev() {
            if self.batch.is_live(lane, option) {
                let child = self.batch.get(lane).zip(self.tables.choice(option));
                self.stacks[lane].extend(child.map(|(live, kept)| live & kept));
            }
        }
    }

    #[inline(always)]
    fn solution(&self, lane: usize) -> Solution {
        let chosen = self.batch.get(lane).map(u64::count_ones).sum::<u32>() as usize;
        // Eight at a time, with room for those past the last, since the branch on each is mispredicted.
        let mut options = Vec::with_capacity(chosen + 8);
        for (place, mut word) in self.batch.get(lane).enumerate() {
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
        Solution::of_sorted(options)
    }
}
