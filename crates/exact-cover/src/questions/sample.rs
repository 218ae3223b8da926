//! Draws solutions exactly uniformly.
//!
//! One count leaves the parts that have solutions. A draw is a place among all solutions, and so
//! in one part. Where that was charted, one of its solutions is drawn; otherwise it is listed
//! up to that place. Draws are made in rounds, so that a part is listed once for many.

use std::ops::ControlFlow;

use cover_util::Random;

use super::tuning::Tuning;
use crate::control::Outcome;
use crate::diagram::Chart;
use crate::engines::{Goal, Query};
use crate::model::{Count, OptionId, Task};
use crate::planner::{Job, Subtree};

/// Each round has this many times the draws of the one before.
const GROWTH: usize = 512;

struct Part {
    subtree: Subtree,
    /// The solutions of all parts before it.
    start: Count,
    chart: Option<Box<dyn Chart>>,
    /// How it was counted, while there is memory to keep that.
    job: Option<Job>,
}

pub(crate) struct Sampler {
    query: Query,
    random: Random,
    parts: Vec<Part>,
    /// `None` before the count.
    total: Option<Count>,
    drawn: Vec<Vec<OptionId>>,
    round: usize,
}

impl Sampler {
    pub(crate) fn new(query: Query, seed: u64) -> Self {
        Self {
            query,
            random: Random::new(seed),
            parts: Vec::new(),
            total: None,
            drawn: Vec::new(),
            round: 2,
        }
    }

    /// `None` if there is no solution.
    pub(crate) fn draw(&mut self) -> Outcome<Option<Vec<OptionId>>> {
        self.query.monitor.poll()?;
        if self.drawn.is_empty() {
            let total = self.total.take().map_or_else(|| self.count(), Ok)?;
            if !total.is_zero() {
                self.draw_round(&total)?;
            }
            self.total = Some(total);
        }
        Ok(self.drawn.pop().map(|options| [&self.query.base.forced[..], &options].concat()))
    }

    fn count(&mut self) -> Outcome<Count> {
        let (mut total, mut bytes, kept_bytes) = (Count::ZERO, 0, self.query.memory() / 4);
        let mut is_whole = true;
        let mut jobs = vec![Job::charting(Subtree::new(Task::whole()), Goal::Count)];
        while let Some(mut job) = jobs.pop() {
            let fork = job.fork();
            let result = loop {
                if let Some(result) = job.advance(&self.query)? {
                    break result;
                }
            };
            jobs.extend(result.jobs);
            if std::mem::take(&mut is_whole) && !jobs.is_empty() {
                self.query = self.query.with_half_the_memory();
            }
            if !result.counted.is_zero() {
                bytes += result
                    .chart
                    .as_ref()
                    .map_or(job.subtree.source_bytes() / 4, |chart| chart.bytes());
                let is_kept = self.parts.is_empty() && jobs.is_empty() || bytes < kept_bytes;
                let (chart, fork) = if is_kept { (result.chart, fork) } else { (None, None) };
                let subtree = job.subtree.detached();
                self.parts.push(Part { subtree, start: total.clone(), chart, job: fork });
                total += &result.counted;
            }
        }
        Ok(total)
    }

    fn draw_round(&mut self, total: &Count) -> Outcome<()> {
        let draws = self.round;
        let mut places: Vec<_> =
            (0..draws).map(|draw| (total.random_below(&mut self.random), draw)).collect();
        places.sort_unstable_by(|a, b| b.cmp(a));
        self.drawn = vec![Vec::new(); draws];
        while let Some((next, _)) = places.last() {
            let part = &self.parts[self.parts.partition_point(|part| part.start <= *next) - 1];
            let (drawn, random) = (&mut self.drawn, &mut self.random);
            let mut scan = Scan { passed: part.start.clone(), places: &mut places, drawn, random };
            match &part.chart {
                Some(chart) => scan.chart(&**chart, &part.subtree, &self.query)?,
                None => {
                    let job = part.job.as_ref().and_then(Job::fork).map(Job::listing_instead);
                    scan.job(
                        job.unwrap_or_else(|| Job::charting(part.subtree.clone(), Goal::List)),
                        &self.query,
                    )?;
                }
            }
        }
        let most = Tuning::of(&self.query).sampled_options / (self.drawn[0].len() + 16);
        self.round = (self.round * GROWTH).min(most).max(1);
        Ok(())
    }
}

/// A pass over the solutions of one part.
struct Scan<'a> {
    /// The solutions before the one it has come to.
    passed: Count,
    /// The places that are left, the next last, each with the draw that it is for.
    places: &'a mut Vec<(Count, usize)>,
    drawn: &'a mut Vec<Vec<OptionId>>,
    random: &'a mut Random,
}

impl Scan<'_> {
    /// Passes so many solutions of a subtree, with their images. Returns the draws that fall on them.
    fn pass(&mut self, solutions: &Count, subtree: &Subtree) -> Vec<usize> {
        self.passed += &(subtree.task.weight.clone() * solutions);
        let next = || Some(self.places.pop_if(|(place, _)| *place < self.passed)?.1);
        std::iter::from_fn(next).collect()
    }

    fn keep(&mut self, draw: usize, mut solution: Vec<OptionId>, subtree: &Subtree) {
        subtree.orbit.carry(&subtree.orbit.random_choice(self.random), &mut solution);
        self.drawn[draw] = solution;
    }

    fn chart(&mut self, chart: &dyn Chart, subtree: &Subtree, query: &Query) -> Outcome<()> {
        let draws = self.pass(&chart.total(), subtree);
        for (&draw, rest) in
            draws.iter().zip(chart.draw(draws.len(), self.random, &query.monitor)?)
        {
            self.keep(draw, [&subtree.task.forced[..], &rest].concat(), subtree);
        }
        Ok(())
    }

    fn job(&mut self, job: Job, query: &Query) -> Outcome<()> {
        let mut jobs = vec![job];
        while let Some(job) = jobs.last_mut().filter(|_| !self.places.is_empty()) {
            let subtree = job.subtree.clone();
            let mut pass = |solution: &[OptionId]| {
                for draw in self.pass(&Count::ONE, &subtree) {
                    self.keep(draw, solution.to_vec(), &subtree);
                }
                if self.places.is_empty() {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            };
            if let Some(result) = job.advance_into(&mut pass, query)? {
                result.chart.map_or(Ok(()), |chart| self.chart(&*chart, &subtree, query))?;
                jobs.pop();
                jobs.extend(result.jobs);
            }
        }
        Ok(())
    }
}
