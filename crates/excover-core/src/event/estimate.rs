//! What a count would come to, with error bars.

use std::fmt;

use exact_cover::{Approximate, Count};
use serde::Serialize;

use super::plain;
use super::progress::rough_duration;

/// What a count would come to. It displays as three lines.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Estimate {
    /// The count, if it is known exactly.
    #[serde(serialize_with = "plain::optional_decimal", skip_serializing_if = "Option::is_none")]
    pub(crate) count: Option<Count>,
    pub(crate) solutions: Figure,
    pub(crate) nodes: Figure,
    pub(crate) seconds: Figure,
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { count, solutions, nodes, seconds } = self;
        let solutions = count.as_ref().map_or(solutions.text(), |count| format!("{count} exactly"));
        let long =
            (seconds.value >= 120.0).then(|| format!(" ({})", rough_duration(seconds.value)));
        let (nodes, seconds, long) = (nodes.text(), seconds.text(), long.unwrap_or_default());
        write!(f, "solutions: {solutions}\nnodes: {nodes}\ntime: {seconds} s{long} on one thread")
    }
}

/// A sum of independent estimates, with its standard error.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Figure {
    /// Infinite if it is unknown, which JSON writes as `null`.
    error: f64,
    value: f64,
    /// A term is too large for probes.
    #[serde(skip)]
    is_bound: bool,
}

impl Figure {
    pub fn add(&mut self, term: Approximate, factor: f64) {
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
}

/// To so many significant digits, with an exponent only where noughts would be hard to count.
fn rounded(value: f64, digits: usize) -> String {
    let short = format!("{value:.*e}", digits - 1);
    match short.parse::<f64>() {
        Ok(value) if value == 0.0 || (1e-4..1e6).contains(&value) => value.to_string(),
        _ => short,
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
    assert_eq!(puzzle_model::to_json(&figure(0.0, false)).get(), r#"{"error":null,"value":0.0}"#);
}
