//! `excover merge`: adds up a folder's results, if they are all there and all belong together.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use exact_cover::Count;

use super::folder::{stored_files, unit_name};
use crate::failure::{Failure, Result};
use crate::stored::{Kind, Ledger, Share, Sum};

struct Found {
    path: PathBuf,
    kind: Kind,
    share: Share,
    first_place: usize,
    /// Kept only for a result, as the matrices of all units together may be large.
    puzzles: Vec<Sum>,
}

pub struct Merged {
    /// The total of each puzzle, with its place in the input.
    pub totals: Vec<(usize, Count)>,
    /// Those that were read.
    pub files: Vec<PathBuf>,
}

pub fn merge(folder: &Path) -> Result<Merged> {
    let (mut found, mut faults) = (Vec::new(), Vec::new());
    for (path, kind) in stored_files(folder)? {
        match Ledger::load(&path, kind) {
            Ok(Ledger { problem, share, mut puzzles, .. }) => {
                let first_place = problem.first_place();
                puzzles.retain(|_| kind == Kind::Result);
                found.extend(share.map(|share| Found { path, kind, share, first_place, puzzles }));
            }
            Err(Failure::Refused(cause, _)) => faults.push(cause),
            Err(failure) => return Err(failure),
        }
    }
    let split = commonest_split(&found);
    let strangers = found.iter().filter(|file| Some(key(file)) != split);
    faults.extend(strangers.map(|file| {
        format!("{}: from another problem or another split than the rest", file.path.display())
    }));
    if !faults.is_empty() {
        return Err(Failure::refused(list(folder, "holds files that cannot be added up", &faults)));
    }
    let Some((_, units)) = split else {
        let folder = folder.display();
        return Err(Failure::refused(format!(
            "{folder} holds no units; expected the folder that --split wrote"
        )));
    };
    let totals = add(&results(folder, &found, units)?)?;
    let places = found.first().map_or(1, |file| file.first_place)..=usize::MAX;
    let files = found.into_iter().map(|file| file.path).collect();
    Ok(Merged { totals: places.zip(totals).collect(), files })
}

fn key(file: &Found) -> (&str, usize) {
    (&file.share.split, file.share.of)
}

fn commonest_split(found: &[Found]) -> Option<(&str, usize)> {
    let mut files = BTreeMap::new();
    for file in found {
        *files.entry(key(file)).or_insert(0_usize) += 1;
    }
    files.into_iter().max_by_key(|&(_, files)| files).map(|(split, _)| split)
}

/// One result for each unit. Files are known by their contents, so a copy does not count twice.
fn results<'a>(folder: &Path, found: &'a [Found], units: usize) -> Result<Vec<&'a Found>> {
    let (mut unit_files, mut results) = (vec![None; units], vec![None::<&Found>; units]);
    for file in found {
        let place = file.share.unit - 1;
        if file.kind == Kind::Unit {
            unit_files[place].get_or_insert(&file.path);
        } else if let Some(twin) = results[place].replace(file)
            && !counts(twin).eq(counts(file))
        {
            let (twin, file) = (twin.path.display(), file.path.display());
            return Err(Failure::refused(format!("{twin} and {file} disagree about one unit")));
        }
    }
    let lack = |place: usize| match (unit_files[place], results[place]) {
        (None, _) => Some(format!("{} is missing", folder.join(unit_name(place + 1)).display())),
        (Some(unit), None) => Some(format!("{} has no result yet", unit.display())),
        (Some(_), Some(_)) => None,
    };
    let missing: Vec<String> = (0..units).filter_map(lack).collect();
    if !missing.is_empty() {
        let state = format!("is missing {} of {units} units", missing.len());
        return Err(Failure::unfinished(list(folder, &state, &missing)));
    }
    Ok(results.into_iter().flatten().collect())
}

fn counts(result: &Found) -> impl Iterator<Item = &Count> {
    result.puzzles.iter().map(|sum| &sum.counted)
}

fn add(results: &[&Found]) -> Result<Vec<Count>> {
    let Some((first, others)) = results.split_first() else { return Ok(Vec::new()) };
    let mut sums = first.puzzles.clone();
    for result in others {
        if result.puzzles.len() != sums.len() {
            return Err(Kind::Result.damaged(&result.path, "it has another number of puzzles"));
        }
        sums.iter_mut().zip(counts(result)).for_each(|(sum, counted)| sum.add(1, counted));
    }
    sums.iter().map(Sum::total).collect()
}

fn list(folder: &Path, state: &str, files: &[String]) -> String {
    format!("{} {state}:\n  {}", folder.display(), files.join("\n  "))
}
