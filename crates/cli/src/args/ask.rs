//! The flags that every puzzle family takes.

use std::path::PathBuf;

use clap::builder::BoolishValueParser;
use clap::{ArgGroup, Args, ValueEnum, ValueHint};
use excover_core::{By, Each, ExportFormat, Format, Mirrors, OrLibrary, Record, Sharp};

use super::SearchFlags;
use super::search::from_one_to;

const QUESTION: &str = "What to ask (one of these)";
const DETAIL: &str = "Details of the question";
const OUTPUT: &str = "Output";

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum FormatFlag {
    Text,
    Json,
    Svg,
    /// Binary STL of a solution's pieces, side by side
    Stl,
    /// With --export: DLX text
    Dlx,
    /// With --export: DIMACS CNF, with one model for each solution
    Cnf,
    /// With --export: CPLEX LP, with the costs
    Lp,
    /// With --export: OPB, with the costs, which a --proof is checked against
    Opb,
    /// With --export: all solutions, as the ZDD that DLX6 writes
    Zdd,
    /// With --export: the puzzle as a file of BurrTools
    Xmpuzzle,
}

impl FormatFlag {
    pub fn of_answer(self) -> Option<Format> {
        match self {
            Self::Text => Some(Format::Text),
            Self::Json => Some(Format::Json),
            Self::Svg => Some(Format::Svg),
            _ => None,
        }
    }

