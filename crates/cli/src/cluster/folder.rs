//! The files in a folder of units.

use std::fs;
use std::path::{Path, PathBuf};

use excover_core::RecordKind;

use crate::failure::{Failure, Result};

/// The units and results in a folder, by name. Hidden files are other programs' business.
pub fn stored_files(folder: &Path) -> Result<Vec<(PathBuf, RecordKind)>> {
    let unreadable = |error| Failure::reading(folder, &error);
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).map_err(unreadable)? {
        let entry = entry.map_err(unreadable)?;
        let path = entry.path();
        let is_named = |kind: &RecordKind| path.extension().is_some_and(|end| end == kind.name());
        if let Some(kind) = [RecordKind::Unit, RecordKind::Result].into_iter().find(is_named)
            && !entry.file_name().as_encoded_bytes().starts_with(b".")
        {
            files.push((path, kind));
        }
    }
    files.sort_by(|a, b| a.0.cmp(&b.0));
    Ok(files)
}
