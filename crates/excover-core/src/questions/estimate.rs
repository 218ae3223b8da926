//! What a count would come to, with error bars.

use std::fmt;

use exact_cover::{Approximate, Count};
use serde_json::json;

use super::{Format, Reply};
use crate::error::{Error, Result};
use crate::family::Instance;
use crate::session::{Session, rough_duration};
use crate::stored::Sum;

/// A sum of independent estimates, with its standard error.
#[derive(Clone, Copy, Debug, Default)]
struct Figure {
    value: f64,
    error: f64,
    /// A term is too large for probes.
    is_bound: bool,
}

impl Figure {
    fn add(&mut self, term: Approximate, factor: f64) {
        self.value += factor * term.value();
        self.error = self.error.hypot(factor * term.error());
        self.is_bound |= term.value() == Approximate::LARGEST;
    }

    fn text(self) -> String {
        let value = rounded(self.value, 3);
        match self.error.is_finite() {
            true => format!("{value} ± {}", rounded(self.error, 2)),
            false if self.is_bound => format!("over {value}"),
            false if self.value == 0.0 => "unknown, as no probe found one".into(),
            false => format!("{value} ± ?"),
        }
    }

    /// An infinite error becomes `null`.
    fn json(self) -> serde_json::Value {
        json!({ "value": self.value, "error": self.error })
    }
}

/// To so many significant digits, with an exponent only where noughts would be hard to count.
fn rounded(value: f64, digits: usize) -> String {
    let short = format!("{value:.*e}", digits - 1);
    match short.parse::<f64>() {
        Ok(value) if value == 0.0 || (1e-4..1e6).contains(&value) => value.to_string(),
        _ => short,
    }
}

impl Session {
    /// What a count would come to, found in about a second.
    ///
    /// # Errors
    ///
    /// The session was cancelled.
    pub fn estimate(&self, instance: &Instance) -> Result<Estimate> {
        let whole = Sum::of(instance);
        let mut exact = Some(Sum::zero(whole.divisor));
        let [mut solutions, mut nodes, mut seconds] = [Figure::default(); 3];
        for part in &whole.parts {
            let estimate = self.search(part.problem(), |solver| solver.estimate());
            let estimate = estimate.map_err(|_| Error::cancelled("there is no estimate yet"))?;
            let factor = part.coefficient as f64 / whole.divisor.get() as f64;
            solutions.add(estimate.solutions(), factor);
            nodes.add(estimate.nodes(), 1.0);
            seconds.add(estimate.seconds(), 1.0);
            match exact.as_mut().zip(estimate.exact()) {
                Some((sum, count)) => sum.add(part.coefficient, count),
                None => exact = None,
            }
        }
        let exact: Option<Count> = exact.map(|sum| sum.total()).transpose()?;

        Ok(Estimate { exact, solutions, nodes, seconds })
    }
}

/// What a count would come to. It displays as three lines.
#[derive(Clone, Debug)]
pub struct Estimate {
    exact: Option<Count>,
    solutions: Figure,
    nodes: Figure,
    seconds: Figure,
}

impl Estimate {
    /// One JSON object, without a line end.
    pub fn to_json(&self) -> String {
        let count =
            self.exact.as_ref().map(|count| format!("\"count\":\"{count}\",")).unwrap_or_default();
        let [solutions, nodes, seconds] =
            [self.solutions, self.nodes, self.seconds].map(Figure::json);
        format!("{{{count}\"solutions\":{solutions},\"nodes\":{nodes},\"seconds\":{seconds}}}")
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { exact, solutions, nodes, seconds } = self;
        let solutions = exact.as_ref().map_or(solutions.text(), |count| format!("{count} exactly"));
        let long =
            (seconds.value >= 120.0).then(|| format!(" ({})", rough_duration(seconds.value)));
        let (nodes, seconds, long) = (nodes.text(), seconds.text(), long.unwrap_or_default());
        write!(f, "solutions: {solutions}\nnodes: {nodes}\ntime: {seconds} s{long} on one thread")
    }
}

impl Reply {
    pub(super) fn estimate(&mut self, instance: &Instance, estimate: &Estimate) {
        if self.format() == Format::Json {
            self.open_object(instance);
            self.text += &estimate.to_json()[1..];
        } else {
            self.part_from_last(instance);
            self.text += &estimate.to_string();
        }
        self.text.push('\n');
    }
}

#[test]
fn figures_keep_only_the_digits_that_mean_something() {
    let shown = [0.0, 0.012345, 31_520.0, 2.5e9, 3e-7].map(|value| rounded(value, 3));
    assert_eq!(shown, ["0", "0.0123", "31500", "2.50e9", "3.00e-7"]);
}

#[test]
fn an_unknown_error_is_not_shown_as_none() {
    let figure = |value, is_bound| Figure { value, error: f64::INFINITY, is_bound };
    assert_eq!(figure(0.0, false).text(), "unknown, as no probe found one");
    assert_eq!(figure(658.0, false).text(), "658 ± ?");
    assert_eq!(figure(1e100, true).text(), "over 1.00e100");
    assert_eq!(figure(0.0, false).json(), json!({ "value": 0.0, "error": null }));
}
