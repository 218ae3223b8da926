//! Puzzles that must come apart, under every question.

#[path = "../../../disassembly/tests/support/mod.rs"]
mod rules;

use std::collections::BTreeSet;

use rustix::process::Signal;
use serde_json::{Value, from_value};

use crate::scratch::{Scratch, json_lines, wait_until};

const BOX: &str = "tiling fixtures/tiling/box.xmpuzzle";

/// Two rings, which may be linked.
fn rings() -> Scratch {
    let scratch = Scratch::new();
    let ring = "[[piece]]\nshape = \"###\\n#.#\\n###\"";
    scratch.write("p", format!("board = '3x4x4'\nempty = 32\n{ring}\ncount = 2"));
    scratch
}

/// Plays the moves of a solution, and gives its level if it has one.
fn level(solution: &Value) -> Option<&str> {
    let cells = |piece: &Value| from_value(piece["cells"].clone()).unwrap();
    let pieces = solution["pieces"].as_array().unwrap().iter().map(cells).collect();
    let puzzle = rules::Puzzle { is_prisms: solution["grid"] == "triangle", pieces };
    let level = solution["level"].as_str()?;
    let slide = |own: &Value| {
        from_value(Value::from(["pieces", "by", "out"].map(|key| own[key].clone()))).unwrap()
    };
    let moves = Vec::from_iter(solution["moves"].as_array().unwrap().iter().map(slide));
    let (parts, first) = puzzle.play(&moves).unwrap();
    assert!(
        parts.len() == puzzle.pieces.len() && level.split('.').next() == Some(&first.to_string())
    );
    Some(level)
}

fn solutions(scratch: &Scratch, arguments: &str) -> Vec<Value> {
    let lines = json_lines(&scratch.answer(&format!("{arguments} --format json")));
    lines.into_iter().map(|mut line| line["solution"].take()).collect()
}

#[test]
fn the_solutions_are_the_assemblies_that_a_plain_search_takes_apart() {
    let scratch = rings();
    for puzzle in ["tiling p", BOX] {
        let mut all = solutions(&scratch, &format!("{puzzle} --all --assemblies"));
        let assemblies = all.len();
        all.retain(|own| {
            let pieces = own["pieces"]
                .as_array()
                .unwrap()
                .iter()
                .map(|own| from_value(own["cells"].clone()).unwrap());
            rules::Puzzle { is_prisms: false, pieces: pieces.collect() }.search().0.is_empty()
        });
        let found = solutions(&scratch, &format!("{puzzle} --all --apart -j3"));
        assert_eq!(found, solutions(&scratch, &format!("{puzzle} --all --apart -j1")));
        assert!(
            found.iter().all(|own| level(own).is_some()) && (1..assemblies).contains(&found.len())
        );
        let pieces =
            |all: &[Value]| BTreeSet::from_iter(all.iter().map(|own| own["pieces"].to_string()));
        assert_eq!((pieces(&found), found.len()), (pieces(&all), all.len()));
        for more in ["", "--memory 1M", "--checkpoint c"] {
            assert_eq!(
                scratch.answer(&format!("{puzzle} --count --apart {more}")),
                format!("{}\n", all.len())
            );
        }
        let seeded = solutions(&scratch, &format!("{puzzle} --all --apart --seed 3"));
        assert_eq!(pieces(&seeded), pieces(&all));
        scratch.sh("rm c");
    }
}

#[test]
fn every_question_takes_only_those() {
    let scratch = Scratch::new();
    let total: usize = scratch.answer(&format!("{BOX} --count")).trim().parse().unwrap();
    for question in [
        "",
        "--first",
        "--why",
        "--sample 9",
        "--fewest --limit 30",
        "--cheapest",
        "--sample 2 --up-to-symmetry",
    ] {
        let found = solutions(&scratch, &format!("{BOX} {question}"));
        assert!(!found.is_empty() && found.iter().all(|own| level(own).is_some()), "{question}");
    }
    assert_eq!(solutions(&scratch, &format!("{BOX} --fewest --limit 999")).len(), total);
    assert!(
        scratch.answer(&format!("{BOX} --unique --up-to-symmetry")).starts_with("unique\nlevel ")
    );
    assert!(
        scratch
            .answer(&format!("{BOX} --unique --up-to-symmetry --assemblies"))
            .starts_with("ambiguous\n")
    );
    let drawn = solutions(&scratch, &format!("{BOX} --sample 400"));
    assert_eq!(BTreeSet::from_iter(drawn.iter().map(Value::to_string)).len(), total);
    let counts = json_lines(&scratch.answer(&format!("{BOX} --frequencies --format json")));
    let held = counts.iter().map(|line| line["count"].as_str().unwrap().parse::<usize>().unwrap());
    assert_eq!(held.sum::<usize>(), 4 * total);
    assert_eq!(
        scratch.answer(&format!("{BOX} --count --by pieces")),
        format!("{total}\tA B C D\n")
    );
    assert!(scratch.answer(&format!("{BOX} --format svg")).contains(">1. "));
    for question in ["--estimate", "--closest", "--export --format zdd"] {
        scratch.run(&format!("{BOX} {question}")).fails(2, &["come apart", "--assemblies"]);
    }
    assert!(
        scratch.run(&format!("{BOX} --export")).err.contains("also those that do not come apart")
    );
}

