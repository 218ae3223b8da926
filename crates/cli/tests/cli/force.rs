//! `--force` and `--forbid`, with every question.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::scratch::{Scratch, json_lines, queens};

/// Colours, a multiplicity, equal options, and an option without a primary item.
const MIXED: &str = "a 1:2|b c | x\na x:r\na b\nb x:r\nb x:g\nc\nc\nb c x:g\nx\nb\n";

fn solutions(json: &str) -> BTreeSet<Vec<u64>> {
    let numbers = |line: &Value| serde_json::from_value(line["solution"]["numbers"].clone()).ok();
    json_lines(json).iter().filter_map(numbers).collect()
}

#[test]
fn lists_counts_and_exports_are_the_whole_list_filtered() {
    let scratch = Scratch::new();
    scratch.write("p", MIXED);
    let all = solutions(&scratch.answer("solve p --all --format json"));
    assert!(all.len() > 10);
    for (with, without) in (1..=9).flat_map(|with| [1, 5, 8].map(|without| (with, without))) {
        let ask = |flags: &str| {
            scratch.answer(&format!("solve p --force {with} --forbid {without} {flags}"))
        };
        let mut left = all.clone();
        left.retain(|options| options.contains(&with) && !options.contains(&without));
        let total = format!("{}\n", left.len());
        assert_eq!(solutions(&ask("--all --format json")), left, "{with} {without}");
        assert_eq!(solutions(&ask("--sample 300 --format json")), left);
        let first = solutions(&ask("--format json"));
        assert!(first.is_subset(&left) && first.is_empty() == left.is_empty());
        assert!(ask("--unique").starts_with(["none", "unique", "ambiguous"][left.len().min(2)]));
        assert!(ask("--estimate").starts_with(&format!("solutions: {} exactly", left.len())));
        assert_eq!(ask("--count"), total);
        scratch.write("exported", ask("--export"));
        assert_eq!(scratch.answer("solve exported --count"), total);
        scratch.write("answer", ask("--all"));
        assert!(ask("--check answer").starts_with("right"));
    }
}

#[test]
fn forced_options_that_cannot_be_chosen_leave_no_solution_and_say_why() {
    let scratch = Scratch::new();
    scratch.write("p", MIXED);
    for (flags, reason) in [
        ("--force 1 --force 4", "options 1 and 4 clash on `x`"),
        ("--force 2,3,9", "cover `b` more than 2 times"),
        ("--force 8", "option 8 has no primary item"),
        ("--force 2 --forbid 2", "option 2 is both forced and forbidden"),
    ] {
        let ran = scratch.run(&format!("solve p --count {flags}"));
        assert!(ran.status == Some(0) && ran.out == "0\n" && ran.err.contains(reason), "{ran:?}");
    }
}

#[test]
fn an_answer_is_held_to_them() {
    let scratch = Scratch::new();
    scratch.write("p", MIXED);
    scratch.write("answer", "a b\nc\n");
    scratch.write("none", "no solution\n");
    for (flags, verdict) in [
        ("answer --force 6", "right"),
        ("answer --forbid 5", "right"),
        ("answer --forbid 5,6", "line 2: `c` is forbidden"),
        ("answer --force 9", "option 9 is forced"),
        ("none --forbid 1,2", "right"),
        ("none --forbid 1", "wrong"),
    ] {
        let ran = scratch.run(&format!("solve p --check {flags}"));
        assert!(ran.out.contains(verdict), "{flags}: {ran:?}");
        assert_eq!(ran.status, Some(i32::from(verdict != "right")));
    }
}

#[test]
fn stored_counts_belong_to_their_options() {
    let scratch = Scratch::new();
    scratch.write("p", queens(10));
    let count = |flags: &str| scratch.run(&format!("solve p --count --checkpoint c {flags}"));
    count("--force 1 --forbid 50,60 --timeout 0").fails(3, &["goes on from c"]);
    for other in ["", "--force 1", "--force 2 --forbid 50,60"] {
        count(other).fails(2, &["excover solve --force=1 --forbid=50 --forbid=60"]);
    }
    let mut left = solutions(&scratch.answer("solve p --all --format json"));
    left.retain(|options| options[0] == 1 && !options.contains(&50) && !options.contains(&60));
    let total = format!("{}\n", left.len());
    assert_eq!(count("--forbid 60 --force 1 --forbid 50 --force 1").out, total);

    scratch.answer("solve p --force 1 --forbid 50,60 --split 3 --units u");
    scratch.run("solve p --split 3 --units u").fails(2, &["another split"]);
    let merged = scratch.sh("for unit in u/*.unit; do excover work $unit; done; excover merge u");
    assert_eq!(merged.out, total);
}
