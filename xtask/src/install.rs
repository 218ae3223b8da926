//! Imports and installs the project as an outsider would, from git and from its packages.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::cargo::{cargo, root};
use crate::case::{self, Case};
use crate::excover::Excover;
use crate::process::run_openly;

const LIMIT: Duration = Duration::from_secs(60);

pub fn run() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let scratch = scratch.path();
    // A clone holds the last commit and nothing else, so a file that was never added is missed.
    let clone = scratch.join("clone");
    run_openly(Command::new("git").args(["clone", "--quiet"]).arg(root()).arg(&clone))?;
    let url = format!("file://{}", clone.display());

    import(scratch, &clone, &url)?;
    println!("ok    an outside crate runs the README's example, with neither clap nor rayon");
    install(scratch, "from-git", |command| {
        command.args(["--locked", "--git", &url, "exact-cover-cli"])
    })?;
    println!("ok    cargo install from git solves both puzzles and serves the page");
    install_packages(scratch, &clone)?;
    println!("ok    cargo install from the packages solves both puzzles and serves the page");
    Ok(())
}

/// Cargo in `folder`, with one target folder for all steps so that dependencies build once.
fn outside_cargo(scratch: &Path, folder: &Path) -> Command {
    let mut command = cargo();
    command.current_dir(folder).env("CARGO_TARGET_DIR", scratch.join("target")).arg("--quiet");
    command
}

pub fn first_block<'a>(readme: &'a str, language: &str) -> Result<&'a str> {
    let rest = readme.split_once(&format!("```{language}\n")).map(|(_, rest)| rest);
    let block = rest.and_then(|rest| Some(rest.split_once("```")?.0));
    block.with_context(|| format!("no {language} in the README"))
}

fn import(scratch: &Path, clone: &Path, url: &str) -> Result<()> {
    let readme = case::read(&clone.join("README.md"))?;
    let folder = scratch.join("importer");
    fs::create_dir_all(folder.join("src"))?;
    fs::write(folder.join("src/main.rs"), first_block(&readme, "rust")?)?;
    let package = "[package]\nname = 'importer'\nedition = '2024'\n[workspace]\n";
    let dependencies = format!("[dependencies]\nexact-cover = {{ git = {url:?} }}\n");
    fs::write(folder.join("Cargo.toml"), package.to_owned() + &dependencies)?;
    run_openly(outside_cargo(scratch, &folder).arg("run"))?;

    let lock = case::read(&folder.join("Cargo.lock"))?;
    for unwanted in ["clap", "rayon"] {
        ensure!(!lock.contains(&format!("name = \"{unwanted}")), "the library pulls in {unwanted}");
    }
    Ok(())
}

fn install_packages(scratch: &Path, clone: &Path) -> Result<()> {
    // Installing builds every package, which is all that verifying them would do.
    run_openly(outside_cargo(scratch, clone).args([
        "package",
        "--workspace",
        "--exclude=excover-python",
        "--no-verify",
    ]))?;
    let unpacked = scratch.join("unpacked");
    fs::create_dir(&unpacked)?;
    let suffix = concat!("-", env!("CARGO_PKG_VERSION"));
    let mut patches = Vec::new();
    for archive in case::files(&scratch.join("target/package"), &["crate"])? {
        run_openly(Command::new("tar").arg("-xzf").arg(&archive).current_dir(&unpacked))?;
        // The packages find each other here. On crates.io, `exact-cover` is someone else's crate.
        let stem = case::stem(&archive);
        let name = stem.trim_end_matches(suffix);
        if !["exact-cover-cli", "xtask"].contains(&name) {
            patches
                .push(format!("--config=patch.crates-io.{name}.path={:?}", unpacked.join(&stem)));
        }
    }
    let cli = unpacked.join(format!("exact-cover-cli{suffix}"));
    install(scratch, "from-packages", |command| command.args(&patches).arg("--path").arg(&cli))
}

/// Installs under a root of its own, and solves both founding puzzles from another folder.
fn install(
    scratch: &Path,
    name: &str,
    source: impl Fn(&mut Command) -> &mut Command,
) -> Result<()> {
    let prefix = scratch.join(name);
    run_openly(source(
        outside_cargo(scratch, scratch).args(["install", "--debug", "--root"]).arg(&prefix),
    ))?;
    let excover = Excover { binary: prefix.join("bin/excover"), flags: Vec::new(), limit: LIMIT };
    solves_the_samples(&excover)?;
    serves_the_page(&excover)
}

pub fn solves_the_samples(excover: &Excover) -> Result<()> {
    for path in ["fixtures/domino/sample.in", "fixtures/triangle/sample.in"] {
        crate::verify::verify(excover, &Case::bundled(path)?).context(path)?;
    }
    Ok(())
}

pub fn serves_the_page(excover: &Excover) -> Result<()> {
    let mut server =
        excover.bare().args(["studio", "--no-open", "--port=0"]).stdout(Stdio::piped()).spawn()?;
    let mut fetch = || {
        let (mut address, mut page) = (String::new(), String::new());
        BufReader::new(server.stdout.take().context("no pipe")?).read_line(&mut address)?;
        let parts = address.trim().strip_prefix("http://").and_then(|rest| rest.split_once('/'));
        let (host, path) = parts.context("no address was printed")?;
        let mut stream = TcpStream::connect(host)?;
        write!(stream, "GET /{path} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n")?;
        stream.read_to_string(&mut page)?;
        ensure!(page.contains("<title>excover studio"), "no page in {page:?}");
        Ok(())
    };
    let fetched = fetch();
    server.kill().and_then(|()| server.wait())?;
    fetched
}
