//! The licences of all that is linked into a program: crates, Rust's library and Zig's runtime.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::compile::PYTHON;
use super::names;
use super::platform::{Platform, System};
use super::tools::{Tools, ask_rustc};
use crate::cargo::cargo;
use crate::case::read;
use crate::process::output_of;

const FILE_NAMES: [&str; 6] = ["LICENSE", "LICENCE", "UNLICENSE", "COPYING", "COPYRIGHT", "NOTICE"];

/// A file for a package to carry.
pub struct Notice {
    pub name: &'static str,
    pub text: String,
}

pub fn notices(tools: &Tools, platform: Platform, package: &str) -> Result<[Notice; 2]> {
    let mut index = String::new();
    // Each text once, with all that it is for.
    let mut texts = BTreeMap::<String, Vec<String>>::new();
    for linked in linked_crates(platform, package)? {
        let title = format!("{} {}", field(&linked, "name")?, field(&linked, "version")?);
        index += &format!("{title}: {}\n", field(&linked, "license").context(title.clone())?);
        for text in texts_of(&linked).context(title.clone())? {
            texts.entry(text.trim().replace("\r\n", "\n")).or_default().push(title.clone());
        }
    }
    let mut runtimes =
        vec![("Zig's runtime", "LICENSE"), ("libunwind", "lib/libunwind/LICENSE.TXT")];
    if platform.system == System::Windows {
        runtimes.push(("mingw-w64", "lib/libc/mingw/COPYING"));
    }
    let zig = tools.zig_folder()?;
    for (title, file) in runtimes {
        texts.entry(read(&zig.join(file))?.trim().into()).or_default().push(title.into());
    }

    let mut text = format!("excover holds these crates, whose licences follow.\n\n{index}");
    for (licence, titles) in texts {
        let rule = "=".repeat(80);
        text += &format!("\n{rule}\n{}\n{rule}\n\n{licence}\n", titles.join("\n"));
    }
    let rust = read(&ask_rustc(&["sysroot"])?.join("share/doc/rust/COPYRIGHT-library.html"))?;
    Ok([
        Notice { name: "LICENSE-THIRD-PARTY.txt", text },
        Notice { name: "LICENSE-RUST-LIBRARY.html", text: rust },
    ])
}

/// What `cargo metadata` has on each crate from outside the workspace that ends up in `package`.
fn linked_crates(platform: Platform, package: &str) -> Result<Vec<Value>> {
    let features = format!("--features={PYTHON}/extension");
    let mut tree = cargo();
    tree.args(["tree", "--locked", "--edges=normal,no-proc-macro", "--prefix=none"]);
    tree.args(["--package", package, "--target", platform.target, "--all-features"]);
    let tree = output_of(&mut tree)?;
    let mut metadata = cargo();
    metadata.args(["metadata", "--locked", "--format-version=1", &features]);
    let metadata = output_of(metadata.args(["--filter-platform", platform.target]))?;
    let mut crates: Vec<Value> =
        serde_json::from_value(serde_json::from_str::<Value>(&metadata)?["packages"].take())?;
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
    let mut files = names(&folder)?;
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
