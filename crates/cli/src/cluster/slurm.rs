//! The Slurm job array for a folder of units.

use std::io;
use std::path::Path;

/// Slurm's default `MaxArraySize` allows no more.
const MOST_TASKS: usize = 1000;

/// Bytes and not text, since a path need not be UTF-8.
pub fn script(folder: &Path, units: usize) -> io::Result<Vec<u8>> {
    let tasks = units.min(MOST_TASKS);
    let program = std::env::current_exe().unwrap_or_else(|_| "excover".into());
    let template = include_str!("job.sbatch")
        .replace("@LAST_TASK@", &(tasks - 1).to_string())
        .replace("@TASKS@", &tasks.to_string())
        .replace("@UNITS@", &units.to_string());
    let mut paths = [program, folder.canonicalize()?].into_iter();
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
