//! Two builds of our own program beside one another.

use std::path::Path;

use anyhow::Result;

use super::table::{seconds, times, verdict};
use super::{Bench, geometric_mean, tabulate};
use crate::case::Case;
use crate::excover::Excover;

/// A time over this many times the baseline's is marked.
const SLOWEST: f64 = 1.1;

pub fn measure(bench: &Bench, cases: &[Case], baseline: &Path) -> Result<()> {
    let baseline = Excover { binary: std::path::absolute(baseline)?, ..bench.excover.clone() };
    let (flags, mut ratios) = (bench.on_one_thread(Vec::new()), Vec::new());
    let headings = ["baseline", "this build", "time ratio", "at most 10% slower"];
    let table = tabulate(cases, headings, |case| {
        let count = |excover: &Excover| excover.count(case, &flags);
        let [old, new] = bench.best_of_each([&baseline, &bench.excover], count)?;
        let ratio = new.seconds / old.seconds;
        ratios.push(ratio);
        Ok([seconds(old.seconds), seconds(new.seconds), times(ratio), verdict(ratio <= SLOWEST)])
    });
    if !ratios.is_empty() {
        let (mean, rows) = (times(geometric_mean(ratios.iter().copied())), ratios.len());
        let slower = ratios.iter().filter(|&&ratio| ratio > SLOWEST).count();
        println!("\nTime ratio: geometric mean {mean} of {rows}; {slower} over 10% slower.");
    }
    table
}
