//! Our count beside those of other programs.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::table::{Table, run_time, seconds, times};
use super::{Bench, geometric_mean, own_task};
use crate::case::{self, Case};
use crate::excover::same_counts;
use crate::process::{self, Run};

/// The name of the peer that is built in.
pub const DLX_CRATE: &str = "dlx-crate";

/// How much faster we are than the fastest peer.
struct Ratio {
    value: f64,
    /// No peer finished, so the true ratio is higher.
    is_bound: bool,
}

impl Ratio {
    fn show(&self) -> String {
        format!("{}{}", if self.is_bound { "over " } else { "" }, times(self.value))
    }
}

/// One way to run our program, and how it has fared so far.
struct Column<'a> {
    title: String,
    flags: Vec<&'a str>,
    ratios: Vec<Ratio>,
}

impl Column<'_> {
    fn summary(&self) -> Option<String> {
        let Self { title, ratios, .. } = self;
        let lowest = ratios.iter().min_by(|a, b| a.value.total_cmp(&b.value))?.show();
        let value = geometric_mean(ratios.iter().map(|ratio| ratio.value));
        let mean = Ratio { value, is_bound: ratios.iter().any(|ratio| ratio.is_bound) }.show();
        let rows = ratios.len();
        Some(format!(
            "{title}, against the fastest peer: geometric mean {mean} of {rows}, lowest {lowest}."
        ))
    }
}

pub fn measure(bench: &Bench, cases: &[Case], peers: &[PathBuf], also: &[String]) -> Result<()> {
    let mut columns = Vec::new();
    for more in [""].into_iter().chain(also.iter().map(String::as_str)) {
        let flags = bench.on_one_thread(more.split_whitespace().collect());
        let title = format!("excover {more}").trim_end().into();
        columns.push(Column { title, flags, ratios: Vec::new() });
    }
    let names: Vec<_> = peers.iter().map(|peer| case::stem(peer)).collect();
    let ours = columns.iter().flat_map(|column| [&column.title, "ratio"]);
    let headings: Vec<_> = names.iter().map(String::as_str).chain(ours).collect();
    let mut table = Table::start("problem", &headings);
    for case in cases {
        table.row(&case.name(), row(bench, case, peers, &mut columns));
    }
    columns.iter().filter_map(Column::summary).for_each(|summary| println!("\n{summary}"));
    table.finish()
}

fn row(
    bench: &Bench,
    case: &Case,
    peers: &[PathBuf],
    columns: &mut [Column],
) -> Result<Vec<String>> {
    // Ours go first, so that a failure wastes no time on the peers.
    let ours = columns.iter().map(|column| bench.count(case, &column.flags));
    let ours = ours.collect::<Result<Vec<_>>>()?;
    let matrix = bench.matrix(case)?;
    let mut cells = Vec::new();
    let mut fastest: Option<Run> = None;
    for peer in peers {
        let limit = fastest.as_ref().map(|run| Duration::from_secs_f64(run.seconds));
        let run = run_peer(bench, &matrix, peer, limit.unwrap_or(bench.excover.limit))
            .with_context(|| case::stem(peer))?;
        cells.push(run.as_ref().map_or("refused".into(), run_time));
        fastest = fastest.into_iter().chain(run).min_by(Run::by_time);
    }
    for (column, ours) in columns.iter_mut().zip(ours) {
        let ratio = (fastest.as_ref())
            .map(|run| Ratio { value: run.seconds / ours.seconds, is_bound: run.timed_out() });
        cells.extend([seconds(ours.seconds), ratio.as_ref().map_or("-".into(), Ratio::show)]);
        column.ratios.extend(ratio);
    }
    Ok(cells)
}

/// A peer's best run, or `None` if it cannot do this kind of problem. A wrong count is an error.
pub fn run_peer(bench: &Bench, matrix: &Case, peer: &Path, limit: Duration) -> Result<Option<Run>> {
    let mut command = if peer == DLX_CRATE { own_task(DLX_CRATE)? } else { Command::new(peer) };
    let run = bench.best(|| process::run(command.stdin(File::open(&matrix.path)?), limit))?;
    if run.timed_out() {
        return Ok(Some(run));
    }
    let Some(count) = [&run.stderr, &run.stdout].into_iter().find_map(|text| total(text)) else {
        ensure!(run.exit_code() != Some(0), "no \"Altogether N solutions\" in its output");
        return Ok(None);
    };
    same_counts(count, &matrix.counts)?;
    Ok(Some(run))
}

fn total(output: &str) -> Option<&str> {
    output.rsplit_once("Altogether ")?.1.split_whitespace().next()
}