#[test]
fn a_check_wants_a_solution_that_comes_apart_at_its_level() {
    let scratch = Scratch::new();
    let verdict = |answer: &str, flags: &str| {
        scratch.write("answer", answer);
        scratch.run(&format!("{BOX} --check answer {flags}")).out
    };
    let right = scratch.answer(BOX);
    let bare = right.split_once('\n').unwrap().1;
    assert!(verdict(&right, "").starts_with("right") && verdict(bare, "").starts_with("right"));
    assert!(verdict(&format!("level 2\n{bare}"), "").contains("line 1: the level is not `2`"));
    let all = scratch.answer(&format!("{BOX} --all --assemblies"));
    assert!(
        verdict(&all, "").contains("does not come apart")
            && verdict(&all, "--assemblies").starts_with("right")
    );
}

#[test]
fn a_closed_box_has_assemblies_and_no_solution() {
    let scratch = Scratch::new();
    let shell = "###\\n###\\n###\\n\\n###\\n#.#\\n###\\n\\n###\\n###\\n###";
    scratch
        .write("p", format!("board = '3x3x3'\nset = 'monominoes'\n[[piece]]\nshape = \"{shell}\""));
    assert_eq!(scratch.answer("tiling p --count"), "1\n");
    for question in ["--first", "--sample 3", "--all", "--fewest"] {
        assert_eq!(scratch.answer(&format!("tiling p --apart {question}")), "no solution\n");
    }
    assert!(scratch.answer("tiling p --apart --why").contains("no assembly comes apart"));
    let grouped = scratch
        .answer("tiling p --export --format xmpuzzle")
        .replace("count=", "group=\"1\" count=");
    scratch.write("grouped", &grouped);
    assert_eq!(scratch.answer("tiling grouped --count"), "0\n");
    // With a loose cube beside it, there is a first move, and the rest may stay.
    let result = grouped.lines().find(|line| line.contains("Result")).unwrap();
    let wider = format!(r#"<voxel x="3" y="3" z="4">{}____#____</voxel>"#, "#".repeat(27));
    let loose =
        grouped.replace(result, &wider).replace("   </shapes>", r#"<shape id="1"/></shapes>"#);
    scratch.write("loose", &loose);
    scratch.write("bare", loose.replace("group=", "other="));
    assert_eq!(
        ["loose", "bare"].map(|file| scratch.answer(&format!("tiling {file} --count"))),
        ["1\n", "0\n"]
    );
}

#[test]
fn prisms_come_apart_and_balls_are_only_assembled() {
    let scratch = Scratch::new();
    let found = solutions(&scratch, "tiling fixtures/tiling/prisms.xmpuzzle --all");
    assert!(!found.is_empty() && found.iter().all(|own| level(own).is_some()));
    let ran = scratch.run("tiling fixtures/tiling/balls-three-layers.toml --count --apart");
    assert!(ran.out == "8\n" && ran.err.contains("note: these are assemblies"), "{ran:?}");
}

#[test]
fn a_stored_count_keeps_its_question() {
    let scratch = Scratch::new();
    let [apart, all] =
        ["", "--assemblies"].map(|flag| scratch.answer(&format!("{BOX} --count {flag}")));
    for (flag, other, total) in [("", "--assemblies", &apart), ("--assemblies", "", &all)] {
        assert_eq!(scratch.answer(&format!("{BOX} --count --checkpoint c {flag}")), *total);
        scratch
            .run(&format!("{BOX} --count --checkpoint c {other}"))
            .fails(2, &["another problem"]);
        scratch.answer(&format!("{BOX} --split 3 --units u {flag}"));
        assert_eq!(
            scratch
                .sh("for u in u/*.unit; do excover work $u; done; excover merge u; rm -r c u")
                .out,
            *total
        );
    }
    // As release 2 wrote it.
    scratch.answer(&format!("{BOX} --count --checkpoint c --assemblies"));
    scratch.forge("c", r#"["--assemblies"]"#, "[]");
    for _again in 0..2 {
        let ran = scratch.run(&format!("{BOX} --count --checkpoint c"));
        assert!(ran.out == all && ran.err.contains("goes on as with --assemblies"), "{ran:?}");
    }
    scratch.run(&format!("{BOX} --count --checkpoint c --apart")).fails(2, &["another problem"]);
    assert_eq!(scratch.answer(&format!("{BOX} --count --checkpoint c --assemblies")), all);
}

#[test]
fn an_endless_disassembly_keeps_to_its_memory_and_stops() {
    let scratch = Scratch::new();
    // Fourteen cubes in a box, far from the one hole in its lid.
    let (lid, wall, row) = ("#########\\n".repeat(19), "#.......#\\n".repeat(19), "#########\\n");
    let shell = format!("{lid}{row}{row}\\n{row}{wall}{row}\\n{lid}#.#######\\n{row}");
    let given = format!("{}\\n.\\n.OOOOOOO\\n.OOOOOOO", ".\\n".repeat(21));
    let top = "board = '21x9x3'\nempty = 120\nset = 'monominoes'\ncount = 14\nmoves = 'fixed'";
    scratch.write("p", format!("{top}\ngiven = \"{given}\"\n[[piece]]\nshape = \"{shell}\""));
    for threads in [1, 2] {
        scratch
            .run(&format!("tiling p --apart --memory 1M -j{threads}"))
            .fails(2, &["do not fit in the memory", "--memory"]);
        let mut running = scratch.spawn(&format!("exec env --default-signal excover tiling p --apart --progress -j{threads} 2> log{threads}"));
        wait_until(|| {
            std::fs::metadata(scratch.path(&format!("log{threads}"))).is_ok_and(|log| log.len() > 0)
        });
        running.signal(Signal::INT);
        running.wait().fails(130, &[]);
        assert!(!scratch.read(&format!("log{threads}")).contains("100.0%"));
    }
}
