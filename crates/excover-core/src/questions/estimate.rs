//! What a count would come to, with error bars.

use exact_cover::{Approximate, Count};
use serde_json::json;

use super::{Format, Reply};
use crate::error::{Error, Result};
use crate::family::Instance;
use crate::session::{Session, rough_duration};
use crate::stored::Sum;

/// A sum of independent estimates, with its standard error.
#[derive(Clone, Copy, Default)]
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
    pub(super) fn estimate(&self, instance: &Instance, reply: &mut Reply) -> Result<()> {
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

        if reply.format() == Format::Json {
            reply.open_object(instance);
            reply.text.extend(exact.map(|count| format!("\"count\":\"{count}\",")));
            let [solutions, nodes, seconds] = [solutions, nodes, seconds].map(Figure::json);
            reply.text +=
                &format!("\"solutions\":{solutions},\"nodes\":{nodes},\"seconds\":{seconds}}}\n");
        } else {
            reply.part_from_last(instance);
            let solutions = exact.map_or(solutions.text(), |count| format!("{count} exactly"));
            let long =
                (seconds.value >= 120.0).then(|| format!(" ({})", rough_duration(seconds.value)));
            reply.text += &format!(
                "solutions: {solutions}\nnodes: {}\ntime: {} s{} on one thread\n",
                nodes.text(),
                seconds.text(),
                long.unwrap_or_default()
            );
        }
        Ok(())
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
