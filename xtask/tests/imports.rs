//! No modules of a folder import each other in a circle, and nothing public is hidden from the docs.
//!
//! A module and those below it are one part, so they may use each other. Tests are left out.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use syn::visit::Visit;
use syn::{Item, UseTree};

type Names = Vec<String>;

/// What each module of a crate names, by paths from the crate's root.
#[derive(Default)]
struct Crate {
    modules: BTreeMap<Names, Vec<Names>>,
    /// Where a name that a module imports is from.
    imported: BTreeMap<Names, Names>,
}

#[derive(Default)]
struct Paths {
    all: Vec<Names>,
    imported: Vec<Names>,
}

fn flatten(tree: &UseTree, mut before: Names, paths: &mut Vec<Names>) {
    match tree {
        UseTree::Path(path) => {
            before.push(path.ident.to_string());
            flatten(&path.tree, before, paths);
        }
        UseTree::Group(group) => {
            group.items.iter().for_each(|tree| flatten(tree, before.clone(), paths))
        }
        UseTree::Name(syn::UseName { ident }) | UseTree::Rename(syn::UseRename { ident, .. }) => {
            paths.push([before, vec![ident.to_string()]].concat());
        }
        UseTree::Glob(_) => paths.push(before),
    }
}

impl Visit<'_> for Paths {
    fn visit_item(&mut self, item: &Item) {
        match item {
            Item::Use(import) => flatten(&import.tree, Vec::new(), &mut self.imported),
            Item::Mod(_) => {}
            Item::Fn(function) if function.attrs.iter().any(|a| a.path().is_ident("test")) => {}
            _ => syn::visit::visit_item(self, item),
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.all.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        syn::visit::visit_path(self, path);
    }
}

impl Crate {
    fn add(&mut self, module: Names, source: &str) {
        let mut paths = Paths::default();
        paths.visit_file(&syn::parse_file(source).unwrap());
        let from_root = |path: &Names| {
            path.iter().fold(module.clone(), |mut names, name| {
                match name.as_str() {
                    "crate" => names.clear(),
                    "super" => drop(names.pop()),
                    "self" => {}
                    _ => names.push(name.clone()),
                }
                names
            })
        };
        for path in &paths.imported {
            self.imported.insert([&module[..], &path[path.len() - 1..]].concat(), from_root(path));
        }
        let named = paths.all.iter().chain(&paths.imported).map(from_root).collect();
        self.modules.insert(module, named);
    }

    fn read(&mut self, path: &Path, module: Names) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let own = [&module[..], &[name.to_owned()]].concat();
        if path.is_dir() && name != "tests" {
            files(path).iter().for_each(|file| self.read(file, own.clone()))
        } else if path.extension().is_some_and(|end| end == "rs") && name != "tests" {
            let source = fs::read_to_string(path).unwrap();
            assert!(!source.contains("doc(hidden)"), "{} hides an item", path.display());
            let is_root = ["mod", "lib", "main"].contains(&name);
            if !(is_root && self.modules.contains_key(&module)) {
                self.add(if is_root { module } else { own }, &source);
            }
        }
    }

    /// The module that a path leads to, through the imports of those on its way.
    fn home(&self, mut path: Names) -> Names {
        for _ in 0..8 {
            let depth = (0..=path.len())
                .rfind(|&depth| self.modules.contains_key(&path[..depth]))
                .unwrap_or(0);
            match path.get(..=depth).and_then(|name| self.imported.get(name)) {
                Some(origin) if origin[..] != path[..=depth] => path = origin.clone(),
                _ => return path[..depth].to_vec(),
            }
        }
        path
    }

    /// The modules that lie on a circle.
    fn circular(&self) -> Vec<String> {
        let mut edges = BTreeSet::new();
        for (module, paths) in &self.modules {
            for home in paths.iter().map(|path| self.home(path.clone())) {
                if let Some(fork) = module.iter().zip(&home).position(|(own, other)| own != other) {
                    edges.insert([module, &home].map(|names| names[..=fork].join("::")));
                }
            }
        }
        loop {
            let [sources, targets] =
                [0, 1].map(|end| BTreeSet::from_iter(edges.iter().map(|edge| edge[end].clone())));
            let before = edges.len();
            edges.retain(|[from, to]| targets.contains(from) && sources.contains(to));
            if edges.len() == before {
                return edges.into_iter().map(|edge| edge.join(" -> ")).collect();
            }
        }
    }
}

fn files(folder: &Path) -> Vec<PathBuf> {
    let mut files =
        Vec::from_iter(fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()));
    files.sort();
    files
}

#[test]
fn no_crate_has_an_import_cycle() {
    let xtask = Path::new(env!("CARGO_MANIFEST_DIR"));
    let (mut circles, mut modules) = (Vec::new(), 0);
    for folder in files(&xtask.join("../crates")).into_iter().chain([xtask.to_owned()]) {
        let mut found = Crate::default();
        files(&folder.join("src")).iter().for_each(|file| found.read(file, Vec::new()));
        circles.extend(found.circular());
        modules += found.modules.len();
    }
    assert!(circles.is_empty() && modules > 200, "{circles:#?}");
}

#[test]
fn a_cycle_is_seen_through_a_parent_and_in_an_expression() {
    let with = |b: &str| {
        let mut found = Crate::default();
        for (module, source) in [("", "pub use a::A;"), ("a", "use crate::b::{B, C};"), ("b", b)] {
            found.add(module.split_terminator("::").map(str::to_owned).collect(), source);
        }
        found.circular()
    };
    assert_eq!(with("use super::A;"), ["a -> b", "b -> a"]);
    assert_eq!(with("fn f() { crate::a::g() }").len(), 2);
    assert!(with("#[test] fn f() { crate::a::g() }").is_empty());
}
