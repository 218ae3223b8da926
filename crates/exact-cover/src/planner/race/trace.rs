//! A race in words, for whoever follows the planner.

use super::{Policy, Race};
use crate::control::work::as_time;
use crate::engines::{Query, Search};

impl<P: Policy> Race<P> {
    pub(in crate::planner) fn names(&self) -> String {
        Vec::from_iter(self.runners.iter().map(|runner| runner.method.name)).join(", ")
    }

    pub(crate) fn description(&self, runner: usize) -> String {
        self.entrant(runner).map_or("", |entrant| entrant.search.describe()).to_owned()
    }

    /// A line for each runner: what it has spent, and what that came to.
    pub(crate) fn trace_standings(&self, query: &Query) {
        for (place, runner) in self.runners.iter().enumerate() {
            query.monitor.trace(|| {
                let (name, worked) = (runner.method.name, as_time(runner.worked as f64));
                match (runner.worked, runner.ending, self.policy.expected(place)) {
                    (0, Some("gave up"), _) => format!("{name} did not suit this problem"),
                    (_, Some(ending), _) => format!("{name} had {worked}, and {ending}"),
                    (_, _, Some(work)) => {
                        format!("{name} had {worked}, and expects to need {}", as_time(work))
                    }
                    (0, ..) => format!("{name} had no turn"),
                    _ => format!("{name} had {worked}, and did not finish"),
                }
            });
        }
    }
}
