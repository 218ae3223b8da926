//! Compiles the command and the Python module of a platform, with Zig as the linker.
//!
//! Both come from one set of flags, so that they share their compiled crates. `maturin build` has
//! flags of its own, and would compile them all again.

use std::env;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

use super::platform::{GLIBC, OLDEST_MACOS, Platform, System};
use super::tools::Tools;
use super::workshop;
use crate::cargo::{add_target, ask_rustc, root};
use crate::process::run_openly;

pub const CLI: &str = "exact-cover-cli";
pub const PYTHON: &str = "excover-python";

#[derive(Clone, Copy)]
pub struct Compiler<'a> {
    pub tools: &'a Tools,
    pub is_quick: bool,
}

impl Compiler<'_> {
    pub fn build_command(self, platform: Platform) -> Result<PathBuf> {
        // With the module's package named too, the crates that both use get the same features.
        run_openly(self.cargo("zigbuild", platform)?.args(["--package", CLI, "--bin", "excover"]))?;
        Ok(self.folder(platform).join(platform.command_name()))
    }

    pub fn build_module(self, platform: Platform) -> Result<PathBuf> {
        let flags = module_link_flags(platform).into_iter().map(|it| format!("-Clink-arg={it}"));
        run_openly(self.cargo("rustc", platform)?.args(["--lib", "--"]).args(flags))?;
        Ok(self.folder(platform).join(match platform.system {
            System::Linux => "libexcover_native.so",
            System::MacOs => "libexcover_native.dylib",
            System::Windows => "excover_native.dll",
        }))
    }

    fn profile(self) -> &'static str {
        if self.is_quick { "quick" } else { "release" }
    }

    fn folder(self, platform: Platform) -> PathBuf {
        workshop().join(platform.target).join(self.profile())
    }

    /// For one platform, since cargo would give each of several the features of all.
    fn cargo(self, subcommand: &str, platform: Platform) -> Result<Command> {
        add_target(platform.target)?;
        let mut cargo = self.tools.command("cargo-zigbuild");
        cargo.args([subcommand, "--locked", "--profile", self.profile(), "--package", PYTHON]);
        cargo.args(["--features", "extension", "--target-dir"]).arg(workshop());
        cargo.arg("--target").arg(match platform.system {
            System::Linux => format!("{}.{}.{}", platform.target, GLIBC[0], GLIBC[1]),
            _ => platform.target.into(),
        });
        let remaps = private_folders()?
            .map(|(folder, name)| format!("--remap-path-prefix={}={name}", folder.display()));
        // These take the place of the builder's own flags, which may be for one CPU alone.
        cargo.env("CARGO_ENCODED_RUSTFLAGS", remaps.join("\x1f"));
        // The stable ABI needs no interpreter to build, and the module is to link to none.
        cargo.env("PYO3_NO_PYTHON", "1").env("PYO3_BUILD_EXTENSION_MODULE", "1");
        cargo.env("MACOSX_DEPLOYMENT_TARGET", format!("{}.{}", OLDEST_MACOS[0], OLDEST_MACOS[1]));
        Ok(cargo)
    }
}

fn module_link_flags(platform: Platform) -> Vec<String> {
    match platform.system {
        System::Linux => Vec::new(),
        // Python's functions are found in the process that loads it.
        System::MacOs => vec![
            "-undefined".into(),
            "dynamic_lookup".into(),
            format!("-Wl,-install_name,@rpath/{}", platform.module_name()),
        ],
        // Without this list Zig exports every symbol, which is more than a DLL can have.
        System::Windows => vec![root().join("xtask/src/dist/module.def").display().to_string()],
    }
}

/// The folders of this machine that a panic's message would name, and what it names instead.
pub fn private_folders() -> Result<[(PathBuf, &'static str); 3]> {
    let cargo_home = env::var_os("CARGO_HOME").map(PathBuf::from);
    let cargo_home = cargo_home.or_else(|| Some(env::home_dir()?.join(".cargo")));
    Ok([
        (root().to_owned(), "excover"),
        (cargo_home.context("cannot tell where cargo's home is")?.join("registry/src"), "crates"),
        (ask_rustc(&["sysroot"])?, "rust"),
    ])
}
