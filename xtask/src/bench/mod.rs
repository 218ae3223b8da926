//! Benchmarks. Times are of whole processes by the wall clock, and every answer is checked.

mod dlx_crate;
mod headline;
mod long_counts;
mod peers;
mod settings;
mod shuffle;
mod solvers;
mod stopping;
mod sudoku;
mod table;
mod threads;
mod tiny;
mod versus;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
pub use dlx_crate::count_with_dlx_crate;
pub use tiny::solve_tiny_problems;

use self::table::Table;
use crate::case::{self, Case};
use crate::excover::Excover;
use crate::process::{self, Run};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("problems").args(["folder", "extra"]).multiple(true))]
pub struct Args {
    /// A folder of NAME.dlx and NAME.counts, or one laid out like fixtures/; for `--mode
    /// solvers`, a table. Without it, the headline figures are measured on bundled problems
    folder: Option<PathBuf>,
    /// What to measure on each problem
    #[arg(long, value_enum, default_value_t, requires = "problems")]
    mode: Mode,
    /// A program that reads DLX text on standard input and prints "Altogether N solutions", as
    /// Knuth's do, or `dlx-crate` for that crate's own solver. May be repeated; a peer is stopped
    /// once it is slower than one before it
    #[arg(long = "peer", value_name = "PATH", requires = "folder", conflicts_with = "mode")]
    peers: Vec<PathBuf>,
    /// Flags for one more column of ours beside the peers, such as `--also='--simd avx2'`. May be
    /// repeated
    #[arg(long, value_name = "FLAGS", requires = "folder", conflicts_with = "mode")]
    also: Vec<String>,
    /// With `--mode versus`: another build of excover, to compare this one with. With `--mode
    /// sudoku`: a program that answers `FILE --unique` as we do
    #[arg(long, value_name = "PATH", required_if_eq_any([("mode", "versus"), ("mode", "sudoku")]), requires = "mode")]
    baseline: Option<PathBuf>,
    /// Only the problems or figures whose names contain one of these
    #[arg(long, value_name = "TEXT", value_delimiter = ',')]
    only: Vec<String>,
    /// Shuffle the items and options of each problem first
    #[arg(long, value_name = "SEED", requires = "problems")]
    shuffle: Option<u64>,
    /// The time allowed for each run, ours or a peer's
    #[arg(long, value_name = "SECONDS", default_value = "120", value_parser = process::parse_seconds)]
    timeout: Duration,
    /// Take the best of up to 15 runs, starting no new one after this long, so that a slow
    /// program runs once
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = process::parse_seconds)]
    repeat_for: Duration,
    /// Use this binary, and build none
    #[arg(long, value_name = "PATH")]
    binary: Option<PathBuf>,
    /// More flags for excover, such as `--simd avx2`
    #[arg(last = true)]
    flags: Vec<String>,
    #[command(flatten)]
    solvers: solvers::Args,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Mode {
    /// Our count on one thread, beside each peer's
    #[default]
    Peers,
    /// Our count on one thread, beside that of the --baseline binary
    Versus,
    /// One solution, or the cheapest, on one thread, beside general solvers
    Solvers,
    /// Long files of shuffled sudoku on one thread, beside the --baseline program
    Sudoku,
    /// The automatic engine and memo, beside each setting chosen by hand
    Auto,
    /// Two threads beside one
    Threads,
    /// How busy the tasks made for 64 threads would keep them
    Balance,
    /// The rate and memory of --all into a pipe
    Stream,
    /// The largest of 64 work units beside their mean
    Units,
    /// The cost of checkpoints
    Checkpoints,
    /// The estimated nodes beside the real number
    Estimate,
    /// How soon a search stops at a time limit, a cancel token or a signal
    Stop,
    /// A count that is killed at 20 random moments, and resumed on changing numbers of threads
    Kill,
}

struct Bench {
    excover: Excover,
    only: Vec<String>,
    repeat_for: Duration,
    scratch: tempfile::TempDir,
}

const MOST_RUNS: usize = 15;

pub fn run(args: Args) -> Result<()> {
    if cfg!(debug_assertions) {
        // Some of what is measured runs in this program, so it must be optimised too.
        let optimised = crate::cargo::build("xtask", true)?;
        return process::run_openly(Command::new(optimised).args(std::env::args_os().skip(1)));
    }
    let has_baseline = matches!(args.mode, Mode::Versus | Mode::Sudoku);
    ensure!(has_baseline || args.baseline.is_none(), "--baseline needs --mode versus or sudoku");
    let binary = Excover::locate(args.binary.as_deref(), true)?;
    let bench = Bench {
        excover: Excover { binary, flags: args.flags, limit: args.timeout },
        only: args.only,
        repeat_for: args.repeat_for,
        scratch: tempfile::tempdir()?,
    };
    if matches!(args.mode, Mode::Solvers) {
        return solvers::measure(&bench, args.folder.as_deref(), args.shuffle, &args.solvers);
    }
    ensure!(!args.solvers.is_given(), "--generator, --driver and --extra need --mode solvers");
    let Some(folder) = args.folder else { return headline::measure(&bench) };
    if let (Mode::Sudoku, Some(peer)) = (args.mode, &args.baseline) {
        return sudoku::measure(&bench, &folder, &std::path::absolute(peer)?);
    }
    let cases = bench.cases(&folder, args.shuffle)?;
    match args.mode {
        Mode::Peers => peers::measure(&bench, &cases, &args.peers, &args.also),
        Mode::Versus => versus::measure(&bench, &cases, &args.baseline.context("no --baseline")?),
        Mode::Solvers | Mode::Sudoku => unreachable!("they take no cases"),
        Mode::Auto => settings::auto(&bench, &cases),
        Mode::Threads => threads::gain(&bench, &cases),
        Mode::Balance => threads::balance(&bench, &cases),
        Mode::Stream => settings::stream(&bench, &cases),
        Mode::Units => long_counts::units(&bench, &cases),
        Mode::Checkpoints => long_counts::checkpoints(&bench, &cases),
        Mode::Estimate => long_counts::estimate(&bench, &cases),
        Mode::Stop => stopping::measure(&bench, &cases),
        Mode::Kill => long_counts::kill(&bench, &cases),
    }
}

