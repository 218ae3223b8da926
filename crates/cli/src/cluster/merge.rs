//! `excover merge`, which prints as `--count` does.

use excover_core::{Format, Merge};

use super::folder::stored_files;
use crate::args::MergeFlags;
use crate::failure::{Failure, Result};
use crate::io::{Output, records};

pub fn merge(flags: &MergeFlags) -> Result<()> {
    let format = flags.format.map_or(Some(Format::Text), |flag| flag.of_answer());
    let format = format.ok_or_else(|| Failure::refused("merge writes text or JSON"))?;
    if format == Format::Svg {
        return Err(Failure::refused("--format svg draws solutions, and merge shows none"));
    }
    let files = stored_files(&flags.folder)?;
    let mut merge = Merge::new(&flags.folder);
    for (path, kind) in &files {
        merge.add(records::load(path, *kind)?);
    }
    let totals = merge.finish(format)?;
    let spared: Vec<_> = files.iter().map(|(path, _)| path.as_path()).collect();
    Output::open(flags.output.as_deref(), &spared)?.finish_with(&totals)
}
