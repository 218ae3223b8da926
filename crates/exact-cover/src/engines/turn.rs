//! A turn of an engine: what it is given, and what it reports.

use super::query::Query;
use crate::control::{Forecast, Monitor, Outcome, Work};
use crate::diagram::Chart;
use crate::model::Count;
use crate::relax::Certificate;

/// No share of a race fades below this.
pub(crate) const LEAST_SHARE: f64 = 1.0 / 32.0;

#[derive(Clone, Copy)]
pub(crate) struct Turn<'a> {
    /// It pauses once its work has reached this.
    pub(crate) until: Work,
    pub(crate) monitor: &'a Monitor,
    /// The query whose idle threads it may use.
    pub(crate) helpers: Option<&'a Query>,
}

impl<'a> Turn<'a> {
    pub(crate) fn alone(until: Work, query: &'a Query) -> Self {
        Self { until, monitor: &query.monitor, helpers: None }
    }

    pub(crate) fn with_helpers(until: Work, query: &'a Query) -> Self {
        Self { helpers: Some(query), ..Self::alone(until, query) }
    }

    /// What `convert` makes of each value, in their order, whichever threads help.
    pub(crate) fn map<T: Send + 'static, R: Send + 'static>(
        self,
        values: Vec<T>,
        convert: impl Fn(T, &Monitor) -> Outcome<R> + Send + Sync + 'static,
    ) -> Outcome<Vec<R>> {
        match self.helpers {
            Some(query) => query
                .executor
                .map(query, values, move |value, query| convert(value, &query.monitor)),
            None => values.into_iter().map(|value| convert(value, self.monitor)).collect(),
        }
    }

    /// How many threads it can hope for.
    pub(crate) fn threads(self) -> usize {
        self.helpers.map_or(1, |query| query.executor.threads_per_job())
    }
}

/// How a turn ended.
#[derive(Debug)]
pub(crate) enum Step {
    Paused,
    /// It has solutions ready. They must be taken before its next turn.
    Found,
    /// It cannot go on, as when it has run out of memory.
    GaveUp,
    /// It may still have solutions ready.
    Done(Conclusion),
}

impl Step {
    pub(crate) fn exhausted(count: impl Into<Count>) -> Self {
        Self::Done(Conclusion::Exhausted(count.into()))
    }
}

/// What a search has shown, with its evidence.
#[derive(Debug)]
pub(crate) enum Conclusion {
    /// It has accounted for the whole tree, which has so many solutions.
    Exhausted(Count),
    /// These are all the solutions.
    Charted(Box<dyn Chart>),
    /// There is none. The certificate has been checked against the request's matrix.
    Refuted(Certificate),
    /// The objective's bound has met the worst of the solutions that it keeps.
    Optimal,
}

impl Conclusion {
    /// The solutions that it accounts for.
    pub(crate) fn count(&self) -> Count {
        match self {
            Self::Exhausted(count) => count.clone(),
            Self::Charted(chart) => chart.total(),
            Self::Refuted(_) | Self::Optimal => Count::ZERO,
        }
    }
}

/// What a count expects of itself, from its progress so far.
#[derive(Clone, Copy)]
pub(crate) struct Outlook {
    /// For the whole count.
    pub(crate) forecast: Forecast,
    /// The part of it that seems to be done.
    pub(crate) fraction: f64,
    /// If it goes breadth first: the work that is left, should its levels get no wider.
    pub(crate) work_left: Option<f64>,
    /// Whether it may yet end the count by showing that there is no solution.
    pub(crate) may_refute: bool,
    pub(crate) cutting: Cutting,
}

impl Outlook {
    pub(crate) fn unknown(walked: Forecast) -> Self {
        let forecast = Forecast { work: f64::MAX, ..walked };
        Self {
            forecast,
            fraction: 0.0,
            work_left: None,
            may_refute: false,
            cutting: Cutting::Costly,
        }
    }
}

/// What it would lose if its count were cut into parts, each begun afresh.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Cutting {
    Cheap,
    Costly,
    /// The parts would together take far longer than the whole.
    Ruinous,
}

/// What a search for solutions asks of its race.
#[derive(Clone, Copy)]
pub(crate) struct Claim {
    /// Its weight in the sharing of the work.
    pub(crate) share: f64,
    /// Whether its turns keep all threads busy.
    pub(crate) has_helpers: bool,
    /// The work that it expects a whole list to take.
    pub(crate) expected: f64,
}

impl Claim {
    pub(crate) fn new(share: f64) -> Self {
        Self { share, has_helpers: false, expected: f64::MAX }
    }

    /// That of an engine that mostly succeeds within `patience`, or never.
    pub(crate) fn fading(work: Work, patience: Work) -> Self {
        Self::new((patience as f64 / (work + 1) as f64).clamp(LEAST_SHARE, 1.0))
    }
}
