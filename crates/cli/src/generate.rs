//! `excover generate`.

use puzzle_model::GenerateError;

use crate::args::GenerateFlags;
use crate::failure::{Failure, Result};
use crate::io::{Output, stop};

pub fn generate(flags: &GenerateFlags) -> Result<()> {
    let Some((generator, usual_size)) = flags.family.generator() else {
        return Err(Failure::refused(format!(
            "cannot generate for {}, where a size does not say what the board and the pieces are; \
             expected domino, dominosa or triangle",
            flags.family.name()
        )));
    };
    stop::set_time_limit(flags.timeout)?;
    let output = Output::open(flags.output.as_deref(), &[])?;
    match generator(flags.size.unwrap_or(usual_size), flags.seed, &stop::token()) {
        Ok(puzzle) => output.finish_with(&puzzle),
        Err(error @ GenerateError::Size { .. }) => {
            Err(Failure::refused(format!("--size: {error}")))
        }
        Err(GenerateError::Cancelled) => Err(stop::failure("no puzzle was found yet")),
        Err(error) => Err(Failure::unfinished(error)),
    }
}
