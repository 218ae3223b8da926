//! The licences of the crates that are linked into a program.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::cargo::{cargo, metadata};
use crate::case::read;
use crate::process::output_of;

const FILE_NAMES: [&str; 6] = ["LICENSE", "LICENCE", "UNLICENSE", "COPYING", "COPYRIGHT", "NOTICE"];

/// An index, and then each text once, under all that it is for. `others` are titles with their texts.
pub fn text(package: &str, target: &str, others: Vec<(&str, String)>) -> Result<String> {
    let mut index = String::new();
    let mut texts = BTreeMap::<String, Vec<String>>::new();
    let mut add = |title: &str, text: &str| {
        texts.entry(text.trim().replace("\r\n", "\n")).or_default().push(title.into());
    };
    for linked in linked_crates(package, target)? {
        let title = format!("{} {}", field(&linked, "name")?, field(&linked, "version")?);
        index += &format!("{title}: {}\n", field(&linked, "license").context(title.clone())?);
        texts_of(&linked).context(title.clone())?.iter().for_each(|text| add(&title, text));
    }
    others.iter().for_each(|(title, text)| add(title, text));

    let mut text = format!("excover holds these crates, whose licences follow.\n\n{index}");
    for (licence, titles) in texts {
        let rule = "=".repeat(80);
        text += &format!("\n{rule}\n{}\n{rule}\n\n{licence}\n", titles.join("\n"));
    }
    Ok(text)
}

/// What `cargo metadata` has on each crate from outside the workspace that ends up in `package`.
fn linked_crates(package: &str, target: &str) -> Result<Vec<Value>> {
    let mut tree = cargo();
    tree.args(["tree", "--locked", "--edges=normal,no-proc-macro", "--prefix=none"]);
    tree.args(["--package", package, "--target", target, "--all-features"]);
    let tree = output_of(&mut tree)?;
    let mut crates: Vec<Value> = serde_json::from_value(metadata(target)?["packages"].take())?;
    crates.retain(|found| {
        let is_named = |line: &str| {
            let mut words = line.split(' ');
            found["name"].as_str() == words.next()
                && found["version"].as_str() == words.next().and_then(|it| it.strip_prefix('v'))
        };
        !found["source"].is_null() && tree.lines().any(is_named)
    });
    Ok(crates)
}

fn texts_of(linked: &Value) -> Result<Vec<String>> {
    let folder = Path::new(field(linked, "manifest_path")?).with_file_name("");
    let name = |entry: std::io::Result<fs::DirEntry>| Ok(entry?.file_name().display().to_string());
    let mut files = folder.read_dir()?.map(name).collect::<Result<Vec<_>>>()?;
    files.sort();
    files.retain(|name| FILE_NAMES.iter().any(|start| name.to_uppercase().starts_with(start)));
    if !files.is_empty() {
        return files.iter().map(|name| read(&folder.join(name))).collect();
    }
    // Unlike most licences, Apache's is the same text for every author.
    let is_apache = field(linked, "license")?.split(" OR ").any(|choice| choice == "Apache-2.0");
    ensure!(is_apache, "its package has no text of its licence");
    let authors: Vec<String> = serde_json::from_value(linked["authors"].clone())?;
    Ok(vec![format!("By {}. Used under Apache-2.0: see LICENSE-APACHE.", authors.join(", "))])
}

fn field<'a>(linked: &'a Value, key: &str) -> Result<&'a str> {
    linked[key].as_str().with_context(|| format!("cargo gives no {key}"))
}
