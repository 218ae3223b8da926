//! `--export` and `--split`, which hand the search to someone else.

use std::path::Path;

use super::{Asking, Printer, knuth_limits, reply};
use crate::cluster;
use crate::failure::{Failure, Result};
use crate::io::console;

impl Asking<'_> {
    pub(super) fn split(&self, units: usize, folder: &Path) -> Result<()> {
        let entries = self.source.entries().collect::<Result<Vec<_>>>()?;
        entries.iter().filter_map(reply::obstacle_note).for_each(|note| console::note(&note));
        cluster::write_units(self.run, &self.ledger(&entries), units, folder)
    }

    pub(super) fn export(&self, printer: &mut Printer) -> Result<()> {
        let mut entries = self.source.entries();
        match (entries.next().transpose()?, entries.next().transpose()?) {
            (Some(entry), None) => {
                let text = entry.puzzle.problem().to_portable_dlx();
                for warning in knuth_limits::warnings(entry.puzzle.problem(), &text) {
                    console::warn(&warning, None);
                }
                printer.print_plain(&text)
            }
            (first, _) => Err(Failure::refused(format!(
                "{}: DLX text holds one matrix, and this input holds {}",
                self.source.input.name,
                first.map_or("no puzzle", |_| "several puzzles; choose one with --puzzle N")
            ))),
        }
    }
}
