//! Turns a family's flags into one question, refusing with a reason what has no meaning.

use std::path::{Path, PathBuf};

use excover_core::{Family, Format, Question, Reading, Scale, Sharp};

use super::ask::FormatFlag;
use super::{AskFlags, SearchFlags};
use crate::failure::{Failure, Result};
use crate::io::is_standard;

pub enum Job {
    Ask(Question),
    /// A question too, once this file is read.
    Check {
        answer: PathBuf,
    },
    Split {
        units: usize,
        folder: PathBuf,
        program: Option<PathBuf>,
    },
}

impl Job {
    /// Whether it is a question that passes a test.
    fn asks(&self, test: fn(&Question) -> bool) -> bool {
        matches!(self, Self::Ask(question) if test(question))
    }
}

/// One run of `excover FAMILY`: what it asks the core, and its files.
pub struct Invocation {
    pub family: Family,
    /// `None` is the family's usual place.
    pub file: Option<PathBuf>,
    pub reading: Reading,
    pub job: Job,
    pub format: Format,
    /// If the answer is to be STL, in place of that.
    pub stl: Option<Scale>,
    pub output: Option<PathBuf>,
    pub checkpoint: Option<PathBuf>,
    pub start: Option<PathBuf>,
    pub proof: Option<PathBuf>,
    /// As a part of the best cost.
    pub gap: f64,
    pub search: SearchFlags,
    pub sharp: Option<Sharp>,
    /// Of the search. That of samples is in their question.
    pub seed: u64,
    /// Whether a long input can be answered a part at a time.
    pub can_stream: bool,
}

impl Invocation {
    pub fn input(&self) -> &Path {
        self.file.as_deref().unwrap_or(usual_input(self.family))
    }
}

fn usual_input(family: Family) -> &'static Path {
    Path::new(family.usual_files().map_or("-", |(input, _)| input))
}

impl AskFlags {
    /// It `is_bare` if the command was given nothing but the family.
    pub fn into_invocation(
        self,
        family: Family,
        is_bare: bool,
        program: Option<PathBuf>,
    ) -> Result<Invocation> {
        let job = self.job(family, program)?;
        let reading = Reading::default()
            .all_tiles(self.all_tiles)
            .up_to_symmetry(self.up_to_symmetry)
            .apart((self.apart || self.assemblies).then_some(self.apart))
            .mirrors(self.mirrors.map(Into::into))
            .diagonal(self.diagonal)
            .secondary(self.secondary.unwrap_or_default())
            .each(self.each.map(Into::into).unwrap_or_default())
            .orlib(self.orlib.map(Into::into))
            .header(self.header)
            .row_labels(self.row_labels)
            .puzzle(self.puzzle)
            .leave(self.leave.clone())
            .force(self.force.iter().copied())
            .forbid(self.forbid.iter().copied());
        reading.validate(family)?;
        if let Some(reason) = self.objection(family, &job) {
            return Err(Failure::refused(reason));
        }

        let usual_output =
            family.usual_files().filter(|_| is_bare).map(|(_, output)| output.into());
        let seed = self.seed.filter(|_| self.sample.is_none()).unwrap_or_default();
        let is_whole_needed = self.checkpoint.is_some()
            || self.proof.is_some()
            || self.puzzle.is_some()
            || self.format == Some(FormatFlag::Svg);
        let can_stream = family.has_parts() && job.asks(Question::is_for_each) && !is_whole_needed;
        let scale =
            Scale { cell: self.cell.unwrap_or(Scale::default().cell), clearance: self.clearance };
        scale.validate().map_err(Failure::refused)?;
        Ok(Invocation {
            stl: (self.format == Some(FormatFlag::Stl)).then_some(scale),
            seed,
            can_stream,
            family,
            file: self.file,
            reading,
            job,
            format: self.format.and_then(FormatFlag::of_answer).unwrap_or_default(),
            output: usual_output.or(self.output),
            checkpoint: self.checkpoint,
            start: self.start,
            proof: self.proof,
            gap: self.gap.unwrap_or_default() / 100.0,
            search: self.search,
            sharp: self.sharp.map(Sharp::from),
        })
    }

    fn job(&self, family: Family, program: Option<PathBuf>) -> Result<Job> {
        Ok(match self {
            Self { check: Some(answer), .. } => Job::Check { answer: answer.clone() },
            Self { split: Some(units), units: Some(folder), .. } => {
                Job::Split { units: *units, folder: folder.clone(), program }
            }
            Self { split: Some(_), .. } => {
                return Err(Failure::refused("--split needs --units DIR, the folder to write to"));
            }
            _ => Job::Ask(self.question(family)),
        })
    }

