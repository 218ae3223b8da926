//! `--check`.

use std::path::Path;

use exact_cover::Count;
use puzzle_model::kit::plural;
use puzzle_model::{Answer, Convention, InputError};
use serde_json::json;

use super::{Asking, Printer};
use crate::args::Format;
use crate::failure::{Failure, Result};
use crate::family::Entry;
use crate::io::{Input, console, draw_excerpt, stop};

/// What a right answer holds.
#[derive(Default)]
struct Checked {
    solutions: usize,
    totals: usize,
}

impl Asking<'_> {
    pub(super) fn check(&self, printer: &mut Printer, path: &Path) -> Result<()> {
        let entries = self.source.entries().collect::<Result<Vec<_>>>()?;
        let answer = Input::read(path)?;
        answer.require_decoded(|text| Some(0..text.len()))?;
        let verdict = self.judge(&entries, &answer)?;
        printer.print_plain(&match (&verdict, self.request.format) {
            (Ok(Checked { solutions, totals }), Format::Json) => {
                format!("{}\n", json!({ "right": true, "solutions": solutions, "totals": totals }))
            }
            (Ok(Checked { solutions, totals }), _) => {
                let (solutions, totals) =
                    (plural(*solutions, "solution"), plural(*totals, "total"));
                format!("right: {solutions} and {totals} checked\n")
            }
            (Err(fault), Format::Json) => {
                let (line, cause, expected) = (fault.line(), fault.cause(), fault.expected());
                let object =
                    json!({ "right": false, "line": line, "cause": cause, "expected": expected });
                format!("{object}\n")
            }
            (Err(fault), _) => {
                let (message, excerpt) = answer.locate(fault);
                let place = excerpt.map(|excerpt| draw_excerpt(&excerpt, false));
                console::describe(&format!("wrong: {message}")) + &place.unwrap_or_default()
            }
        })?;
        verdict.map(drop).map_err(|_| Failure::Wrong)
    }

    /// The outer result is about this run, and the inner one about the answer.
    fn judge(&self, entries: &[Entry], input: &Input) -> Result<Result<Checked, InputError>> {
        // The solution without options is written as an empty line.
        if let [entry] = entries
            && input.is_blank()
            && entry.puzzle.convention() == Convention::One
            && entry.puzzle.problem().check(&[]).is_ok()
        {
            return Ok(Ok(Checked { solutions: 1, totals: 0 }));
        }
        let mut answer = Answer::new(&input.text, entries.len());
        let mut checked = Checked::default();
        for entry in entries {
            stop::check()?;
            let claim = match answer.check(&*entry.puzzle) {
                Ok(claim) => claim,
                Err(fault) => return Ok(Err(fault)),
            };
            checked.solutions += claim.solutions();
            let real = match claim.total() {
                None => continue,
                Some(total) if !total.is_zero() => self.total(entry)?,
                Some(_) => Count::from(u64::from(self.any_solution(entry)?.is_some())),
            };
            if let Err(fault) = claim.verify(&real) {
                return Ok(Err(fault));
            }
            checked.totals += 1;
        }
        Ok(answer.finish().map(|()| checked))
    }
}
