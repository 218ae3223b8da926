//! Finds the workspace, and builds its programs.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use crate::process::{output_of, run_openly};

/// The top of the checkout.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask lies inside the workspace")
}

/// The cargo that started us, at the top of the checkout.
pub fn cargo() -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    command.current_dir(root());
    command
}

/// Builds one of the workspace's programs, and returns its path.
pub fn build(program: &str, release: bool) -> Result<PathBuf> {
    // Naming the whole workspace and a test keeps the features, and so the artefacts, of `cargo test`.
    let output = cargo()
        .args([
            "build",
            "--workspace",
            "--message-format=json-render-diagnostics",
            "--bin",
            program,
        ])
        .args(if release { &["--release"][..] } else { &["--quiet", "--test=verify"] })
        .stderr(Stdio::inherit())
        .output()
        .context("cannot start cargo")?;
    ensure!(output.status.success(), "cannot build {program}");
    serde_json::Deserializer::from_slice(&output.stdout)
        .into_iter::<serde_json::Value>()
        .filter_map(|message| message.ok().filter(|own| own["target"]["name"] == program))
        .find_map(|message| Some(message["executable"].as_str()?.into()))
        .with_context(|| format!("cargo did not say where {program} is"))
}

/// What `rustc --print` says.
pub fn ask_rustc(question: &[&str]) -> Result<PathBuf> {
    let mut rustc = Command::new("rustc");
    Ok(output_of(rustc.arg("--print").args(question).current_dir(root()))?.trim_end().into())
}

/// Installs Rust's standard library for a target, if that is missing.
pub fn add_target(target: &str) -> Result<()> {
    if ask_rustc(&["target-libdir", "--target", target])?.is_dir() {
        return Ok(());
    }
    run_openly(Command::new("rustup").args(["target", "add", target]).current_dir(root()))
        .with_context(|| format!("this needs a target; run: rustup target add {target}"))
}

/// What `cargo metadata` says of the workspace with all its features, as it is built for a target.
pub fn metadata(target: &str) -> Result<serde_json::Value> {
    let words = ["metadata", "--locked", "--format-version=1", "--all-features"];
    Ok(serde_json::from_str(&output_of(cargo().args(words).args(["--filter-platform", target]))?)?)
}
