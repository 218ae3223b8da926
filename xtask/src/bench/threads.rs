//! What more threads gain.

use std::time::Instant;

use anyhow::Result;
use exact_cover::{Count, Solver};

use super::table::{seconds, times, verdict};
use super::{Bench, tabulate};
use crate::case::Case;
use crate::excover::same_counts;
use crate::process::Run;

/// A count on one thread and on two.
pub struct Scaling {
    pub one: Run,
    pub two: Run,
    /// What the machine gains on two counts that share nothing. Shared cores keep it under 2.
    pub ceiling: f64,
}

impl Scaling {
    pub fn measure(bench: &Bench, case: &Case) -> Result<Self> {
        let count = |threads| bench.excover.count(case, &[threads, "--stats"]);
        let twice_at_once = || {
            let (first, second) = std::thread::scope(|scope| {
                let first = scope.spawn(|| count("-j1"));
                let second = count("-j1");
                (first.join().expect("a count does not panic"), second)
            });
            Ok(std::cmp::max_by(first?, second?, Run::by_time))
        };
        let attempt = |threads: Option<_>| threads.map_or_else(twice_at_once, count);
        let [one, two, both] = bench.best_of_each([Some("-j1"), Some("-j2"), None], attempt)?;
        Ok(Self { ceiling: 2.0 * one.seconds / both.seconds, one, two })
    }
}

pub fn gain(bench: &Bench, cases: &[Case]) -> Result<()> {
    tabulate(cases, ["one thread", "two", "gain", "two processes", "target", "met"], |case| {
        let Scaling { one, two, ceiling } = Scaling::measure(bench, case)?;
        let gain = one.seconds / two.seconds;
        let (target, met) = match one.seconds > 1.0 {
            false => ("none under 1 s", "-".into()),
            true => ("1.8x", verdict(gain >= 1.8)),
        };
        Ok([
            seconds(one.seconds),
            seconds(two.seconds),
            times(gain),
            times(ceiling),
            target.into(),
            met,
        ])
    })
}

const THREADS: usize = 64;

/// Times the library's tasks one by one, and hands them in order to whichever thread is free.
pub fn balance(bench: &Bench, cases: &[Case]) -> Result<()> {
    let headings = ["undivided", "tasks", "all", "longest", "64 threads busy", "at least 85%"];
    tabulate(cases, headings, |case| {
        let solver = Solver::new(&bench.problem(case)?).time_limit(bench.excover.limit);
        let mut total = Count::ZERO;
        let mut durations = Vec::new();
        for task in solver.split(THREADS)? {
            let start = Instant::now();
            total += &solver.clone().within(&task)?.count()?;
            durations.push(start.elapsed().as_secs_f64());
        }
        same_counts(&total.to_string(), &case.counts)?;
        let busy = busy_share(&durations, THREADS);
        Ok([
            seconds(bench.excover.count(case, &["-j1"])?.seconds),
            durations.len().to_string(),
            seconds(durations.iter().sum()),
            seconds(durations.iter().copied().fold(0.0, f64::max)),
            format!("{:.0}%", 100.0 * busy),
            verdict(busy >= 0.85),
        ])
    })
}

fn busy_share(durations: &[f64], threads: usize) -> f64 {
    let mut ends = vec![0.0; threads];
    for duration in durations {
        ends[0] += duration;
        ends.sort_by(f64::total_cmp);
    }
    ends.iter().sum::<f64>() / (threads as f64 * ends[threads - 1])
}

#[test]
fn a_long_task_that_comes_last_leaves_threads_idle() {
    assert_eq!(busy_share(&[2.0, 1.0, 1.0], 2), 1.0);
    assert_eq!(busy_share(&[1.0, 1.0, 2.0], 2), 4.0 / 6.0);
}
