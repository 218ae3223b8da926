//! How far a session has come.

use std::fmt;

use exact_cover::{Cost, Count};
use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

/// How far a session has come. It displays as one line.
#[derive(Clone, Debug)]
pub struct Progress {
    pub(crate) fraction: f64,
    pub(crate) solutions: Count,
    pub(crate) seconds_left: Option<f64>,
    pub(crate) status: String,
    pub(crate) costs: Option<(Option<Cost>, Cost)>,
}

impl Progress {
    /// The share of the work that is behind, from 0 to 1. It never falls.
    pub fn fraction(&self) -> f64 {
        self.fraction
    }

    /// The solutions so far, of all puzzles together.
    pub fn solutions(&self) -> &Count {
        &self.solutions
    }

    /// In a search for the best, the cost of the best solution so far.
    pub fn best_cost(&self) -> Option<Cost> {
        self.costs?.0
    }

    /// In such a search, what no solution is better than.
    pub fn bound(&self) -> Option<Cost> {
        Some(self.costs?.1)
    }
}

impl Serialize for Progress {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Progress", 6)?;
        fields.serialize_field("fraction", &self.fraction)?;
        fields.serialize_field("text", &self.to_string())?;
        fields.serialize_field("solutions", &self.solutions.to_string())?;
        fields.serialize_field("secondsLeft", &self.seconds_left)?;
        fields.serialize_field("best", &self.best_cost().map(|cost| cost.to_string()))?;
        fields.serialize_field("bound", &self.bound().map(|cost| cost.to_string()))?;
        fields.end()
    }
}

impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let solutions = match self.solutions.to_u64() {
            Some(solutions) => solutions.to_string(),
            None => format!("{:.2e}", self.solutions.to_f64()),
        };
        let left = self.seconds_left.map_or("unknown time".to_owned(), rough_duration);
        let percent = (self.fraction * 1000.0).floor() / 10.0;
        match (self.status.as_str(), self.seconds_left) {
            ("", _) => write!(f, "{percent:.1}%, {solutions} solutions, {left} left"),
            (status, None) if self.solutions.is_zero() => f.write_str(status),
            (status, None) => write!(f, "{solutions} solutions; {status}"),
            (status, _) => write!(f, "{percent:.1}%, {solutions} solutions, {left} left; {status}"),
        }
    }
}

/// A time in the one unit that suits it.
pub fn rough_duration(seconds: f64) -> String {
    const UNITS: [(f64, &str); 4] =
        [(31_557_600.0, "years"), (86_400.0, "days"), (3600.0, "hours"), (60.0, "minutes")];
    match UNITS.iter().find(|(length, _)| seconds >= 2.0 * length) {
        Some((length, unit)) if seconds / length >= 1e6 => {
            format!("{:.0e} {unit}", seconds / length)
        }
        Some((length, unit)) => format!("{:.0} {unit}", seconds / length),
        None => format!("{:.0} s", seconds.ceil()),
    }
}

#[test]
fn the_bar_never_rounds_up_to_the_end() {
    let (solutions, status) = (Count::from(12), String::new());
    let progress =
        Progress { fraction: 0.99999, solutions, seconds_left: Some(7300.0), status, costs: None };
    assert_eq!(progress.to_string(), "99.9%, 12 solutions, 2 hours left");
}
