//! The command line.

mod ask;
mod help;
mod invocation;
mod search;
mod tools;

use std::ffi::OsString;

use clap::{Args, Command, FromArgMatches, Subcommand};
use excover_core::Family;

pub use ask::AskFlags;
pub use invocation::{Invocation, Job};
pub use search::SearchFlags;
#[cfg(feature = "studio")]
pub use tools::StudioFlags;
pub use tools::{GenerateFlags, MergeFlags, Tool, WorkFlags};

pub enum Action {
    Ask(Family, Box<AskFlags>),
    Tool(Tool),
    /// The text of `--help` or `--version`, as clap hands it over.
    Help(clap::Error),
}

pub fn command() -> Command {
    command_for(None)
}

/// Building a family's flags takes as long as solving a small puzzle, so `only` one may be built.
fn command_for(only: Option<Family>) -> Command {
    let root = Command::new("excover")
        .version(env!("CARGO_PKG_VERSION"))
        .subcommand_required(true)
        .arg_required_else_help(true)
        .args_override_self(true);
    if let Some(family) = only {
        return root.subcommand(family_command(family));
    }
    let root = root.subcommands(Family::all().map(family_command));
    Tool::augment_subcommands(root).about(help::ABOUT).after_help(help::overview())
}

/// A flag with no meaning for the family is hidden, but known, so that it is refused with a reason.
fn family_command(family: Family) -> Command {
    AskFlags::augment_args(Command::new(family.name()))
        .about(family.about())
        .after_help(family.help())
        .mut_arg("file", |file| file.help(help::file(family)))
        .mut_args(|flag| match flag.get_id().as_str() {
            "apart" | "assemblies" | "mirrors" | "by" | "cell" | "clearance" => {
                flag.hide(!family.has_solids())
            }
            _ => flag,
        })
        .mut_arg("all_tiles", |flag| flag.hide(!family.has_spare_tiles()))
        .mut_arg("diagonal", |flag| flag.hide(!family.has_diagonals()))
        .mut_arg("secondary", |flag| flag.hide(!family.is_table()))
        .mut_arg("each", |flag| flag.hide(!family.is_table()))
        .mut_arg("orlib", |flag| flag.hide(!family.is_table()))
        .mut_arg("maximise", |flag| flag.hide(!family.has_costs()))
        .mut_arg("closest", |flag| flag.hide(!family.has_costs()))
        .mut_arg("start", |flag| flag.hide(!family.has_costs()))
        .mut_arg("header", |flag| flag.hide(!family.is_table()))
        .mut_arg("row_labels", |flag| flag.hide(!family.is_table()))
        .mut_arg("force", |flag| flag.hide(!family.has_numbered_options()))
        .mut_arg("forbid", |flag| flag.hide(!family.has_numbered_options()))
        .mut_arg("sharp", |flag| flag.hide(!family.is_matrix()))
        .mut_arg("up_to_symmetry", |flag| flag.hide(!family.has_symmetry()))
        .mut_arg("puzzle", |flag| flag.hide(!family.can_hold_several()))
        .mut_arg("leave", |flag| flag.hide(!family.has_titles()))
}

/// Reads the arguments. Exits with status 2 after a mistake in them.
pub fn parse(arguments: &[OsString]) -> Action {
    try_parse(arguments).unwrap_or_else(|error| match error.use_stderr() {
        true => error.exit(),
        false => Action::Help(error),
    })
}

fn try_parse(arguments: &[OsString]) -> Result<Action, clap::Error> {
    let family = arguments.get(1).and_then(|word| Family::named(word.to_str()?));
    let matches = command_for(family).try_get_matches_from(arguments)?;
    match family.zip(matches.subcommand()) {
        Some((family, (_, flags))) => {
            AskFlags::from_arg_matches(flags).map(|flags| Action::Ask(family, Box::new(flags)))
        }
        None => Tool::from_arg_matches(&matches).map(Action::Tool),
    }
}

#[test]
fn the_flags_are_consistent() {
    command().debug_assert();
}
