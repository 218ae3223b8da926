//! `excover work`.
//!
//! It takes no lock, which many cluster file systems lack. Twins do no harm without one: each file
//! is replaced whole, any checkpoint is right by itself, and both write the same result.

use std::fs;
use std::path::Path;

use crate::args::WorkFlags;
use crate::failure::{Failure, Result};
use crate::io::{console, replace, stop};
use crate::run::{Checkpoint, Run};
use crate::stored::{Kind, Ledger};

pub fn work(flags: &WorkFlags) -> Result<()> {
    stop::set_time_limit(flags.search.timeout)?;
    let unit = Ledger::load(&flags.unit, Kind::Unit)?;
    let beside = |kind: Kind| match flags.unit.extension() {
        Some(end) if end == Kind::Unit.name() => flags.unit.with_extension(kind.name()),
        _ => flags.unit.with_added_extension(kind.name()),
    };
    let (result, progress) = (beside(Kind::Result), beside(Kind::Checkpoint));
    if is_finished(&unit, &result)? {
        console::note(&format!("{} is finished already", flags.unit.display()));
        return Ok(());
    }

    replace::check(&result)?;

    let run = Run::new(&flags.search, unit.sharp);
    let checkpoint = Checkpoint::open(&progress, unit)?;
    let remark = |known: &str| format!("{known} in this unit");
    let count = || {
        let jobs = checkpoint.tallies.iter().zip(1..).map(Ok);
        run.crew.in_order(
            jobs,
            |(tally, number)| tally.finish(&run, number, remark),
            |_| Ok(()),
        )?;
        checkpoint.ledger().save(&result, Kind::Result)
    };
    let done = checkpoint.keep_during(flags.search.checkpoint_interval(), || {
        run.gauge.show_during(|_| checkpoint.tallies.len(), count)
    });
    run.report();
    // A twin may have removed it first.
    done.map(|()| drop(fs::remove_file(&progress)))
}

/// A damaged result holds nothing, and is made again. Someone else's is not ours to replace.
fn is_finished(unit: &Ledger, result: &Path) -> Result<bool> {
    if !result.exists() {
        return Ok(false);
    }
    match Ledger::load(result, Kind::Result).map(|stored| stored.mismatch(unit)) {
        Ok(None) => Ok(true),
        Ok(Some(cause)) => Err(Failure::refused(format!(
            "{}: this result is for another unit: {cause}; move or delete it",
            result.display()
        ))),
        Err(Failure::Refused(cause, _)) if !Kind::Result.is_newer(result) => {
            console::warn(&format!("{cause}; counting again"), None);
            Ok(false)
        }
        Err(failure) => Err(failure),
    }
}
