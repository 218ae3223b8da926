//! The wheel, where there is no Rust.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::Trial;
use super::machine::NO_PATH;
use crate::cargo::root;
use crate::case::read;
use crate::dist::platform::{LINUX, Platform, System};
use crate::dist::{folder, workshop};
use crate::excover::Excover;
use crate::process::run_openly;

pub fn wheel_works(trial: &Trial<'_>) -> Result<()> {
    let (platform, environment) = (trial.machine.platform, trial.folder.join("environment"));
    run_openly(Command::new("python3").args(["-m", "venv"]).arg(&environment))?;
    let mut pip = Command::new(environment.join("bin/pip"));
    pip.args(["install", "--isolated", "--no-index", "--only-binary=:all:", "excover"]);
    pip.arg("--find-links").arg(folder()).env("PATH", NO_PATH);

    let mut python;
    if platform == LINUX {
        trial.here.succeed(&mut pip)?;
        let binary = trial.machine.launcher(&environment.join("bin/excover"))?;
        crate::install::solves_the_samples(&Excover { binary, ..trial.here.clone() })?;
        python = Command::new(environment.join("bin/python"));
        python.env("PATH", NO_PATH);
    } else {
        pip.args(["--platform", &platform.wheel_tags()[0], "--target"]).arg(trial.folder);
        trial.here.succeed(&mut pip)?;
        let launcher = trial.machine.launcher(&foreign_python(platform)?)?;
        for family in ["domino", "triangle"] {
            trial.fetch(&format!("{family}/sample.in"), "sample.in")?;
            let mut command = Command::new(&launcher);
            command.args(["-m", "excover", family, "sample.in"]).current_dir(trial.folder);
            let expected = trial.answer(trial.here, &[family, "sample.in"])?;
            ensure!(trial.here.succeed(&mut command)?.stdout == expected, "{family}: wrong");
        }
        python = Command::new(launcher);
    }
    let readme = read(&root().join("README.md"))?;
    let example = crate::install::first_block(&readme, "python")?;
    python.args(["-c", example]).current_dir(trial.folder);
    trial.here.succeed(&mut python).context("the README's Python").map(drop)
}

/// The platform's own Python. That of Windows is the oldest that the wheels are for.
fn foreign_python(platform: Platform) -> Result<PathBuf> {
    let (conda_platform, version, program) = match platform.system {
        System::Windows => ("win-64", "python=3.9", Path::new("python.exe")),
        _ => ("linux-aarch64", "python=3.14", Path::new("bin/python3.14")),
    };
    let prefix = workshop().join(format!("python-{conda_platform}"));
    if !prefix.join(program).exists() {
        let mut create = Command::new("micromamba");
        create.args(["create", "--quiet", "--yes", "--override-channels", "--channel=conda-forge"]);
        run_openly(create.args(["--platform", conda_platform, version, "--prefix"]).arg(&prefix))
            .context("this needs micromamba, to fetch that platform's Python")?;
        if platform.system == System::Windows {
            // It holds only pip, and under Wine would hide the library in `Lib`.
            std::fs::remove_dir_all(prefix.join("lib"))?;
        }
    }
    Ok(prefix.join(program))
}