    pub fn of_export(self) -> Option<ExportFormat> {
        match self {
            Self::Text | Self::Dlx => Some(ExportFormat::Dlx),
            Self::Cnf => Some(ExportFormat::Cnf),
            Self::Lp => Some(ExportFormat::Lp),
            Self::Opb => Some(ExportFormat::Opb),
            Self::Zdd => Some(ExportFormat::Zdd),
            Self::Xmpuzzle => Some(ExportFormat::Xmpuzzle),
            Self::Json | Self::Svg | Self::Stl => None,
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum SharpFlag {
    Prefer,
    Avoid,
}

impl From<SharpFlag> for Sharp {
    fn from(flag: SharpFlag) -> Self {
        match flag {
            SharpFlag::Prefer => Self::Prefer,
            SharpFlag::Avoid => Self::Avoid,
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum EachFlag {
    Exactly,
    AtLeast,
    AtMost,
}

impl From<EachFlag> for Each {
    fn from(flag: EachFlag) -> Self {
        match flag {
            EachFlag::Exactly => Self::Exactly,
            EachFlag::AtLeast => Self::AtLeast,
            EachFlag::AtMost => Self::AtMost,
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum OrLibraryFlag {
    Spp,
    Scp,
    Rail,
}

impl From<OrLibraryFlag> for OrLibrary {
    fn from(flag: OrLibraryFlag) -> Self {
        match flag {
            OrLibraryFlag::Spp => Self::Spp,
            OrLibraryFlag::Scp => Self::Scp,
            OrLibraryFlag::Rail => Self::Rail,
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum MirrorsFlag {
    Same,
    Distinct,
}

impl From<MirrorsFlag> for Mirrors {
    fn from(flag: MirrorsFlag) -> Self {
        match flag {
            MirrorsFlag::Same => Self::Same,
            MirrorsFlag::Distinct => Self::Distinct,
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum ByFlag {
    Pieces,
    Gaps,
}

impl From<ByFlag> for By {
    fn from(flag: ByFlag) -> Self {
        match flag {
            ByFlag::Pieces => Self::Pieces,
            ByFlag::Gaps => Self::Gaps,
        }
    }
}

fn percent(text: &str) -> Result<f64, &'static str> {
    let number = text.strip_suffix('%').unwrap_or(text).parse().ok();
    number
        .filter(|number: &f64| number.is_finite() && *number >= 0.0)
        .ok_or("expected a percentage, such as 1 or 0.5")
}

#[derive(Args)]
#[command(group = ArgGroup::new("question"))]
pub struct AskFlags {
    #[arg(value_hint = ValueHint::FilePath)]
    pub(super) file: Option<PathBuf>,

    /// The number of solutions, one line a puzzle
    #[arg(long, group = "question", help_heading = QUESTION)]
    pub(super) count: bool,
    /// One solution, without counting
    #[arg(long, group = "question", help_heading = QUESTION)]
    pub(super) first: bool,
    /// As --first, but where there is no solution, a reason follows
    #[arg(long, group = "question", help_heading = QUESTION)]
    pub(super) why: bool,
    /// Every solution, as it is found
    #[arg(long, group = "question", help_heading = QUESTION)]
    pub(super) all: bool,
    /// Whether there is none, one or more; two solutions have their differences marked
    #[arg(long, group = "question", help_heading = QUESTION)]
    pub(super) unique: bool,
    /// N solutions, each drawn uniformly
    #[arg(long, value_name = "N", group = "question", help_heading = QUESTION)]
    pub(super) sample: Option<u64>,
    /// The cheapest solution, proved; the default where options have costs
    #[arg(long, group = "question", help_heading = QUESTION)]
    pub(super) cheapest: bool,
    /// The solution of greatest total cost, proved
    #[arg(long, visible_alias = "maximize", group = "question", help_heading = QUESTION)]
    pub(super) maximise: bool,
    /// The options that leave the least uncovered; of those, the cheapest
    #[arg(long, group = "question", help_heading = QUESTION)]
    pub(super) closest: bool,
    /// The solution with the fewest options or pieces, proved
    #[arg(long, group = "question", help_heading = QUESTION)]
    pub(super) fewest: bool,
    /// For each option, the number of solutions that hold it; as SVG, a heat map
    #[arg(long, group = "question", help_heading = QUESTION)]
    pub(super) frequencies: bool,
    /// The solutions, nodes and time that a count would come to, with error bars
    #[arg(long, group = "question", help_heading = QUESTION)]
    pub(super) estimate: bool,
    /// Whether the answer in this file is right, and if not, why
    #[arg(long, value_name = "ANSWER", group = "question", help_heading = QUESTION)]
    pub(super) check: Option<PathBuf>,
    /// The cover matrix, as DLX text that Knuth's programs read too, or in another --format
    #[arg(long, group = "question", help_heading = QUESTION)]
    pub(super) export: bool,
    /// Divide the count into about N work units for other machines
    #[arg(long, value_name = "N", group = "question", help_heading = QUESTION)]
    #[arg(value_parser = from_one_to(Record::MAX_UNITS as u64))]
    pub(super) split: Option<usize>,

    /// With --all, --cheapest, --maximise or --fewest: at most N solutions a puzzle
    #[arg(long, value_name = "N", help_heading = DETAIL)]
    pub(super) limit: Option<u64>,
    /// Look for the best from this solution on, or from this part of one
    #[arg(long, value_name = "ANSWER", value_hint = ValueHint::FilePath, help_heading = DETAIL)]
    pub(super) start: Option<PathBuf>,
    /// Stop, with status 0, once the bound is this near the best cost
    #[arg(long, value_name = "PERCENT", value_parser = percent, allow_negative_numbers = true)]
    #[arg(help_heading = DETAIL)]
    pub(super) gap: Option<f64>,
    /// Also write a proof of the answer, which veripb checks against --export --format opb
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = DETAIL)]
    pub(super) proof: Option<PathBuf>,
    /// Another search, and often other solutions; the same seed gives the same [default: 0]
    #[arg(long, value_name = "S", help_heading = DETAIL)]
    pub(super) seed: Option<u64>,
    /// With --split: the folder for the units and their Slurm script
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath, help_heading = DETAIL)]
    pub(super) units: Option<PathBuf>,
    /// With a count: save progress in this file, and go on from it if it exists
    #[arg(long, value_name = "FILE", help_heading = DETAIL)]
    pub(super) checkpoint: Option<PathBuf>,
    /// One solution of each symmetry class
    #[arg(long, help_heading = DETAIL)]
    pub(super) up_to_symmetry: bool,
    /// With --up-to-symmetry: whether mirror images are one solution [default: as `moves` implies]
    #[arg(long, help_heading = DETAIL)]
    pub(super) mirrors: Option<MirrorsFlag>,
    /// With --count: a line for each choice of pieces, or of empty cells, that has a solution
    #[arg(long, help_heading = DETAIL)]
    pub(super) by: Option<ByFlag>,
    /// Only the assemblies that come apart, each with its level [default for BurrTools files]
    #[arg(long, help_heading = DETAIL)]
    pub(super) apart: bool,
    /// All assemblies, whether or not they come apart [default for TOML]
    #[arg(long, conflicts_with = "apart", help_heading = DETAIL)]
    pub(super) assemblies: bool,
    /// Every tile must be placed
    #[arg(long, help_heading = DETAIL)]
    pub(super) all_tiles: bool,
    /// Both diagonals hold each digit once too
    #[arg(long, help_heading = DETAIL)]
    pub(super) diagonal: bool,
    /// The last N items are secondary: covered at most once
    #[arg(long, value_name = "N", help_heading = DETAIL)]
    pub(super) secondary: Option<usize>,
    /// How often the other items are covered: once, at least once or at most once [default: exactly]
    #[arg(long, help_heading = DETAIL)]
    pub(super) each: Option<EachFlag>,
    /// The input has this layout of OR-Library
    #[arg(long, help_heading = DETAIL)]
    pub(super) orlib: Option<OrLibraryFlag>,
    /// Whether the first row names the items [default: as the table shows]
    #[arg(long, value_name = "yes|no", value_parser = BoolishValueParser::new())]
    #[arg(hide_possible_values = true, help_heading = DETAIL)]
    pub(super) header: Option<bool>,
    /// Whether the first column labels the rows [default: as the table shows]
    #[arg(long, value_name = "yes|no", value_parser = BoolishValueParser::new())]
    #[arg(hide_possible_values = true, help_heading = DETAIL)]
    pub(super) row_labels: Option<bool>,
    /// Only the Nth puzzle of the input
    #[arg(long, value_name = "N", value_parser = from_one_to(u32::MAX.into()))]
    #[arg(help_heading = DETAIL)]
    pub(super) puzzle: Option<usize>,
    /// Only the puzzle that leaves these labels uncovered, such as "Dec 25"
    #[arg(long, value_name = "LABELS", help_heading = DETAIL)]
    pub(super) leave: Option<String>,
    /// Only the solutions with option N, from 1; may be repeated
    #[arg(long, value_name = "N", value_parser = from_one_to(u32::MAX.into()))]
    #[arg(value_delimiter = ',', help_heading = DETAIL)]
    pub(super) force: Vec<usize>,
    /// Only the solutions without option N, from 1; may be repeated
    #[arg(long, value_name = "N", value_parser = from_one_to(u32::MAX.into()))]
    #[arg(value_delimiter = ',', help_heading = DETAIL)]
    pub(super) forbid: Vec<usize>,

    /// JSON is one object a line, with counts as strings [default: text]
    #[arg(long, help_heading = OUTPUT)]
    pub(super) format: Option<FormatFlag>,
    /// With --format stl: the edge of a cell [default: 10]
    #[arg(long, value_name = "MM", allow_negative_numbers = true, help_heading = OUTPUT)]
    pub(super) cell: Option<f64>,
    /// With --format stl: the gap between two pieces that touch [default: a 50th of the cell]
    #[arg(long, value_name = "MM", allow_negative_numbers = true, help_heading = OUTPUT)]
    pub(super) clearance: Option<f64>,
    /// Write the answer to this file, which is replaced whole or not at all
    #[arg(short, long, value_name = "PATH", help_heading = OUTPUT)]
    pub(super) output: Option<PathBuf>,

    #[command(flatten)]
    pub(super) search: SearchFlags,
    /// Branch first, or last, on the items whose names start with #
    #[arg(long)]
    pub(super) sharp: Option<SharpFlag>,
}
