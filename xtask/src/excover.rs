//! The binary under test.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::case::Case;
use crate::process::{self, Run};

#[derive(Clone)]
pub struct Excover {
    pub binary: PathBuf,
    /// Added to every search.
    pub flags: Vec<String>,
    pub limit: Duration,
}

impl Excover {
    /// The binary at `given`, or else a fresh build.
    pub fn locate(given: Option<&Path>, release: bool) -> Result<PathBuf> {
        match given {
            Some(path) => Ok(std::path::absolute(path)?),
            None => crate::cargo::build("excover", release),
        }
    }

    /// The binary with no arguments.
    pub fn bare(&self) -> Command {
        let mut command = Command::new(&self.binary);
        command.stdin(Stdio::null());
        command
    }

    /// A search of `path`, by a family or by `work`.
    pub fn command(&self, subcommand: &str, path: impl AsRef<OsStr>, flags: &[&str]) -> Command {
        let mut command = self.bare();
        command.arg(subcommand).arg(path).args(flags).args(&self.flags);
        command
    }

    /// A count that keeps its checkpoint in `folder`.
    pub fn checkpointed_count(&self, case: &Case, folder: &Path, flags: &[&str]) -> Command {
        let mut command = self.command(case.family, &case.path, flags);
        command.args(["--count", "--checkpoint"]).arg(folder.join("checkpoint"));
        command
    }

    /// Runs a search of the case, however that ends.
    pub fn attempt(&self, case: &Case, flags: &[&str]) -> Result<Run> {
        process::run(&mut self.command(case.family, &case.path, flags), self.limit)
    }

    /// Runs a command that must succeed.
    pub fn succeed(&self, command: &mut Command) -> Result<Run> {
        process::run(command, self.limit)?.succeeded()
    }

    /// Runs a search of the case that must succeed.
    pub fn ask(&self, case: &Case, flags: &[&str]) -> Result<Run> {
        self.attempt(case, flags)?.succeeded()
    }

    /// Counts the case, and fails unless the count is right.
    pub fn count(&self, case: &Case, flags: &[&str]) -> Result<Run> {
        let run = self.ask(case, &[&["--count"], flags].concat())?;
        same_counts(&run.stdout, &case.counts)?;
        Ok(run)
    }

    /// Has `--check` judge an answer by the rules of the puzzle.
    pub fn check(&self, case: &Case, answer: &str) -> Result<()> {
        let file = tempfile::NamedTempFile::new()?;
        std::fs::write(&file, answer)?;
        self.succeed(self.command(case.family, &case.path, &[]).arg("--check").arg(file.path()))
            .map(drop)
    }

    /// Splits the count of a case into work units in `folder`, and lists them.
    pub fn split(&self, case: &Case, units: usize, folder: &Path) -> Result<Vec<PathBuf>> {
        let mut command = self.command(case.family, &case.path, &["--split", &units.to_string()]);
        self.succeed(command.arg("--units").arg(folder))?;
        crate::case::files(folder, &["unit"])
    }

    /// Runs `merge`, however that ends.
    pub fn merge(&self, folder: &Path) -> Result<Run> {
        process::run(self.bare().arg("merge").arg(folder), self.limit)
    }
}

/// Compares lists of counts, one a line.
pub fn same_counts(found: &str, expected: &str) -> Result<()> {
    let (found, expected): (Vec<_>, Vec<_>) = (found.lines().collect(), expected.lines().collect());
    for (puzzle, (found, expected)) in (1..).zip(found.iter().zip(&expected)) {
        ensure!(found == expected, "puzzle {puzzle} has the count {found}; expected {expected}");
    }
    ensure!(found.len() == expected.len(), "{} counts; expected {}", found.len(), expected.len());
    Ok(())
}
