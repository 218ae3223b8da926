//! Keeps a count's progress in a file.

use std::path::Path;
use std::time::Duration;

use excover_core::{Error, RecordKind, ResumableCount, Source};

use crate::failure::{Failure, Result};
use crate::io::{console, records, replace};
use crate::ticker;

/// A shorter count saves only its total.
const FIRST_SAVE: Duration = Duration::from_millis(500);

pub struct CheckpointFile<'a> {
    path: &'a Path,
    pub count: ResumableCount<'a>,
}

impl<'a> CheckpointFile<'a> {
    /// Lets the count go on from the file, if there is one.
    pub fn open(path: &'a Path, mut count: ResumableCount<'a>) -> Result<Self> {
        match records::load_if_present(path, RecordKind::Checkpoint)? {
            Some(Ok(stored)) if count.has_outdated(&stored) => {
                let kept = replace::keep_beside(path, "earlier", stored.encode().as_bytes())?;
                let (path, kept) = (path.display(), kept.display());
                let cause =
                    "the release that wrote this checkpoint took the input for another puzzle";
                console::warn(
                    &format!("{path}: {cause}; counting afresh, with its count kept in {kept}"),
                    None,
                );
            }
            Some(stored) => stored.and_then(|stored| count.resume(stored)).map_err(untouched)?,
            None => {}
        }
        Ok(Self { path, count })
    }

    pub fn save(&self) -> Result<()> {
        records::save(self.path, &self.count.checkpoint())
    }

    /// Runs `work`, saving soon after its start, at least at each `interval`, and after it if it fails.
    pub fn keep_during<T>(
        &self,
        interval: Duration,
        work: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        replace::check(self.path)?;
        let mut has_warned = false;
        // A full disk is no reason to throw the count away: the next save may succeed.
        let save = || match self.save() {
            Err(Failure::File(message)) if !has_warned => {
                has_warned = true;
                console::warn(&message, None);
            }
            saved => has_warned = saved.is_err(),
        };
        let done = ticker::alongside(interval.min(FIRST_SAVE), interval, save, work)
            .map_err(|(_, error)| Failure::writing(self.path, &error))?;
        done.map_err(|failure| match (failure, self.save()) {
            (Failure::Stopped(status, known), Ok(())) => {
                let path = self.path.display();
                Failure::Stopped(status, format!("{known}; the same command goes on from {path}"))
            }
            (failure, Ok(())) => failure,
            (failure, Err(unsaved)) => {
                console::report(&failure);
                unsaved
            }
        })
    }
}

/// The source as the count in the file, if there is one, began to read it.
pub fn as_begun(path: &Path, source: Source) -> Result<Source> {
    if source.is_apart_by_default()
        && let Some(Ok(stored)) = records::load_if_present(path, RecordKind::Checkpoint)?
        && stored.predates_disassembly()
    {
        let path = path.display();
        let cause = "an earlier release began this count, so it goes on as with --assemblies";
        let cure = "to count only those that come apart, name another checkpoint";
        console::warn(&format!("{path}: {cause}; {cure}"), None);
        return Ok(source.of_assemblies());
    }
    Ok(source)
}

fn untouched(cause: Error) -> Failure {
    Failure::refused(format!("{cause}\nIt was left as it is. To start afresh, move or delete it."))
}
