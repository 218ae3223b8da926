//! `--proof` and `--export --format opb`, against VeriPB's own checker.
//!
//! It is a test program of its own, since a crate under the checker makes `String + &String` ambiguous.
#![cfg(unix)]

#[expect(dead_code, reason = "the other tests use the rest")]
#[path = "cli/scratch.rs"]
mod scratch;

use clap::Parser;
use veripb::args::Args;

use crate::scratch::{Scratch, hard_formula};

const PRICED: &str =
    "a b 1:2|c | x\na b x:red |4.5\nc x:red |1\na x:blue |2\nb c |2\na c |3\nb x |-1\n";

fn is_accepted(scratch: &Scratch) -> bool {
    let args =
        Args::parse_from(["veripb".into(), scratch.path("problem.opb"), scratch.path("proof.pbp")]);
    veripb::run_checker(Args { print_verification_result: false, show_warnings: false, ..args })
        .is_ok()
}

/// Returns the proof, which has been checked. The answer is the one without it.
#[track_caller]
fn proved(scratch: &Scratch, puzzle: &str, question: &str) -> String {
    scratch.answer(&format!("{puzzle} --export --format opb -o problem.opb"));
    let [with, without] =
        ["--proof proof.pbp", ""].map(|flag| scratch.run(&format!("{puzzle} {question} {flag}")));
    assert_eq!((with.status, &with.out), (Some(0), &without.out), "{with:?}");
    assert!(is_accepted(scratch), "{puzzle} {question}");
    scratch.read("proof.pbp")
}

#[test]
fn every_question_about_costs_is_checked_against_one_export() {
    let scratch = Scratch::new();
    scratch.write("priced", PRICED);
    for question in ["", "--cheapest", "--cheapest --limit 1"] {
        assert!(proved(&scratch, "solve priced", question).contains("conclusion BOUNDS 20 20;"));
    }
    for question in ["--maximise", "--fewest"] {
        assert!(proved(&scratch, "solve priced", question).contains("% the claim"));
    }
    assert!(proved(&scratch, "solve priced --forbid 6", "--cheapest").contains("BOUNDS 40 40;"));
    assert!(proved(&scratch, "solve priced --force 1,3", "--first").contains("BOUNDS INF INF;"));
    assert_eq!(proved(&scratch, "solve priced", "--unique").matches("\nsol ").count(), 2);

    scratch.write("sack.lp", "Maximize\n obj: 5 a + 4 b + 3 c\nSubject To\n w: 4 a + 3 b + 2 c <= 6\nBinary\n a b c\nEnd\n");
    assert!(proved(&scratch, "matrix sack.lp", "").contains("conclusion BOUNDS -8 -8;"));
}

#[test]
fn every_family_has_proofs() {
    let scratch = Scratch::new();
    for family in ["sudoku", "domino", "dominosa", "triangle"] {
        scratch.answer(&format!("generate {family} --seed 1 -o puzzle"));
        let proof = proved(&scratch, &format!("{family} puzzle"), "--unique");
        assert!(proof.contains("\nsol"), "{family}");
        assert!(family == "triangle" || proof.contains("\nsolx ") && proof.contains("\nrup >= 1;"));
    }
    let rows = [".#######", "########", "########", "#######."].join("\n");
    scratch.write(
        "board",
        format!("board = \"\"\"\n{rows}\"\"\"\n[[piece]]\nshape = \"##\"\ncount = \"any\"\n"),
    );
    assert!(proved(&scratch, "tiling board", "--first").contains("conclusion UNSAT;"));
}

#[test]
fn what_cannot_be_proved_is_refused_with_the_reason() {
    let scratch = Scratch::new();
    scratch.write("priced", PRICED);
    for (arguments, reason) in [
        ("solve priced --count", "a count cannot be proved"),
        ("solve priced --count --checkpoint saved", "a count cannot be proved"),
        ("solve priced --all", "goes with --first"),
        ("solve priced --export", "goes with --first"),
        ("solve priced --cheapest --limit 2", "--limit"),
        ("solve priced --cheapest --gap 5", "--gap"),
        ("solve priced --cheapest --engine tables", "writes no proof"),
        ("solve priced --first -o proof.pbp", "a file each"),
        ("tiling fixtures/tiling/box.xmpuzzle --first", "coming apart cannot be proved"),
        ("tiling fixtures/tiling/box.xmpuzzle --first --assemblies --up-to-symmetry", "classes"),
    ] {
        let ran = scratch.run(&format!("{arguments} --proof proof.pbp"));
        assert!(ran.status == Some(2) && ran.err.contains(reason), "{arguments}: {ran:?}");
        assert_eq!(scratch.names("."), ["fixtures", "priced"], "{arguments}");
    }
    scratch.run("solve priced --first --proof priced").fails(2, &["would destroy priced"]);
    scratch
        .run("solve priced --first --proof missing/proof")
        .fails(1, &["cannot write missing/proof"]);
}

#[test]
fn a_stop_or_a_full_disk_leaves_the_old_file() {
    let scratch = Scratch::new();
    scratch.write("hard", hard_formula());
    scratch.write("proof.pbp", "old");
    assert_eq!(scratch.run("solve hard --first --proof proof.pbp --timeout 0.2").status, Some(3));
    let queens = "solve fixtures/solve/queens-8.dlx --fewest --proof proof.pbp";
    let full = scratch.sh(&format!("trap '' XFSZ; ulimit -f 0; excover {queens} 2>&1 | cat"));
    assert!(full.out.contains("cannot write proof.pbp"), "{full:?}");
    assert_eq!(scratch.read("proof.pbp"), "old");
    assert_eq!(scratch.names("."), ["fixtures", "hard", "proof.pbp"]);
}
