//! The folders of `src` are layers, and each may import only from those before it. Only the executor
//! starts threads.

use std::fs;
use std::path::Path;

const LAYERS: &str =
    "model control matrix diagram symmetry relax proof engines planner questions solver";

/// The lines outside comments and tests.
fn code(source: &str) -> impl Iterator<Item = &str> {
    let code = source.lines().take_while(|line| !["#[test]", "#[cfg(test)]"].contains(line));
    code.filter(|line| !line.trim_start().starts_with("//"))
}

/// The first name of each path that starts at the crate's root.
fn imports(source: &str) -> Vec<&str> {
    let paths = code(source).flat_map(|line| line.split("crate::").skip(1));
    paths.filter_map(|path| path.split(|c: char| !c.is_alphanumeric() && c != '_').next()).collect()
}

fn check(path: &Path, allowed: &[&str]) {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().for_each(|file| check(&file.unwrap().path(), allowed));
    }
    if path.ends_with("tests.rs") {
        return;
    }
    let source = fs::read_to_string(path).unwrap();
    for import in imports(&source) {
        assert!(allowed.contains(&import), "{} imports `crate::{import}`", path.display());
    }
    let starts_threads = ["thread::scope", "thread::spawn", "thread::Builder"];
    let starts_threads =
        code(&source).any(|line| starts_threads.iter().any(|way| line.contains(way)));
    assert!(!starts_threads || path.ends_with("executor.rs"), "{} starts threads", path.display());
    assert!(!source.contains("super::super"), "{} leaves its layer unseen", path.display());
    let is_top = path.ends_with("mod.rs") && path.ancestors().nth(2).unwrap().ends_with("src");
    assert!(!is_top || !source.contains("\nuse super::"), "{} imports the root", path.display());
}

#[test]
fn imports_run_one_way() {
    let layers: Vec<_> = LAYERS.split(' ').collect();
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src")).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        if !["lib", "tests"].contains(&name) {
            let place = layers.iter().position(|&layer| layer == name);
            check(&path, &layers[..=place.unwrap_or_else(|| panic!("`{name}` is no layer"))]);
        }
    }
}

#[test]
fn imports_through_the_root_are_seen() {
    let source = "use crate::planner::Job;\n/// crate::Hidden\nuse crate::{Solver};\ncrate::Solver";
    assert_eq!(imports(source), ["planner", "", "Solver"]);
}
