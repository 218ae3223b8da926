//! Runs the real binary over cases with known answers.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use crate::case::{self, Case, FAMILIES, INPUT_EXTENSIONS};
use crate::excover::{Excover, same_counts};
use crate::process;

#[derive(clap::Args)]
pub struct Args {
    /// A folder laid out like fixtures/ [default: fixtures/]
    folder: Option<PathBuf>,
    /// Only the cases whose FAMILY/NAME contains one of these
    #[arg(long, value_name = "TEXT", value_delimiter = ',')]
    only: Vec<String>,
    /// Use the release build, which large cases want
    #[arg(long)]
    release: bool,
    /// Use this binary, and build none
    #[arg(long, value_name = "PATH", conflicts_with = "release")]
    binary: Option<PathBuf>,
    /// The time allowed for each run
    #[arg(long, value_name = "SECONDS", default_value = "300", value_parser = process::parse_seconds)]
    timeout: Duration,
    /// More flags for excover, such as `-j1 --engine links`
    #[arg(last = true)]
    flags: Vec<String>,
}

pub fn run(args: Args) -> Result<()> {
    let folder = args.folder.unwrap_or_else(|| crate::cargo::root().join("fixtures"));
    let mut inputs = good_and_bad_inputs(&folder)?;
    if !args.only.is_empty() {
        inputs.retain(|(kind, path)| args.only.iter().any(|text| title(kind, path).contains(text)));
    }
    ensure!(!inputs.is_empty(), "no cases in {}", folder.display());

    let binary = Excover::locate(args.binary.as_deref(), args.release)?;
    let excover = Excover { binary, flags: args.flags, limit: args.timeout };
    verify_all(&excover, &inputs)
}

/// As the task with no arguments.
pub fn verify_fixtures(excover: &Excover) -> Result<()> {
    verify_all(excover, &good_and_bad_inputs(&crate::cargo::root().join("fixtures"))?)
}

fn good_and_bad_inputs(folder: &Path) -> Result<Vec<(&'static str, PathBuf)>> {
    let mut inputs = case::inputs(folder)?;
    if folder.join("refused").is_dir() {
        let refused = case::files(&folder.join("refused"), &INPUT_EXTENSIONS)?;
        inputs.extend(refused.into_iter().map(|path| ("refused", path)));
    }
    Ok(inputs)
}

fn title(kind: &str, path: &Path) -> String {
    format!("{kind}/{}", case::stem(path))
}

fn verify_all(excover: &Excover, inputs: &[(&'static str, PathBuf)]) -> Result<()> {
    let mut failures = 0;
    for (kind, path) in inputs {
        let start = Instant::now();
        let outcome = match *kind {
            "refused" => verify_refusal(excover, path),
            family => Case::open(family, path.clone()).and_then(|case| verify(excover, &case)),
        };
        match outcome {
            Ok(()) => {
                println!("ok    {} ({:.2} s)", title(kind, path), start.elapsed().as_secs_f64())
            }
            Err(error) => {
                failures += 1;
                let reason = format!("{error:#}");
                println!("FAIL  {}: {}", title(kind, path), reason.lines().next().unwrap_or(""));
            }
        }
    }
    ensure!(failures == 0, "{failures} of {} cases failed", inputs.len());
    println!("all {} cases passed", inputs.len());
    Ok(())
}

/// Checks all that is known of one case.
pub fn verify(excover: &Excover, case: &Case) -> Result<()> {
    excover.count(case, &[]).context("--count")?;
    if let Some(counts) = case.beside("symmetry.counts")? {
        let classes = Case { counts, ..case.clone() };
        excover.count(&classes, &["--up-to-symmetry"]).context("--up-to-symmetry")?;
    }
    let answer = usual_answer(excover, case).context("the answer")?;
    excover.check(case, &answer).context("the answer is wrong")?;
    if case.family == "domino" {
        same_counts(&contest_totals(&answer), &case.counts).context("the answer is wrong")?;
    }
    if let Some(solved) = case.beside("solved")? {
        ensure!(answer == solved, "the answer differs from the .solved file");
    }
    if let Some(expected) = case.beside("out")? {
        excover.check(case, &expected).context("the .out file is wrong")?;
        // With several solutions, any choice and any order are right.
        if case.counts.lines().all(|count| count == "0" || count == "1") {
            ensure!(answer == expected, "the answer differs from the .out file");
        }
    }
    Ok(())
}

/// The answer when no question is asked, with the founding puzzles run as their judges run them.
fn usual_answer(excover: &Excover, case: &Case) -> Result<String> {
    let scratch = tempfile::tempdir()?;
    match case.family {
        "domino" => {
            let mut command = excover.bare();
            command.arg("domino").args(&excover.flags).stdin(File::open(&case.path)?);
            Ok(excover.succeed(command.current_dir(&scratch))?.stdout)
        }
        "triangle" if excover.flags.is_empty() => {
            std::fs::copy(&case.path, scratch.path().join("input.txt"))?;
            excover.succeed(excover.bare().arg("triangle").current_dir(&scratch))?;
            case::read(&scratch.path().join("output.txt"))
        }
        _ => Ok(excover.ask(case, &[])?.stdout),
    }
}

/// The totals that an answer in the domino contest's format states, one a line.
fn contest_totals(answer: &str) -> String {
    let total = |line: &str| match line {
        "impossible" => Some(exact_cover::Count::ZERO),
        _ => Some(line.parse::<exact_cover::Count>().ok()? + &exact_cover::Count::ONE),
    };
    answer.lines().filter_map(total).map(|total| format!("{total}\n")).collect()
}

fn verify_refusal(excover: &Excover, path: &Path) -> Result<()> {
    let name = case::stem(path);
    let family = FAMILIES.into_iter().find(|family| name.starts_with(&format!("{family}-")));
    let (family, (_, line)) =
        family.zip(name.rsplit_once("-line")).context("expected a name like FAMILY-fault-lineN")?;
    let run = process::run(&mut excover.command(family, path, &[]), excover.limit)?;
    ensure!(run.exit_code() == Some(2), "expected exit 2, not {:?}", run.exit_code());
    // The first line named is the one blamed; a message may go on to mention others.
    let blamed = run.stderr.split("line ").skip(1).find_map(|rest| {
        rest.split(|c: char| !c.is_ascii_digit()).next().filter(|digits| !digits.is_empty())
    });
    ensure!(blamed == Some(line), "expected line {line} in: {}", run.complaint());
    Ok(())
}
