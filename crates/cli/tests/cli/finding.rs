//! Finding one solution: `--seed`, threads, and the reasons of `--why`.

use std::collections::BTreeSet;

use exact_cover::{Problem, Solver};

use crate::scratch::{EXAMPLES, Scratch, json_lines, queens};

/// Pigeons that outnumber their holes by one, which no walk of the tree can show in time.
fn crowded(holes: usize) -> String {
    let mut text: String = (0..=holes).map(|pigeon| format!("p{pigeon} ")).collect();
    text += "|";
    text.extend((0..holes).map(|hole| format!(" h{hole}")));
    text.extend((0..(holes + 1) * holes).map(|at| format!("\np{} h{}", at / holes, at % holes)));
    text
}

/// Whether these items of a matrix can be satisfied while all others may stay uncovered.
fn can_satisfy(problem: &Problem, names: &[&str]) -> bool {
    let mut builder = Problem::builder();
    for item in problem.items() {
        match problem.bounds(item) {
            Some(bounds) if names.contains(&problem.item_name(item).unwrap()) => {
                builder.primary_between(bounds)
            }
            Some(bounds) => builder.primary_between(0..=*bounds.end()),
            None => builder.secondary(),
        };
    }
    for option in problem.options() {
        builder.option(problem.entries(option).iter().copied()).unwrap();
    }
    Solver::new(&builder.build().unwrap()).first().unwrap().is_some()
}

#[test]
fn a_seed_gives_its_own_solution_every_time() {
    let scratch = Scratch::new();
    for (puzzle, _) in EXAMPLES {
        let ask = |flags: &str| scratch.answer(&format!("{puzzle} {flags}"));
        let all = ask("--all");
        let all = BTreeSet::from_iter(all.split_inclusive("\n\n"));
        let firsts = Vec::from_iter((0..8).map(|seed| ask(&format!("--first --seed {seed}"))));
        assert!(firsts.iter().all(|first| all.contains(&**first)), "{puzzle}");
        assert!(BTreeSet::from_iter(&firsts).len() > 1, "{puzzle}");
        assert_eq!((&ask("--first"), &ask("--why --seed 5")), (&firsts[0], &firsts[5]));
        assert_eq!(BTreeSet::from_iter(ask("--all --seed 5").split_inclusive("\n\n")), all);
        assert!((1..4).any(|seed| ask(&format!("--unique --seed {seed}")) != ask("--unique")));
    }
}

#[test]
fn solutions_are_the_same_bytes_at_any_thread_count() {
    let scratch = Scratch::new();
    scratch.write("queens", queens(70));
    for question in ["--first", "--first --seed 3", "--unique", "--all --limit 5"] {
        let ask = |threads| scratch.answer(&format!("solve queens {question} -j{threads}"));
        let alone = ask(1);
        assert_eq!([ask(2), ask(5)], [alone.clone(), alone], "{question}");
    }
}

#[test]
fn every_question_about_solutions_gets_the_arguments_that_a_walk_lacks() {
    let scratch = Scratch::new();
    scratch.write("p", crowded(40));
    scratch.write("none", "no solution\n");
    for (question, answer) in [
        ("--first", "no solution\n"),
        ("--unique", "none\n"),
        ("--all --limit 3", "no solution\n"),
        ("--check none", "right: 0 solutions and 1 total checked\n"),
    ] {
        assert_eq!(scratch.answer(&format!("solve p {question} --timeout 100")), answer);
    }
}

#[test]
fn a_reason_is_in_the_puzzles_own_words_and_its_items_are_at_fault() {
    let scratch = Scratch::new();
    let jobs = "cook clean shop | Ann Bob\ncook Ann\nclean Ann\nshop Ann\nshop Bob";
    let tiling = |board, shape| format!("board = '{board}'\n[[piece]]\ncount = 9\nshape = {shape}");
    for (family, input, words) in [
        ("solve", jobs, "(cook, clean) need 2 options, but each such option also takes Ann"),
        ("tiling", &tiling("3x3", r###""##\n#.""###), "cells (at row "),
        ("tiling", "board = '8x8'\nset = 'pentominoes'", "cover 60 cells, and the board has 64"),
        ("domino", "3 4 6\n0 0 0 1 0 2 1 1 1 2 2 2\n1 2 1 2\n2 0 0 2\n0 1 1 0\n0 0 0", "tiles (`"),
        ("dominosa", "1 2 2 1\n0 1 1 0\n0 0 2 2\n", "tiles (`"),
        (
            "edges",
            "board = 'square 2x2'\nmatch = 'same'\npieces = ['abab', 'cdcd', 'abab', 'cdcd']",
            "there is no way to place these 2 pieces (no. 1 and its equals, no. 2",
        ),
        (
            "edges",
            "board = 'square 1x3'\nmatch = 'same'\npieces = ['aaaa', 'bbbb', 'cccc', 'aaaa']",
            "there is no way to fill these 3 slots (in row 1, place 1; in",
        ),
        ("triangle", &scratch.read("fixtures/triangle/unsolvable.in"), "fits in row 1, place 1"),
    ] {
        scratch.write("p", input);
        let ask = |flags: &str| scratch.answer(&format!("{family} p {flags}"));
        let (ran, json) = (scratch.run(&format!("{family} p --why")), ask("--why --format json"));
        let [line] = &json_lines(&json)[..] else { panic!("{json}") };
        let (why, reason) = (&line["why"], line["why"]["reason"].as_str().unwrap());
        assert!(line["solution"].is_null() && reason.contains(words), "{family}: {json}");
        assert_eq!(ran.out.trim_end(), format!("no solution\n{reason}"));
        assert!(!ran.err.contains("note: "), "{ran:?}");

        let problem = Problem::from_dlx(&ask("--export")).unwrap();
        let items =
            Vec::from_iter(why["items"].as_array().unwrap().iter().flat_map(|v| v.as_str()));
        assert!(!can_satisfy(&problem, &items), "{json}");
        if items.len() < 20 {
            let without = |at: usize| [&items[..at], &items[at + 1..]].concat();
            assert!((0..items.len()).all(|at| can_satisfy(&problem, &without(at))), "{json}");
            assert_eq!(why["minimal"], true);
        }
    }
}

#[test]
fn a_reason_heeds_forced_and_forbidden_options() {
    let scratch = Scratch::new();
    scratch.write("p", "a b c | x\na x\na\nb x\nc\n");
    for (flags, items) in [("--forbid 2", "ab"), ("--force 1", "b"), ("--force 1,3", "")] {
        let json = json_lines(&scratch.answer(&format!("solve p --why --format json {flags}")));
        let why = &json[0]["why"];
        assert_eq!(why["items"], serde_json::json!(Vec::from_iter(items.chars())), "{flags}");
        assert_eq!(why["minimal"], true);
    }
}

#[test]
fn a_reason_goes_beside_a_picture_and_within_a_batch() {
    let scratch = Scratch::new();
    let ran = scratch.run("triangle fixtures/triangle/unsolvable.in --why --format svg");
    assert!(ran.out.contains(">no solution<") && ran.err.starts_with("note: no solution: "));
    let answers = scratch.answer("domino fixtures/domino/sample.in --why");
    let lacks_one = answers.split_terminator("\n\n").map(|text| text.starts_with("no solution\n"));
    let counts = scratch.read("fixtures/domino/sample.counts");
    assert!(lacks_one.eq(counts.lines().map(|count| count == "0")), "{answers}");
}
