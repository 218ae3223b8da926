//! `excover merge`, which prints as `--count` does.

use super::reply;
use crate::args::{Format, MergeFlags};
use crate::cluster;
use crate::failure::{Failure, Result};
use crate::io::Output;

pub fn print_merged(flags: &MergeFlags) -> Result<()> {
    let format = flags.format.unwrap_or_default();
    if format == Format::Svg {
        return Err(Failure::refused("--format svg draws solutions, and merge shows none"));
    }
    let (totals, files) = cluster::merge(&flags.folder)?;
    let spared: Vec<_> = files.iter().map(AsRef::as_ref).collect();
    let lines = totals.iter().zip(1..).map(|(total, number)| reply::total(format, number, total));
    Output::open(flags.output.as_deref(), &spared)?.finish_with(&lines.collect::<String>())
}
