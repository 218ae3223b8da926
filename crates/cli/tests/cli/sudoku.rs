//! Files of many sudoku.

use crate::scratch::{Scratch, json_lines};

const BATCH: &str = "1234341221434321\n1.......3......4 a comment\n11..............\n\n\
                     Grid 4\n1234\n3412\n2143\n43..\n1234............\n";

#[test]
fn lines_and_grids_are_answered_in_kind_and_pass_the_check() {
    let scratch = Scratch::new();
    scratch.write("p", BATCH);
    let ran = scratch.run("sudoku p");
    let lines = Vec::from_iter(ran.out.lines());
    assert_eq!(
        (lines[0], lines[2], lines[3], lines[8], lines.len()),
        ("1234341221434321", "no solution", "1 2 | 3 4", "", 10)
    );
    assert!(
        ran.err
            .contains("puzzle 3: no solution: the clue 1 stands twice in row 1, at r1c1 and r1c2")
    );
    let counts = scratch.answer("sudoku p --count");
    assert!(counts.starts_with("1\n") && counts.ends_with("\n0\n1\n12\n"), "{counts}");
    assert_eq!(counts, scratch.answer("sudoku p --count --checkpoint c"));
    for question in ["", "--all", "--unique", "--sample 2"] {
        scratch.write("answer", scratch.answer(&format!("sudoku p {question}")));
        assert!(scratch.answer("sudoku p --check answer").starts_with("right"), "{question}");
    }
    scratch.write("answer", ran.out.replacen("no solution", "1234341221434321", 1));
    assert!(scratch.run("sudoku p --check answer").out.contains("line 3: r1c2 has lost its clue"));
    assert_eq!(scratch.answer("sudoku p --count --diagonal --puzzle 5"), "2\n");
}

#[test]
fn a_long_file_is_read_in_parts_whose_lines_and_puzzles_are_numbered_on() {
    let scratch = Scratch::new();
    let puzzle = scratch.answer("generate sudoku --seed 3");
    let line = format!("{} {}\n", puzzle.trim(), "x".repeat(20_000));
    scratch.write("p", format!("puzzle,comment\n{}1.3\n", line.repeat(500)));
    for command in ["excover sudoku p -j1", "cat p | excover sudoku -j3"] {
        let ran = scratch.sh(&format!("{command} --count --format json"));
        let lines = json_lines(&ran.out);
        assert!(lines.iter().zip(1..).all(|(line, n)| line["puzzle"] == n && line["count"] == "1"));
        assert!(
            lines.len() == 500
                && ran.status == Some(2)
                && ran.err.contains("line 502: found 3 cells"),
            "{}",
            ran.err
        );
    }
}
