//! Lays out the studio as static files.
//!
//! All but the page, its service worker and the licences lie in a folder that is named by their
//! content. So no cache, of a host or of a browser, can mix two versions.

mod engine;
mod licences;
mod page;

use std::fs;
use std::io;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use flate2::Compression;
use flate2::read::GzEncoder;
use serde_json::Value;

use crate::cargo::cargo;
use crate::process::output_of;

/// What a visitor may have to download.
const MOST_PACKED_BYTES: u64 = 3_000_000;

#[derive(clap::Args)]
pub struct Args {
    /// Build a slower engine in less time, with checks for overflow
    #[arg(long)]
    quick: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let module = engine::build(args.quick)?;
    let metadata = metadata()?;
    let target = Path::new(metadata["target_directory"].as_str().context("no target folder")?);
    let mut assets = page::assets()?;
    assets.insert("site/engine.wasm".into(), fs::read(target.join(module))?);
    assets.insert("site/start.json".into(), excover_studio::start(None).into());

    let files = page::site(assets, licences::text(&metadata)?)?;
    let folder = target.join("site");
    write(&folder, &files).with_context(|| format!("cannot write {}", folder.display()))?;
    println!("{}: {} files", folder.display(), files.len());
    if args.quick { Ok(()) } else { check_size(&files) }
}

fn check_size(files: &page::Files) -> Result<()> {
    let pack =
        |content| io::copy(&mut GzEncoder::new(content, Compression::new(6)), &mut io::sink());
    let bytes = files.values().map(Vec::as_slice).map(pack).sum::<io::Result<u64>>()?;
    println!("{:.2} MB with gzip", bytes as f64 / 1e6);
    ensure!(bytes < MOST_PACKED_BYTES, "the site must stay under {MOST_PACKED_BYTES} bytes");
    Ok(())
}

fn metadata() -> Result<Value> {
    let words = ["metadata", "--locked", "--format-version=1", "--filter-platform", engine::TARGET];
    Ok(serde_json::from_str(&output_of(cargo().args(words))?)?)
}

fn write(folder: &Path, files: &page::Files) -> Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    for (name, content) in files {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(path, content)?;
    }
    Ok(())
}
