//! Builds the engine as WebAssembly.
//!
//! The target is WASI, whose standard library has a clock, random seeds and the text of a panic. So
//! the module needs no generated glue, and no tool but cargo.

use std::path::PathBuf;

use anyhow::Result;

use crate::cargo::{add_target, cargo};
use crate::process::run_openly;

pub const PACKAGE: &str = "excover-studio";
pub const TARGET: &str = "wasm32-wasip1";
/// As much as the main thread of the command has.
const STACK_BYTES: usize = 8 << 20;

/// The path of the module within the target folder.
pub fn build(is_quick: bool) -> Result<PathBuf> {
    add_target(TARGET)?;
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
