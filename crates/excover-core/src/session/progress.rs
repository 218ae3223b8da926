//! Gathers the progress of the searches under way.

use std::collections::BTreeMap;
use std::sync::Mutex;

use exact_cover::{Cost, Count};
use web_time::Instant;

use super::lock;
use crate::event::Progress;

/// How far one or more puzzles have come. A finished one has a fraction of 1.
#[derive(Clone, Default)]
pub struct Subtotal {
    pub fraction: f64,
    pub solutions: Count,
    pub status: String,
    /// The best cost and the bound.
    pub costs: Option<(Option<Cost>, Cost)>,
}

impl Subtotal {
    fn plus(self, other: &Self) -> Self {
        Self {
            fraction: self.fraction + other.fraction,
            solutions: self.solutions + &other.solutions,
            costs: self.costs.or(other.costs),
            status: if self.status.is_empty() { other.status.clone() } else { self.status },
        }
    }
}

pub struct Tracker {
    is_on: bool,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    finished: Subtotal,
    running: BTreeMap<usize, Box<dyn Fn() -> Subtotal + Send>>,
    pace: Pace,
}

impl Tracker {
    pub fn new(is_on: bool) -> Self {
        Self { is_on, state: Mutex::default() }
    }

    pub fn is_on(&self) -> bool {
        self.is_on
    }

    /// Runs the `search` of the puzzle with this number, whose progress `read` tells.
    pub fn follow<T>(
        &self,
        number: usize,
        read: impl Fn() -> Subtotal + Send + 'static,
        search: impl FnOnce() -> T,
    ) -> T {
        if !self.is_on {
            return search();
        }
        lock(&self.state).running.insert(number, Box::new(read));
        let found = search();
        let mut state = lock(&self.state);
        if let Some(read) = state.running.remove(&number) {
            state.finished =
                Subtotal { fraction: 1.0, status: String::new(), costs: None, ..read() }
                    .plus(&state.finished);
        }
        found
    }

    /// Counts a puzzle that was answered without being followed.
    pub fn finish(&self, solutions: usize) {
        if self.is_on {
            let finished = &mut lock(&self.state).finished;
            finished.fraction += 1.0;
            finished.solutions += &Count::from(solutions as u64);
        }
    }

    pub fn read(&self, puzzles: usize) -> Progress {
        let State { finished, running, pace } = &mut *lock(&self.state);
        let sum = running.values().fold(finished.clone(), |sum, read| sum.plus(&read()));
        let seconds_left = pace.advance(sum.fraction / puzzles.max(1) as f64, Instant::now());
        Progress {
            fraction: pace.fraction,
            solutions: sum.solutions,
            seconds_left,
            status: sum.status,
            costs: sum.costs,
        }
    }
}

/// Measured from the first reading, since a resumed count does not start at nought.
#[derive(Default)]
struct Pace {
    first: Option<(Instant, f64)>,
    fraction: f64,
}

impl Pace {
    /// Takes a reading, and gives the seconds left if there is a pace to go by.
    fn advance(&mut self, fraction: f64, now: Instant) -> Option<f64> {
        self.fraction = self.fraction.max(fraction).min(1.0);
        let (start, first) = *self.first.get_or_insert((now, self.fraction));
        let gained = self.fraction - first;
        (gained > 0.0).then(|| (now - start).as_secs_f64() * (1.0 - self.fraction) / gained)
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_resumed_count_is_paced_from_where_it_resumed_and_never_falls_back() {
        let (mut pace, start) = (Pace::default(), Instant::now());
        assert_eq!(pace.advance(0.5, start), None);
        assert_eq!(pace.advance(0.625, start + Duration::from_secs(10)), Some(30.0));
        assert_eq!(pace.advance(0.25, start + Duration::from_secs(20)), Some(60.0));
        assert_eq!(pace.fraction, 0.625);
    }
}
