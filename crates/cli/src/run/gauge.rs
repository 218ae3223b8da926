//! Gathers the progress of the searches under way, for the bar.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use exact_cover::Count;

use super::ticker;
use crate::io::{console, lock};

const DELAY: Duration = Duration::from_millis(500);
const REDRAW_EVERY: Duration = Duration::from_millis(100);

/// How far one or more puzzles have come. A finished one has a fraction of 1.
#[derive(Clone, Default)]
pub struct Reading {
    pub fraction: f64,
    pub solutions: Count,
}

impl Reading {
    fn plus(self, other: &Self) -> Self {
        Self {
            fraction: self.fraction + other.fraction,
            solutions: self.solutions + &other.solutions,
        }
    }
}

pub struct Gauge {
    is_watched: bool,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    finished: Reading,
    running: BTreeMap<usize, Box<dyn Fn() -> Reading + Send>>,
}

impl Gauge {
    pub fn new() -> Self {
        Self { is_watched: console::is_watched(), state: Mutex::default() }
    }

    pub fn is_watched(&self) -> bool {
        self.is_watched
    }

    /// Runs the `search` of the puzzle with this number, whose progress `read` tells.
    pub fn follow<T>(
        &self,
        number: usize,
        read: impl Fn() -> Reading + Send + 'static,
        search: impl FnOnce() -> T,
    ) -> T {
        if !self.is_watched {
            return search();
        }
        lock(&self.state).running.insert(number, Box::new(read));
        let found = search();
        let mut state = lock(&self.state);
        if let Some(read) = state.running.remove(&number) {
            state.finished = Reading { fraction: 1.0, ..read() }.plus(&state.finished);
        }
        found
    }

    /// Runs `work` with a bar once it has lasted a while. Only then is `count_puzzles` called,
    /// with a test of whether its answer is still wanted.
    pub fn show_during<T>(
        &self,
        count_puzzles: impl Fn(&dyn Fn() -> bool) -> usize + Send,
        work: impl FnOnce() -> T,
    ) -> T {
        if !self.is_watched {
            return work();
        }
        let is_working = &AtomicBool::new(true);
        let (mut puzzles, mut pace) = (None, Pace::default());
        let draw = move || {
            let puzzles =
                *puzzles.get_or_insert_with(|| count_puzzles(&|| is_working.load(Relaxed)));
            let state = lock(&self.state);
            let sum =
                state.running.values().fold(state.finished.clone(), |sum, read| sum.plus(&read()));
            drop(state);
            let left = pace.advance(sum.fraction / puzzles.max(1) as f64, Instant::now());
            console::show_bar(pace.fraction, describe(pace.fraction, &sum.solutions, left));
        };
        let work = || (work(), is_working.store(false, Relaxed)).0;
        let done =
            ticker::alongside(DELAY, REDRAW_EVERY, draw, work).unwrap_or_else(|(work, _)| work());
        console::clear_bar();
        done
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

fn describe(fraction: f64, solutions: &Count, seconds_left: Option<f64>) -> String {
    let solutions = match solutions.to_u64() {
        Some(solutions) => solutions.to_string(),
        None => format!("{:.2e}", solutions.to_f64()),
    };
    let left = seconds_left.map_or("unknown time".to_owned(), rough_duration);
    format!("{:.1}%, {solutions} solutions, {left} left", (fraction * 1000.0).floor() / 10.0)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_resumed_count_is_paced_from_where_it_resumed_and_never_falls_back() {
        let (mut pace, start) = (Pace::default(), Instant::now());
        assert_eq!(pace.advance(0.5, start), None);
        assert_eq!(pace.advance(0.625, start + Duration::from_secs(10)), Some(30.0));
        assert_eq!(pace.advance(0.25, start + Duration::from_secs(20)), Some(60.0));
        assert_eq!(pace.fraction, 0.625);
    }

    #[test]
    fn the_bar_never_rounds_up_to_the_end() {
        let text = describe(0.99999, &Count::from(12), Some(7300.0));
        assert_eq!(text, "99.9%, 12 solutions, 2 hours left");
    }
}
