//! Whether someone's answer is right.

use std::fmt;

use puzzle_model::{ParseError, plural};
use serde::{Serialize, Serializer};

use crate::error::Diagnostic;

/// Whether an answer is right, and if not, why. It displays as one line.
#[derive(Clone, Debug)]
pub struct Verdict(pub(crate) Result<Checked, Diagnostic>);

/// What a right answer holds.
#[derive(Clone, Debug, Default)]
pub struct Checked {
    pub solutions: usize,
    pub totals: usize,
}

impl Serialize for Verdict {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        #[serde(untagged)]
        enum Fields<'a> {
            Right {
                right: bool,
                solutions: usize,
                totals: usize,
            },
            Wrong {
                cause: Option<&'a str>,
                expected: Option<&'a str>,
                line: Option<usize>,
                right: bool,
            },
        }
        let fields = match &self.0 {
            &Ok(Checked { solutions, totals }) => Fields::Right { right: true, solutions, totals },
            Err(diagnostic) => {
                let fault = diagnostic.place().map(|(fault, _)| fault);
                Fields::Wrong {
                    cause: fault.map(ParseError::cause),
                    expected: fault.map(ParseError::expected),
                    line: fault.map(ParseError::line),
                    right: false,
                }
            }
        };
        fields.serialize(serializer)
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
