//! Inputs with known answers, laid out as `fixtures/README.md` describes.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

pub const FAMILIES: [&str; 8] =
    ["domino", "triangle", "solve", "dominosa", "tiling", "edges", "matrix", "sudoku"];
pub const INPUT_EXTENSIONS: [&str; 10] =
    ["in", "dlx", "toml", "xmpuzzle", "csv", "lp", "mps", "mtx", "txt", "sdk"];

#[derive(Clone)]
pub struct Case {
    pub family: &'static str,
    pub path: PathBuf,
    /// What `--count` prints.
    pub counts: String,
}

impl Case {
    pub fn open(family: &'static str, path: PathBuf) -> Result<Self> {
        Ok(Self { family, counts: read(&path.with_extension("counts"))?, path })
    }

    /// A case in this checkout, such as `fixtures/domino/sample.in`.
    pub fn bundled(path: &str) -> Result<Self> {
        let family = FAMILIES.into_iter().find(|family| path.contains(&format!("/{family}/")));
        Self::open(family.context("not in a family's folder")?, crate::cargo::root().join(path))
    }

    /// Writes a case of our own making.
    pub fn create(family: &'static str, path: PathBuf, text: &str, counts: &str) -> Result<Self> {
        std::fs::write(&path, text)?;
        Ok(Self { family, path, counts: counts.into() })
    }

    pub fn name(&self) -> String {
        stem(&self.path)
    }

    /// The text of the file beside the input with this extension, if there is one.
    pub fn beside(&self, extension: &str) -> Result<Option<String>> {
        let path = self.path.with_extension(extension);
        path.exists().then(|| read(&path)).transpose()
    }
}

/// The family and path of each input: DLX text in `folder` itself, then each family's folder.
pub fn inputs(folder: &Path) -> Result<Vec<(&'static str, PathBuf)>> {
    let mut inputs: Vec<_> = files(folder, &["dlx"])?.into_iter().map(|p| ("solve", p)).collect();
    for family in FAMILIES.into_iter().filter(|family| folder.join(family).is_dir()) {
        let paths = files(&folder.join(family), &INPUT_EXTENSIONS)?;
        inputs.extend(paths.into_iter().map(|path| (family, path)));
    }
    Ok(inputs)
}

/// The files in `folder` with one of these extensions, in order.
pub fn files(folder: &Path, extensions: &[&str]) -> Result<Vec<PathBuf>> {
    let entries = folder.read_dir().with_context(|| format!("cannot read {}", folder.display()))?;
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.retain(|path| extensions.iter().any(|&wanted| path.extension() == Some(wanted.as_ref())));
    paths.sort();
    Ok(paths)
}

pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().display().to_string()
}

pub fn read(path: &Path) -> Result<String> {
    std::fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
}
