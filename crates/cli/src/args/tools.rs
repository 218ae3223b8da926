//! The commands that are not about one puzzle file.

use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Subcommand, ValueHint};
use clap_complete::Shell;
use excover_core::Family;

use super::ask::FormatFlag;
use super::search::seconds;
use super::{SearchFlags, help};

#[derive(Subcommand)]
pub enum Tool {
    /// Draw a puzzle in the browser, and see it solved
    #[cfg(feature = "studio")]
    #[command(after_help = "Example:\n  excover studio soma.toml")]
    Studio(StudioFlags),
    /// Finish one work unit, leaving its result beside it
    #[command(after_help = "Example:\n  parallel excover work -j1 ::: units/*.unit")]
    Work(WorkFlags),
    /// Add up the finished work units in a folder
    #[command(after_help = "Example:\n  excover merge units")]
    Merge(MergeFlags),
    /// Make a new puzzle with exactly one solution
    #[command(after_help = "Example:\n  excover generate dominosa --size 6 --seed 1")]
    Generate(GenerateFlags),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(excover completions bash)")]
    Completions {
        /// The shell
        shell: Shell,
    },
}

#[cfg(feature = "studio")]
#[derive(Args)]
pub struct StudioFlags {
    /// A puzzle to start with. It is only read
    #[arg(value_hint = ValueHint::FilePath)]
    pub file: Option<PathBuf>,
    /// The port on this machine, or 0 for any [default: 7373, or the next that is free]
    #[arg(long, value_name = "N")]
    pub port: Option<u16>,
    /// Only print the address, and start no browser
    #[arg(long)]
    pub no_open: bool,
}

#[derive(Args)]
pub struct WorkFlags {
    /// A file that --split wrote
    #[arg(value_hint = ValueHint::FilePath)]
    pub unit: PathBuf,
    #[command(flatten)]
    pub search: SearchFlags,
}

#[derive(Args)]
pub struct MergeFlags {
    /// The folder with the units and their results
    #[arg(value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub folder: PathBuf,
    /// As for --count [default: text]
    #[arg(long)]
    pub format: Option<FormatFlag>,
    /// Write the total to this file
    #[arg(short, long, value_name = "PATH")]
    pub output: Option<PathBuf>,
}

#[derive(Args)]
pub struct GenerateFlags {
    #[arg(help = help::generated_families(), value_parser = family(), hide_possible_values = true)]
    pub family: Family,
    /// The highest number of the domino set, or the side of a triangle or a sudoku [default: 6, 4, 9]
    #[arg(long, value_name = "N")]
    pub size: Option<usize>,
    /// For sudoku: both diagonals hold each digit once too
    #[arg(long)]
    pub diagonal: bool,
    /// The same seed gives the same puzzle
    #[arg(long, value_name = "S", default_value_t = 0)]
    pub seed: u64,
    /// Stop after this long, with status 3
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub timeout: Option<Duration>,
    /// Write the puzzle to this file
    #[arg(short, long, value_name = "PATH")]
    pub output: Option<PathBuf>,
}

fn family() -> impl TypedValueParser<Value = Family> {
    PossibleValuesParser::new(Family::all().map(Family::name))
        .try_map(|name| Family::named(&name).ok_or("no such family"))
}
