//! Work that begins on one platform and ends on another.

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::signals::Running;
use super::{LIMIT, Trial};
use crate::cargo::root;
use crate::case::{Case, read};
use crate::excover::same_counts;
use crate::process::wait_for;

pub fn checkpoints_go_both_ways(trial: &Trial<'_>) -> Result<()> {
    let case = Case::bundled("fixtures/domino/many-solutions.in")?;
    trial.fetch("domino/many-solutions.in", "game")?;
    let (count, file) =
        (["domino", "game", "--count", "--checkpoint=saved"], trial.folder.join("saved"));
    for (first, second) in [(trial.there, trial.here), (trial.here, trial.there)] {
        let mut slowly = trial.command(first, &count);
        slowly.args(["--engine=links", "--memo=off", "--checkpoint-every=0.05"]);
        let running = Running::start(&mut slowly)?;
        let mut versions = BTreeSet::new();
        wait_for("three saves", LIMIT, || {
            versions.extend(fs::read(&file));
            Ok((versions.len() >= 3).then_some(()))
        })?;
        let said = running.interrupt()?;
        let is_saved = said.starts_with("stopped: interrupted") && said.contains("goes on from");
        ensure!(is_saved, "Ctrl-C gave: {said}");
        // A copy between systems may change the ends of lines.
        fs::write(&file, read(&file)?.replace('\n', "\r\n"))?;
        same_counts(&trial.answer(second, &count)?, &case.counts)?;
        fs::remove_file(&file)?;
    }
    Ok(())
}

pub fn units_go_both_ways(trial: &Trial<'_>) -> Result<()> {
    trial.fetch("solve/pentominoes6x10.dlx", "puzzle.dlx")?;
    trial.answer(trial.there, &["solve", "puzzle.dlx", "--split=2", "--units=my units"])?;
    trial.answer(trial.there, &["work", "my units/0001.unit"])?;
    // The other task of the job array, on a node that runs Linux.
    let programs = trial.here.binary.parent().context("no folder")?;
    let mut task = Command::new("sh");
    task.arg("job.sbatch").current_dir(trial.folder.join("my units"));
    task.env("PATH", format!("{}:/usr/bin:/bin", programs.display()));
    if !trial.is_windows() {
        task.env("EXCOVER", "excover");
    }
    trial.here.succeed(task.env("SLURM_ARRAY_TASK_ID", "1")).context("job.sbatch")?;
    for excover in [trial.there, trial.here] {
        same_counts(&trial.answer(excover, &["merge", "my units"])?, "9356")?;
    }
    Ok(())
}

/// Where many answers are right, every platform must still choose the same.
pub fn answers_are_the_same(trial: &Trial<'_>) -> Result<()> {
    for question in [
        "tiling tiling/pentominoes-6x10.toml --first --format svg",
        "tiling tiling/soma.toml --all",
        "tiling tiling/dominoes-6x6.toml --sample 5 --seed 7",
        "tiling tiling/box.xmpuzzle --up-to-symmetry --format json",
        "edges edges/tetravex-6.toml --first",
        "solve solve/queens-8.dlx --frequencies",
        "solve solve/crews.dlx --cheapest --limit 3",
        "matrix matrix/depots.mps",
        "generate sudoku --seed 3",
    ] {
        let [there, here] = [trial.there, trial.here].map(|excover| {
            let mut command = excover.bare();
            command.args(question.split(' ')).current_dir(root().join("fixtures"));
            excover.succeed(&mut command).context(question)
        });
        ensure!(there?.stdout == here?.stdout, "{question}: another answer");
    }
    Ok(())
}
