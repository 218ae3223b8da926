//! One build uses the widest vectors of each CPU, and none that the CPU lacks.

use std::process::Command;

use anyhow::{Context, Result, ensure};
use exact_cover::Simd;

use super::Trial;
use super::machine::INSTALL;
use crate::dist::platform::{LINUX, LINUX_ARM};

const COUNT: [&str; 6] = ["solve", "queens.dlx", "--count", "--engine", "bits", "--trace"];

pub fn are_chosen_at_run_time(trial: &Trial<'_>) -> Result<()> {
    trial.fetch("solve/queens-8.dlx", "queens.dlx")?;
    let counts_with = |command: &mut Command, wanted: &str| {
        let run = trial.there.succeed(command)?;
        let is_chosen = run.stderr.contains(&format!("the vectors are {wanted}\n"));
        ensure!(is_chosen && run.stdout == "92\n", "expected {wanted}: {}", run.stderr);
        Ok(())
    };
    let platform = trial.machine.platform;
    let widest = if platform == LINUX_ARM { "NEON" } else { Simd::Auto.instructions() };
    counts_with(&mut trial.command(trial.there, &COUNT), widest)?;
    if platform == LINUX {
        for (cpu, wanted) in [("Opteron_G1", "SSE2"), ("Haswell", "AVX2")] {
            let mut qemu = Command::new("qemu-x86_64-static");
            qemu.args(["-cpu", cpu]).arg(trial.unpacked).args(COUNT).current_dir(trial.folder);
            counts_with(&mut qemu, wanted)
                .with_context(|| format!("{cpu}, in QEMU ({INSTALL})"))?;
        }
    }
    Ok(())
}
