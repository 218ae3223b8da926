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
        // A setting matters only if it can beat the automatic one.
        let first = bench.excover.count(case, &["-j1"])?.seconds;
        let limit = Duration::from_secs_f64(1.5 * first + 0.02);
        let hurried = Excover { limit, ..bench.excover.clone() };
        let attempt = |setting: Option<[&str; 2]>| {
            let Some([engine, memo]) = setting else { return bench.excover.count(case, &["-j1"]) };
            let flags = ["--count", "-j1", "--engine", engine, "--memo", memo];
            let run = hurried.attempt(case, &flags)?;
            if run.timed_out() {
                return Ok(run);
            }
            let run = run.succeeded()?;
            same_counts(&run.stdout, &case.counts).map(|()| run)
        };
        let by_hand = [["links", "on"], ["links", "off"], ["bits", "on"], ["bits", "off"]];
        let [a, b, c, d] = by_hand.map(Some);
        let [auto, by_hand @ ..] = bench.best_of_each([None, a, b, c, d], attempt)?;
        let ended = by_hand.iter().filter(|run| !run.timed_out());
        let best = ended.map(|run| run.seconds).fold(f64::INFINITY, f64::min);
        let [a, b, c, d] = by_hand.each_ref().map(run_time);
        let is_close = auto.seconds <= (1.25 * best).max(best + 0.02);
        Ok([seconds(auto.seconds), a, b, c, d, verdict(is_close)])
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
