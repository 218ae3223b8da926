//! Turns a count into work units.

use super::apart;
use super::divide::divide;
use crate::error::{Error, Result};
use crate::event::Event;
use crate::family::Source;
use crate::session::Session;
use crate::stored::{Body, Identity, Record, RecordKind, Share, Sum, digest};

impl Session {
    /// The count of a source, not yet begun, with the matrices of all its puzzles.
    ///
    /// # Errors
    ///
    /// A puzzle is bad.
    pub fn record(&self, source: &Source) -> Result<Record> {
        let (mut puzzles, mut notes, mut revision) = (Vec::new(), Vec::new(), 0);
        for instance in self.instances(source) {
            let instance = instance?;
            notes.extend(instance.obstacle_note());
            revision = revision.max(instance.revision());
            puzzles.push(Sum::of(&instance));
        }
        notes.iter().for_each(|note| self.tell(Event::Note(note)));
        let problem = Identity::of(source, digest(&puzzles), revision);
        let input = problem.is_apart().then(|| source.input.text().to_owned());
        let body = Body { problem, share: None, sharp: self.sharp(), puzzles, unbegun: 0, input };
        Ok(Record::new(RecordKind::Checkpoint, body))
    }

    /// Divides what [`record`](Self::record) gave into at least one and at most `units` units of
    /// about equal work. Each goes to [`ResumableCount::of_unit`](crate::ResumableCount::of_unit).
    ///
    /// # Errors
    ///
    /// The count is begun or split already, or the session was cancelled.
    pub fn split(&self, whole: &Record, units: usize) -> Result<Vec<Record>> {
        let Body { problem, share, puzzles, unbegun, input, .. } = &whole.body;
        let is_begun =
            |sum: &Sum| !sum.counted.is_zero() || sum.parts.iter().any(|p| !p.is_whole());
        if share.is_some() || *unbegun > 0 || puzzles.iter().any(is_begun) {
            return Err(Error::refused("only a whole count that is not begun can be split"));
        }
        let divide = if input.is_some() { apart::divide } else { divide };
        let shares = divide(self, puzzles, units.clamp(1, Share::MOST_UNITS))
            .map_err(|_| Error::cancelled("the units are not all written"))?;
        let digests = shares.iter().map(|share| self.go_on().map(|()| digest(share)));
        let split = digest(&(problem, digests.collect::<Result<Vec<_>>>()?));
        let of = shares.len();
        let record = |(puzzles, unit)| {
            let share = Some(Share { split: split.clone(), unit, of });
            Record::new(
                RecordKind::Unit,
                Body { share, input: input.clone(), ..whole.body.with_puzzles(puzzles) },
            )
        };
        Ok(shares.into_iter().zip(1..).map(record).collect())
    }
}
