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
    let merged = cluster::merge(&flags.folder)?;
    let spared: Vec<_> = merged.files.iter().map(AsRef::as_ref).collect();
    let lines = merged.totals.iter().map(|(place, total)| reply::total(format, *place, total));
    Output::open(flags.output.as_deref(), &spared)?.finish_with(&lines.collect::<String>())
}
