//! Lays out the studio as static files.
//!
//! All but the page, its service worker and the licences lie in a folder that is named by their
//! content. So no cache, of a host or of a browser, can mix two versions.

mod engine;
mod page;

use std::fs;
use std::io;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use flate2::Compression;
use flate2::read::GzEncoder;

use crate::cargo::{metadata, root};
use crate::case::read;
use crate::licences;

/// What a visitor may have to download.
const MOST_PACKED_BYTES: u64 = 3_000_000;
const INTRODUCTION: &str = "\
excover is licensed under MIT or Apache-2.0, as you choose. Its engine holds Rust's standard library
(The Rust Project Contributors) and wasi-libc, under the same choice.
";

#[derive(clap::Args)]
pub struct Args {
    /// Build a slower engine in less time, with checks for overflow
    #[arg(long)]
    quick: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let module = engine::build(args.quick)?;
    let metadata = metadata(engine::TARGET)?;
    let target = Path::new(metadata["target_directory"].as_str().context("no target folder")?);
    let mut assets = page::assets()?;
    assets.insert("site/engine.wasm".into(), fs::read(target.join(module))?);
    assets.insert("site/start.json".into(), excover_studio::start(None).into());

    let files = page::site(assets, notice()?)?;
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

/// The licences of all the code that is in the engine.
fn notice() -> Result<String> {
    let own = ["LICENSE-MIT", "LICENSE-APACHE"].map(|name| read(&root().join(name)));
    let own = own.into_iter().map(|text| Ok(("excover", text?))).collect::<Result<_>>()?;
    let others = licences::text(engine::PACKAGE, engine::TARGET, own)?;
    // The mark tells a browser the encoding, which a host may not.
    Ok(format!("\u{feff}{INTRODUCTION}\n{others}"))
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
