//! The licences of all the code that is in the engine.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::Value;

use super::engine::{PACKAGE, TARGET};
use crate::cargo::{cargo, root};
use crate::case;
use crate::process::output_of;

const INTRODUCTION: &str = "\
excover is licensed under MIT or Apache-2.0, as you choose. Its engine holds Rust's standard library
(The Rust Project Contributors) and wasi-libc, under the same choice, and the crates that follow.
";

/// Each text once, under the crates that have it.
pub fn text(metadata: &Value) -> Result<String> {
    let tree = output_of(
        cargo().args(["tree", "--locked", "--package", PACKAGE, "--target", TARGET]).args([
            "--edges=normal,no-proc-macro",
            "--prefix=none",
            "--format={p} ",
        ]),
    )?;

    let (mut list, mut texts) = (String::new(), BTreeMap::<_, BTreeSet<_>>::new());
    for package in metadata["packages"].as_array().context("no packages")? {
        let field = |key: &str| package[key].as_str().unwrap_or_default();
        let title = format!("{} v{} ", field("name"), field("version"));
        if !tree.lines().any(|line| line.starts_with(&title)) {
            continue;
        }
        let folder = match package["source"].is_null() {
            true => root(),
            false => Path::new(field("manifest_path")).parent().context("no folder")?,
        };
        list += &format!("{title}({})\n", field("license"));
        for entry in folder.read_dir()? {
            let path = entry?.path();
            let name = case::stem(&path).to_uppercase();
            if ["LICEN", "COPY", "NOTICE", "UNLICEN"].iter().any(|start| name.starts_with(start)) {
                texts.entry(case::read(&path)?).or_default().insert(field("name"));
            }
        }
    }
    let sections = texts.into_iter().map(|(text, names)| {
        format!("\n==== {} ====\n\n{}\n", Vec::from_iter(names).join(", "), text.trim_end())
    });
    // The mark tells a browser the encoding, which a host may not.
    Ok(format!("\u{feff}{INTRODUCTION}\n{list}{}", sections.collect::<String>()))
}
