//! Paths and line ends.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use super::{LIMIT, Trial};
use crate::case::read;
use crate::dist::names;
use crate::process;

/// A path of this machine, as Wine's Windows spells it.
fn on_drive_z(path: &Path) -> String {
    format!("Z:{}", path.display()).replace('/', "\\")
}

pub fn any_path_works(trial: &Trial<'_>) -> Result<()> {
    // The second is longer than Windows' `MAX_PATH`.
    for folder in ["Rätsel und 拼图".to_owned(), ["a folder with a long name"; 12].join("/")] {
        fs::create_dir_all(trial.folder.join(&folder))?;
        trial.fetch("solve/queens-8.dlx", &format!("{folder}/8 Damen.dlx"))?;
        let spelt = |name: &str| match trial.is_windows() {
            true => on_drive_z(&trial.folder.join(&folder).join(name)),
            false => format!("{folder}/{name}"),
        };
        let [input, output, checkpoint] = ["8 Damen.dlx", "Lösung", "Stand"].map(spelt);
        // The second run replaces both files.
        for _ in 0..2 {
            let files = ["-o", &output, "--checkpoint", &checkpoint];
            trial.answer(trial.there, &[&["solve", &input, "--count"], &files[..]].concat())?;
        }
        let folder = trial.folder.join(&folder);
        ensure!(read(&folder.join("Lösung"))? == "92\n", "a wrong answer");
        let found = names(&folder)?;
        ensure!(found == ["8 Damen.dlx", "Lösung", "Stand"], "the folder holds {found:?}");
    }

    let before = names(trial.folder)?;
    let (nowhere, new_folder) =
        if trial.is_windows() { ("NUL", "a\\") } else { ("/dev/null", "a/") };
    trial.answer(trial.there, &["generate", "dominosa", "--size=2", "-o", nowhere])?;
    let into_folder = trial.answer(trial.there, &["generate", "dominosa", "-o", new_folder]);
    ensure!(into_folder.is_err(), "{new_folder} was taken for a file");
    ensure!(names(trial.folder)? == before, "a device or a folder became a file");
    Ok(())
}

pub fn no_spelling_destroys_an_input(trial: &Trial<'_>) -> Result<()> {
    trial.fetch("solve/queens-8.dlx", "queens.dlx")?;
    let input = trial.folder.join("queens.dlx");
    let text = read(&input)?;
    let mut runs = vec!["queens.dlx -o ./queens.dlx", "- -o queens.dlx < queens.dlx"];
    if trial.is_windows() {
        runs.extend([
            "queens.dlx -o QUEENS.DLX",
            "queens.dlx -o queens.dlx.",
            "queens.dlx --first --proof .\\Queens.dlx",
            "queens.dlx --count --checkpoint saved -o SAVED",
            "queens.dlx --first --proof proof -o PROOF",
        ]);
    }
    // The platform's own shell opens the standard input.
    let (shell, run_flag, program) = match trial.is_windows() {
        true => (trial.machine.launcher("cmd".as_ref())?, "/c", on_drive_z(trial.unpacked)),
        false => ("sh".into(), "-c", trial.there.binary.display().to_string()),
    };
    for flags in runs {
        let line = format!("{program} solve {flags}");
        let mut command = Command::new(&shell);
        let run = process::run(command.args([run_flag, &line]).current_dir(trial.folder), LIMIT)?;
        // `cmd` itself bars writing to a file that it has opened.
        let is_refused = ["would destroy", "a file each", "Sharing violation"]
            .iter()
            .any(|it| run.stderr.contains(it));
        ensure!(is_refused && read(&input)? == text, "{flags}: not refused: {}", run.stderr);
    }
    Ok(())
}

pub fn line_ends_change_nothing(trial: &Trial<'_>) -> Result<()> {
    for fixture in [
        "domino/sample.in",
        "triangle/sample.in",
        "solve/colours.dlx",
        "tiling/soma.toml",
        "matrix/shifts.csv",
        "sudoku/small.txt",
    ] {
        let (family, name) = fixture.split_once('/').unwrap_or_default();
        trial.fetch(fixture, name)?;
        let expected = trial.answer(trial.here, &[family, name])?;
        let text = read(&trial.folder.join(name))?.lines().collect::<Vec<_>>().join("\r\n");
        // As Notepad saves it, and as `>` does in Windows PowerShell.
        let wide = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [text.into_bytes(), wide] {
            fs::write(trial.folder.join(name), bytes)?;
            ensure!(trial.answer(trial.there, &[family, name])? == expected, "{fixture} differs");
        }
    }
    Ok(())
}
