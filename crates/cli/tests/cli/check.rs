//! `--check`.

use crate::scratch::{EXAMPLES, Scratch, json_lines};

#[track_caller]
fn assert_wrong(scratch: &Scratch, puzzle: &str, answer: &str, reason: &str) {
    scratch.write("answer", answer);
    let ran = scratch.run(&format!("{puzzle} --check answer"));
    assert_eq!(ran.status, Some(1), "{puzzle}: {ran:?}");
    assert!(ran.out.starts_with("wrong: answer: line ") && ran.out.contains(reason), "{ran:?}");
}

#[test]
fn our_own_answers_are_right_and_spoiled_ones_are_not() {
    let scratch = Scratch::new();
    for (puzzle, _) in EXAMPLES {
        let answer = scratch.answer(puzzle);
        scratch.write("answer", answer.replace('\n', "\r\n"));
        assert!(scratch.answer(&format!("{puzzle} --check answer")).starts_with("right"));
        // Not the first line, which may be an outline that says nothing.
        let mut lines: Vec<_> = answer.lines().collect();
        lines.remove(1);
        assert_wrong(&scratch, puzzle, &lines.join("\n"), "");
        assert_wrong(&scratch, puzzle, "", "empty");
    }
}

#[test]
fn stated_totals_are_counted() {
    let scratch = Scratch::new();
    let games = "domino fixtures/domino/sample.in";
    let answer = scratch.read("fixtures/domino/sample.out");
    assert_wrong(&scratch, games, &answer.replace('3', "4"), "line 5");
    assert_wrong(&scratch, games, &answer.replace("nnn\nuuu\n0", "impossible"), "has one");
    let pieces = "triangle fixtures/triangle/equal-pieces.in";
    assert_wrong(&scratch, pieces, &scratch.answer(&format!("{pieces} --limit 42")), "43");
}

#[test]
fn the_founding_puzzles_take_only_their_own_formats() {
    let scratch = Scratch::new();
    for puzzle in [
        "domino fixtures/domino/full-set.in",
        "domino fixtures/domino/sample.in --puzzle 2",
        "triangle fixtures/triangle/sample.in",
        "triangle fixtures/triangle/unsolvable.in",
    ] {
        assert_wrong(&scratch, puzzle, &scratch.answer(&format!("{puzzle} --unique")), "line 1");
    }
}

#[test]
fn a_wrong_cover_is_explained_in_the_users_names() {
    let scratch = Scratch::new();
    let shifts = "solve fixtures/solve/multiplicities.dlx";
    for (answer, reason) in [
        ("early ann\nlate ann", "line 2: this option and line 1 clash on `ann`"),
        ("early ann\nearly bob\nearly cat", "line 3: `early` is covered too often"),
        ("early ann\nlate bob", "`early` is covered 1 time; expected at least 2"),
        ("early ann\nann early", "line 2: `ann early` is used again"),
        ("early eve", "line 1: `early eve` is not an option"),
        ("no solution", "has one"),
    ] {
        assert_wrong(&scratch, shifts, answer, reason);
    }
    let verdict = scratch.run(&format!("{shifts} --check answer --format json -o verdict"));
    verdict.fails(1, &[]);
    assert_eq!(json_lines(&scratch.read("verdict"))[0]["right"], false);
}

#[test]
fn equal_options_and_the_empty_solution_are_judged_as_they_are_printed() {
    let scratch = Scratch::new();
    for (problem, flags) in [("a\na\na\n", "--unique"), ("2|a\na\na\n", ""), ("0:1|a\n", "")] {
        scratch.write("p.dlx", problem);
        let ran =
            scratch.sh(&format!("excover solve p.dlx {flags} | excover solve p.dlx --check -"));
        assert_eq!(ran.status, Some(0), "{problem:?}: {ran:?}");
    }
    scratch.write("p.dlx", "a\na\n");
    assert_wrong(&scratch, "solve p.dlx", "ambiguous\na\n\na\n", "repeats");
}

#[test]
fn a_verdict_may_show_the_solution_without_options() {
    let scratch = Scratch::new();
    for problem in ["0:1|a\na\n", "0:1|a\n"] {
        scratch.write("p", problem);
        scratch.write("answer", scratch.answer("solve p --unique"));
        assert!(scratch.answer("solve p --check answer").starts_with("right"));
    }
    assert_wrong(&scratch, "solve p", "ambiguous\n", "ends too soon");
    scratch.write("p", "0:1|a\na\n");
    assert_wrong(&scratch, "solve p", "unique\n", "2 in all");
}
