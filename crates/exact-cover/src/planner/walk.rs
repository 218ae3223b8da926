//! Lists solutions by walking the tree, one job after another. To the scheduler it is one engine.

use super::Job;
use crate::control::{Monitor, Outcome, Work, shares};
use crate::engines::{Query, Request, Search, Started, Step};
use crate::model::{Count, OptionId};

struct Walk {
    query: Query,
    /// Each with its share of the whole tree. The last is the one at work.
    jobs: Vec<(Job, f64)>,
    solutions: Count,
    done: f64,
}

pub(super) fn start(request: &Request, query: &Query) -> Started {
    let query = query.fork();
    let jobs = Vec::from_iter(Job::listing(request, &query)?.map(|job| (job, 1.0)));
    Ok(Some(Box::new(Walk { query, jobs, solutions: Count::ZERO, done: 0.0 })))
}

impl Search for Walk {
    fn run(&mut self, until: Work, monitor: &Monitor) -> Outcome<Step> {
        let start = self.work();
        let step = loop {
            let left = until.saturating_sub(self.work());
            let Some((job, share)) = self.jobs.last_mut() else {
                break Step::Done(self.solutions.clone());
            };
            if left == 0 {
                monitor.publish(self.done + *share * job.fraction(), &Count::ZERO);
                break Step::Paused;
            }
            if let Some(result) = job.advance_by(left, &self.query)? {
                let shares = shares(result.jobs.iter().map(|job| job.subtree.forecast), *share);
                self.done += if shares.is_empty() { *share } else { 0.0 };
                self.solutions += &result.counted;
                monitor.publish(self.done, &Count::ZERO);
                self.jobs.pop();
                self.jobs.extend(result.jobs.into_iter().zip(shares).rev());
            } else if job.has_solutions {
                break Step::Found;
            }
        };
        monitor.spend(self.work() - start);
        Ok(step)
    }

    fn work(&self) -> Work {
        self.query.monitor.spent()
    }

    fn next_solution(&mut self, solution: &mut Vec<OptionId>) -> bool {
        self.jobs.last_mut().is_some_and(|(job, _)| job.next_solution(solution))
    }
}
