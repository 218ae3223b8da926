//! Builds what a release ships, for every platform, on Linux.

mod archive;
mod compile;
mod inspect;
mod licences;
mod platform;
mod signature;
#[cfg(unix)]
pub mod test;
mod tools;
mod wheel;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::cargo::root;
use crate::process::{self, output_of};
use compile::Compiler;
use inspect::{Kind, inspect};
use platform::{Platform, Selection};
use tools::Tools;

const VERSION: &str = env!("CARGO_PKG_VERSION");
const CHECKSUMS: &str = "SHA256SUMS";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    platforms: Selection,
    /// Do not optimise: for a test of the packages, never for a release
    #[arg(long)]
    quick: bool,
}

/// Where the packages go.
fn folder() -> PathBuf {
    root().join("target/dist")
}

/// Where the tools and the compiled crates stay between runs.
fn workshop() -> PathBuf {
    root().join("target/dist-build")
}

pub fn run(args: &Args) -> Result<()> {
    // A run that fails leaves no packages, neither its own nor older ones.
    if folder().exists() {
        fs::remove_dir_all(folder()).context("cannot clear target/dist")?;
    }
    let host = Platform::host()?;
    let tools = Tools::install()?;
    let packages = tempfile::tempdir_in(workshop())?;
    let packages = packages.path().join("dist");
    fs::create_dir(&packages)?;

    let mut source_package = tools.command("maturin");
    source_package.args(["sdist", "--out"]).arg(&packages);
    process::run(&mut source_package, tools::LIMIT)?.succeeded().context("maturin sdist")?;
    let compiler = Compiler { tools: &tools, is_quick: args.quick };
    // Only this machine's command can write the completions, and any build of it will do.
    let is_quick = args.quick || args.platforms.chosen().all(|platform| platform != host);
    let completer = Compiler { is_quick, ..compiler }.build_command(host)?;
    for platform in args.platforms.chosen() {
        let command = compiler.build_command(platform)?;
        let module = compiler.build_module(platform)?;
        for (kind, file) in [(Kind::Command, &command), (Kind::Module, &module)] {
            inspect(platform, kind, &fs::read(file)?)
                .with_context(|| file.display().to_string())?;
        }
        let notices = |package| licences::notices(&tools, platform, package);
        archive::pack(platform, &command, &completer, &notices(compile::CLI)?, &packages)?;
        wheel::pack(&tools, platform, &module, &notices(compile::PYTHON)?, &packages)?;
    }
    write_checksums(&packages)?;
    fs::rename(&packages, folder())?;
    for name in names(&folder())? {
        let megabytes = folder().join(&name).metadata()?.len() as f64 / 1e6;
        println!("{megabytes:5.1} MB  target/dist/{name}");
    }
    Ok(())
}

fn write_checksums(folder: &Path) -> Result<()> {
    let sums = output_of(Command::new("sha256sum").args(names(folder)?).current_dir(folder))?;
    Ok(fs::write(folder.join(CHECKSUMS), sums)?)
}

/// What is in a folder, in order. It is an error if there is nothing.
fn names(folder: &Path) -> Result<Vec<String>> {
    let entries = folder.read_dir().with_context(|| format!("cannot read {}", folder.display()))?;
    let name = |entry: std::io::Result<fs::DirEntry>| Ok(entry?.file_name().display().to_string());
    let mut names = entries.map(name).collect::<Result<Vec<_>>>()?;
    ensure!(!names.is_empty(), "{} is empty", folder.display());
    names.sort();
    Ok(names)
}
