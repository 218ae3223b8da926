//! The questions, each written once for every family.

mod check;
mod count;
mod estimate;
mod export;
mod find;
mod knuth_limits;
mod merged;
mod printer;
mod reply;

use std::path::Path;

use crate::args::{Question, Request};
use crate::failure::{Failure, Result};
use crate::family::{Entry, Source};
use crate::io::{Input, Output, console, stop};
use crate::run::Run;
use crate::stored::{Identity, Ledger, Sum};
use find::Order;
pub use merged::print_merged;
use printer::Printer;
use reply::Reply;

/// What every question works with.
struct Asking<'a> {
    request: &'a Request,
    source: &'a Source,
    run: &'a Run,
}

pub fn answer(request: Request) -> Result<()> {
    stop::set_time_limit(request.search.timeout)?;
    let source = Source::new(request.family, request.reading, read_input(&request)?)?;
    let mut spared = vec![request.input()];
    spared.extend(request.checkpoint.as_deref());
    if let Question::Check { answer } = &request.question {
        spared.push(answer);
    }
    let mut printer = Printer::new(Output::open(request.output.as_deref(), &spared)?, &request);

    let run = Run::new(&request.search, request.sharp);
    let asking = Asking { request: &request, source: &source, run: &run };
    let answered = match request.question {
        Question::Estimate | Question::Export | Question::Split { .. } => asking.ask(&mut printer),
        _ => run.gauge.show_during(|go_on| source.len_while(go_on), || asking.ask(&mut printer)),
    };
    // That an answer is wrong is an answer, and is kept.
    let printed = match answered {
        Ok(()) | Err(Failure::Wrong) => printer.finish(),
        Err(_) => {
            drop(printer);
            Ok(())
        }
    };
    run.report();
    printed.and(answered)?;
    if let Some(output) = request.output.filter(|_| request.file.is_none() && console::is_watched())
    {
        console::note(&format!("the answer is in {}", output.display()));
    }
    Ok(())
}

fn read_input(request: &Request) -> Result<Input> {
    let path = request.input();
    match Input::read(path) {
        Err(Failure::File(_)) if request.file.is_none() && is_missing(path) => {
            let place = std::path::absolute(path).unwrap_or(path.to_owned());
            Err(Failure::File(format!(
                "there is no {}; put the puzzle there, name another file, or give - to read \
                 standard input",
                place.display()
            )))
        }
        read => read,
    }
}

fn is_missing(path: &Path) -> bool {
    !crate::io::is_standard(path) && !path.exists()
}

impl Asking<'_> {
    fn ask(&self, printer: &mut Printer) -> Result<()> {
        match &self.request.question {
            Question::Count | Question::OneAndOthers => self.count(printer),
            Question::First => self.each(printer, Self::first),
            Question::Unique => self.each(printer, Self::unique),
            Question::Estimate => self.each(printer, Self::estimate),
            Question::All { limit } => self.list(printer, Order::Found, *limit),
            Question::Sample { size, seed } => self.list(printer, Order::Drawn(*seed), *size),
            Question::Check { answer } => self.check(printer, answer),
            Question::Export => self.export(printer),
            Question::Split { units, folder } => self.split(*units, folder),
        }
    }

    /// Asks a question with a short answer of each puzzle, several at once.
    fn each(
        &self,
        printer: &mut Printer,
        question: impl Fn(&Self, &Entry, &mut Reply) -> Result<()> + Sync,
    ) -> Result<()> {
        let layout = printer.layout();
        let answer = |entry: Entry| {
            let mut reply = Reply::about(&entry, layout);
            question(self, &entry, &mut reply).map(|()| reply)
        };
        self.run.crew.in_order(self.source.entries(), answer, |mut reply| printer.print(&mut reply))
    }

    /// The count of the entries, not yet begun.
    fn ledger<'e>(&self, entries: impl IntoIterator<Item = &'e Entry>) -> Ledger {
        let mut was_misread = false;
        let entries =
            entries.into_iter().inspect(|entry| was_misread |= entry.puzzle.was_misread());
        let puzzles: Vec<_> = entries.map(Sum::of).collect();
        let problem = Identity::of(self.source, &puzzles, was_misread);
        Ledger { problem, share: None, sharp: self.request.sharp, puzzles }
    }
}
