//! Turns a family's flags into one question, refusing with a reason what has no meaning.

use std::path::{Path, PathBuf};

use super::{AskFlags, Format, SearchFlags};
use crate::failure::{Failure, Result};
use crate::family::{Family, Reading, Sharp};
use crate::io::is_standard;

pub enum Question {
    Count,
    /// One solution and the number of others: the contest's format.
    OneAndOthers,
    First,
    All {
        limit: u64,
    },
    Unique,
    Sample {
        size: u64,
        seed: u64,
    },
    Estimate,
    Check {
        answer: PathBuf,
    },
    Export,
    Split {
        units: usize,
        folder: PathBuf,
    },
}

pub struct Request {
    pub family: Family,
    /// `None` is the family's usual place.
    pub file: Option<PathBuf>,
    pub reading: Reading,
    pub question: Question,
    pub format: Format,
    pub output: Option<PathBuf>,
    pub checkpoint: Option<PathBuf>,
    pub search: SearchFlags,
    pub sharp: Option<Sharp>,
}

impl Question {
    fn shows_solutions(&self) -> bool {
        use Question::*;
        matches!(self, OneAndOthers | First | All { .. } | Unique | Sample { .. })
    }
}

impl Request {
    pub fn input(&self) -> &Path {
        self.file.as_deref().unwrap_or(self.family.usual_input())
    }
}

impl AskFlags {
    pub fn into_request(self, family: Family) -> Result<Request> {
        let question = self.question(family)?;
        if let Some(reason) = self.objection(family, &question) {
            return Err(Failure::refused(reason));
        }
        let is_the_exercise = family == Family::Triangle && std::env::args_os().len() == 2;
        let (all_tiles, up_to_symmetry) = (self.all_tiles, self.up_to_symmetry);
        Ok(Request {
            family,
            file: self.file.clone(),
            reading: Reading { all_tiles, up_to_symmetry, only: self.puzzle },
            question,
            format: self.format.unwrap_or_default(),
            output: match self.file {
                None if is_the_exercise => Some("output.txt".into()),
                _ => self.output,
            },
            checkpoint: self.checkpoint,
            search: self.search,
            sharp: self.sharp,
        })
    }

    fn question(&self, family: Family) -> Result<Question> {
        let all = Question::All { limit: self.limit.unwrap_or(u64::MAX) };
        Ok(match self {
            Self { count: true, .. } => Question::Count,
            Self { first: true, .. } => Question::First,
            Self { all: true, .. } => all,
            Self { unique: true, .. } => Question::Unique,
            Self { sample: Some(size), seed, .. } => {
                Question::Sample { size: *size, seed: seed.unwrap_or_default() }
            }
            Self { estimate: true, .. } => Question::Estimate,
            Self { check: Some(answer), .. } => Question::Check { answer: answer.clone() },
            Self { export: true, .. } => Question::Export,
            Self { split: Some(units), units: Some(folder), .. } => {
                Question::Split { units: *units, folder: folder.clone() }
            }
            Self { split: Some(_), .. } => {
                return Err(Failure::refused("--split needs --units DIR, the folder to write to"));
            }
            _ if family == Family::Domino => Question::OneAndOthers,
            _ if family == Family::Triangle => all,
            _ => Question::First,
        })
    }

    fn objection(&self, family: Family, question: &Question) -> Option<&'static str> {
        use Question::*;
        let input = self.file.as_deref().unwrap_or(family.usual_input());
        let (svg, json) = (self.format == Some(Format::Svg), self.format == Some(Format::Json));
        let objections = [
            (
                self.all_tiles && family != Family::Domino,
                "--all-tiles is for domino, the only family with a list of tiles to spare",
            ),
            (
                self.sharp.is_some() && family != Family::Solve,
                "--sharp is for solve, the only family whose input names its items",
            ),
            (
                self.puzzle.is_some() && !family.is_batch(),
                "--puzzle is for domino and dominosa, whose inputs can hold several puzzles",
            ),
            (
                self.up_to_symmetry && !family.has_symmetry(),
                "--up-to-symmetry is for tiling and edges, whose boards can be turned",
            ),
            (
                self.up_to_symmetry && matches!(question, Check { .. }),
                "--up-to-symmetry does not go with --check, which judges solutions and not classes",
            ),
            (
                self.up_to_symmetry && matches!(question, Export),
                "--up-to-symmetry does not go with --export: no one matrix gives the classes",
            ),
            (
                self.limit.is_some() && !matches!(question, All { .. }),
                "--limit shortens a list of solutions, so it needs --all",
            ),
            (
                self.seed.is_some() && !matches!(question, Sample { .. }),
                "--seed needs --sample, the only question with a random answer",
            ),
            (
                self.units.is_some() && !matches!(question, Split { .. }),
                "--units needs --split N, the number of units to write",
            ),
            (
                self.checkpoint.is_some() && !matches!(question, Count | OneAndOthers),
                "--checkpoint needs --count: only a count can be resumed",
            ),
            (
                self.checkpoint.as_deref().is_some_and(is_standard),
                "--checkpoint needs a file, to be read again later",
            ),
            (
                self.search.checkpoint_every.is_some() && self.checkpoint.is_none(),
                "--checkpoint-every needs --checkpoint FILE",
            ),
            (
                svg && family == Family::Solve,
                "--format svg is for puzzles: a bare matrix has no board to draw",
            ),
            (
                svg && !question.shows_solutions(),
                "--format svg draws solutions, and this question shows none",
            ),
            (json && matches!(question, Export), "--export writes DLX text, and no other --format"),
            (
                (json || self.output.is_some()) && matches!(question, Split { .. }),
                "--split writes only to its --units folder; give -o and --format to merge",
            ),
            (
                matches!(question, Check { answer } if is_standard(answer) && is_standard(input)),
                "the puzzle and the answer to --check cannot both come from standard input",
            ),
        ];
        objections.into_iter().find_map(|(holds, reason)| holds.then_some(reason))
    }
}
