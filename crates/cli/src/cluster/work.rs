//! `excover work`.
//!
//! It takes no lock, which many cluster file systems lack. Twins do no harm without one: each file
//! is replaced whole, any checkpoint is right by itself, and both write the same result.

use std::fs;
use std::path::Path;

use excover_core::{Error, Record, RecordKind, ResumableCount, Session};

use crate::args::WorkFlags;
use crate::checkpoint::CheckpointFile;
use crate::failure::{Failure, Result};
use crate::io::{console, records, replace, stop};
use crate::progress;

pub fn work(flags: &WorkFlags) -> Result<()> {
    stop::set_time_limit(flags.search.timeout)?;
    let unit = records::load(&flags.unit, RecordKind::Unit)??;
    let beside = |kind: RecordKind| match flags.unit.extension() {
        Some(end) if end == RecordKind::Unit.name() => flags.unit.with_extension(kind.name()),
        _ => flags.unit.with_added_extension(kind.name()),
    };
    let (result, checkpoint) = (beside(RecordKind::Result), beside(RecordKind::Checkpoint));
    if is_finished(&unit, &result)? {
        console::note(&format!("{} is finished already", flags.unit.display()));
        return Ok(());
    }

    replace::check(&result)?;

    let session = Session::new(flags.search.settings());
    let file = CheckpointFile::open(&checkpoint, ResumableCount::of_unit(&session, unit)?)?;
    let count = || file.count.finish(|text| replace::save(&result, text.as_bytes()));
    let done = file.keep_during(flags.search.checkpoint_interval(), || {
        progress::show_during(&session, |_| file.count.puzzles(), count)
    });
    session.statistics().iter().for_each(|lines| console::say(lines));
    // A twin may have removed it first.
    done.map_err(|failure| failure.or_declined(&session))
        .map(|()| drop(fs::remove_file(&checkpoint)))
}

/// A damaged result holds nothing, and is made again. Someone else's is not ours to replace.
fn is_finished(unit: &Record, result: &Path) -> Result<bool> {
    if !result.exists() {
        return Ok(false);
    }
    match records::load(result, RecordKind::Result)?.map(|stored| stored.mismatch(unit)) {
        Ok(None) => Ok(true),
        Ok(Some(cause)) => Err(Failure::refused(format!(
            "{}: this result is for another unit: {cause}; move or delete it",
            result.display()
        ))),
        Err(Error::Refused(cause)) => {
            console::warn(&format!("{cause}; counting again"), None);
            Ok(false)
        }
        Err(error) => Err(error.into()),
    }
}
