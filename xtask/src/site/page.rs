//! The page's files, and what the site adds to them.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use serde_json::json;
use sha2::{Digest, Sha256};

use crate::cargo::root;
use crate::case;

const FOLDERS: [&str; 5] = ["", "answer/", "site/", "style/", "tiling/"];
/// It can serve only the folder that it lies in.
const SERVICE_WORKER: &str = "service-worker.js";
const NO_MODULES: [&str; 2] = ["site/unserved.js", "site/worker.js"];

/// The content of each file, by its path with forward slashes.
pub type Files = BTreeMap<String, Vec<u8>>;

fn source(name: &str) -> Result<String> {
    case::read(&root().join("crates/cli/page").join(name))
}

/// The scripts and styles.
pub fn assets() -> Result<Files> {
    let mut files = Files::new();
    for folder in FOLDERS {
        for path in case::files(&root().join("crates/cli/page").join(folder), &["css", "js"])? {
            let name = format!("{folder}{}", path.file_name().unwrap_or_default().display());
            if !name.ends_with(SERVICE_WORKER) {
                files.insert(name, case::read(&path)?.into());
            }
        }
    }
    Ok(files)
}

/// All the files of the site.
pub fn site(assets: Files, licences: String) -> Result<Files> {
    let (page, worker) = (page(&assets)?, source(&format!("site/{SERVICE_WORKER}"))?);
    let contents = assets.values().map(Vec::as_slice);
    let version = version(contents.chain([&page, &licences].map(String::as_bytes)));
    let mut files = Files::from_iter(
        assets.into_iter().map(|(name, content)| (format!("{version}/{name}"), content)),
    );
    files.insert("licences.txt".into(), licences.into());
    let kept = json!({ "version": version, "files": Vec::from_iter(files.keys()) });
    files.insert(SERVICE_WORKER.into(), format!("self.SITE = {kept};\n\n{worker}").into());
    files.insert("index.html".into(), page.replace("VERSION", &version).into());
    Ok(files)
}

/// The server's page with the site's parts, and `VERSION` for the folder of its assets.
fn page(assets: &Files) -> Result<String> {
    // Otherwise each level of imports would wait for a round trip.
    let preloads = (assets.keys())
        .filter(|name| name.ends_with(".js") && !NO_MODULES.contains(&name.as_str()))
        .map(|name| format!("    <link rel=\"modulepreload\" href=\"VERSION/{name}\">\n"));
    let changes = [
        ("    <title>", source("site/head.html")? + "    <title>"),
        ("href=\"style/", "href=\"VERSION/style/".into()),
        ("src=\"main.js\"", "src=\"VERSION/site/main.js\"".into()),
        ("  </head>", preloads.collect::<String>() + "  </head>"),
        ("    <main id=\"main\"></main>", source("site/body.html")?.trim_end().into()),
    ];
    changes.iter().try_fold(source("index.html")?, |page, (old, new)| {
        let changed = page.contains(old).then(|| page.replace(old, new));
        changed.with_context(|| format!("index.html has no `{old}`"))
    })
}

fn version<'a>(contents: impl Iterator<Item = &'a [u8]>) -> String {
    let hash = contents.fold(Sha256::new(), |hash, own| hash.chain_update(Sha256::digest(own)));
    hash.finalize()[..6].iter().map(|byte| format!("{byte:02x}")).collect()
}
