//! What long counts rely on: even work units, cheap and sound checkpoints, and honest estimates.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::table::{digits, seconds, times, verdict};
use super::{Bench, statistic, tabulate};
use crate::case::Case;
use crate::excover::same_counts;
use crate::process;

pub fn units(bench: &Bench, cases: &[Case]) -> Result<()> {
    let headings =
        ["undivided", "units", "split", "all", "largest / mean", "in nodes", "at most 3x"];
    tabulate(cases, headings, |case| {
        let (excover, folder) = (&bench.excover, tempfile::tempdir()?);
        let start = Instant::now();
        let units = excover.split(case, 64, folder.path())?;
        let splitting = start.elapsed().as_secs_f64();
        let (mut durations, mut nodes) = (Vec::new(), Vec::new());
        for unit in &units {
            let run = excover.succeed(&mut excover.command("work", unit, &["-j1", "--stats"]))?;
            durations.push(run.seconds);
            nodes.push(statistic(&run, "nodes")?);
        }
        same_counts(&excover.merge(folder.path())?.succeeded()?.stdout, &case.counts)?;
        Ok([
            seconds(excover.count(case, &["-j1"])?.seconds),
            units.len().to_string(),
            seconds(splitting),
            seconds(durations.iter().sum()),
            times(largest_over_mean(&durations)),
            times(largest_over_mean(&nodes)),
            verdict(largest_over_mean(&durations) <= 3.0),
        ])
    })
}

fn largest_over_mean(values: &[f64]) -> f64 {
    let (largest, sum) = (values.iter().copied().fold(0.0, f64::max), values.iter().sum::<f64>());
    if sum > 0.0 { largest * values.len() as f64 / sum } else { 1.0 }
}

/// Also saves 300 times as often as by default, so that the cost stands out from the noise.
pub fn checkpoints(bench: &Bench, cases: &[Case]) -> Result<()> {
    let headings = ["without", "with", "cost", "under 2%", "cost of ten a second"];
    tabulate(cases, headings, |case| {
        let count = |flags: Option<&[&str]>| {
            let Some(flags) = flags else { return bench.excover.count(case, &["-j1"]) };
            let folder = tempfile::tempdir()?;
            let mut command = bench.excover.checkpointed_count(case, folder.path(), flags);
            let run = bench.excover.succeed(command.arg("-j1"))?;
            same_counts(&run.stdout, &case.counts).map(|()| run)
        };
        let variants = [None, Some(&[][..]), Some(&["--checkpoint-every", "0.1"])];
        let [without, with, often] = bench.best_of_each(variants, count)?.map(|run| run.seconds);
        let cost = |time: f64| format!("{:+.1}%", 100.0 * (time / without - 1.0));
        Ok([
            seconds(without),
            seconds(with),
            cost(with),
            verdict(with < 1.02 * without),
            cost(often),
        ])
    })
}

/// A count that ends before it has been killed often enough is checked, and begun again.
pub fn kill(bench: &Bench, cases: &[Case]) -> Result<()> {
    const KILLS: usize = 20;
    tabulate(cases, ["undisturbed", "kills", "last run", "right totals", "total"], |case| {
        let whole = bench.excover.count(case, &["-j1"])?.seconds;
        let every = (whole / 100.0).max(0.002).to_string();
        let mut random = fastrand::Rng::with_seed(1);
        let (mut folder, mut kills, mut totals) = (tempfile::tempdir()?, 0, 0);
        loop {
            let flags = ["-j", &(1 + kills % 4).to_string(), "--checkpoint-every", &every];
            let moment = Duration::from_secs_f64(random.f64() * whole / 10.0);
            let limit = if kills < KILLS { moment } else { bench.excover.limit };
            let mut command = bench.excover.checkpointed_count(case, folder.path(), &flags);
            let run = process::run(&mut command, limit)?;
            if run.timed_out() && kills < KILLS {
                kills += 1;
                continue;
            }
            let last = run.seconds;
            same_counts(&run.succeeded()?.stdout, &case.counts)?;
            totals += 1;
            if kills == KILLS {
                let [kills, totals] = [kills, totals].map(|number| number.to_string());
                return Ok([
                    seconds(whole),
                    kills,
                    seconds(last),
                    totals,
                    case.counts.trim().into(),
                ]);
            }
            folder = tempfile::tempdir()?;
        }
    })
}

pub fn estimate(bench: &Bench, cases: &[Case]) -> Result<()> {
    let headings = ["estimating", "time", "estimated", "nodes", "estimated", "ratio", "within 2x"];
    tabulate(cases, headings, |case| {
        let run = bench.excover.ask(case, &["--estimate", "--format", "json", "-j1"])?;
        let estimate: serde_json::Value = serde_json::from_str(&run.stdout)?;
        let value = |name: &str| estimate[name]["value"].as_f64().context("no such estimate");
        let real = bench.count(case, &["-j1", "--stats"])?;
        let (nodes, expected) = (statistic(&real, "nodes")?, value("nodes")?);
        let ratio = expected.max(1.0) / nodes.max(1.0);
        Ok([
            seconds(run.seconds),
            seconds(real.seconds),
            seconds(value("seconds")?),
            nodes.to_string(),
            format!("{expected:.0}"),
            digits(ratio),
            verdict((0.5..=2.0).contains(&ratio)),
        ])
    })
}
