//! `excover`: solves, counts, checks and draws exact-cover problems and puzzles.
//!
//! This is flags, the terminal, signals and files. All else is in `excover_core`.

mod args;
mod ask;
mod checkpoint;
mod cluster;
mod failure;
mod generate;
mod io;
mod progress;
mod ticker;

use std::io::Write;
use std::process::ExitCode;

use args::{Action, Tool};
use failure::{Failure, Result};
use io::Output;

fn main() -> ExitCode {
    io::stop::catch_signals();
    let Err(failure) = act(args::parse()) else { return ExitCode::SUCCESS };
    io::console::report(&failure);
    io::stop::exit(failure.status())
}

fn act(action: Action) -> Result<()> {
    match action {
        Action::Help(text) => text
            .print()
            .and_then(|()| std::io::stdout().flush())
            .map_err(|error| Failure::writing("standard output".as_ref(), &error)),
        Action::Ask(family, flags) => ask::answer(flags.into_request(family)?),
        Action::Tool(Tool::Work(flags)) => cluster::work(&flags),
        Action::Tool(Tool::Merge(flags)) => cluster::merge(&flags),
        Action::Tool(Tool::Generate(flags)) => generate::generate(&flags),
        Action::Tool(Tool::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut args::command(), "excover", &mut script);
            Output::open(None, &[])?.finish_with(&String::from_utf8_lossy(&script))
        }
    }
}
