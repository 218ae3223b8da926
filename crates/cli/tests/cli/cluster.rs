//! `--split`, `work` and `merge`.

use std::fs;

use crate::scratch::{EXAMPLES, Scratch, queens};

const STORED: &str = "fixtures/stored/format-1/units";

fn work_all(scratch: &Scratch, folder: &str) {
    for name in scratch.names(folder).iter().filter(|name| name.ends_with(".unit")) {
        assert_eq!(scratch.answer(&format!("work {folder}/{name}")), "");
    }
}

/// With four units of 11 queens in `u`.
fn split_queens() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("queens.dlx", queens(11));
    scratch.answer("solve queens.dlx --split 4 --units u --engine links");
    assert_eq!(
        scratch.names("u"),
        ["0001.unit", "0002.unit", "0003.unit", "0004.unit", "job.sbatch"]
    );
    scratch
}

#[test]
fn merge_prints_what_count_prints() {
    let scratch = Scratch::new();
    scratch.write("no-games", "0 0 0");
    let others = [
        "domino fixtures/domino/sample.in",
        "domino no-games",
        "solve fixtures/solve/uncovered-item.dlx",
        "tiling fixtures/tiling/dominoes-2x93.toml",
        "tiling fixtures/tiling/soma.toml --up-to-symmetry",
    ];
    for (number, puzzle) in EXAMPLES.map(|example| example.0).iter().chain(&others).enumerate() {
        let folder = format!("deep/{number}");
        scratch.answer(&format!("{puzzle} --split 3 --units {folder}"));
        work_all(&scratch, &folder);
        for format in ["text", "json"] {
            let count = scratch.answer(&format!("{puzzle} --count --format {format}"));
            assert_eq!(scratch.answer(&format!("merge {folder} --format {format}")), count);
        }
    }
}

#[test]
fn a_batch_of_hard_and_easy_games_is_shared_out() {
    let scratch = Scratch::new();
    let easy = scratch.read("fixtures/domino/sample.in").replace("\n0 0 0", "");
    scratch.write("games", easy + &scratch.read("fixtures/domino/many-solutions.in"));
    scratch.answer("domino games --split 3 --units u --engine links --memo off");
    assert!(scratch.path("u/0003.unit").exists());
    work_all(&scratch, "u");
    assert_eq!(scratch.answer("merge u"), "4\n0\n1\n313078197660\n");
}

#[test]
fn units_and_results_of_format_1_open() {
    let scratch = Scratch::new();
    scratch.run(&format!("merge {STORED}")).fails(3, &["0002.unit"]);
    work_all(&scratch, STORED);
    assert_eq!(scratch.answer(&format!("merge {STORED}")), "150\n");
    fs::remove_file(scratch.path(&format!("{STORED}/0001.result"))).unwrap();
    work_all(&scratch, STORED);
    assert_eq!(scratch.answer(&format!("merge {STORED}")), "150\n");
}

#[test]
fn working_twice_even_at_once_is_harmless() {
    let scratch = split_queens();
    fs::remove_file(scratch.path("queens.dlx")).unwrap();
    scratch.run("work u/0001.unit --timeout 0").fails(3, &["at least", "u/0001.checkpoint"]);
    let work =
        |threads| format!("work u/0001.unit -j{threads} --engine links --checkpoint-every 0.001");
    for twin in [1, 2, 3].map(|threads| scratch.start(&work(threads))) {
        assert_eq!(twin.wait().status, Some(0));
    }
    assert!(!scratch.path("u/0001.checkpoint").exists());
    work_all(&scratch, "u");
    fs::copy(scratch.path("u/0001.result"), scratch.path("u/copy.result")).unwrap();
    assert_eq!(scratch.answer("merge u"), "2680\n");
}

#[test]
fn merge_names_what_is_missing_damaged_or_foreign() {
    let scratch = split_queens();
    scratch.answer("work u/0002.unit");
    let early = scratch.run("merge u");
    early.fails(3, &["0001.unit", "0003.unit", "0004.unit"]);
    assert!(!early.err.contains("0002"));
    work_all(&scratch, "u");

    let result = scratch.read("u/0003.result");
    scratch.write("u/0003.result", scratch.read("u/0002.result"));
    scratch.run("merge u").fails(3, &["0003.unit"]);
    scratch.write("u/0003.result", scratch.read(&format!("{STORED}/0001.result")));
    scratch.run("merge u").fails(2, &["0003.result", "another problem"]);
    scratch.run("work u/0003.unit").fails(2, &["0003.result", "another unit"]);
    scratch.write("u/0003.result", result.replace("result 1", "result 2"));
    scratch.run("work u/0003.unit").fails(2, &["0003.result", "newer"]);
    scratch.write("u/0003.result", result.replace(r#""counted":""#, r#""counted":"1"#));
    scratch.run("merge u").fails(2, &["0003.result", "damaged"]);
    scratch.answer("work u/0003.unit");

    scratch.write("u/0004.unit", &scratch.read("u/0004.unit")[..200]);
    scratch.run("merge u").fails(2, &["0004.unit", "damaged"]);
    scratch.run("work u/0004.unit").fails(2, &["0004.unit", "damaged"]);
    fs::remove_file(scratch.path("u/0004.unit")).unwrap();
    scratch.run("merge u").fails(3, &["0004.unit is missing"]);
    scratch.answer("solve queens.dlx --split 4 --units u --engine links");
    assert_eq!(scratch.answer("merge u"), "2680\n");
    scratch.run("merge fixtures").fails(2, &["no units"]);
}

#[test]
fn a_folder_takes_only_one_split() {
    let scratch = split_queens();
    let before = scratch.read("u/0001.unit");
    scratch.run("solve queens.dlx --split 2 --units u").fails(2, &["another split"]);
    assert_eq!(scratch.read("u/0001.unit"), before);
    scratch.answer("solve queens.dlx --split 2 --units other");
    scratch.write("u/0001.unit", scratch.read("other/0001.unit"));
    scratch.run("merge u").fails(2, &["u/0001.unit", "another split"]);
}

#[test]
fn one_puzzle_of_a_batch_keeps_its_number() {
    let scratch = Scratch::new();
    let third = "domino fixtures/domino/sample.in --puzzle 3";
    let count = scratch.answer(&format!("{third} --count --format json"));
    assert_eq!(count, "{\"puzzle\":3,\"count\":\"1\"}\n");
    let script = format!("excover {third} --split 1 --units u && excover work u/*.unit");
    assert_eq!(scratch.sh(&script).status, Some(0));
    assert_eq!(scratch.answer("merge u --format json"), count);
}

#[test]
fn a_count_that_lives_on_merging_stays_one_unit_and_says_so() {
    let scratch = Scratch::new();
    scratch.write("p", "board = '18x18'\n[[piece]]\nshape = '##'\ncount = 'any'");
    let ran = scratch.run("tiling p --split 16 --units u");
    assert!(
        ran.err.contains("a split cannot help") && ran.err.contains("wrote 1 unit "),
        "{ran:?}"
    );
}
