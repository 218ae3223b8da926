//! Runs the job script of a split count on a real Slurm, killing one task on the way.

mod slurm;

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use self::slurm::{PATIENCE, Slurm, output};
use crate::case::{self, Case};
use crate::excover::{Excover, same_counts};
use crate::process;
use crate::process::wait_for;

const UNITS: usize = 3;
/// The slowest engine, so that a unit lasts long enough to be killed in the middle.
const WORK_FLAGS: &str = "--engine links --memo off --checkpoint-every 0.05";

#[derive(clap::Args)]
pub struct Args {
    /// Use this binary, and build none
    #[arg(long, value_name = "PATH")]
    binary: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<()> {
    let binary = Excover::locate(args.binary.as_deref(), false)?;
    let scratch = tempfile::Builder::new().prefix("cluster-test").tempdir()?;
    let mut unshare = Command::new("unshare");
    unshare.args(["--net", "--uts", "--pid", "--mount-proc", "--fork", "--kill-child"]);
    // The shell stays on as process 1, to reap the orphans that Slurm waits for.
    unshare.args(["sh", "-c", "\"$@\"; exit $?", "sh"]).arg(std::env::current_exe()?);
    let outcome = process::run_openly(unshare.arg("cluster-node").arg(binary).arg(scratch.path()));
    if outcome.is_err() {
        for log in case::files(scratch.path(), &["log", "out"])? {
            eprintln!("--- {}\n{}", case::stem(&log), case::read(&log)?);
        }
    }
    outcome.context("the cluster test failed (it needs Linux, and root)")
}

pub fn run_inside(binary: PathBuf, scratch: &Path) -> Result<()> {
    let slurm = Slurm::start(scratch)?;
    let excover = Excover { binary, flags: Vec::new(), limit: PATIENCE };
    let case = Case::bundled("fixtures/solve/pentominoes6x10.dlx")?;
    survives_a_kill(&slurm, &excover, &case, &scratch.join("Ann's \"units\" $HOME 100%"))?;
    takes_a_whole_node(&slurm, &excover, &case, &scratch.join("whole"))?;
    fits_the_array_limit(&slurm, &excover, &case, &scratch.join("many"))
}

fn survives_a_kill(slurm: &Slurm, excover: &Excover, case: &Case, folder: &Path) -> Result<()> {
    let units = excover.split(case, UNITS, folder)?;
    ensure!(units.len() == UNITS, "{} units; expected {UNITS}", units.len());
    let mut sbatch = slurm.command("sbatch");
    let job = output(
        sbatch.env("EXCOVER_FLAGS", WORK_FLAGS).arg("--parsable").arg(folder.join("job.sbatch")),
    )?;
    let finish = || {
        wait_for("the job", PATIENCE, || {
            Ok(slurm.say("squeue", &["--noheader"])?.is_empty().then_some(()))
        })
    };

    let (victim, task) = (&units[0], format!("{job}_0"));
    // The first checkpoint is written before any work, and would test no resuming.
    let checkpoint = || case::read(&victim.with_extension("checkpoint")).ok();
    let first = wait_for("a checkpoint", PATIENCE, || Ok(checkpoint()))?;
    wait_for("a later checkpoint", PATIENCE, || Ok(checkpoint().filter(|later| *later != first)))?;
    slurm.say("scancel", &["--signal=KILL", "--full", &task])?;
    finish()?;
    ensure!(!victim.with_extension("result").exists(), "the unit finished before it was killed");
    println!("ok    task {task} was killed after a checkpoint, and the others finished");

    let merge = excover.merge(folder)?;
    let named: Vec<_> =
        units.iter().filter(|unit| merge.stderr.contains(&(case::stem(unit) + ".unit"))).collect();
    let is_refusal = merge.exit_code() == Some(3) && merge.stdout.is_empty() && named == [victim];
    ensure!(is_refusal, "merge did not refuse for just that unit: {}", merge.complaint());
    println!("ok    merge refuses while its unit is missing");

    slurm.say("scontrol", &["requeue", &task])?;
    finish()?;
    ensure!(slurm.say("scontrol", &["show", "job", &task])?.contains("Restarts=1"), "no restart");
    same_counts(&excover.merge(folder)?.succeeded()?.stdout, &case.counts)?;
    println!("ok    after a requeue, the total is {}", case.counts.trim());
    Ok(())
}

fn takes_a_whole_node(slurm: &Slurm, excover: &Excover, case: &Case, folder: &Path) -> Result<()> {
    excover.split(case, 1, folder)?;
    let (mut sbatch, log) = (slurm.command("sbatch"), folder.join("log"));
    // As a larger job would leave it for one that it submits.
    sbatch.env("SLURM_MEM_PER_NODE", "64000");
    sbatch.env("EXCOVER", "echo").args(["--exclusive", "--mem-per-cpu=100", "--output"]).arg(&log);
    output(sbatch.arg(folder.join("job.sbatch")))?;
    let line = || case::read(&log).ok().filter(|text| text.contains(".unit"));
    let command = wait_for("the worker's command", PATIENCE, || Ok(line()))?;
    let is_right = command.contains("--threads=2 --memory=100M ");
    ensure!(is_right, "on 2 cores with 100M each, it ran: {command}");
    println!("ok    under --exclusive, a task takes its node's cores, and no inherited memory");
    Ok(())
}

fn fits_the_array_limit(
    slurm: &Slurm,
    excover: &Excover,
    case: &Case,
    folder: &Path,
) -> Result<()> {
    let units = excover.split(case, 1200, folder)?.len();
    ensure!(units > 1001, "only {units} units, which is within Slurm's limit anyway");
    output(slurm.command("sbatch").arg("--test-only").arg(folder.join("job.sbatch")))?;
    println!("ok    Slurm accepts the script for {units} units");
    Ok(())
}
