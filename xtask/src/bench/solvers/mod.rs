//! One solution, or the cheapest, beside general solvers.

mod answer;
mod driver;
mod suite;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use exact_cover::Problem;

use self::answer::Answer;
use self::suite::Entry;
use super::table::{Table, megabytes, run_time, seconds, times};
use super::{Bench, geometric_mean, shuffle};
use crate::case::Case;

/// Times below this tell more about starting a process than about a solver.
const SHORTEST: f64 = 0.05;

#[derive(clap::Args)]
#[group(id = "solvers_flags")]
#[command(next_help_heading = "With --mode solvers")]
pub struct Args {
    /// A program that prints a problem as DLX text, given its name
    #[arg(long, value_name = "PATH")]
    generator: Option<PathBuf>,
    /// A program that times a peer, given `PEER FILE SECONDS`. Without it, the table's times are used
    #[arg(long, value_name = "PATH")]
    driver: Option<PathBuf>,
    /// The peers that the driver knows
    #[arg(long, value_name = "NAME", value_delimiter = ',', requires = "driver")]
    #[arg(default_value = "highs,cpsat,cadical")]
    solvers: Vec<String>,
    /// More problems: DLX files, or names for the generator. Their answers are held to the peers'
    #[arg(long, value_name = "PROBLEM", value_delimiter = ',', num_args = 1..)]
    extra: Vec<PathBuf>,
}

impl Args {
    pub fn is_given(&self) -> bool {
        self.generator.is_some() || self.driver.is_some() || !self.extra.is_empty()
    }
}

/// How one problem went.
struct Score {
    /// How many times as fast as the best peer, if there is one.
    ratio: Option<f64>,
    is_answered: bool,
    is_answered_by_peer: bool,
}

pub fn measure(bench: &Bench, list: Option<&Path>, seed: Option<u64>, args: &Args) -> Result<()> {
    let mut entries = list.map(suite::read).transpose()?.unwrap_or_default();
    entries.retain(|entry| bench.wants(&entry.name));
    entries.extend(args.extra.iter().map(|path| Entry::extra(path)));
    ensure!(!entries.is_empty(), "no problems; expected a table with such names, or --extra");

    let peers = match args.driver {
        Some(_) => args.solvers.iter().map(String::as_str).collect(),
        None => vec!["listed peer"],
    };
    let headings = [&["answer"], &peers[..], &["excover", "memory", "ratio"]].concat();
    let (mut table, mut scores) = (Table::start("problem", &headings), Vec::new());
    for entry in &entries {
        let row = row(bench, entry, seed, args);
        table.row(&entry.name, row.map(|(cells, score)| (scores.push(score), cells).1));
    }
    println!("\n{}", summary(&scores, entries.len()));
    if args.driver.is_none() {
        println!("The peers' times are the table's, and were not measured in this run.");
    }
    table.finish()
}

fn row(
    bench: &Bench,
    entry: &Entry,
    seed: Option<u64>,
    args: &Args,
) -> Result<(Vec<String>, Score)> {
    let mut problem = Problem::from_dlx(&entry.text(args.generator.as_deref())?)?;
    if let Some(seed) = seed {
        problem = shuffle::shuffled(&problem, seed)?;
    }
    // Everyone reads the same text, free of comments.
    let path = bench.scratch.path().join("problem.dlx");
    let case = Case::create("solve", path, &problem.to_dlx(), "")?;

    let flags = bench.on_one_thread(vec![answer::question(&problem), "--format=json"]);
    let ours = bench.best(|| {
        let run = bench.excover.attempt(&case, &flags)?;
        if run.timed_out() { Ok(run) } else { run.succeeded() }
    })?;
    let mut known = entry.answer.clone();
    if !ours.timed_out() {
        Answer::verified(&ours.stdout, &problem)?.agree(&mut known).context("excover")?;
    }

    let (mut cells, best) = match &args.driver {
        Some(path) => driver::race(
            bench,
            path,
            &args.solvers,
            entry,
            (&case.path, problem.has_costs()),
            &mut known,
        )?,
        None => {
            let show = |(peer, time): &(String, f64)| format!("{peer}, {}", seconds(*time));
            let listed = entry.best_peer.as_ref();
            (vec![listed.map_or("-".into(), show)], listed.map(|&(_, time)| time))
        }
    };
    let limit = args.driver.as_ref().map(|_| bench.excover.limit.as_secs_f64());
    let ratio = best.or(limit).map(|best| best.max(SHORTEST) / ours.seconds.max(SHORTEST));
    let shown = match (ratio, ours.timed_out(), best) {
        (None, ..) | (_, true, None) => "-".into(),
        (Some(ratio), true, _) => format!("under {}", times(ratio)),
        (Some(ratio), false, None) => format!("over {}", times(ratio)),
        (Some(ratio), ..) => times(ratio),
    };
    cells.insert(0, known.map_or("unknown".into(), |answer| answer.to_string()));
    cells.extend([run_time(&ours), megabytes(ours.megabytes), shown]);
    Ok((
        cells,
        Score { ratio, is_answered: !ours.timed_out(), is_answered_by_peer: best.is_some() },
    ))
}

fn summary(scores: &[Score], problems: usize) -> String {
    let answered = scores.iter().filter(|score| score.is_answered).count();
    let mut text = format!("Answered {answered} of {problems}.");
    let ratios: Vec<_> = scores.iter().filter_map(|score| score.ratio).collect();
    if let Some(lowest) = ratios.iter().copied().min_by(f64::total_cmp) {
        let (mean, rows) = (times(geometric_mean(ratios.iter().copied())), ratios.len());
        text += &format!(
            " Beside the best peer, with times under {SHORTEST} s taken as {SHORTEST} s: \
             geometric mean {mean} of {rows}, lowest {}.",
            times(lowest)
        );
    }
    if scores.iter().any(|s| s.ratio.is_some() && !(s.is_answered && s.is_answered_by_peer)) {
        text += " A run without an answer counts as the time limit.";
    }
    text
}
