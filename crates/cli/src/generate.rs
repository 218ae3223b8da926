//! `excover generate`.

use excover_core::{Format, Request, Session, Settings};

use crate::args::GenerateFlags;
use crate::failure::Result;
use crate::io::{Output, stop};

pub fn generate(flags: &GenerateFlags) -> Result<()> {
    let GenerateFlags { family, size, diagonal, seed, .. } = *flags;
    let request = Request::Generate { family, size, diagonal, seed };
    let session = Session::new(Settings::default().cancel_token(&stop::token()));
    // A family with no generator is refused before the output is tried.
    if family.usual_size().is_none() {
        return session.print(&request, Format::Text, |_| Ok(()));
    }
    stop::set_time_limit(flags.timeout)?;
    let mut output = Output::open(flags.output.as_deref(), &[])?;
    stop::stop_gently();
    session.print(&request, Format::Text, |text| output.write(text))?;
    output.finish_with("")
}
