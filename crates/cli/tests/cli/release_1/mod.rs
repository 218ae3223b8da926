//! What release 1 printed and stored, which every later release honours.

mod stored;
mod transcript;

use crate::scratch::{Ran, Scratch};

const FOLDER: &str = "fixtures/release-1";

/// Runs a shell command among the inputs that release 1 was given.
fn among_inputs(scratch: &Scratch, command: &str) -> Ran {
    scratch.sh(&format!("cd {FOLDER}/inputs || exit; {command}"))
}
