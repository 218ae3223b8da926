//! `excover generate`.

use excover_core::Reading;

use crate::args::GenerateFlags;
use crate::failure::Result;
use crate::io::{Output, stop};

pub fn generate(flags: &GenerateFlags) -> Result<()> {
    let reading = Reading::default().diagonal(flags.diagonal);
    let generate = || flags.family.generate(flags.size, &reading, flags.seed, &stop::token());
    // A family with no generator is refused before the output is tried.
    if flags.family.usual_size().is_none() {
        generate()?;
    }
    stop::set_time_limit(flags.timeout)?;
    let output = Output::open(flags.output.as_deref(), &[])?;
    stop::stop_gently();
    output.finish_with(&generate()?)
}
