//! Many tasks of one small problem, in which every item is covered exactly once.
//!
//! A node is the set of its live options, chosen ones included, so it needs no path. Each task is
//! searched depth first in one lane, until tasks run out and spare lanes take over its open nodes.

mod batch;
mod found;
mod propagate;
mod tables;

use batch::{Batch, LANES, LaneSet};
use fearless_simd::{Level, Simd, dispatch};
use found::Found;
pub(crate) use found::TaskVisitor;
use propagate::Verdict;
use tables::Tables;

use crate::control::{Engine, Outcome};
use crate::engines::Query;
use crate::engines::bits::tuning::Tuning;
use crate::engines::simd::level;
use crate::model::OptionId;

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
        if !base.forced.is_empty()
            || !base.excluded.is_empty()
            || !matches!(settings.engine, Engine::Auto | Engine::Bits)
        {
            return None;
        }
        let tables = Tables::new(&query.problem, &Tuning::of(query))?;
        let (level, batch) = (level(settings.simd), Batch::new(tables.words()));
        let (busy, tasks, stacks) = (LaneSet::default(), vec![0; LANES], vec![Vec::new(); LANES]);
        Some(Self { level, tables, batch, busy, tasks, stacks })
    }

    /// Shows `visit` up to `most` solutions of each task in order. A task is the options that it forces.
    pub(crate) fn search(
        &mut self,
        tasks: &[&[OptionId]],
        most: usize,
        visit: TaskVisitor<'_>,
        query: &Query,
    ) -> Outcome<()> {
        query.monitor.choose("bits: many small tasks side by side");
        dispatch!(self.level, simd => self.search_with(simd, tasks, most, visit, query))
    }

    #[inline(always)]
    fn search_with<S: Simd>(
        &mut self,
        simd: S,
        tasks: &[&[OptionId]],
        most: usize,
        visit: TaskVisitor<'_>,
        query: &Query,
    ) -> Outcome<()> {
        let (options, mut found) =
            (query.problem.options().len(), Found::new(tasks.len(), self.tables.words()));
        let is_known = |task: &[OptionId]| {
            task.iter().fold(true, |all, option| all & (option.index() < options))
        };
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
                found.show(&query.problem, visit);
                return Ok(());
            }
            query.monitor.record(self.busy.len() as u64, 0);
            query.monitor.spend(self.tables.round_work);
            let mut planes = self.batch.planes(simd);
            let verdict = planes.propagate(&self.tables, self.busy);
            planes.write_back();
            for lane in (self.busy & !verdict.changed).lanes() {
                let task = self.tasks[lane];
                if found.count(task) < most && !verdict.dead.has(lane) {
                    match verdict.open.has(lane) {
                        true => self.branch(lane, &verdict),
                        false => found.push(task, self.batch.get(lane)),
                    }
                }
                if found.count(task) == most {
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
}
