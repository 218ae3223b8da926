//! A one-node Slurm whose key, sockets, state and logs all lie in one folder.
//!
//! It must run in namespaces of its own. Nothing here stops the daemons: they end with the process
//! namespace, however the test ends.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::process::{self, wait_for};

pub const PATIENCE: Duration = Duration::from_secs(120);

pub struct Slurm {
    folder: PathBuf,
}

impl Slurm {
    pub fn start(folder: &Path) -> Result<Self> {
        let slurm = Self { folder: folder.into() };
        let addresses = slurm.say("ip", &["-oneline", "address"])?;
        ensure!(addresses.is_empty(), "not in a new network namespace");
        slurm.say("ip", &["link", "set", "lo", "up"])?;
        // The resolver finds no IPv4 address at all while 127.0.0.1 is the only one.
        slurm.say("ip", &["address", "add", "127.0.0.2/8", "dev", "lo"])?;
        slurm.say("hostname", &["localhost"])?;

        let path = folder.to_str().context("the temporary folder's name is not UTF-8")?;
        fs::write(folder.join("slurm.conf"), include_str!("slurm.conf").replace("$DIR", path))?;
        slurm.say("mungekey", &["--create", &format!("--keyfile={path}/munge.key")])?;
        let files = ["key-file", "socket", "pid-file", "seed-file"];
        let files =
            files.map(|file| format!("--{file}={path}/munge.{}", file.trim_end_matches("-file")));
        slurm.spawn("munged", &["--foreground", "--force"], &files)?;
        wait_for("munged", PATIENCE, || Ok(folder.join("munge.socket").exists().then_some(())))?;
        slurm.spawn("slurmctld", &["-D"], &[])?;
        slurm.spawn("slurmd", &["-D"], &[])?;
        wait_for("the node", PATIENCE, || {
            let state = slurm.say("sinfo", &["--noheader", "--format=%T"]);
            Ok(state.is_ok_and(|state| state == "idle").then_some(()))
        })?;
        Ok(slurm)
    }

    /// A program that knows of this Slurm and of no other, whatever the caller has set.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        let path = std::env::var("PATH").unwrap_or_default() + ":/usr/sbin:/sbin";
        command.env_clear().env("PATH", path).env("SLURM_CONF", self.folder.join("slurm.conf"));
        command.current_dir(&self.folder).stdin(Stdio::null());
        command
    }

    /// Runs a program that must succeed, and returns what it printed.
    pub fn say(&self, program: &str, arguments: &[&str]) -> Result<String> {
        output(self.command(program).args(arguments))
    }

    fn spawn(&self, daemon: &str, flags: &[&str], more: &[String]) -> Result<()> {
        let log = fs::File::create(self.folder.join(daemon).with_extension("log"))?;
        let mut command = self.command(daemon);
        command.args(flags).args(more).stdout(log.try_clone()?).stderr(log);
        command.spawn().with_context(|| format!("cannot start {daemon}; {INSTALL}")).map(drop)
    }
}

const INSTALL: &str = "the test needs Debian's slurm-wlm, munge and iproute2";

pub fn output(command: &mut Command) -> Result<String> {
    let run = process::run(command, PATIENCE).context(INSTALL)?;
    Ok(run
        .succeeded()
        .with_context(|| command.get_program().display().to_string())?
        .stdout
        .trim()
        .into())
}
