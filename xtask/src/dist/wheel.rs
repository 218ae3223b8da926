//! The wheel of a platform: maturin writes its metadata, and `wheel` packs it.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use super::VERSION;
use super::licences::Notice;
use super::platform::Platform;
use super::tools::{LIMIT, Tools};
use crate::cargo::root;
use crate::{case, process};

const SOURCES: &str = "crates/python/python/excover";

pub fn pack(
    tools: &Tools,
    platform: Platform,
    module: &Path,
    notices: &[Notice],
    packages: &Path,
) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let package = scratch.path().join("excover");
    fs::create_dir(&package)?;
    for source in case::files(&root().join(SOURCES), &["py", "pyi", "typed"])? {
        fs::copy(&source, package.join(source.file_name().context("no name")?))?;
    }
    fs::copy(module, package.join(platform.module_name()))?;

    let mut maturin = tools.command("maturin");
    maturin.args(["pep517", "write-dist-info", "--metadata-directory"]).arg(scratch.path());
    process::run(&mut maturin, LIMIT)?.succeeded().context("maturin")?;
    let about = scratch.path().join(format!("excover-{VERSION}.dist-info"));
    for notice in notices {
        fs::write(about.join("licenses").join(notice.name), &notice.text)?;
    }
    let listed: String = notices.iter().map(|it| format!("\nLicense-File: {}", it.name)).collect();
    edit(&about.join("METADATA"), "\nLicense-File:", |rest| format!("{listed}{rest}"))?;
    // Maturin's tag is for this machine, and ends with its platform.
    edit(&about.join("WHEEL"), "\nTag:", |rest| {
        let abi = rest.rsplit_once('-').map_or(rest, |(abi, _)| abi);
        platform.wheel_tags().iter().map(|tag| format!("{abi}-{tag}")).collect::<String>() + "\n"
    })?;

    let mut wheel = tools.command("wheel");
    wheel.arg("pack").arg(scratch.path()).arg("--dest-dir").arg(packages);
    process::run(&mut wheel, LIMIT)?.succeeded().context("wheel pack").map(drop)
}

/// Changes a file from the first `marker` on.
fn edit(path: &Path, marker: &str, change: impl FnOnce(&str) -> String) -> Result<()> {
    let text = case::read(path)?;
    let start =
        text.find(marker).with_context(|| format!("no {marker:?} in {}", path.display()))?;
    Ok(fs::write(path, text[..start].to_owned() + &change(&text[start..]))?)
}
