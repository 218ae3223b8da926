//! Runs the `console` blocks of the README and the docs.
//!
//! A line that starts with `$ ` is a command, and the lines below it are all that it prints. There
//! `[..]` matches anything within a line, and a line `...` any lines. Each page has a folder
//! with a copy of `fixtures/`. `cargo run -- ARGS` stands for `excover ARGS`.

use std::fs;

use crate::scratch::{Scratch, repository};

/// The binary is built already, and cargo has no workspace in the page's folder.
const CARGO: &str = r#"cargo() {
    [ "$1" = run ] || { echo 'only `cargo run` can be in a console block'; exit 2; }
    while [ "$1" != -- ]; do shift; done
    shift
    excover "$@"
}"#;

/// Each command of a page, with what it is shown to print.
fn commands(page: &str) -> Vec<(&str, String)> {
    let (mut commands, mut indent) = (Vec::<(&str, String)>::new(), None);
    for line in page.lines() {
        if line.trim_start().starts_with("```") {
            indent = line.strip_suffix("```console");
        } else if let Some(indent) = indent {
            let line = line.strip_prefix(indent).unwrap_or(line);
            match line.strip_prefix("$ ") {
                Some(command) => commands.push((command, String::new())),
                None => commands.last_mut().expect("a command first").1 += &format!("{line}\n"),
            }
        }
    }
    commands
}

/// How many commands were run.
fn run_page(page: &str) -> usize {
    let scratch = Scratch::new();
    let commands = commands(page);
    for (command, shown) in &commands {
        println!("$ {command}");
        let ran = scratch.sh(&format!("exec 2>&1; {CARGO}; {command}"));
        let printed = format!("{}\n", ran.out.trim_end());
        assert!(ran.status == Some(0) || !shown.trim_matches(['.', '\n']).is_empty(), "{printed}");
        snapbox::Assert::new()
            .normalize_paths(false)
            .eq(printed, format!("{}\n", shown.trim_end()));
    }
    commands.len()
}

#[test]
fn the_docs_show_what_their_commands_print() {
    let docs = fs::read_dir(repository().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let top = fs::read_dir(repository()).unwrap().map(|entry| entry.unwrap().path());
    let pages = top.chain(docs).filter(|path| path.extension().is_some_and(|end| end == "md"));
    let commands: usize = pages.map(|path| run_page(&fs::read_to_string(path).unwrap())).sum();
    assert!(commands >= 10);
}

#[test]
#[should_panic = "93"]
fn a_wrong_figure_in_the_docs_is_caught() {
    run_page("```console\n$ excover solve fixtures/solve/queens-8.dlx --count\n93\n```");
}

#[test]
fn cargo_run_and_indented_blocks_are_run_too() {
    let command = "$ cargo run --release -- solve fixtures/solve/queens-8.dlx --count";
    assert_eq!(run_page(&format!("1. Try:\n   ```console\n   {command}\n   92\n   ```")), 1);
}
