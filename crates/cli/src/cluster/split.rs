//! `--split`: fills a folder with units.

use std::fs;
use std::path::{Path, PathBuf};

use excover_core::{Error, Record, Session, Source};
use puzzle_model::plural;

use super::folder::stored_files;
use super::slurm;
use crate::failure::{Failure, Result};
use crate::io::{console, records, replace, stop};

/// Writes the count of `source` as at most `units` units, with their Slurm script.
pub fn write_units(
    session: &Session,
    source: &Source,
    units: usize,
    folder: &Path,
    program: Option<PathBuf>,
) -> Result<()> {
    let whole = session.record(source)?;
    fs::create_dir_all(folder).map_err(|error| Failure::writing(folder, &error))?;
    let script = folder.join("job.sbatch");
    replace::check(&script)?;
    let units = session.split(&whole, units)?;
    refuse_other_splits(folder, &units[0])?;

    for unit in &units {
        if stop::token().is_cancelled() {
            return Err(stop::failure("the units are not all written"));
        }
        records::save(&folder.join(unit.name()), unit)?;
    }
    let text = slurm::script(program, folder, units.len())
        .map_err(|error| Failure::writing(&script, &error))?;
    replace::save(&script, &text)?;
    let units = plural(units.len(), "unit");
    console::note(&format!("wrote {units} and job.sbatch to {}", folder.display()));
    Ok(())
}

/// The same split may be written again, which restores lost and damaged units.
fn refuse_other_splits(folder: &Path, ours: &Record) -> Result<()> {
    for (path, kind) in stored_files(folder)? {
        let is_ours = match records::load(&path, kind) {
            Ok(Ok(record)) => record.is_of_same_split(ours),
            Ok(Err(Error::NewerFormat(_))) => false,
            Ok(Err(_)) | Err(_) => true,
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
