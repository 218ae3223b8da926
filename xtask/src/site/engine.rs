//! Builds the engine as WebAssembly.
//!
//! The target is WASI, whose standard library has a clock, random seeds and the text of a panic. So
//! the module needs no generated glue, and no tool but cargo.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::cargo::{cargo, root};
use crate::process::{output_of, run_openly};

pub const PACKAGE: &str = "excover-studio";
pub const TARGET: &str = "wasm32-wasip1";
/// As much as the main thread of the command has.
const STACK_BYTES: usize = 8 << 20;

/// The path of the module within the target folder.
pub fn build(is_quick: bool) -> Result<PathBuf> {
    install_target()?;
    let mut flags = vec![
        "-Ctarget-feature=+simd128".to_owned(),
        format!("-Clink-arg=-zstack-size={STACK_BYTES}"),
    ];
    // A panic names its file, and the builder's home is not for visitors.
    let home = std::env::home_dir();
    flags.extend(home.map(|home| format!("--remap-path-prefix={}=~", home.display())));
    let profile = if is_quick { "wasm-quick" } else { "wasm" };
    run_openly(
        cargo()
            .args(["rustc", "--locked", "--package", PACKAGE, "--lib", "--crate-type=cdylib"])
            .args(["--target", TARGET, "--profile", profile])
            .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f")),
    )?;
    Ok([TARGET, profile, "excover_studio.wasm"].iter().collect())
}

fn install_target() -> Result<()> {
    let words = ["--print=target-libdir", "--target", TARGET];
    let folder = output_of(Command::new("rustc").args(words).current_dir(root()))?;
    if Path::new(folder.trim()).is_dir() {
        return Ok(());
    }
    run_openly(Command::new("rustup").args(["target", "add", TARGET]).current_dir(root()))
        .with_context(|| format!("the site needs Rust's target: `rustup target add {TARGET}`"))
}
