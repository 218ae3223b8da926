//! Judges someone's answer by the puzzle's rules.

use std::fmt;

use exact_cover::Count;
use puzzle_model::{Answer, Convention, ParseError, plural};
use serde_json::json;

use crate::error::{Diagnostic, Error, Result};
use crate::family::{Costs, Instance, Source};
use crate::input::Input;
use crate::session::Session;

/// Whether an answer is right, and if not, why. It displays as one line.
#[derive(Clone, Debug)]
pub struct Verdict(Result<Checked, Diagnostic>);

/// What a right answer holds.
#[derive(Clone, Debug, Default)]
struct Checked {
    solutions: usize,
    totals: usize,
}

impl Verdict {
    /// The first thing that is wrong, with its place in the answer.
    pub fn fault(&self) -> Option<&Diagnostic> {
        self.0.as_ref().err()
    }

    /// One JSON object, without a line end.
    pub fn to_json(&self) -> String {
        let object = match &self.0 {
            Ok(Checked { solutions, totals }) => {
                json!({ "right": true, "solutions": solutions, "totals": totals })
            }
            Err(diagnostic) => {
                let fault = diagnostic.place().map(|(fault, _)| fault);
                json!({
                    "right": false,
                    "line": fault.map(ParseError::line),
                    "cause": fault.map(ParseError::cause),
                    "expected": fault.map(ParseError::expected),
                })
            }
        };
        object.to_string()
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Ok(Checked { solutions, totals }) => {
                let solutions = plural(*solutions, "solution");
                write!(f, "right: {solutions} and {} checked", plural(*totals, "total"))
            }
            Err(fault) => write!(f, "wrong: {fault}"),
        }
    }
}

impl Session {
    /// Judges an answer, which is read once the puzzles have proved sound. A total that it states
    /// is counted again.
    ///
    /// # Errors
    ///
    /// A puzzle is bad or taken up to symmetry, the answer cannot be read as text, or the session
    /// was cancelled.
    pub fn check<E: From<Error>>(
        &self,
        source: &Source,
        answer: impl FnOnce() -> Result<Input, E>,
    ) -> Result<Verdict, E> {
        let instances = self.of_any_size(source, Costs::Heeded).collect::<Result<Vec<_>>>()?;
        if instances.iter().any(|instance| instance.symmetry.is_some()) {
            return Err(Error::refused("a check judges solutions, and not their classes").into());
        }
        let answer = answer()?;
        answer.require_decoded(|text| Some(0..text.len()))?;
        let judged = self.judge(&source.input.name, &instances, &answer)?;
        Ok(Verdict(judged.map_err(|fault| answer.locate(fault))))
    }

    /// The outer result is about this session, and the inner one about the answer.
    fn judge(
        &self,
        name: &str,
        instances: &[Instance],
        input: &Input,
    ) -> Result<Result<Checked, ParseError>> {
        // The solution without options is written as an empty line.
        if let [instance] = instances
            && input.is_blank()
            && instance.puzzle.convention() == Convention::One
            && instance.searched().check(&[]).is_ok()
        {
            return Ok(Ok(Checked { solutions: 1, totals: 0 }));
        }
        let mut answer = Answer::new(&input.text, instances.len());
        let mut checked = Checked::default();
        for instance in instances {
            self.go_on()?;
            let claim = match answer.check(instance.puzzle()) {
                Ok(claim) => claim,
                Err(fault) => return Ok(Err(fault)),
            };
            checked.solutions += claim.solutions();
            let Some(total) = claim.total() else { continue };
            if instance.obstacle().is_none() {
                self.admit(name, instance.searched())?;
            }
            let real = match total.is_zero() {
                true => Count::from(u64::from(self.first(instance)?.is_some())),
                false => self.count(instance)?,
            };
            if let Err(fault) = claim.verify(&real) {
                return Ok(Err(fault));
            }
            checked.totals += 1;
        }
        Ok(answer.finish().map(|()| checked))
    }
}
