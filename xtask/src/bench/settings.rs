//! Our own settings beside one another: engines, threads and streaming.

use std::io::{self, BufRead, BufReader};
use std::process::ChildStdout;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use exact_cover::{Count, Solver};

use super::table::{digits, megabytes, run_time, seconds, times, verdict};
use super::{Bench, statistic, tabulate};
use crate::case::Case;
use crate::excover::{Excover, same_counts};
use crate::process;

pub fn auto(bench: &Bench, cases: &[Case]) -> Result<()> {
    let headings =
        ["auto", "links, memo on", "links, off", "bits, on", "bits, off", "within 25% or 20 ms"];
    tabulate(cases, headings, |case| {
        let auto = bench.count(case, &["-j1"])?.seconds;
        let mut best = f64::INFINITY;
        // A setting matters only if it can beat the automatic one.
        let limit = Duration::from_secs_f64(1.1 * auto + 0.02);
        let hurried = Excover { limit, ..bench.excover.clone() };
        let mut by_hand = |engine, memo| -> Result<String> {
            let flags = ["--count", "-j1", "--engine", engine, "--memo", memo];
            let run = bench.best(|| hurried.attempt(case, &flags))?;
            let shown = run_time(&run);
            if !run.timed_out() {
                best = best.min(run.seconds);
                same_counts(&run.succeeded()?.stdout, &case.counts)?;
            }
            Ok(shown)
        };
        Ok([
            seconds(auto),
            by_hand("links", "on")?,
            by_hand("links", "off")?,
            by_hand("bits", "on")?,
            by_hand("bits", "off")?,
            verdict(auto <= (1.25 * best).max(best + 0.02)),
        ])
    })
}

pub fn threads(bench: &Bench, cases: &[Case]) -> Result<()> {
    tabulate(cases, ["one thread", "two", "gain", "target", "met"], |case| {
        let count = |threads| bench.excover.count(case, &[threads, "--stats"]);
        let [one, two] = bench.best_of_each(["-j1", "-j2"], count)?;
        let gain = one.seconds / two.seconds;
        // Probes leave a few hits behind in a search that then goes on without the memo.
        let is_memoised = statistic(&one, "memo hits")? > 0.01 * statistic(&one, "nodes")?;
        let (target, met) = match (one.seconds > 1.0, is_memoised) {
            (false, _) => ("none under 1 s", "-".into()),
            (true, true) => ("1x, as it is memoised", verdict(gain >= 1.0)),
            (true, false) => ("1.8x", verdict(gain >= 1.8)),
        };
        Ok([seconds(one.seconds), seconds(two.seconds), times(gain), target.into(), met])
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

pub fn stream(bench: &Bench, cases: &[Case]) -> Result<()> {
    tabulate(cases, ["solutions", "time", "millions a second", "peak memory"], |case| {
        let mut command = bench.excover.command(case.family, &case.path, &["--all", "-j1"]);
        let limit = bench.excover.limit;
        let run =
            bench.best(|| process::run_into(&mut command, limit, count_blocks)?.succeeded())?;
        let solutions: f64 = run.stdout.parse().context("no number")?;
        // The one block of an unsolvable problem says so.
        if case.counts.trim() != "0" {
            same_counts(&run.stdout, &case.counts)?;
        }
        let rate = digits(solutions / run.seconds / 1e6);
        Ok([case.counts.trim().into(), seconds(run.seconds), rate, megabytes(run.megabytes)])
    })
}

/// Counts the empty lines, one of which ends each solution, fast enough not to hold the writer up.
fn count_blocks(pipe: ChildStdout) -> io::Result<String> {
    let mut reader = BufReader::with_capacity(1 << 16, pipe);
    let (mut blocks, mut previous) = (0, b'\n');
    while let bytes @ [first, ..] = reader.fill_buf()? {
        let pairs = bytes.iter().zip(&bytes[1..]);
        blocks +=
            u64::from(pairs.map(|(&a, &b)| u32::from((a == b'\n') & (b == b'\n'))).sum::<u32>());
        blocks += u64::from([previous, *first] == *b"\n\n");
        let length = bytes.len();
        previous = bytes[length - 1];
        reader.consume(length);
    }
    Ok(blocks.to_string())
}

#[test]
fn a_long_task_that_comes_last_leaves_threads_idle() {
    assert_eq!(busy_share(&[2.0, 1.0, 1.0], 2), 1.0);
    assert_eq!(busy_share(&[1.0, 1.0, 2.0], 2), 4.0 / 6.0);
}
