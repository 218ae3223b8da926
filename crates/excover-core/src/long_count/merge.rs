//! Adds up the results of a split, if they are all there and all belong together.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use exact_cover::Count;

use crate::error::{Error, Result};
use crate::print::{Format, Printout};
use crate::stored::{Body, Record, RecordKind, Share, Sum};

/// The units and results of a [split](crate::Session::split), gathered one by one.
#[derive(Debug)]
pub struct Merge {
    folder: PathBuf,
    found: Vec<Found>,
    faults: Vec<String>,
}

#[derive(Debug)]
struct Found {
    name: String,
    kind: RecordKind,
    share: Share,
    first_place: usize,
    /// Kept only for a result, as the matrices of all units together may be large.
    puzzles: Vec<Sum>,
}

impl Merge {
    /// `folder` is only for messages, which say where a missing unit belongs.
    pub fn new(folder: &Path) -> Self {
        Self { folder: folder.to_owned(), found: Vec::new(), faults: Vec::new() }
    }

    /// Takes a unit or a result as it was decoded, so that all the damaged ones are named at once.
    pub fn add(&mut self, record: Result<Record>) {
        match record {
            Ok(Record {
                name,
                kind: kind @ (RecordKind::Unit | RecordKind::Result),
                body: Body { problem, share: Some(share), mut puzzles, .. },
            }) => {
                let first_place = problem.first_place();
                puzzles.retain(|_| kind == RecordKind::Result);
                self.found.push(Found { name, kind, share, first_place, puzzles });
            }
            Ok(other) => self.faults.push(format!("{}: not a unit or a result", other.name)),
            Err(error) => self.faults.push(error.to_string()),
        }
    }

    /// The totals, laid out as the answer to [`Question::Count`](crate::Question::Count).
    ///
    /// # Errors
    ///
    /// A unit or its result is missing, damaged or from another split.
    pub fn finish(self, format: Format) -> Result<String> {
        let Self { folder, found, mut faults } = self;
        let split = commonest_split(&found);
        let strangers = found.iter().filter(|file| Some(key(file)) != split);
        faults.extend(strangers.map(|file| {
            format!("{}: from another problem or another split than the rest", file.name)
        }));
        if !faults.is_empty() {
            let state = "holds files that cannot be added up";
            return Err(Error::refused(list(&folder, state, &faults)));
        }
        let Some((_, units)) = split else {
            let folder = folder.display();
            return Err(Error::refused(format!(
                "{folder} holds no units; expected the folder that --split wrote"
            )));
        };
        let sums = add(&results(&folder, &found, units)?)?;
        let places = found.first().map_or(1, |file| file.first_place)..=usize::MAX;
        let line = |(place, sum): (_, Sum)| {
            Ok(Printout::of_total(format, place, sum.title.as_deref(), &sum.total()?))
        };
        places.zip(sums).map(line).collect()
    }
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
        if file.kind == RecordKind::Unit {
            unit_files[place].get_or_insert(&file.name);
        } else if let Some(twin) = results[place].replace(file)
            && !counts(twin).eq(counts(file))
        {
            let (twin, file) = (&twin.name, &file.name);
            return Err(Error::refused(format!("{twin} and {file} disagree about one unit")));
        }
    }
    let lack = |place: usize| match (unit_files[place], results[place]) {
        (None, _) => Some(format!(
            "{} is missing",
            folder.join(RecordKind::Unit.file_name(place + 1)).display()
        )),
        (Some(unit), None) => Some(format!("{unit} has no result yet")),
        (Some(_), Some(_)) => None,
    };
    let missing: Vec<String> = (0..units).filter_map(lack).collect();
    if !missing.is_empty() {
        let state = format!("is missing {} of {units} units", missing.len());
        return Err(Error::Unfinished(list(folder, &state, &missing)));
    }
    Ok(results.into_iter().flatten().collect())
}

fn counts(result: &Found) -> impl Iterator<Item = &Count> {
    result.puzzles.iter().map(|sum| &sum.counted)
}

fn add(results: &[&Found]) -> Result<Vec<Sum>> {
    let Some((first, others)) = results.split_first() else { return Ok(Vec::new()) };
    let mut sums = first.puzzles.clone();
    for result in others {
        if result.puzzles.len() != sums.len() {
            return Err(
                RecordKind::Result.damaged(&result.name, "it has another number of puzzles")
            );
        }
        sums.iter_mut().zip(counts(result)).for_each(|(sum, counted)| sum.add(1, counted));
    }
    Ok(sums)
}

fn list(folder: &Path, state: &str, files: &[String]) -> String {
    format!("{} {state}:\n  {}", folder.display(), files.join("\n  "))
}