impl Bench {
    fn wants(&self, name: &str) -> bool {
        self.only.is_empty() || self.only.iter().any(|text| name.contains(text))
    }

    /// The flags with `-j1`, unless they or the user's say how many threads to use.
    fn on_one_thread<'a>(&self, mut flags: Vec<&'a str>) -> Vec<&'a str> {
        let sets_threads = |flag: &str| flag.starts_with("-j") || flag.starts_with("--threads");
        let common = self.excover.flags.iter().map(String::as_str);
        if !common.chain(flags.iter().copied()).any(sets_threads) {
            flags.push("-j1");
        }
        flags
    }

    fn cases(&self, folder: &Path, shuffle: Option<u64>) -> Result<Vec<Case>> {
        let mut cases = Vec::new();
        for (family, path) in case::inputs(folder)? {
            if self.wants(&case::stem(&path)) {
                cases.push(Case::open(family, path)?);
            }
        }
        // A batch of puzzles has no one matrix, estimate or split.
        cases.retain(|case| case.counts.lines().count() == 1);
        ensure!(!cases.is_empty(), "no single problems of such a name in {}", folder.display());
        let Some(seed) = shuffle else { return Ok(cases) };
        let shuffled = |case: &Case| {
            let text = shuffle::shuffled(&self.problem(case)?, seed)?.to_dlx();
            self.as_matrix(case, &text)
        };
        cases.iter().map(shuffled).collect()
    }

    /// The case as DLX text: itself, or its export.
    fn matrix(&self, case: &Case) -> Result<Case> {
        if case.family == "solve" {
            return Ok(case.clone());
        }
        self.as_matrix(case, &self.excover.ask(case, &["--export"])?.stdout)
    }

    fn as_matrix(&self, case: &Case, text: &str) -> Result<Case> {
        let folder = self.scratch.path().join(case.family);
        std::fs::create_dir_all(&folder)?;
        Case::create("solve", folder.join(case.name() + ".dlx"), text, &case.counts)
    }

    fn problem(&self, case: &Case) -> Result<exact_cover::Problem> {
        Ok(exact_cover::Problem::from_dlx(&case::read(&self.matrix(case)?.path)?)?)
    }

    /// The quickest of a few runs: noise only ever adds time.
    fn best(&self, mut attempt: impl FnMut() -> Result<Run>) -> Result<Run> {
        self.best_of_each([()], |()| attempt()).map(|[best]| best)
    }

    /// As [`Self::best`] for several variants, which take turns so that a slow spell hits them alike.
    fn best_of_each<T: Copy, const N: usize>(
        &self,
        variants: [T; N],
        mut attempt: impl FnMut(T) -> Result<Run>,
    ) -> Result<[Run; N]> {
        let (start, mut runs) = (Instant::now(), variants.map(|_| Vec::new()));
        for _ in 0..MOST_RUNS {
            for (&variant, runs) in variants.iter().zip(&mut runs) {
                runs.push(attempt(variant)?);
            }
            if start.elapsed() / N as u32 >= self.repeat_for {
                break;
            }
        }
        let quickest = |runs: Vec<Run>| runs.into_iter().min_by(Run::by_time);
        Ok(runs.map(|runs| quickest(runs).expect("each has run")))
    }

    /// The best run of a count, which must be right.
    fn count(&self, case: &Case, flags: &[&str]) -> Result<Run> {
        self.best(|| self.excover.count(case, flags))
    }
}

/// Prints a table with a row for each case. A case that fails does not stop the others.
fn tabulate<const N: usize>(
    cases: &[Case],
    headings: [&str; N],
    mut measure: impl FnMut(&Case) -> Result<[String; N]>,
) -> Result<()> {
    let mut table = Table::start("problem", &headings);
    cases.iter().for_each(|case| table.row(&case.name(), measure(case)));
    table.finish()
}

fn geometric_mean(ratios: impl ExactSizeIterator<Item = f64>) -> f64 {
    let terms = ratios.len() as f64;
    (ratios.map(f64::ln).sum::<f64>() / terms).exp()
}

/// A number that `--stats` printed.
fn statistic(run: &Run, name: &str) -> Result<f64> {
    let value = run.stderr.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "));
    value.and_then(|value| value.parse().ok()).with_context(|| format!("--stats gave no {name}"))
}

/// This program, doing one of its hidden tasks.
fn own_task(task: &str) -> Result<Command> {
    let mut command = Command::new(std::env::current_exe()?);
    command.arg(task);
    Ok(command)
}
