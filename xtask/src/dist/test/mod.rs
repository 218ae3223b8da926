//! Runs what is in `target/dist/` as its users would, as far as Linux can.

mod files;
mod machine;
mod python;
mod signals;
mod studio;
mod travel;
mod vectors;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use super::archive::COMPLETIONS;
use super::platform::{LINUX, Platform, Selection, System};
use super::{CHECKSUMS, VERSION, folder};
use crate::cargo::root;
use crate::case::read;
use crate::excover::Excover;
use crate::process::run_openly;
use machine::Machine;

const LIMIT: Duration = Duration::from_secs(300);

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    platforms: Selection,
    /// Only the checks whose names contain one of these, such as `wheel`
    #[arg(long, value_name = "TEXT", value_delimiter = ',')]
    checks: Vec<String>,
}

/// What a check works with.
struct Trial<'a> {
    machine: &'a Machine,
    /// The command from the archive under test, as it is.
    unpacked: &'a Path,
    /// The same, on its machine.
    there: &'a Excover,
    /// The command from this machine's archive.
    here: &'a Excover,
    /// An empty folder, in which commands run.
    folder: &'a Path,
}

type Check = fn(&Trial<'_>) -> Result<()>;

const CHECKS: [(&str, Check); 13] = [
    ("archive", archive_is_whole),
    ("vectors", vectors::are_chosen_at_run_time),
    ("paths", files::any_path_works),
    ("spared inputs", files::no_spelling_destroys_an_input),
    ("line ends", files::line_ends_change_nothing),
    ("ctrl-c", signals::end_a_run_with_their_status),
    ("killed runs", signals::only_a_killed_runs_files_are_cleared),
    ("checkpoints", travel::checkpoints_go_both_ways),
    ("units", travel::units_go_both_ways),
    ("same answers", travel::answers_are_the_same),
    ("studio", studio::opens),
    ("wheel", python::wheel_works),
    ("verify", |trial| crate::verify::verify_fixtures(trial.there)),
];

pub fn run(args: &Args) -> Result<()> {
    ensure!(Platform::host()? == LINUX, "this needs Linux on x86-64");
    ensure!(folder().is_dir(), "there is no target/dist; run: cargo xtask dist");
    let mut sums = Command::new("sha256sum");
    run_openly(sums.args(["--check", "--strict", "--quiet", CHECKSUMS]).current_dir(folder()))?;
    let is_wanted = |name: &str| args.checks.iter().any(|text| name.contains(text));
    let checks = CHECKS.iter().filter(|(name, _)| args.checks.is_empty() || is_wanted(name));

    let scratch = tempfile::tempdir()?;
    let excover = |binary| Excover { binary, flags: Vec::new(), limit: LIMIT };
    let here = &excover(unpack(LINUX, scratch.path())?);
    let (mut passed, mut failed) = (0, 0);
    for platform in args.platforms.chosen() {
        if platform.system == System::MacOs {
            println!("never {}: Linux cannot run it", platform.name);
            continue;
        }
        let (machine, unpacked) = (&Machine::start(platform)?, &unpack(platform, scratch.path())?);
        let there = &excover(machine.launcher(unpacked)?);
        for (name, check) in checks.clone() {
            let (folder, start) = (tempfile::tempdir()?, Instant::now());
            let title = format!("{}: {name}", platform.name);
            match check(&Trial { machine, unpacked, there, here, folder: folder.path() }) {
                Ok(()) => {
                    passed += 1;
                    println!("ok    {title} ({:.1} s)", start.elapsed().as_secs_f64());
                }
                Err(error) => {
                    failed += 1;
                    println!("FAIL  {title}: {error:#}");
                }
            }
        }
    }
    ensure!(failed == 0, "{failed} of {} checks failed", passed + failed);
    ensure!(passed > 0, "no check was run");
    println!("all {passed} checks passed");
    Ok(())
}

/// Unpacks a platform's archive, and gives the command in it.
fn unpack(platform: Platform, into: &Path) -> Result<PathBuf> {
    let archive = folder().join(platform.archive_name());
    ensure!(archive.exists(), "there is no {}; run: cargo xtask dist", archive.display());
    let mut command = Command::new("python3");
    let module = if platform.system == System::Windows { "zipfile" } else { "tarfile" };
    run_openly(command.args(["-m", module, "--extract"]).arg(archive).arg(into))?;
    Ok(into.join(platform.archive_stem()).join(platform.command_name()))
}

fn archive_is_whole(trial: &Trial<'_>) -> Result<()> {
    let beside = |name: &str| read(&trial.unpacked.with_file_name(name));
    let version = trial.answer(trial.there, &["--version"])?;
    ensure!(version == format!("excover {VERSION}\n"), "its version is {version}");
    for (shell, name) in COMPLETIONS {
        let script = trial.answer(trial.there, &["completions", shell])?;
        ensure!(beside(&format!("completions/{name}"))? == script, "{name} is not the command's");
    }
    ensure!(beside("LICENSE-MIT")? == read(&root().join("LICENSE-MIT"))?, "another LICENSE-MIT");
    let others = beside("LICENSE-THIRD-PARTY.txt")?;
    let lists = |name| others.contains(&format!("\n{name} "));
    ensure!(lists("clap") && lists("dlx"), "the licence of a crate is missing");
    ensure!(!lists("pyo3") && !lists("syn"), "a crate that is not linked in is listed");
    Ok(())
}

impl Trial<'_> {
    fn command(&self, excover: &Excover, arguments: &[&str]) -> Command {
        // As a background job, this task would hand on an ignored Ctrl-C.
        let mut command = Command::new("env");
        command.arg("--default-signal").arg(&excover.binary).stdin(Stdio::null());
        command.args(arguments).current_dir(self.folder);
        command
    }

    /// The standard output of a run that must succeed.
    fn answer(&self, excover: &Excover, arguments: &[&str]) -> Result<String> {
        let run = excover.succeed(&mut self.command(excover, arguments));
        Ok(run.with_context(|| arguments.join(" "))?.stdout)
    }

    /// Copies a file of `fixtures/` into the folder, as `name`.
    fn fetch(&self, fixture: &str, name: &str) -> Result<()> {
        std::fs::copy(root().join("fixtures").join(fixture), self.folder.join(name))?;
        Ok(())
    }

    fn is_windows(&self) -> bool {
        self.machine.platform.system == System::Windows
    }
}
