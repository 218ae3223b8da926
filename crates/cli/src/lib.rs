//! `excover`: solves, counts, checks and draws exact-cover problems and puzzles.
//!
//! This is flags, the terminal, signals, files and threads. All else is in `excover_core`. It is a
//! library only so that the Python package can be the command too.

mod args;
mod ask;
mod checkpoint;
mod cluster;
mod failure;
mod generate;
mod io;
mod progress;
#[cfg(feature = "studio")]
mod studio;
mod threads;
mod ticker;

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;

use args::{Action, Tool};
use failure::{Failure, Result};
use io::Output;
pub use io::ProofFile;
pub use io::memory::{left as memory_left, usual_cap as usual_memory_cap};
pub use threads::Rayon;

/// Runs the command, and ends the process. `arguments` start with its name. Scripts that it writes
/// call `program`, or else this executable.
pub fn run(arguments: Vec<OsString>, program: Option<PathBuf>) -> ! {
    io::stop::catch_signals();
    let Err(failure) = act(args::parse(&arguments), arguments.len() == 2, program) else {
        io::stop::exit(0)
    };
    io::console::report(&failure);
    io::stop::exit(failure.status())
}

fn act(action: Action, is_bare: bool, program: Option<PathBuf>) -> Result<()> {
    match action {
        Action::Help(text) => text
            .print()
            .and_then(|()| std::io::stdout().flush())
            .map_err(|error| Failure::writing("standard output".as_ref(), &error)),
        Action::Ask(family, flags) => ask::answer(flags.into_invocation(family, is_bare, program)?),
        Action::Tool(Tool::Work(flags)) => cluster::work(&flags),
        Action::Tool(Tool::Merge(flags)) => cluster::merge(&flags),
        Action::Tool(Tool::Generate(flags)) => generate::generate(&flags),
        #[cfg(feature = "studio")]
        Action::Tool(Tool::Studio(flags)) => studio::serve(&flags),
        Action::Tool(Tool::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut args::command(), "excover", &mut script);
            Output::open(None, &[])?.finish_with(&String::from_utf8_lossy(&script))
        }
    }
}
