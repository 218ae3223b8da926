//! `--engine` and `--trace`.

use crate::scratch::{Scratch, queens};

const PRICED: &str = "a b c\na b |4\nc |1\na |2\nb c |2\n";
/// Three pigeons for two holes.
const CROWDED: &str = "a b c | x y\na x\na y\nb x\nb y\nc x\nc y\n";

#[test]
fn every_engine_gives_the_right_answer_or_declines() {
    let scratch = Scratch::new();
    let pairs = (0..36)
        .filter(|pair| pair / 6 != pair % 6)
        .map(|pair| format!("\nr{} c{}", pair / 6, pair % 6));
    scratch.write(
        "derangements",
        String::from_iter((0..6).map(|n| format!("r{n} c{n} ")).chain(pairs)),
    );
    scratch.write("priced", PRICED);
    scratch.write("crowded", CROWDED);
    let engines = [
        "links",
        "bits",
        "tables",
        "lookup",
        "sieve",
        "cdcl",
        "local",
        "arguments",
        "branch_and_bound",
        "column_generation",
    ];
    for (question, start, answering) in [
        ("derangements --count", "265\n", "links bits tables sieve cdcl"),
        ("derangements --unique", "ambiguous\n", "links bits tables cdcl"),
        ("derangements --frequencies", "53\t", "links bits tables"),
        ("derangements --first", "r", "links bits tables cdcl local"),
        ("priced --cheapest", "cost 4\n", "links bits tables branch_and_bound"),
        ("crowded --unique", "none\n", "links bits tables cdcl arguments"),
    ] {
        for engine in engines {
            let ran = scratch.run(&format!("solve {question} --engine {engine} --timeout 60"));
            match answering.split(' ').any(|name| name == engine) {
                true => assert!(
                    ran.status == Some(0) && ran.out.starts_with(start),
                    "{question} {engine}: {ran:?}"
                ),
                false => ran.fails(2, &[&format!("the engine `{engine}` declines: ")]),
            }
        }
    }
}

#[test]
fn a_trace_tells_what_was_tried_and_chosen_and_changes_no_answer() {
    let scratch = Scratch::new();
    scratch.write("queens", queens(15));
    scratch.write("priced", PRICED);
    for (question, said) in [
        (
            "queens --count",
            &["dancing links opened", "symmetry leaves", "merging equal nodes had", "chose bits"][..],
        ),
        (
            "priced --cheapest",
            &["take turns until the bound", "the best costs 4", "and finished", "chose "],
        ),
    ] {
        let ran = scratch.run(&format!("solve {question} --trace -j1"));
        assert_eq!(ran.out, scratch.answer(&format!("solve {question}")));
        assert!(ran.err.lines().all(|line| line.starts_with("trace: ")), "{ran:?}");
        assert!(said.iter().all(|words| ran.err.contains(words)), "{ran:?}");
    }
}
