//! Keeps a count's progress in a file.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::{Tally, ticker};
use crate::failure::{Failure, Result};
use crate::io::{console, replace};
use crate::stored::{Kind, Ledger};

/// A shorter count saves only its total.
const FIRST_SAVE: Duration = Duration::from_millis(500);

pub struct Checkpoint<'a> {
    path: &'a Path,
    /// All but the puzzles, which are in the tallies.
    heading: Ledger,
    pub tallies: Vec<Arc<Tally>>,
}

impl<'a> Checkpoint<'a> {
    /// Goes on from the file if there is one, and otherwise starts from `fresh`.
    pub fn open(path: &'a Path, fresh: Ledger) -> Result<Self> {
        let heading = fresh.with_puzzles(Vec::new());
        let ledger = match Ledger::load_if_present(path, Kind::Checkpoint) {
            Err(Failure::Refused(cause, _)) => return Err(untouched(&cause)),
            Err(failure) => return Err(failure),
            Ok(None) => fresh,
            Ok(Some(stored)) if stored.problem.is_misreading_of(&fresh.problem) => {
                let cause = "the release that wrote this checkpoint misread the input";
                console::warn(&format!("{}: {cause}; counting afresh", path.display()), None);
                fresh
            }
            Ok(Some(stored)) => {
                if let Some(cause) = stored.mismatch(&fresh) {
                    let path = path.display();
                    let cause = format!("{path}: this checkpoint is for another problem: {cause}");
                    return Err(untouched(&cause));
                }
                stored
            }
        };
        Ok(Self { path, heading, tallies: ledger.puzzles.into_iter().map(Tally::new).collect() })
    }

    /// The count as it stands.
    pub fn ledger(&self) -> Ledger {
        self.heading.with_puzzles(self.tallies.iter().map(|tally| tally.snapshot()).collect())
    }

    pub fn save(&self) -> Result<()> {
        self.ledger().save(self.path, Kind::Checkpoint)
    }

    /// Runs `work`, saving soon after its start, at each `interval`, and after it if it fails.
    pub fn keep_during<T>(
        &self,
        interval: Duration,
        work: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        replace::check(self.path)?;
        let mut has_warned = false;
        // A full disk is no reason to throw the count away: the next save may succeed.
        let save = || match self.save() {
            Err(failure) if !has_warned => {
                has_warned = true;
                console::warn(failure.message().unwrap_or_default(), None);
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

fn untouched(cause: &str) -> Failure {
    Failure::refused(format!("{cause}\nIt was left as it is. To start afresh, move or delete it."))
}
