//! A folder of units: its names, and `--split`, which fills it.

use std::fs;
use std::path::{Path, PathBuf};

use super::divide::divide;
use super::slurm;
use crate::failure::{Failure, Result};
use crate::io::{console, replace, stop};
use crate::run::Run;
use crate::stored::{Kind, Ledger, Share, digest};

/// The script `job.sbatch` spells this name too.
pub fn unit_name(number: usize) -> String {
    format!("{number:04}.unit")
}

/// The units and results in a folder, by name. Hidden files are other programs' business.
pub fn stored_files(folder: &Path) -> Result<Vec<(PathBuf, Kind)>> {
    let unreadable = |error| Failure::reading(folder, &error);
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).map_err(unreadable)? {
        let entry = entry.map_err(unreadable)?;
        let path = entry.path();
        let is_named = |kind: &Kind| path.extension().is_some_and(|end| end == kind.name());
        if let Some(kind) = [Kind::Unit, Kind::Result].into_iter().find(is_named)
            && !entry.file_name().as_encoded_bytes().starts_with(b".")
        {
            files.push((path, kind));
        }
    }
    files.sort_by(|a, b| a.0.cmp(&b.0));
    Ok(files)
}

/// Writes the count `whole` as at most `units` units, with their Slurm script.
pub fn write_units(run: &Run, whole: &Ledger, units: usize, folder: &Path) -> Result<()> {
    let stopped = || stop::failure("the units are not all written");
    fs::create_dir_all(folder).map_err(|error| Failure::writing(folder, &error))?;
    let shares = divide(run, &whole.puzzles, units).map_err(|_| stopped())?;
    let digests = shares.iter().map(|share| stop::check().map(|()| digest(share)));
    let split = digest(&(&whole.problem, digests.collect::<Result<Vec<_>>>()?));
    refuse_other_splits(folder, &split)?;

    let of = shares.len();
    for (puzzles, unit) in shares.into_iter().zip(1..) {
        stop::check().map_err(|_| stopped())?;
        let share = Some(Share { split: split.clone(), unit, of });
        let ledger = Ledger { share, ..whole.with_puzzles(puzzles) };
        ledger.save(&folder.join(unit_name(unit)), Kind::Unit)?;
    }
    let script = folder.join("job.sbatch");
    let text = slurm::script(folder, of).map_err(|error| Failure::writing(&script, &error))?;
    replace::save(&script, &text)?;
    let units = if of == 1 { "1 unit".to_owned() } else { format!("{of} units") };
    console::note(&format!("wrote {units} and job.sbatch to {}", folder.display()));
    Ok(())
}

/// The same split may be written again, which restores lost and damaged units.
fn refuse_other_splits(folder: &Path, split: &str) -> Result<()> {
    for (path, kind) in stored_files(folder)? {
        let is_ours = match Ledger::load(&path, kind) {
            Ok(ledger) => ledger.share.is_some_and(|share| share.split == split),
            Err(_) => !kind.is_newer(&path),
        };
        if !is_ours {
            return Err(Failure::refused(format!(
                "{} is from another split; give --units a new or empty folder",
                path.display()
            )));
        }
    }
    Ok(())
}
