//! Each module may import only from those that `lib.rs` declares before it.

use std::fs;
use std::path::{Path, PathBuf};

fn files(module: &Path) -> Vec<PathBuf> {
    match fs::read_dir(module) {
        Ok(folder) => folder.flat_map(|entry| files(&entry.unwrap().path())).collect(),
        Err(_) => vec![module.with_extension("rs")],
    }
}

#[test]
fn imports_run_one_way() {
    let declared = include_str!("../src/lib.rs").lines();
    let layers = Vec::from_iter(declared.filter_map(|l| l.strip_prefix("mod ")?.strip_suffix(';')));
    assert!(layers.len() > 1);
    for (place, layer) in layers.iter().enumerate() {
        for file in files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(layer)) {
            let source = fs::read_to_string(&file).unwrap();
            let code = source.lines().filter(|line| !line.trim_start().starts_with("//"));
            for path in code.flat_map(|line| line.split("crate::").skip(1)) {
                let is_allowed = layers[..=place].iter().any(|layer| path.starts_with(layer));
                assert!(is_allowed, "{} imports crate::{path}", file.display());
            }
        }
    }
}
