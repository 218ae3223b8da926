//! A race in words, for whoever follows the planner.

use super::Race;
use crate::control::work::as_time;
use crate::engines::Query;

impl Race {
    pub(in crate::planner) fn names(&self) -> String {
        Vec::from_iter(self.runners.iter().map(|runner| runner.name)).join(", ")
    }

    /// A line for each entrant: what it has spent, and what that came to.
    pub(crate) fn trace_standings(&self, query: &Query) {
        for runner in
            self.runners.iter().filter(|_| self.walk_work.is_some() || self.is_contested())
        {
            query.monitor.trace(|| {
                let (name, worked, expected) =
                    (runner.name, as_time(runner.worked as f64), runner.forecast.work);
                let has_forecast = self.walk_work.is_some() && expected < f64::MAX;
                match (runner.worked, runner.ending) {
                    (0, Some("gave up")) => format!("{name} did not suit this problem"),
                    (_, Some(ending)) => format!("{name} had {worked}, and {ending}"),
                    _ if has_forecast => {
                        format!("{name} had {worked}, and expects to need {}", as_time(expected))
                    }
                    (0, None) => format!("{name} had no turn"),
                    _ => format!("{name} had {worked}, and did not finish"),
                }
            });
        }
    }
}
