//! The Slurm job array for a folder of units.

use std::io;
use std::path::{Path, PathBuf};

/// Slurm's default `MaxArraySize` allows no more.
const MOST_TASKS: usize = 1000;

/// Bytes and not text, since a path need not be UTF-8.
pub fn script(program: Option<PathBuf>, folder: &Path, units: usize) -> io::Result<Vec<u8>> {
    let tasks = units.min(MOST_TASKS);
    let template = include_str!("job.sbatch")
        .replace("@LAST_TASK@", &(tasks - 1).to_string())
        .replace("@TASKS@", &tasks.to_string())
        .replace("@UNITS@", &units.to_string());
    let mut paths = paths_on_the_nodes(program, folder)?.into_iter();
    let mut script = Vec::new();
    for text in template.split("@PATH@") {
        script.extend_from_slice(text.as_bytes());
        if let Some(path) = paths.next() {
            let quoted = shlex::bytes::try_quote(path.as_os_str().as_encoded_bytes());
            script.extend_from_slice(&quoted.map_err(io::Error::other)?);
        }
    }
    Ok(script)
}

/// The program and the folder. No node has the paths of Windows, so a script that is written there
/// looks on the `PATH`, and in the folder that it is submitted from.
fn paths_on_the_nodes(program: Option<PathBuf>, folder: &Path) -> io::Result<[PathBuf; 2]> {
    if cfg!(windows) {
        return Ok(["excover".into(), ".".into()]);
    }
    let program = program.map_or_else(std::env::current_exe, Ok);
    Ok([program.unwrap_or_else(|_| "excover".into()), folder.canonicalize()?])
}

#[cfg(unix)]
#[test]
fn more_than_a_thousand_units_share_a_thousand_tasks() {
    let script = String::from_utf8(script(None, Path::new("."), 2001).unwrap()).unwrap();
    assert!(script.contains("\n#SBATCH --array=0-999\n"));
    let units_of = |task: &str| {
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &script]).env("EXCOVER", "echo").env("SLURM_ARRAY_TASK_ID", task);
        let commands = String::from_utf8(shell.output().unwrap().stdout).unwrap();
        Vec::from_iter(commands.lines().map(|line| line.rsplit('/').next().unwrap().to_owned()))
    };
    assert_eq!(units_of("0"), ["0001.unit", "1001.unit", "2001.unit"]);
    assert_eq!(units_of("999"), ["1000.unit", "2000.unit"]);
}