    fn question(&self, family: Family) -> Question {
        let Self { limit, format, .. } = *self;
        match self {
            Self { count: true, by: Some(by), .. } => Question::CountBy { by: (*by).into() },
            Self { count: true, .. } => Question::Count,
            Self { first: true, .. } => Question::First,
            Self { why: true, .. } => Question::Why { brief: format != Some(FormatFlag::Json) },
            Self { all: true, .. } => Question::All { limit },
            Self { unique: true, .. } => Question::Unique,
            Self { sample: Some(size), seed, .. } => {
                Question::Sample { size: *size, seed: seed.unwrap_or_default() }
            }
            Self { cheapest: true, .. } => Question::Cheapest { limit: limit.unwrap_or(1) },
            Self { maximise: true, .. } => Question::Maximise { limit: limit.unwrap_or(1) },
            Self { closest: true, .. } => Question::Closest,
            Self { fewest: true, .. } => Question::Fewest { limit: limit.unwrap_or(1) },
            Self { frequencies: true, .. } => Question::Frequencies,
            Self { estimate: true, .. } => Question::Estimate,
            Self { export: true, .. } => Question::Export {
                format: format.and_then(FormatFlag::of_export).unwrap_or_default(),
            },
            _ => Question::usual(family, limit),
        }
    }

    fn objection(&self, family: Family, job: &Job) -> Option<&'static str> {
        use Job::{Check, Split};
        let input = self.file.as_deref().unwrap_or(usual_input(family));
        let [svg, json] = [FormatFlag::Svg, FormatFlag::Json].map(|flag| self.format == Some(flag));
        let stl = self.format == Some(FormatFlag::Stl);
        let shows_solution =
            job.asks(Question::heeds_seed) && !(self.unique || self.why || self.closest);
        let objections = [
            (
                self.by.is_some() && !family.has_solids(),
                "--by is for tiling, which has pieces and gaps",
            ),
            (self.by.is_some() && !self.count, "--by divides a count, so it needs --count"),
            (
                self.by.is_some() && self.checkpoint.is_some(),
                "--checkpoint keeps one total, so it does not go with --by",
            ),
            (stl && !family.has_solids(), "--format stl is for tiling, whose pieces are solids"),
            (
                stl && !shows_solution,
                "--format stl has the pieces of one solution, as --first gives",
            ),
            (
                !stl && self.cell.or(self.clearance).is_some(),
                "--cell and --clearance need --format stl",
            ),
            (
                self.up_to_symmetry && self.frequencies,
                "--up-to-symmetry does not go with --frequencies, which are of solutions and not classes",
            ),
            (
                self.sharp.is_some() && !family.is_matrix(),
                "--sharp is for solve and matrix, whose inputs name their items",
            ),
            (
                self.up_to_symmetry && matches!(job, Check { .. }),
                "--up-to-symmetry does not go with --check, which judges solutions and not classes",
            ),
            (
                self.up_to_symmetry && self.export,
                "--up-to-symmetry does not go with --export: no one matrix gives the classes",
            ),
            (
                self.limit.is_some() && !job.asks(Question::has_limit),
                "--limit shortens a list of solutions, so it needs --all, --cheapest, --maximise or --fewest",
            ),
            (
                (self.start.is_some() || self.gap.is_some()) && !job.asks(Question::optimises),
                "--start and --gap are for a search for the best: --cheapest, --maximise, --fewest or --closest",
            ),
            (
                self.start.as_deref().is_some_and(is_standard) && is_standard(input),
                "the puzzle and the answer to --start cannot both come from standard input",
            ),
            (
                self.proof.is_some() && (self.checkpoint.is_some() || matches!(job, Split { .. })),
                "a count cannot be proved, so --proof does not go with --checkpoint or --split",
            ),
            (
                self.proof.as_deref().is_some_and(is_standard),
                "--proof needs a file, which appears only once the proof is whole",
            ),
            (
                self.seed.is_some() && !job.asks(Question::heeds_seed),
                "--seed chooses among solutions, so it needs --first, --why, --unique, --all or --sample",
            ),
            (
                self.units.is_some() && !matches!(job, Split { .. }),
                "--units needs --split N, the number of units to write",
            ),
            (
                self.checkpoint.is_some() && !job.asks(Question::is_resumable),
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
                svg && family.is_matrix(),
                "--format svg is for puzzles: a bare matrix has no board to draw",
            ),
            (
                svg && !job.asks(Question::can_be_drawn),
                "--format svg draws solutions, and this question shows none",
            ),
            (
                json && self.export,
                "--export writes DLX text, or the --format cnf, lp, opb, zdd or xmpuzzle",
            ),
            (
                !self.export && !stl && self.format.is_some_and(|flag| flag.of_answer().is_none()),
                "this --format is one of a matrix or a puzzle, so it needs --export",
            ),
            (
                (json || self.output.is_some()) && matches!(job, Split { .. }),
                "--split writes only to its --units folder; give -o and --format to merge",
            ),
            (
                matches!(job, Check { answer } if is_standard(answer) && is_standard(input)),
                "the puzzle and the answer to --check cannot both come from standard input",
            ),
        ];
        objections.into_iter().find_map(|(holds, reason)| holds.then_some(reason))
    }
}
