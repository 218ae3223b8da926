//! Runs that are interrupted, killed, or left by their reader.

use std::io::{Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, ExitStatus, Stdio};

use anyhow::{Context, Result, ensure};

use super::{LIMIT, Trial};
use crate::dist::names;
use crate::process::run_openly;
use crate::process::wait_for;

const SIGINT: i32 = 2;

/// A command that is killed when this is dropped.
pub struct Running(pub Child);

impl Running {
    pub fn start(command: &mut Command) -> Result<Self> {
        Ok(Self(command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?))
    }

    /// Sends Ctrl-C, as which Wine passes SIGINT on, and gives what the command then says.
    pub fn interrupt(mut self) -> Result<String> {
        run_openly(Command::new("sh").args(["-c", &format!("kill -INT {}", self.0.id())]))?;
        let status = self.ended()?;
        let said = std::io::read_to_string(self.0.stderr.take().context("no pipe")?)?;
        let is_interrupted = status.signal() == Some(SIGINT) || status.code() == Some(128 + SIGINT);
        ensure!(is_interrupted, "Ctrl-C ended it with {status}: {said}");
        Ok(said)
    }

    fn ended(&mut self) -> Result<ExitStatus> {
        wait_for("the end of the run", LIMIT, || Ok(self.0.try_wait()?))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

pub fn end_a_run_with_their_status(trial: &Trial<'_>) -> Result<()> {
    let mut reading = Running::start(trial.command(trial.there, &["solve"]).stdin(Stdio::piped()))?;
    // More than a pipe holds, so the command is reading once this is written.
    reading.0.stdin.as_mut().context("no pipe")?.write_all(&vec![b'\n'; 1 << 20])?;
    reading.interrupt().context("while reading")?;

    let list = || {
        let mut listing = Running::start(&mut endless_list(trial, &[])?)?;
        listing.0.stdout.as_mut().context("no pipe")?.read_exact(&mut [0; 100])?;
        anyhow::Ok(listing)
    };
    list()?.interrupt().context("while its reader waits")?;
    let mut listing = list()?;
    drop(listing.0.stdout.take());
    let status = listing.ended()?;
    ensure!(status.success(), "a closed pipe ended it with {status}");
    Ok(())
}

pub fn only_a_killed_runs_files_are_cleared(trial: &Trial<'_>) -> Result<()> {
    let copies = || {
        let is_growing = |name: &String| {
            let bytes = trial.folder.join(name).metadata().map_or(0, |found| found.len());
            name.starts_with(".excover-") && bytes > 0
        };
        anyhow::Ok(names(trial.folder)?.into_iter().filter(is_growing).count())
    };
    let write_beside = || trial.answer(trial.there, &["generate", "dominosa", "--size=2", "-oa"]);
    let listing = Running::start(&mut endless_list(trial, &["-o", "list"])?)?;
    wait_for("its copy", LIMIT, || Ok((copies()? == 1).then_some(())))?;
    write_beside()?;
    ensure!(copies()? == 1, "the copy of a live run was removed");
    drop(listing);
    wait_for("the copy to be cleared", LIMIT, || {
        write_beside().and(Ok((copies()? == 0).then_some(())))
    })
}

fn endless_list(trial: &Trial<'_>, flags: &[&str]) -> Result<Command> {
    trial.fetch("tiling/dominoes-2x93.toml", "endless.toml")?;
    Ok(trial.command(trial.there, &[&["tiling", "endless.toml", "--all", "-j1"], flags].concat()))
}
