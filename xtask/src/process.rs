//! Runs a program under a time limit, and notes its output, time and peak memory.

use std::cmp::Ordering;
use std::io::{self, Read};
use std::process::{ChildStdout, Command, ExitStatus, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

/// A program that has ended.
pub struct Run {
    /// `None` if it was killed at the time limit.
    pub status: Option<ExitStatus>,
    pub stdout: String,
    pub stderr: String,
    pub seconds: f64,
    /// The peak of its resident memory. On Linux this is never below our own.
    pub megabytes: f64,
}

impl Run {
    pub fn timed_out(&self) -> bool {
        self.status.is_none()
    }

    /// Orders runs from the quickest, with those that timed out last.
    pub fn by_time(&self, other: &Self) -> Ordering {
        self.timed_out().cmp(&other.timed_out()).then(self.seconds.total_cmp(&other.seconds))
    }

    pub fn exit_code(&self) -> Option<i32> {
        self.status?.code()
    }

    /// Fails, with what the program said, unless it ended well.
    pub fn succeeded(self) -> Result<Self> {
        let status = self.status.with_context(|| format!("no answer in {:.1} s", self.seconds))?;
        ensure!(status.success(), "{status}: {}", self.complaint());
        Ok(self)
    }

    /// What it said, on standard error for preference.
    pub fn complaint(&self) -> &str {
        if self.stderr.is_empty() { self.stdout.trim() } else { self.stderr.trim() }
    }
}

pub fn run(command: &mut Command, limit: Duration) -> Result<Run> {
    run_into(command, limit, text)
}

/// As [`run`], but `digest` reads standard output and says what to keep of it.
pub fn run_into(
    command: &mut Command,
    limit: Duration,
    digest: fn(ChildStdout) -> io::Result<String>,
) -> Result<Run> {
    let start = Instant::now();
    let mut child = (command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn())
        .with_context(|| format!("cannot start {}", command.get_program().display()))?;
    let (stdout, stderr) = child.stdout.take().zip(child.stderr.take()).context("no pipes")?;
    // The pipes close when the program ends, which wakes us with no polling to blur the time.
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        let stderr = std::thread::spawn(|| text(stderr));
        sender.send((digest(stdout), stderr.join().expect("reading does not panic")))
    });
    let output = receiver.recv_timeout(limit).ok();
    if output.is_none() {
        child.kill()?;
    }
    let usage = child.wait4()?;
    let seconds = start.elapsed().as_secs_f64();
    let status = output.is_some().then_some(usage.status);
    let (stdout, stderr) = output.unwrap_or((Ok(String::new()), Ok(String::new())));
    let megabytes = usage.rusage.maxrss as f64 / 1e6;
    Ok(Run { status, stdout: stdout?, stderr: stderr?, seconds, megabytes })
}

fn text(mut pipe: impl Read) -> io::Result<String> {
    let mut bytes = Vec::new();
    pipe.read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// Runs a program that shares our terminal, and fails if it does.
pub fn run_openly(command: &mut Command) -> Result<()> {
    let program = command.get_program().display().to_string();
    let status = command.status().with_context(|| format!("cannot start {program}"))?;
    ensure!(status.success(), "{program} ended with {status}");
    Ok(())
}

/// The same, but gives its standard output.
pub fn output_of(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.with_context(|| format!("cannot start {program}"))?;
    ensure!(output.status.success(), "{program} ended with {}", output.status);
    Ok(String::from_utf8(output.stdout)?)
}

/// Reads a time limit from the command line.
pub fn parse_seconds(text: &str) -> Result<Duration> {
    Ok(Duration::try_from_secs_f64(text.parse()?)?)
}

/// Polls until `probe` finds something, or fails with what was awaited.
pub fn wait_for<T>(
    what: &str,
    limit: Duration,
    mut probe: impl FnMut() -> Result<Option<T>>,
) -> Result<T> {
    let start = Instant::now();
    loop {
        if let Some(found) = probe()? {
            return Ok(found);
        }
        ensure!(start.elapsed() < limit, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}
