//! Our own settings beside one another: engines and streaming.

use std::io::{self, BufRead, BufReader};
use std::process::ChildStdout;
use std::time::Duration;

use anyhow::{Context, Result};

use super::table::{digits, megabytes, run_time, seconds, verdict};
use super::{Bench, tabulate};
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
