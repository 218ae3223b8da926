//! `--count`, and the contest's answer, which holds a count.

use exact_cover::Count;

use super::reply::{self, Reply};
use super::{Asking, Printer};
use crate::args::Question;
use crate::failure::Result;
use crate::family::Entry;
use crate::run::{Checkpoint, Tally};
use crate::stored::Sum;

impl Asking<'_> {
    pub(super) fn count(&self, printer: &mut Printer) -> Result<()> {
        let Some(path) = &self.request.checkpoint else {
            return self
                .each(printer, |_, entry, reply| self.show(entry, &self.total(entry)?, reply));
        };
        let entries: Vec<_> = self.source.entries().collect();
        // A first puzzle that is bad leaves nothing to keep, and nothing to compare a file with.
        if let [Err(_)] = entries[..] {
            return entries.into_iter().try_for_each(|entry| entry.map(drop));
        }
        let checkpoint = Checkpoint::open(path, self.ledger(entries.iter().flatten()))?;
        let layout = printer.layout();
        let answer = |entry: Entry| {
            let tally = &checkpoint.tallies[entry.number - 1];
            let total =
                tally.finish(self.run, entry.number, |known| entry.remark(known))?.total()?;
            let mut reply = Reply::about(&entry, layout);
            self.show(&entry, &total, &mut reply).map(|()| reply)
        };
        checkpoint.keep_during(self.request.search.checkpoint_interval(), || {
            self.run
                .crew
                .in_order(entries.into_iter(), answer, |mut reply| printer.print(&mut reply))
        })?;
        checkpoint.save()
    }

    pub(super) fn total(&self, entry: &Entry) -> Result<Count> {
        Tally::new(Sum::of(entry))
            .finish(self.run, entry.number, |known| entry.remark(known))?
            .total()
    }

    fn show(&self, entry: &Entry, total: &Count, reply: &mut Reply) -> Result<()> {
        if matches!(self.request.question, Question::Count) {
            reply.text = reply::total(reply.format(), entry.place, total);
        } else {
            let solution = if total.is_zero() { None } else { self.counted_solution(entry)? };
            reply.solution(entry, solution.as_deref(), Some(total));
        }
        Ok(())
    }
}
