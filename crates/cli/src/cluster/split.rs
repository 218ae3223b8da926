//! `--split`: fills a folder with units.

use std::fs;
use std::path::Path;

use puzzle_model::kit::plural;

use super::divide::divide;
use super::folder::{stored_files, unit_name};
use super::slurm;
use crate::failure::{Failure, Result};
use crate::io::{console, replace, stop};
use crate::run::Run;
use crate::stored::{Kind, Ledger, Share, digest};

/// Writes the count `whole` as at most `units` units, with their Slurm script.
pub fn write_units(run: &Run, whole: &Ledger, units: usize, folder: &Path) -> Result<()> {
    let stopped = || stop::failure("the units are not all written");
    fs::create_dir_all(folder).map_err(|error| Failure::writing(folder, &error))?;
    let script = folder.join("job.sbatch");
    replace::check(&script)?;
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
    let text = slurm::script(folder, of).map_err(|error| Failure::writing(&script, &error))?;
    replace::save(&script, &text)?;
    let units = plural(of, "unit");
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
