//! A beam search over the states of a dynamic program, for the cheapest solutions of a narrow problem.
//!
//! It takes the items in order, and merges the partial solutions that leave the same behind. Each
//! pass keeps the most promising of them by reduced cost, and four times as many as the last. So the
//! first passes find good solutions quickly, and one that has room for all is a proof.

mod layout;
mod pass;
mod tuning;

use std::sync::Arc;

use layout::Schedule;
use pass::Pass;

use tuning::Tuning;

use crate::control::{Engine, Monitor, Outcome, Work};
use crate::engines::{
    Conclusion, LEAST_SHARE, MemoryUse, Method, Objective, Optimises, Query, Request, Search,
    Started, Step, Turn,
};
use crate::matrix::{Growth, Matrix};

pub(crate) const METHOD: Method = Method {
    optimise: Some(start),
    ..Method::new(Engine::Alone("sweep"), "the sweep", MemoryUse::Large)
};

struct Sweep {
    matrix: Arc<Matrix>,
    is_ordered: bool,
    objective: Arc<Objective>,
    tuning: Tuning,
    memory: usize,
    pass: Option<Pass>,
    width: usize,
    share: f64,
    work: Work,
}

fn start(request: &Request, query: &Query) -> Started<dyn Optimises> {
    let (matrix, tuning, memory) = (Arc::clone(&request.matrix), Tuning::of(query), request.memory);
    let (width, share) = (tuning.first_beam, tuning.sweep_share);
    let sweep = |objective| Sweep {
        matrix,
        is_ordered: false,
        objective,
        tuning,
        memory,
        pass: None,
        width,
        share,
        work: 0,
    };
    Ok(request.objective.clone().map(|objective| Box::new(sweep(objective)) as _))
}

impl Sweep {
    /// Keeps the narrowest order of the items.
    fn order(&mut self, monitor: &Monitor) -> Outcome<()> {
        let (given, items) = (Arc::clone(&self.matrix), self.matrix.primaries.len());
        let width = |matrix: &Matrix| Schedule::new(matrix, |_| true).width();
        for growth in
            [Growth::Wave, Growth::Greedy].into_iter().filter(|_| items <= self.tuning.most_ordered)
        {
            let ordered = given.in_local_order(growth, monitor)?;
            self.matrix = if width(&ordered) < width(&self.matrix) {
                ordered.into()
            } else {
                Arc::clone(&self.matrix)
            };
        }
        self.is_ordered = true;
        Ok(())
    }

    fn ordering_work(&self) -> Work {
        let items = self.matrix.primaries.len().min(self.tuning.most_ordered);
        (120 * self.matrix.entries() + 4 * items * items) as Work
    }

    /// `false` if the problem is too wide.
    fn begin_pass(&mut self) -> bool {
        let (objective, cutoff) = (&self.objective, self.objective.cutoff());
        let (first, last) = (objective.first_proof(), objective.proof());
        let is_live = |row| {
            [&first, &last].into_iter().flatten().all(|proof| proof.bounds_by(row)[1] < cutoff)
        };
        let schedule = Schedule::new(&self.matrix, is_live);
        self.work += 40 * self.matrix.entries() as Work + 100;
        if schedule.is_starved() {
            objective.raise_bound(i64::MAX);
            return true;
        }
        self.pass = schedule.stages().map(|stages| Pass::new(stages, first, self.width));
        self.pass.is_some()
    }

    fn sweep(&mut self, until: Work, monitor: &Monitor) -> Outcome<Step> {
        if !self.is_ordered {
            // Ordering cannot pause, so it saves up its turns.
            self.work = until.min(self.ordering_work());
            if self.work < self.ordering_work() {
                return Ok(Step::Paused);
            }
            self.order(monitor)?;
        }
        while !self.objective.is_proved() {
            if self.work >= until {
                return Ok(Step::Paused);
            }
            monitor.allowance()?;
            let Some(pass) = &mut self.pass else {
                if self.begin_pass() {
                    continue;
                }
                return Ok(Step::GaveUp);
            };
            if pass.bytes() > self.memory {
                return Ok(Step::GaveUp);
            } else if let Some(work) = pass.advance(&self.objective, monitor)? {
                self.work += work;
                monitor.record(1, 0);
                continue;
            }
            let cutoff = self.objective.cutoff();
            pass.conclude(&self.objective, monitor)?;
            let has_gained = self.objective.cutoff() < cutoff;
            self.share = if has_gained { self.tuning.sweep_share } else { self.share / 2.0 };
            (self.pass, self.width) = (None, 4 * self.width);
        }
        Ok(Step::Done(Conclusion::Optimal))
    }
}

impl Search for Sweep {
    fn run(&mut self, Turn { until, monitor, .. }: Turn<'_>) -> Outcome<Step> {
        let start = self.work;
        let step = self.sweep(until, monitor);
        monitor.spend(self.work - start);
        step
    }

    fn work(&self) -> Work {
        self.work
    }

    fn describe(&self) -> &str {
        "sweep: dynamic programming over the items in order"
    }
}

impl Optimises for Sweep {
    fn share(&self) -> f64 {
        self.share.max(LEAST_SHARE)
    }
}
